"""Evaluates a Connect-4 position by a sum of weights, one for each patch of eight cells.

A patch is four dominoes, each two cells of a column, along a line or in a block. Mirror images
share their weights. benchmarks/train_connect4.py learns them by self-play.
"""

import math
from pathlib import Path

import numpy as np

from pcg._games.connect4.bitboard import BOTTOM, COLUMNS, ROWS, Cells
from pcg._kernels.jit import inlined

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
UNIT = 1 / 160  # the value of a stored weight of 1

_DOMINOES = ROWS - 1  # in each column


def _domino_states() -> np.ndarray:
    """A table from a column (its discs below a marker bit) to three bits for each domino in it."""
    packed = np.zeros(2 ** (ROWS + 1), np.int64)
    for column in range(1, len(packed)):
        height = column.bit_length() - 1
        for row in range(_DOMINOES):
            covered = height - row
            state = 0 if covered < 0 else (column >> row) & 3 | 4 if covered >= 2 else column >> row
            packed[column] |= state << 3 * row
    return packed


def _patches() -> np.ndarray:
    """A row for each patch: its weight table's number, then each domino's column and bit shift."""
    lines = [
        [(column + i, row + slope * i) for i in range(4)]
        for column in range(4)
        for row in range(_DOMINOES)
        for slope in (-1, 0, 1)
    ]
    blocks = [[(c, r), (c, r + 2), (c + 1, r), (c + 1, r + 2)] for c in range(6) for r in range(3)]
    patches, tables = [], set[frozenset[tuple[int, int]]]()
    for patch in lines + blocks:
        mirrored = [(COLUMNS - 1 - column, row) for column, row in patch]
        if all(0 <= row < _DOMINOES for _, row in patch) and frozenset(mirrored) not in tables:
            for image in (patch, mirrored):
                patches.append([len(tables), *(n for c, r in image for n in (c, 3 * r))])
            tables.add(frozenset(patch))
    return np.array(patches, np.int64)


_STATES, _PATCHES = _domino_states(), _patches()
PATCH_COUNT = len(_PATCHES)
WEIGHT_COUNT = PATCH_COUNT * 2**12  # half as many tables, for each player to move


def load_weights() -> np.ndarray:
    with np.load(WEIGHTS_FILE) as file:
        weights: np.ndarray = file["weights"]
    return weights


@inlined
def read_columns(own: Cells, filled: Cells, mover: int, columns: np.ndarray) -> None:
    """Write the packed domino states of each column to `columns`."""
    marked = (own ^ filled if mover else own) | (filled + BOTTOM)
    for column in range(COLUMNS):
        columns[column] = _STATES[marked >> np.uint64(7 * column) & np.uint64(127)]


@inlined
def weight_number(columns: np.ndarray, mover: int, patch: int) -> np.uint32:
    row = _PATCHES[patch]
    number = 2 * row[0] + mover
    for i in range(1, 9, 2):
        number = number << 3 | columns[np.uint32(row[i])] >> row[i + 1] & 7
    return np.uint32(number)


@inlined
def evaluate(weights: np.ndarray, unit: float, columns: np.ndarray, mover: int) -> float:
    """The position's estimated value for the first player, from -1 to 1."""
    total = weights[0] * 0
    for patch in range(PATCH_COUNT):
        total += weights[weight_number(columns, mover, patch)]
    return math.tanh(unit * total)
