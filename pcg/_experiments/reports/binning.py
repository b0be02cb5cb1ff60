"""A population binned on a grid of two descriptors, which is what a heatmap shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg._search.archive import BINS, Archive
from pcg._search.descriptors import Descriptors, Range
from pcg._search.search import Run


class Binned(NamedTuple):
    """The cells that hold a member. It has only plain values, so that JSON can store it."""

    axes: Sequence[tuple[str, float, float]]  # one or two descriptors: name, low end, high end
    cells: list[int]  # column * rows + row
    counts: list[int]  # of the members in each
    best: list[float]  # fitness in each
    bins: Sequence[int] = (BINS, BINS)  # columns and rows
    raws: list[float] | None = None  # of each cell's best, cut to the scale
    is_less_better: bool = False  # of those


def binned(run: Run, ranges: Mapping[str, Range]) -> Binned:
    """Bin a run by these descriptors, as coverage does. A member with a NaN is left out."""
    table = np.column_stack([run.descriptors[name] if run.population else [] for name in ranges])
    is_known = ~np.isnan(table).any(axis=1)
    own = dict(zip(run.descriptors, run.archive.bins, strict=False))
    bins = [*(own.get(name, BINS) for name in ranges), BINS][:2]
    cells = Descriptors(list(ranges), table[is_known], ranges).places(Archive(bins))
    known = run.population._take(np.flatnonzero(is_known))
    order = np.argsort(-known.fitness, kind="stable")
    filled, firsts, counts = np.unique(cells[order], return_index=True, return_counts=True)
    best = known._take(order[firsts])
    axes = [(name, float(low), float(high)) for name, (low, high) in ranges.items()]
    plain = Binned(axes, filled.tolist(), counts.tolist(), best.fitness.tolist(), bins)
    if not (scale := run._raw):
        return plain
    raws = best._extras["raw"].clip(min(scale.worst, scale.best), max(scale.worst, scale.best))
    return plain._replace(raws=raws.tolist(), is_less_better=scale.best < scale.worst)
