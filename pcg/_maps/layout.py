"""A finished map: its terrain, the things on it, and the way through."""

from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._kernels.bits import Integers
from pcg._maps.brief import Brief, Cell
from pcg._maps.judging import Judge
from pcg._maps.survey import ACROSS, EXIT, FIRST_KEY, NOWHERE, SIDES, START, UPRIGHT


class Layout(NamedTuple):
    grid: Integers
    things: dict[Cell, str]
    stops: list[Cell]  # the start, each key and its door, and the exit
    length: int

    def rows(self, names: list[str], is_text: bool) -> list[Any]:
        """The name of each cell's thing, or else of its tile. A row of text is one string."""
        rows = [[names[tile] for tile in row] for row in self.grid.tolist()]
        for (row, column), name in self.things.items():
            rows[row][column] = name
        return [*map("".join, rows)] if is_text else rows


def layout_in(judge: Judge, brief: Brief) -> Layout:
    """The map that the judge has just scored."""
    survey, grid = judge.survey, judge.terrain.grid()
    if judge.terrain.faults or not judge.is_played:
        return Layout(grid % brief.style.kinds, {}, [], 0)
    order = [START, *range(FIRST_KEY, FIRST_KEY + 2 * survey.barred), EXIT]
    places = {n: divmod(int(survey.places[n]) - survey.width - 1, survey.width) for n in order}
    stops = {places[n]: brief.things[n].name for n in order if survey.places[n] != NOWHERE}
    things = {cell: name for cell, name in stops.items() if name}
    views = survey.views.reshape(-1, survey.width)[1:-1, 1:-1]
    _add_items(brief, grid, views, things)
    return Layout(grid, things, list(stops), int(survey.length))


def _add_items(brief: Brief, grid: Integers, views: Integers, things: dict[Cell, str]) -> None:
    """Each goes where it is most like the example's, and among those, far from other things."""
    things |= {cell: item.name for item in brief.items for cell in item.pins}
    rng, cells = Random(grid.tobytes()), np.argwhere(brief.is_walked[grid])
    views, tiles = views[tuple(cells.T)].astype(int), grid[tuple(cells.T)]
    gaps = np.full(len(cells), grid.size)
    for cell in things:
        gaps = np.minimum(gaps, np.abs(cells - cell).sum(axis=1))
    counts = [rng.randint(max(i.least, len(i.pins)), i.most) - len(i.pins) for i in brief.items]
    is_tight = sum(counts) > np.count_nonzero(gaps)
    for item, count in zip(brief.items, counts, strict=True):
        unlike = [min(((v ^ own).bit_count() for own in item.views), default=0) for v in range(256)]
        misfit = np.array(unlike)[views] + 9 * ~np.isin(tiles, [*item.tiles] or tiles)
        misfit += np.isin(views & SIDES, (ACROSS, UPRIGHT)) * (not item.views)
        luck = np.array([rng.uniform(0.5, 1) for _ in cells])
        for _ in range(item.least - len(item.pins) if is_tight else count):
            if gaps.any():  # which only a map that misses its brief lacks
                best = np.lexsort((-gaps * luck, misfit + 2 * (gaps == 1), gaps == 0))[0]
                things[int(cells[best, 0]), int(cells[best, 1])] = item.name
                gaps = np.minimum(gaps, np.abs(cells - cells[best]).sum(axis=1))


def route_of(layout: Layout, is_walked: np.ndarray) -> list[Cell]:
    """A shortest way through the stops, a cell at a time."""
    floor = {(r, c) for r, c in np.argwhere(is_walked[layout.grid]).tolist()}
    route = layout.stops[:1]
    for first, last in pairwise(layout.stops):
        onward, queue = {last: last}, [last]
        for r, c in queue:
            for cell in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if cell in floor and cell not in onward:
                    onward[cell] = r, c
                    queue.append(cell)
        while first != last:
            route.append(first := onward[first])
    return route
