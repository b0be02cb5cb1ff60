"""A board's tilings, grouped into solutions: sets that are turns and flips of one another."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pcg._base.errors import InputError
from pcg._kernels.bits import Integers
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.placements import placements_on


def hint_sets(size: int, hints: int) -> Integers:
    """Every choice of that many of a tiling's pieces, in alphabetical order."""
    return np.array(list(combinations(range(size), hints)), np.int64)


@lru_cache(maxsize=100)  # a booklet's boards are all checked first, and searched later
def solutions_of(board: Challenge) -> Integers:
    """Placements indexed by [solution, symmetry, piece]. Neighbours tend to share pieces."""
    every = tilings(board)
    if not len(every):
        raise InputError("The pentominoes cannot fill this board. Choose another shape.")
    symmetries = placements_on(board.grid).symmetries
    change = symmetries[:, every] - every
    first_change = np.take_along_axis(change, (change != 0).argmax(axis=2, keepdims=True), axis=2)
    least = np.unique(every[(first_change >= 0).all(axis=(0, 2))], axis=0)
    solutions: Integers = symmetries[:, least].transpose(1, 0, 2)
    return solutions


def unique_challenges(board: Challenge, hints: int) -> Integers:
    """For each solution, how many sets of hints belong to no other tiling by the same pieces."""
    counts: Integers = uniqueness(board, hints).sum(axis=1)
    return counts


def uniqueness(board: Challenge, hints: int) -> NDArray[np.bool_]:
    """Whether each set of hints has no other solution, as [solution, hint set]."""
    solutions, placements = solutions_of(board), placements_on(board.grid)
    # Random 64-bit tags stand for placements, so that a set of hints is compared as one sum.
    tags = np.random.default_rng(0).integers(2**64, size=len(placements), dtype=np.uint64)
    tagged = np.moveaxis(tags[solutions], 2, 0).copy()
    piece_sets = placements.piece_set(solutions).astype(np.uint64)
    columns = []
    for pieces in hint_sets(board.size, hints):
        keys = tagged[pieces].sum(axis=0) + piece_sets
        ordered = np.sort(keys, axis=None)
        after = np.searchsorted(ordered, keys[:, 0]) + 1
        columns.append((after == len(ordered)) | (ordered.take(after, mode="clip") != keys[:, 0]))
    return np.column_stack(columns)
