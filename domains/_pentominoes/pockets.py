"""Dead pockets: closed-off areas that no pieces can fill, which people see at a glance."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, lowest_bit, popcount
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.pieces import SIZE
from pcg.domains._pentominoes.placements import Placements

# A move is a placement's cells and piece as bit sets, with its number.
MOVE = np.dtype([("cells", np.int64), ("piece", np.int64), ("placement", np.int64)])


class Geometry(NamedTuple):
    beside: Integers  # byte number, that byte of a set of cells -> the cells beside those
    starting_at: np.ndarray  # first cell, form -> its move


def moves_on(placements: Placements) -> np.ndarray:
    moves = np.zeros(len(placements), MOVE)
    moves["cells"], moves["piece"] = placements.masks, 1 << placements.piece
    moves["placement"] = np.arange(len(placements))
    return moves


@lru_cache(maxsize=16)
def geometry_of(placements: Placements) -> Geometry:
    neighbours = np.pad(placements.neighbours, (0, 64 - len(placements.cells)))
    beside = np.zeros((8, 256), np.int64)
    for bit in range(8):
        beside[:, 1 << bit : 2 << bit] = beside[:, : 1 << bit] | neighbours[bit::8, None]
    starting_at = np.zeros((64, 64), MOVE)
    starting_at[placements.bits.min(axis=1), placements.form] = moves_on(placements)
    return Geometry(beside, starting_at)


@kernel
def dead_pocket(geometry: Geometry, cells: int, pieces: int) -> int:
    """A closed area of `cells` that is no multiple of five or is shaped like a used piece, or 0."""
    while cells:
        area, grown = 0, cells & -cells
        while grown != area and grown != cells:
            area = grown
            for byte in range(8):
                grown |= geometry.beside[byte, (area >> 8 * byte) & 255]
            grown &= cells
        size = popcount(np.uint64(grown))
        if size % SIZE or (size == SIZE and not _piece_shaped_like(geometry, grown) & pieces):
            return grown
        cells ^= grown
    return 0


@inlined
def keep_fitting(moves: np.ndarray, kept: np.ndarray, cells: int, pieces: int) -> int:
    """Copy the moves that fit to the start of `kept`, which may be `moves`. Returns their count."""
    count = 0
    for move in moves:
        if (move["cells"] & ~cells | move["piece"] & ~pieces) == 0:
            kept[count] = move
            count += 1
    return count


@inlined
def _piece_shaped_like(geometry: Geometry, area: int) -> int:
    first, form = lowest_bit(np.uint64(area)), 0
    while geometry.starting_at[first, form]["cells"] != area:  # five joined cells always match
        form += 1
    return int(geometry.starting_at[first, form]["piece"])
