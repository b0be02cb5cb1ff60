"""The agents of video games."""

import math

import numpy as np
import pytest
from video_games import game_text, load

import pcg
from pcg._agents import history, objectives
from pcg._agents.tree import ROOT, children_of
from pcg._agents.user import agent_from
from pcg._formulas import machine
from pcg._games.vgdl.files import built_in_games, open_game
from pcg._kernels.random import generator

ZELDA = built_in_games()["zelda"]
AGENTS = ["mcts", "mcts:formula=eq8", "ph", "dynamic-ph", "mo-mcts", "mo-mcts:mode=mixed", "best"]


def with_option(agent, option):
    return f"{agent}{',' if ':' in agent else ':'}{option}"


def started(agent, game):
    player = agent_from(agent).player(game)
    player.meter()
    player.begin(game._start, [])
    return player, generator(1)


@pytest.mark.parametrize("agent", AGENTS)
def test_every_agent_keeps_to_its_ticks_and_repeats_from_a_seed(agent):
    game = open_game(ZELDA, 0)
    player, state = agent_from(with_option(agent, "ticks=333")).player(game), game._start
    moves = []
    for _ in range(12):
        moves.append(player.decide(state, moves, generator(1)).move)
        assert player.search.progress[0]["ticks"] == 333
        state = game._step(state, moves[-1])
    twice = [
        pcg.play("butterflies", with_option(agent, "ticks=300"), episodes=2, seed=1) for _ in "ab"
    ]
    assert twice[0] == twice[1] and twice[0].summary()["wins"]


def test_mcts_is_gvgais_baseline():
    game = open_game(ZELDA, 0)
    player, rng = started("mcts", game)
    tree, returns = player.search.tree, []
    for number in range(300):
        children = children_of(tree, ROOT)
        means, visits = tree.stats["value"][children], tree.stats["visits"][children]
        player.iterate(rng, 1)
        _, _, actions, reward, *_ = player.search.progress[0].item()
        assert actions == 10 or abs(reward) > 9e6
        if number >= 5 and max(returns) > min(returns):
            shares = (means - min(returns)) / (max(returns) - min(returns))
            scores = shares + math.sqrt(2) * np.sqrt(math.log(number) / visits)
            assert scores[player.search.path[1] - children[0]] == pytest.approx(scores.max())
        returns.append(reward)
    assert len(set(returns)) > 1 and sorted(c.move for c in player.candidates()) == list("DLRSU")


def test_the_agent_variables_describe_the_path():
    game = load(game_text(rules="avatar wall > stepBack"), "wwwww\nwA  w\nwwwww")
    player, rng = started("mcts:formula=reverses + repeats + useless + explored - visits", game)
    player.begin(game._start, [])  # a second visit to this cell
    tree, checked = player.search.tree, 0
    for _ in range(200):
        before = tree.stats["visits"].copy()
        player.iterate(rng, 1)
        path = player.search.path[: player.search.progress[0]["nodes"]]
        if len(path) < 3:
            continue
        moves = [
            player.simulator.move_of(action) for action in player.search.trail[: len(path) - 2]
        ]
        for lane, child in enumerate(children_of(tree, path[-3])):
            line, x, useless = (
                [*moves[:-1], player.simulator.move_of(tree.nodes[child]["action"])],
                1,
                0,
            )
            for move in line:
                after = min(3, max(1, x + {"L": -1, "R": 1}.get(move, 0)))
                x, useless = after, useless + (after == x)
            opposite = dict(zip("UDLR", "DURL", strict=True))[line[-1]]
            wanted = [line.count(opposite), line.count(line[-1]) - 1, useless, 2 * (x == 1), 2]
            if not before[path[-1]]:  # so the last selection by formula was the one above
                assert player.policy.program.cells[machine.REVERSES : 10, lane].tolist() == wanted
                checked += 1
    assert checked > 100


def test_progressive_history_is_the_papers_equation():
    player, rng = started("ph:c=0.5,w=2,depth=1", open_game(built_in_games()["zengarden"], 0))
    player.simulator.load(player._game._step(player._game._start, "D"))  # sand lies to the right
    player.iterate(rng, 20)
    tree = player.search.tree
    children = children_of(tree, ROOT)
    means, visits = tree.stats["value"][children], tree.stats["visits"][children]
    player.iterate(rng, 1)
    assert sorted(means) == [0, 0, 0, 1]  # and at this depth, the history is the mean
    wanted = (
        means + 0.5 * np.sqrt(2 * math.log(20) / visits) + means * 2 / (visits * (1 - means) + 1)
    )
    assert player.search.scores[:4] == pytest.approx(wanted)


def test_the_papers_worked_schedule():
    agent = history.DynamicHistory(interval=20, preempt=10, delay=6)
    due = {tick: agent.stride_at(tick) for tick in range(70) if agent.stride_at(tick)}
    assert due == dict.fromkeys(range(6, 10), 2) | dict.fromkeys([*range(10, 17), 20, 40, 60], 1)


def test_retuning_moves_among_neighbours_and_only_when_it_is_due():
    c, w = history.C_VALUES, history.W_VALUES
    assert set(history.neighbours(c[5], w[2], 2)) == {(a, b) for a in c[3:8:2] for b in w[0:5:2]}
    assert len(history.neighbours(c[0], w[10], 1)) == 4
    game, agent = open_game(built_in_games()["butterflies"], 2), history.DynamicHistory(ticks=400)
    player, state, rng, pairs = (
        agent.player(game),
        game._begin(1),
        generator(1),
        [(agent.c, agent.w)],
    )
    for tick in range(60):
        state = game._step(state, player.decide(state, [], rng).move)
        stride = agent.stride_at(tick)
        assert player.pair in (history.neighbours(*pairs[-1], stride) if stride else pairs[-1:])
        pairs.append(player.pair)
    assert len(set(pairs)) > 5


def test_pheromone_spreads_as_published():
    cells = np.zeros((3, 3))
    cells[1, 1] = 1
    assert objectives.diffused(cells) == pytest.approx(
        np.array([[0, 0.1, 0], [0.1, 0.594, 0.1], [0, 0.1, 0]])
    )


def test_curiosity_finds_a_far_door_that_plain_mcts_does_not(tmp_path):
    rules = "avatar wall EOS > stepBack;d avatar > killSprite"
    endings = "SpriteCounter stype=d win=True;Timeout limit=150"
    (tmp_path / "far.txt").write_text(game_text("d > Door", rules, endings))
    (tmp_path / "far_lvl0.txt").write_text("A" + " " * 40 + "d")
    agents = ["mcts:ticks=500", "mo-mcts:ticks=500", "best:ticks=500"]
    summary = pcg.tournament(tmp_path, agents, episodes=10, seed=1, jobs=1).summary()
    plain, pareto, best = (summary["agents"][agent]["win_rate"] for agent in agents)
    assert pareto - plain > 0.5 and best == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["tournament", "zelda", "--agents", "human"], "unattended"),
        (["tournament", "zelda", "--agents", "alphabeta"], "two players"),
        (["tournament", "zelda", "--levels", "9"], "no level 9"),
        (["tournament", "."], "holds no game"),
        (["evolve", "connect4"], "Unknown video game"),
        (["evolve", "zelda", "--population", "1"], "population must be"),
        (["play", "connect4", "--agent", "mo-mcts"], "needs a video game"),
        (["search", "biominoes", "--searcher", "gp:scheme=generations", "--budget", "9"], "trees"),
    ],
)
def test_bad_input_is_named(cli, words, message):
    result = cli(*words)
    assert result.exit_code == 2 and message in result.stderr


@pytest.fixture
def flood(tmp_path, monkeypatch):
    """A game whose sprites pile up in one cell, with little spare work to play it."""
    monkeypatch.setattr("pcg._games.vgdl.engine.records.SPARE_WORK", 10**6)
    sprites = "a > Immovable;s > SpawnPoint stype=a prob=1"
    rules = game_text(sprites, "a a > stepBack", "Timeout limit=150 win=True")
    (tmp_path / "flood.txt").write_text(rules)
    (tmp_path / "flood_lvl0.txt").write_text("A s")
    return tmp_path / "flood.txt"


@pytest.mark.parametrize("agent", ["mcts:ticks=50", "best:ticks=50"])
def test_play_among_piles_of_sprites_is_cut_short_by_its_work(flood, caplog, agent):
    match = pcg.play(flood, agent, episodes=2, seed=1)
    assert match == pcg.play(flood, agent, episodes=2, seed=1)
    assert all(20 < len(episode.moves) < 150 for episode in match.episodes)
    assert (match.summary()["cut_short"], match.summary()["wins"]) == (2, 0)
    assert "sprites piled up" in caplog.text
    assert not pcg.replay(flood, "".join(match.episodes[0].moves)).ended


def test_a_tournament_says_which_episodes_were_cut_short_when_it_resumes_too(flood, tmp_path):
    for _ in range(2):
        cup = pcg.tournament(flood, "mcts:ticks=50", episodes=2, jobs=1, output=tmp_path / "cup")
        assert "count as lost: mcts:ticks=50 (2)." in " ".join(cup.summary()["caveats"])
    assert (tmp_path / "cup" / "journal.jsonl").read_text().count('"cut"') == 2


def test_one_search_among_piles_of_sprites_ends_too(flood, caplog):
    choices = pcg.move(flood, "mcts:iterations=100000", positions=["N" * 100, ""], seed=1)
    assert len(choices) == 2 and caplog.text.count("may be a poor one") == 1


def test_ordinary_play_needs_no_spare_work(flood):
    assert not pcg.play("zelda", "best:ticks=5000", seed=1).summary()["cut_short"]


def test_a_search_by_the_clock_is_not_counted(flood):
    assert pcg.play(flood, "mcts:ms=1,ticks=50", seed=1).summary()["wins"] == 1
