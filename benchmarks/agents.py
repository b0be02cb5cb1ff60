"""The video-game agents' experiments on GVGAI's files, as Markdown tables.

    python benchmarks/agents.py GAMES_FOLDER RESULTS_FOLDER [PART ...]

Tournaments resume from the results folder.
"""

import random
import sys
import time
from pathlib import Path

import joblib
import numpy as np
from bitarray import bitarray

import pcg
from pcg._agents.user import agent_from
from pcg._base.statistics import estimate, score_test, wins_test
from pcg._experiments.playing.formula_fitness import unsquashed
from pcg._experiments.playing.standings import episode_statistics, score_text, wins_text
from pcg._formulas.syntax import symbols_of
from pcg._games.vgdl.files import open_game
from pcg._kernels.random import generator
from pcg.domains._formulas import Formulas

GAMES, RESULTS = map(Path, sys.argv[1:3])
PUBLISHED = {
    "boulderdash": ["eq3", "eq4"],
    "butterflies": ["eq5", "eq6"],
    "missilecommand": ["eq7", "eq8"],
    "solarfox": ["eq9"],
    "zelda": ["eq10"],
}
EVERY_GAME = sorted(path.stem for path in GAMES.glob("*.txt") if "_lvl" not in path.stem)


def played(names, agents, levels, episodes):
    """Each agent's rows."""
    paths = [GAMES / f"{name}.txt" for name in names]
    rows = pcg.tournament(
        paths, agents, levels=levels, episodes=episodes, seed=1, output=RESULTS
    ).rows
    return {agent: [row for row in rows if row.agent == agent] for agent in agents}


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def wins(rows, names=None):
    return wins_text(
        episode_statistics([row for row in rows if names is None or row.game in names])
    )


def gap(first, second, names=None):
    pairs = (
        pair for pair in zip(first, second, strict=True) if names is None or pair[0].game in names
    )
    return estimate(100 * (a.won - b.won) for a, b in pairs).text(1)


def cost():
    """Of an iteration, against built-in UCB1.

    A greedy formula grows a deeper tree, which costs more whatever selects. So each formula is
    multiplied by nearly nothing and added to UCB1, which keeps the tree the same.
    """
    presets = ["eq9", "eq4", "eq5", "eq8"]
    formulas = ["", "ucb1", *(f"ucb1 + 1e-200 * {preset}" for preset in presets), *presets]
    show("Game", *formulas[1:])
    for name in PUBLISHED:
        game = open_game(GAMES / f"{name}.txt", 0)
        players = [agent_from(f"mcts:iterations=200,formula={f}").player(game) for f in formulas]
        times = np.zeros((300, len(players)))
        for seed, row in enumerate(times):
            for i, player in enumerate(players):
                player.forget()
                rng, started = generator(seed), time.perf_counter()
                player.decide(game._start, [], rng)
                row[i] = time.perf_counter() - started
        show(name, *(f"{ratio - 1:+.0%}" for ratio in np.median(times / times[:, :1], axis=0)[1:]))


def published():
    for name, presets in PUBLISHED.items():
        agents = [f"mcts:iterations=50,formula={f}" for f in ("ucb1", "exploit", *presets)]
        sides = played([name], agents, [0], 30 if name == "boulderdash" else 100)
        for agent, rows in sides.items():
            pair = rows, sides[agents[0]]
            p_wins = wins_test(*([row.won for row in side] for side in pair))
            p_scores = score_test(*([row.score for row in side] for side in pair))
            score = score_text(episode_statistics(rows))
            show(
                name,
                agent.rpartition("=")[2],
                wins(rows),
                f"{p_wins:.2g}",
                score,
                f"{p_scores:.2g}",
            )


def random_formulas(count=24):
    domain, rng, formulas = Formulas(variables="tree"), random.Random(1), set()
    while len(formulas) < count:
        genome = bitarray([rng.randrange(2) for _ in range(domain.space.bits)])
        if len(list(symbols_of(domain.space.decode(genome)))) >= 3:
            formulas.add(domain.text(genome))
    for name in PUBLISHED:
        sides = played(
            [name], [f"mcts:iterations=50,formula={f}" for f in sorted(formulas)], [0], 8
        )
        quartiles = (
            np.percentile(
                [episode_statistics(rows)[key] for rows in sides.values()], [0, 25, 50, 75, 100]
            )
            for key in ("win_rate", "score_mean")
        )
        show(name, *(", ".join(f"{value:.2f}" for value in five) for five in quartiles))


def history():
    named = ["zenpuzzle", "realsokoban", "blacksmoke", "firecaster"]
    names = named + [name for name in EVERY_GAME if name not in named][3::6][:16]
    static, dynamic = played(names, ["ph:ticks=1000", "dynamic-ph:ticks=1000"], [0], 12).values()
    print(", ".join(names))
    for label, some in [*((name, [name]) for name in named), ("All 20", names)]:
        show(label, wins(static, some), wins(dynamic, some), gap(dynamic, static, some))


def objectives():
    names = "aliens boulderdash butterflies chase frogs missilecommand portals sokoban zelda"
    names += " survivezombies"
    agents = [
        "mcts:iterations=50",
        *(f"mo-mcts:iterations=50,mode={m}" for m in ("sum", "mixed", "pareto")),
    ]
    sides = played(names.split(), agents, range(5), 3)
    for label, some in [("All ten", None), ("frogs", ["frogs"]), ("butterflies", ["butterflies"])]:
        show(label, *(wins(rows, some) for rows in sides.values()))
    show("Gap to score only", *(gap(rows, sides[agents[0]]) for rows in sides.values()))


def finders(runs=4):
    """Few episodes flatter a search's best, so each one plays new episodes too."""
    searchers = ["gp:scheme=generations,population=30", "uct", "ucg-plus"]
    for searcher in searchers:
        found = joblib.Parallel(-1)(joblib.delayed(found_by)(searcher, s) for s in range(runs))
        agents = [f"mcts:iterations=50,formula={formula}" for formula, _ in found]
        sides = played(["missilecommand"], sorted(set(agents)), [0], 100)
        fresh = (100 * episode_statistics(sides[agent])["win_rate"] for agent in agents)
        show(searcher, estimate(raw for _, raw in found).text(0), estimate(fresh).text(0))


def found_by(searcher, seed):
    domain = Formulas(game=str(GAMES / "missilecommand.txt"), episodes=8, seed=seed)
    [member] = pcg.search(domain, searcher, budget=150, seed=seed).population.best(1)
    return domain.text(member.genome), unsquashed(member.quality)


def best():
    plain, strong = played(EVERY_GAME, ["mcts:ticks=2000", "best:ticks=2000"], [2, 3], 1).values()
    halves = {"Developed on": EVERY_GAME[::2], "Held out": EVERY_GAME[1::2], "All": EVERY_GAME}
    for label, names in halves.items():
        show(label, wins(plain, names), wins(strong, names), gap(strong, plain, names))


if __name__ == "__main__":
    parts = (cost, published, random_formulas, history, objectives, finders, best)
    for part in parts:
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            print(f"\n{part.__name__}", flush=True)
            part()
