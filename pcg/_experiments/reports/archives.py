"""A population binned on a grid of two descriptors, which is what a heatmap shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg._search.descriptors import BINS, Descriptors, Range
from pcg._search.search import Run


class Archive(NamedTuple):
    """The cells that hold a member. It has only plain values, so that JSON can store it."""

    axes: Sequence[tuple[str, float, float]]  # one or two descriptors: name, low end, high end
    cells: list[int]  # column * BINS + row
    counts: list[int]  # of the members in each
    best: list[float]  # fitness in each


def archive_of(run: Run, ranges: Mapping[str, Range]) -> Archive:
    """Bin a run by these descriptors, as coverage does. A member with a NaN is left out."""
    table = np.column_stack([run.descriptors[name] if run.population else [] for name in ranges])
    is_known = ~np.isnan(table).any(axis=1)
    cells = Descriptors(list(ranges), table[is_known], ranges).cells()
    assert cells is not None  # every range is given, and no value is NaN
    counts, best = np.bincount(cells, minlength=BINS**2), np.zeros(BINS**2)
    np.maximum.at(best, cells, run.population.fitness[is_known])
    filled = np.flatnonzero(counts)
    axes = [(name, float(low), float(high)) for name, (low, high) in ranges.items()]
    return Archive(axes, filled.tolist(), counts[filled].tolist(), best[filled].tolist())
