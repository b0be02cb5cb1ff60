"""The archive: the cells into which descriptors sort genomes, for searchers and reports alike."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError, whole_number
from pcg._kernels.bits import Floats, Integers
from pcg._kernels.jit import inlined, kernel

BINS = 32
MAX_DESCRIPTORS = 64

_MAX_CELLS, _MAX_CENTROIDS = 1_000_000, 100_000
_MOST_ON_A_GRID = 3  # descriptors, unless the user gives each one's bins


class Cells(NamedTuple):
    """An archive as kernels see it. One of the two arrays is empty."""

    bins: Integers
    centroids: Floats


class Archive:
    """The cells of the first few descriptors, in each of which the best genome counts.

    `cells` is a grid's bins along each descriptor, such as (20, 50), or a number of cells in all.
    A number is shared by `descriptors` of them: as an even grid for up to three, and otherwise as
    the regions round so many centroids.
    """

    def __init__(
        self, cells: int | Sequence[int] = BINS**2, *, descriptors: int | None = None
    ) -> None:
        if isinstance(cells, list | tuple):
            if descriptors not in (None, len(cells)):
                raise InputError(f"Give bins for each of {descriptors} descriptors, not {cells}.")
            descriptors = len(cells)
        count = 2 if descriptors is None else descriptors
        self.descriptors = whole_number("An archive's descriptors", count, 1, MAX_DESCRIPTORS)
        self.bins = _bins_of(cells, self.descriptors)
        size, most = (math.prod(self.bins), _MAX_CELLS) if self.bins else (cells, _MAX_CENTROIDS)
        self.cells = _count(size, most)

    def __repr__(self) -> str:
        if self.bins:
            return f"Archive({self.bins})"
        return f"Archive({self.cells}, descriptors={self.descriptors})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Archive) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(repr(self))

    @property
    def _settings(self) -> dict[str, Any]:
        """The constructor's arguments, as JSON holds them."""
        return {"cells": list(self.bins) or self.cells, "descriptors": self.descriptors}

    @property
    def _words(self) -> str:
        if self.bins:
            return f"a grid of {' by '.join(map(str, self.bins))} cells"
        return f"{self.cells:,} regions of {self.descriptors} descriptors"

    @cached_property
    def _cells(self) -> Cells:
        centroids = np.zeros((0, self.descriptors))
        if not self.bins:
            from scipy.stats import qmc  # slow to import

            # Sobol's points are even, take no time, and are the same in every version.
            doublings = (self.cells - 1).bit_length()
            points = qmc.Sobol(self.descriptors, scramble=False).random_base2(doublings)
            centroids = np.ascontiguousarray(points[: self.cells] + 0.5 / len(points))
        return Cells(np.array(self.bins, np.int64), centroids)

    def _places(self, shares: Floats) -> Integers:
        """The cell of each row, which has each descriptor as a share of its range."""
        places = np.zeros(len(shares), np.int64)
        _place_all(self._cells, shares, places)
        return places

    def _figures(
        self, places: Integers, fitness: Floats, sizes: Sequence[int]
    ) -> list[dict[str, float]]:
        """Coverage and QD-score of the first so many genomes, for each of some rising sizes."""
        best, figures = np.full(self.cells, -1.0), []
        for start, stop in zip([0, *sizes], sizes, strict=False):
            np.maximum.at(best, places[start:stop], fitness[start:stop])
            filled = best[best >= 0]
            figures.append({"coverage": len(filled) / len(best), "qd_score": float(filled.sum())})
        return figures


def _count(cells: Any, most: int = _MAX_CELLS) -> int:
    return whole_number("An archive's cells", cells, 1, most)


def _bins_of(cells: int | Sequence[int], descriptors: int) -> tuple[int, ...]:
    if isinstance(cells, list | tuple):
        return tuple(map(_count, cells))
    side = round(_count(cells) ** (1 / descriptors))
    return (side,) * descriptors if descriptors <= _MOST_ON_A_GRID else ()


USUAL = Archive()


def checked_archive(archive: Any, usual: Archive = USUAL) -> Archive:
    if not isinstance(archive, Archive | None):
        raise InputError(f"archive must be like pcg.Archive((20, 50)), not {archive!r:.99}.")
    return archive or usual


@inlined
def cell_of(cells: Cells, shares: Floats) -> int:
    cell, least = 0, math.inf
    for i in range(len(cells.bins)):
        cell = cell * cells.bins[i] + min(int(shares[i] * cells.bins[i]), cells.bins[i] - 1)
    for i in range(len(cells.centroids)):
        gap = squared_gap(cells.centroids[i], shares)
        if gap < least:
            cell, least = i, gap
    return cell


@inlined
def squared_gap(first: Floats, second: Floats) -> float:
    gap = 0.0
    for i in range(len(first)):
        gap += (first[i] - second[i]) ** 2
    return gap


@kernel
def _place_all(cells: Cells, shares: Floats, places: Integers) -> None:
    for i in range(len(places)):
        places[i] = cell_of(cells, shares[i])
