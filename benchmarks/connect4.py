"""Connect-4 beside OpenSpiel's C++ MCTS: rules, speed, accuracy, timekeeping and a match.

Give it a CSV of solved positions to score too: `moves`, `score` and `col1` to `col7`, positive
for a win, 0 for a draw, negative for a loss, and blank if full.
"""

import csv
import random
import statistics
import sys
import time
from functools import cache, partial
from pathlib import Path

import numpy as np
import pyspiel

import pcg
from pcg._games.connect4 import solver as solving
from pcg._games.connect4.game import Connect4, board_after

OURS, THEIRS = Connect4(), pyspiel.load_game("connect_four")
MS = 100


def their_bot(seed, simulations=10**9, seconds=-1.0):
    """Its own defaults: uct_c 2, one rollout. With a clock, it gets its solver too."""
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(
        THEIRS,
        rollouts,
        2.0,
        simulations,
        1000,
        seconds > 0,
        seed,
        False,
        max_wall_clock_time=seconds,
    )


def their_state(position):
    state = THEIRS.new_initial_state()
    for column in position:
        state.apply_action(int(column) - 1)
    return state


class Peer:
    def __init__(self):
        self.bot, self.seconds = their_bot(1, seconds=MS / 1000), []

    def choose(self, game, state, rng):
        started = time.perf_counter()
        column = self.bot.step(their_state(state)) + 1
        self.seconds.append(time.perf_counter() - started)
        return column


def rules(games=20_000):
    rng = random.Random(1)
    for _ in range(games):
        ours, theirs = "", THEIRS.new_initial_state()
        while moves := OURS.moves(ours):
            assert [m - 1 for m in moves] == theirs.legal_actions(), ours
            assert OURS.mover(ours) == theirs.current_player(), ours
            ours = OURS.play(ours, move := rng.choice(moves))
            theirs.apply_action(move - 1)
        assert theirs.is_terminal(), ours
        assert theirs.returns()[0] == {0: 1, 1: -1, None: 0}[OURS.winner(ours)], ours
    print(f"Rules: {games:,} random games agree")


def speed(rounds=30):
    ours, theirs = [], []
    for seed in range(rounds):
        ours.append(pcg.move("connect4", "mcts:iterations=10000", seed=seed)[0].seconds)
        bot, state, started = their_bot(seed, 10_000), their_state(""), time.perf_counter()
        bot.step(state)
        theirs.append(time.perf_counter() - started)
    a, b = (10_000 / statistics.median(times) for times in (ours, theirs))
    print(f"Simulations a second: {a:,.0f} against {b:,.0f} ({a / b:.1f}x)")


def timekeeping():
    for agent in ("mcts", "alphabeta", "best"):
        for ms in (10, 100):
            choices = pcg.move("connect4", f"{agent}:ms={ms}", positions=["", "4"] * 25, seed=1)
            shares = [1000 * choice.seconds / ms for choice in choices]
            print(f"{agent}:ms={ms} takes {min(shares):.1%} to {max(shares):.1%} of its time")


def published_positions(path):
    """For each position, a function that says whether a column is right."""
    with Path(path).open(newline="") as file:
        return {
            row["moves"]: lambda c, row=row: (
                np.sign(int(row[f"col{c}"])) == np.sign(int(row["score"]))
            )
            for row in csv.DictReader(file)
        }


def early_positions(count=300):
    """Random ones of 4 to 20 discs in which the choice matters, judged with no limit of time."""
    rng, solver, found = random.Random(2026), solving.new_solver(24), {}

    @cache
    def gets(position, need):
        board = board_after(position)
        solving.start_search(solver, board["own"], board["filled"], need)
        solving.continue_search(solver, 2**62)
        return solving.answer_of(solver) == solving.YES

    def is_right(position, column):
        need = (
            solving.AT_LEAST_WIN if gets(position, solving.AT_LEAST_WIN) else solving.AT_LEAST_DRAW
        )
        return not gets(f"{position}{column}", 1 - need)

    while len(found) < count:
        position = ""
        for _ in range(rng.randint(4, 20)):
            position += str(rng.choice(OURS.moves(position) or [""]))
        moves = sorted(OURS.moves(position), key=lambda column: -abs(column - 4))
        is_quiet = moves and all(OURS.moves(f"{position}{move}") for move in moves)
        is_alive = is_quiet and any(gets(position, need) for need in (1, 0))
        if is_alive and not all(is_right(position, move) for move in moves):
            found[position] = partial(is_right, position)
    return found


def accuracy(name, answers, seeds=range(1, 6)):
    def ours(agent):
        return lambda seed: [
            choice.move for choice in pcg.move("connect4", agent, positions=[*answers], seed=seed)
        ]

    def theirs(seed):
        return [their_bot(seed, 10_000).step(their_state(position)) + 1 for position in answers]

    agents = ("mcts", f"alphabeta:ms={MS}", f"best:ms={MS}")
    for label, columns in {"OpenSpiel": theirs, **{agent: ours(agent) for agent in agents}}.items():
        shares = [
            statistics.mean(
                bool(right(c)) for c, right in zip(columns(s), answers.values(), strict=True)
            )
            for s in (seeds if ":" not in label else seeds[:2])
        ]
        low, mean, high = min(shares), statistics.mean(shares), max(shares)
        print(f"{name}, {label}: right {mean:.1%} ({low:.1%} to {high:.1%} by seed)", flush=True)


def match():
    peer = Peer()
    summary = pcg.play("connect4", f"best:ms={MS}", peer, episodes=100, seed=1).summary()
    print(
        "best against OpenSpiel: won {wins}, drew {draws}, lost {losses}; points {score_mean:.1%} "
        "({score_interval[0]:.1%} to {score_interval[1]:.1%}); {distinct_episodes} distinct games; "
        "its median move took {ms:.0f} ms".format(**summary, ms=1000 * np.median(peer.seconds))
    )


if __name__ == "__main__":
    rules()
    speed()
    timekeeping()
    for path in sys.argv[1:]:
        accuracy("Published", published_positions(path))
    match()
    accuracy("Early", early_positions())
