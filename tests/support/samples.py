"""Challenges and plugin specs for the tests."""

import random
from functools import cache
from pathlib import Path

from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.solutions import solutions_of

PUZZLE = ["..........", "..........", ".....X..N.", ".WW.XXX.N.", "..WW.X.NN.", "...W...N.."]
PUZZLE_ID = "P1-6X10-B6VCRR86E"
FULL_BOARDS = ["6x10", "5x12", "4x15", "3x20", "8x8-centre", "8x8-corners"]


@cache
def _solutions(board):
    return solutions_of(Challenge(board))


def random_challenge(seed, hints, board=None):
    """Pieces of a tiling; one time in four, the last is moved to some other free place."""
    rng = random.Random(seed)
    board = NAMED_BOARDS[board or rng.choice(FULL_BOARDS)]
    placements = placements_on(board)
    chosen = rng.sample(rng.choice(rng.choice(_solutions(board))).tolist(), hints)
    if chosen and rng.random() < 0.25:
        filled = sum(placements.masks[chosen[:-1]].tolist())
        same_piece = placements.piece == placements.piece[chosen[-1]]
        chosen[-1] = rng.choice((same_piece & (placements.masks & filled == 0)).nonzero()[0])
    return Challenge(placements.grid(chosen))


def plugin(name):
    return f"{Path(__file__).with_name('plugins.py')}::{name}"
