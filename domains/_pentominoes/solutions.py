"""A board's tilings, sorted into those that are turns and flips of one another."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from pcg._bits import Integers
from pcg._errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import Grid
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import placements_on


def hint_sets(hints: int) -> Integers:
    """Every choice of that many pieces, in alphabetical order."""
    return np.array(list(combinations(range(len(LETTERS)), hints)), np.int64)


@lru_cache(maxsize=4)
def solutions_of(board: Grid) -> Integers:
    """Indexed by solution, symmetry and piece: a placement. Neighbours tend to share pieces."""
    every = tilings(Challenge(board))
    if not len(every):
        raise InputError("The twelve pentominoes cannot fill this board. Choose another shape.")
    symmetries = placements_on(board).symmetries
    # F has no symmetry of its own, so its place alone tells a tiling from its images.
    places = every[:, LETTERS.index("F")]
    distinct = np.unique(every[places == symmetries[:, places].min(axis=0)], axis=0)
    solutions: Integers = symmetries[:, distinct].transpose(1, 0, 2)
    return solutions


def unique_challenges(solutions: Integers, hints: int) -> Integers:
    """For each solution, how many sets of its pieces belong to no other tiling."""
    # Random 64-bit tags stand for placements, so that a set of hints is compared as one sum.
    tags = np.random.default_rng(0).integers(2**64, size=solutions.max() + 1, dtype=np.uint64)
    tagged = np.moveaxis(tags[solutions], 2, 0).copy()
    counts = np.zeros(len(solutions), np.int64)
    for pieces in hint_sets(hints):
        keys = tagged[pieces].sum(axis=0)
        ordered = np.sort(keys, axis=None)
        after = np.searchsorted(ordered, keys[:, 0]) + 1
        counts += (after == len(ordered)) | (ordered.take(after, mode="clip") != keys[:, 0])
    return counts
