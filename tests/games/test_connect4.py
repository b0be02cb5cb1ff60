import csv
import random

import pytest
from naive_games import NaiveConnect4, exact_value, lines_of, random_position

import pcg
from pcg._games.connect4 import solver as solving
from pcg._games.connect4.game import Connect4, board_after, winning_cells

GAME, NAIVE = Connect4(), NaiveConnect4()


@pytest.fixture(scope="module")
def solved(shared):
    with (shared / "connect4" / "best_moves.csv").open() as file:
        return list(csv.DictReader(file))


def sign(text):
    return (int(text) > 0) - (int(text) < 0)


def solver_value(solver, position):
    board, value = board_after(position), -1
    for need in (solving.AT_LEAST_DRAW, solving.AT_LEAST_WIN):
        solving.start_search(solver, board["own"], board["filled"], need)
        while solving.continue_search(solver, 1000) == 1000:
            pass
        value += solving.answer_of(solver)
    return value


def test_the_rules_agree_with_a_naive_board():
    rng, endings = random.Random(1), set()
    for number in range(400):
        position = random_position(rng, 38) if number < 30 else ""
        while moves := NAIVE.moves(position):
            assert GAME.moves(position) == moves
            position = GAME.play(position, rng.choice(moves))
        assert (GAME.moves(position), GAME.winner(position)) == ([], NAIVE.winner(position))
        assert set(winning_cells(position)) == lines_of(position)
        endings.add(GAME.winner(position))
    assert endings == {0, 1, None}


def test_the_numbers_of_positions_are_the_published_ones():
    layer, counts = {0: ""}, []
    for _ in range(6):
        after = [GAME.play(p, move) for p in layer.values() for move in GAME.moves(p)]
        layer = {board_after(p).item()[:2]: p for p in after}
        counts.append(len(layer))
    assert counts == [7, 49, 238, 1120, 4263, 16422]  # OEIS A212693


@pytest.mark.slow
def test_the_solver_agrees_with_plain_minimax_late_in_the_game():
    rng, solver = random.Random(2), solving.new_solver()
    for _ in range(60):
        position = random_position(rng, rng.randint(33, 41))
        assert solver_value(solver, position) == exact_value(NAIVE, position, len(position) % 2)


@pytest.mark.slow
def test_the_solvers_short_cuts_agree_with_alphabeta_in_the_middle_game():
    rng, solver = random.Random(3), solving.new_solver()
    positions = [random_position(rng, rng.randint(22, 30)) for _ in range(150)]
    for choice in pcg.move("connect4", "alphabeta:depth=42", positions=positions, seed=1):
        value = {"win": 1, "draw": 0, "loss": -1}[choice.candidates[0].proof]
        assert solver_value(solver, choice.position) == value


def test_the_solver_agrees_with_published_values(solved):
    solver = solving.new_solver()
    for row in solved:
        if row["set"] != "Test_L1_R3":  # which take a second each
            assert solver_value(solver, row["moves"]) == sign(row["score"])


@pytest.mark.parametrize(("agent", "least"), [("mcts", 0.85), ("best:iterations=30000", 0.94)])
@pytest.mark.slow
def test_agents_are_mostly_right_in_published_positions(solved, agent, least):
    choices = pcg.move("connect4", agent, positions=[row["moves"] for row in solved], seed=1)
    right = 0
    for row, choice in zip(solved, choices, strict=True):
        right += sign(row[f"col{choice.move}"]) == sign(row["score"])
        for candidate in choice.candidates:
            truth = ["draw", "win", "loss"][sign(row[f"col{candidate.move}"])]
            assert candidate.proof in (None, truth)
    assert right >= least * len(solved)
