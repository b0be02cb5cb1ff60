"""How far apart two levels are, where 1 means different enough."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from pcg._kernels.bits import Integers
from pcg._levels.example import Mask

_ENOUGH_OF_CHANCE = 0.7
_REMEMBERED = 4096


def between_layouts(is_free: Mask) -> Callable[[str, str], float]:
    """The distance between two layouts. It remembers, since a search often meets a level again."""
    cells = lru_cache(_REMEMBERED)(partial(_free_cells, is_free=is_free))
    return lru_cache(_REMEMBERED)(lambda first, second: _distance(cells(first), cells(second)))


def _free_cells(layout: str, is_free: Mask) -> Integers:
    """The characters in the cells that a search decides, or none if the layout has another size."""
    rows = layout.splitlines()
    if [len(row) for row in rows] != [is_free.shape[1]] * len(is_free):
        return np.zeros(0, np.int64)
    cells: Integers = np.array([list(map(ord, row)) for row in rows])[is_free]
    return cells


def _distance(first: Integers, second: Integers) -> float:
    """The cells that differ, against chance, since any two open levels agree on most floor."""
    if len(first) != len(second):
        return np.inf
    counts = [np.bincount(c, minlength=1 + max(first.max(), second.max())) for c in (first, second)]
    by_chance = len(first) - counts[0] @ counts[1] / len(first)
    return float((first != second).sum() / max(1, _ENOUGH_OF_CHANCE * by_chance))
