import json

import numpy as np
import oracle
import pytest
from samples import random_challenge

from pcg.domains._pentominoes.boards import challenge_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import with_only
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.solutions import solutions_of, unique_challenges

PUBLISHED = {
    "6x10": (2339, 9356),
    "5x12": (1010, 4040),
    "4x15": (368, 1472),
    "3x20": (2, 8),
    "8x8-centre": (65, 520),
    "8x8-corners": (2170, 17360),
}


def grids_of(challenge):
    return sorted(list(placements_on(challenge.board).grid(row)) for row in tilings(challenge))


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_tiling_counts(name):
    board = NAMED_BOARDS[name]
    every = tilings(Challenge(board))
    assert (len(solutions_of(Challenge(board))), len(every)) == PUBLISHED[name]
    assert len(np.unique(every, axis=0)) == len(every)
    placements = placements_on(board)
    assert (np.bitwise_or.reduce(placements.masks[every], axis=1) == 2**60 - 1).all()
    assert (placements.piece[every] == range(12)).all()


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "5x3": 7,
        "5x4": 50,
        "5x5": 107,
        "5x6": 541,
        "5x7": 1396,
        "5x8": 3408,
        "5x10": 6951,
        "3x10": 145,
        "3x15": 201,
        "4x10": 2085,
    }.items(),
)
def test_the_published_counts_for_boards_that_take_some_of_the_pieces(name, count):
    assert len(solutions_of(challenge_from(name))) == count


@pytest.mark.parametrize("name", NAMED_BOARDS)
def test_every_named_board_can_be_filled(name):
    board = challenge_from(name.upper().replace("-", " "))
    filled = placements_on(board.grid).grid(solutions_of(board)[0, 0])
    assert oracle.cells(filled, oracle.ALL) == oracle.cells(NAMED_BOARDS[name], ".")


def test_on_a_small_board_a_challenge_need_be_unique_only_for_its_own_pieces():
    board = challenge_from("5x4")
    grids = [placements_on(board.grid).grid(tiling) for tiling in solutions_of(board)[:, 0]]
    for grid, count in zip(grids, unique_challenges(board, 1), strict=True):
        pieces = set("".join(grid))
        assert count == sum(len(oracle.solutions(with_only(grid, p), pieces)) == 1 for p in pieces)


def test_the_published_placement_counts():
    counts = np.diff(placements_on(NAMED_BOARDS["6x10"]).first)
    assert (counts.sum(), counts[4], counts[9]) == (2056, 304, 32)


@pytest.mark.parametrize(("hints", "unique"), [(0, 0), (1, 15), (2, 16_194), (3, 180_628)])
def test_the_known_numbers_of_challenges_with_one_solution(hints, unique):
    assert unique_challenges(Challenge(NAMED_BOARDS["6x10"]), hints).sum() == unique


@pytest.mark.parametrize("seed", range(40))
def test_tilings_agree_with_the_oracle(seed):
    challenge = random_challenge(seed, hints=4 + seed % 9)
    assert grids_of(challenge) == sorted(oracle.solutions(challenge.grid))


@pytest.mark.parametrize(
    ("grid", "pieces"),
    [
        (("." * 5,) * 5, "LPTUX"),
        ((".....",), "I"),
        ((".....", "..X..", ".XXX.", "..X..", "....."), "FLPUX"),
        (("..#..", "..#..", ".###."), "PU"),
    ],
)
def test_symmetric_and_broken_boards_with_some_of_the_pieces(grid, pieces):
    pieces = "".join(sorted(pieces))
    assert grids_of(Challenge(grid, pieces)) == sorted(oracle.solutions(grid, pieces))


@pytest.mark.slow
def test_every_reference_challenge(reference):
    for line in (reference / "challenges.jsonl").read_text().splitlines():
        known = json.loads(line)
        assert len(tilings(Challenge(tuple(known["grid"])))) == known["solutions"]
