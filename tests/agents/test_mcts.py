import math
import random
from collections import Counter
from typing import ClassVar

import pytest
from naive_games import Maze, NaiveConnect4, Pig, exact_value, random_position

import pcg
from pcg._agents import budget, tree_player
from pcg._agents.mcts import MCTS
from pcg._games.connect4.game import Connect4
from pcg._games.positions import open_position
from pcg._kernels.random import generator
from pcg.cli._web import mcts_trace

GAME, NAIVE = Connect4(), NaiveConnect4()


def trace(position, seed=1, **options):
    return mcts_trace.record(MCTS(**options), GAME, open_position(GAME, position), seed)


@pytest.mark.parametrize(
    ("position", "c"), [("", 1.0), ("44535", 0.3), (random_position(random.Random(5), 32), 2.0)]
)
@pytest.mark.parametrize("is_typed", [False, True])
@pytest.mark.slow_unless("-0.3$")
def test_every_iteration_is_textbook_uct(position, c, is_typed):
    rule = (
        {"formula": f"mean + {c} * sqrt(2 * ln(parent_visits) / visits)"} if is_typed else {"c": c}
    )
    visits, rewards = Counter(), Counter()
    for iteration in trace(position, iterations=800, **rule)["iterations"]:
        line = position
        for depth, move in enumerate(iteration["moves"]):
            children = [f"{line}{m}" for m in NAIVE.moves(line)]
            if untried := [child for child in children if not visits[child]]:
                assert f"{line}{move}" in untried and depth == len(iteration["moves"]) - 1
            else:
                scores = {
                    int(k[-1]): rewards[k] / visits[k]
                    + c * (2 * math.log(visits[line]) / visits[k]) ** 0.5
                    for k in children
                }
                assert scores[move] == pytest.approx(max(scores.values()))
                shown = {k["move"]: k["total"] for k in iteration["choices"][depth]["children"]}
                assert is_typed or shown == pytest.approx(scores)
            line += str(move)
        end = line
        assert not visits[line] or not NAIVE.moves(line)
        for move in iteration["rollout"]:
            assert move in NAIVE.moves(end)
            end += str(move)
        assert not NAIVE.moves(end)
        for length in range(len(position), len(line) + 1):
            visits[line[:length]] += 1
            rewards[line[:length]] += {None: 0.5, (length - 1) % 2: 1}.get(NAIVE.winner(end), 0)
        assert iteration["values"][-1] == pytest.approx(rewards[line] / visits[line])


def test_rollouts_and_first_expansions_are_uniform():
    iterations = trace("444444", iterations=2000)["iterations"]
    firsts = [trace("444444", seed, iterations=1)["column"] for seed in range(600)]
    for moves in ([i["rollout"][0] for i in iterations if i["rollout"]], firsts):
        counts = Counter(moves)
        assert set(counts) == {1, 2, 3, 5, 6, 7}
        assert all(abs(n - len(moves) / 6) < 4 * math.sqrt(len(moves) / 6) for n in counts.values())


@pytest.mark.parametrize("seed", range(3))
def test_recording_does_not_change_the_search(seed):
    [choice] = pcg.move("connect4", "mcts:iterations=700", positions="4453", seed=seed)
    recorded = trace("4453", seed, iterations=700)
    assert recorded["candidates"] == [candidate._asdict() for candidate in choice.candidates]


def test_tactical_rollouts_take_wins_and_give_none_away():
    def wins(line):
        return [m for m in NAIVE.moves(line) if NAIVE.winner(f"{line}{m}") is not None]

    for iteration in trace("4453", iterations=60, rollout="tactical")["iterations"]:
        line = "4453" + "".join(map(str, iteration["moves"]))
        for move in iteration["rollout"]:
            safe = [m for m in NAIVE.moves(line) if not wins(f"{line}{m}")]
            assert move in (wins(line) or safe or NAIVE.moves(line))
            line += str(move)


@pytest.mark.slow
def test_tactical_rollouts_work_in_a_python_game():
    # After any move but 4, one tactical rollout finds the reply that wins.
    [choice] = pcg.move(NAIVE, "mcts:iterations=7,rollout=tactical", positions="4 1 4 1 4", seed=1)
    assert all(c.value == 0 for c in choice.candidates if c.move != 4)


@pytest.mark.parametrize("seed", range(40))
def test_proofs_agree_with_minimax(seed):
    game = Maze(seed)
    [choice] = pcg.move(game, "mcts:solver=true,iterations=100000", seed=seed)
    start, us = game.start(), game.mover(game.start())
    assert choice.iterations < 100_000
    for candidate in choice.candidates:
        value = exact_value(game, game.play(start, candidate.move), us)
        assert candidate.proof in (None, ["draw", "win", "loss"][value])
    assert exact_value(game, game.play(start, choice.move), us) == exact_value(game, start, us)


def test_reuse_keeps_the_subtree_that_the_game_reached():
    player, rng = MCTS(iterations=5000, reuse=True).player(GAME), generator(1)
    first = player.decide("4", [4], rng)
    kept = first.candidates[0]
    second = player.decide(f"4{kept.move}", [4, kept.move], rng)
    assert sum(c.visits for c in second.candidates) == 5000 + kept.visits - 1
    elsewhere = player.decide("11", [1, 1], rng)
    assert sum(c.visits for c in elsewhere.candidates) == 5000


def test_a_full_tree_stops_growing_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr(tree_player, "MAX_NODES", 100)
    [choice] = pcg.move("connect4", "mcts:iterations=5000", positions="41414", seed=1)
    assert choice.move == 4 and sum(c.visits for c in choice.candidates) == 5000


@pytest.mark.parametrize(("points", "move"), [(3, "roll"), (60, "stop")])
def test_a_lone_player_weighs_its_chances(points, move):
    game = Pig()
    game.start = lambda: (points, False)
    assert pcg.move(game, "mcts:iterations=3000,depth=2", seed=1)[0].move == move


class Doors:
    """Chance decides which doors are open, and who opens one."""

    OPEN: ClassVar = [[1, 2], [2, 3], [4]]

    def start(self):
        return ()

    def moves(self, state):
        return ["go"] if not state else self.OPEN[state[0]] if len(state) == 2 else []

    def play(self, state, move, rng):
        assert move in self.moves(state)
        return (*state, move) if state else (rng.randrange(3), rng.randrange(2))

    def mover(self, state):
        return state[1] if state else 0

    def winner(self, state):
        return state[1] if state[2] % 2 == 0 else 1 - state[1]


@pytest.mark.parametrize("agent", ["mcts:iterations=300", "best:iterations=300"])
def test_moves_and_movers_may_depend_on_chance(agent):
    match = pcg.play(Doors, agent, agent, episodes=30, seed=1)
    assert {episode.moves[1] for episode in match.episodes} == {2, 4}


def test_a_planner_cannot_foresee_the_real_dice():
    class Guess(Pig):
        def moves(self, state):
            return [] if state[1] else range(4)

        def play(self, state, move, rng):
            return int(move == rng.randrange(4)), True

    summary = pcg.play(Guess, "mcts:iterations=20", episodes=300, seed=1).summary()
    assert 0.15 < summary["score_mean"] < 0.35


@pytest.mark.parametrize("cost", [1e-7, 1e-5, 2e-3])
def test_the_meter_keeps_time_even_if_the_pace_halves(monkeypatch, cost):
    clock = [0.0]

    def work(count):
        clock[0] += 1e-5 + count * cost * (1 + (clock[0] > 0.04))
        return count

    monkeypatch.setattr(budget.time, "perf_counter", lambda: clock[0])
    assert not budget.Meter(None, 100).spend(work)
    assert 0.1 <= clock[0] <= 0.105
