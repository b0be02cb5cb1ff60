"""The encoding `items`, in which a change to one gene moves one item or changes one cell.

Two genes pick a backdrop: terrain that has the example's patterns. A gene for each cell may put
another terrain there, though few do in a random genome. Then two genes place each item.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers
from pcg._levels.builder import Draft, LevelBuilder
from pcg._levels.cell_encoding import CellEncoding
from pcg._levels.texture import tidy
from pcg._search.spaces.space import Space

_ODDS = 24  # a random genome changes one cell of its backdrop in this many
_TIDYINGS = 2
_REMEMBERED = 2048  # drafts. Most changes to a cell's gene leave the level as it was


class _Items(NamedTuple):
    """The genes of one mark's items."""

    mark: int
    least: int
    count_gene: int  # adds to `least`. Marks that must be equally many share one
    place_genes: range  # of each item's row among `cells`; the next gene is its column
    cells: list[int]


class ItemEncoding:
    """With a `base` grid, every backdrop is that grid's terrain."""

    backdrop_genes, changes_cells = (16, 16), True
    placed: Collection[str] = ()  # the marks that a backdrop holds

    def __init__(self, builder: LevelBuilder, seed: int, base: Integers | None = None) -> None:
        self._builder, self._seed, self._base = builder, seed, base
        self._sampler, self._backdrops = CellEncoding(builder), dict[int, Integers]()
        plan = builder.plan
        places = plan.places.reshape(plan.frame.size, -1)
        self._cells = np.flatnonzero(
            places[:, : plan.terrains].sum(axis=1) * self.changes_cells > 1
        )
        self._changes, sizes = _changes(places[self._cells, : plan.terrains])
        sizes = [*(self.backdrop_genes if base is None else (1, 1)), *sizes]
        self._cell_genes = slice(2, len(sizes))
        self._items, self._row = list[_Items](), int(builder.is_free.sum(axis=1).max())
        marks = [m for m in range(plan.terrains, len(plan.marks)) if plan.most[m]]
        marks = [mark for mark in marks if plan.marks[mark] not in self.placed]
        for mark in sorted(marks, key=lambda mark: places[:, mark].sum()):  # the choosiest first
            self._add_items(mark, np.flatnonzero(places[:, mark]).tolist(), sizes)
        self._item_genes = slice(self._cell_genes.stop, len(sizes))
        self.space = Space(sizes)
        self._furnished = lru_cache(_REMEMBERED)(self._furnish)
        self._latest = lru_cache(1)(self._draft)  # a genome's fitness and distance both need it

    def draft(self, genes: Sequence[int]) -> Draft:
        return self._latest(tuple(genes))

    def _draft(self, genes: tuple[int, ...]) -> Draft:
        terrain = self._backdrop(genes[0] * self.backdrop_genes[1] + genes[1]).copy()
        rows = np.arange(len(self._cells))
        changes = np.fromiter(genes[self._cell_genes], np.int64)
        terrain[self._cells] = self._changes[rows, terrain[self._cells], changes]
        return self._furnished(terrain.tobytes(), genes[self._item_genes])

    def nearest_genes(self, grid: Integers) -> list[int]:
        """The genes of this grid, as far as the plan allows its marks, places and counts."""
        genes, marks = [0] * len(self.space.choices), grid.ravel()
        rows, wanted = np.arange(len(self._cells)), self._terrain_of(grid)[self._cells]
        changes = self._changes[rows, self._backdrop(0)[self._cells]]
        genes[self._cell_genes] = (changes == wanted[:, None]).argmax(axis=1).tolist()
        for items in self._items:
            found = np.flatnonzero(marks[items.cells] == items.mark).tolist()
            most = len(items.place_genes)
            genes[items.count_gene] = min(max(len(found), items.least), most) - items.least
            spread = range(0, most * len(items.cells), len(items.cells))  # for any that it lacks
            places = [*found, *(place // most for place in spread)]
            for gene, place in zip(items.place_genes, places, strict=False):
                genes[gene : gene + 2] = divmod(place, self._row)
        return genes

    def _add_items(self, mark: int, cells: list[int], sizes: list[int]) -> None:
        """Add the genes of a mark's items to `sizes`."""
        plan = self._builder.plan
        least, most = int(plan.least[mark]), min(int(plan.most[mark]), len(cells))
        partners = self._builder.example.partners_of(plan.marks[mark])
        tied = [
            other.count_gene
            for other in self._items
            if plan.marks[other.mark] in partners and sizes[other.count_gene] == most - least + 1
        ]
        count_gene = tied[0] if tied else len(sizes)
        sizes += [most - least + 1] * (not tied) + [-(-len(cells) // self._row), self._row] * most
        place_genes = range(len(sizes) - 2 * most, len(sizes), 2)
        self._items.append(_Items(mark, least, count_gene, place_genes, cells))

    def _backdrop(self, number: int) -> Integers:
        if number not in self._backdrops:
            grid = self._base
            if grid is None:
                sizes = self._sampler.space.sizes
                genes = np.random.default_rng([self._seed, number]).integers(sizes).tolist()
                grid = self._sampler.draft(genes).grid
                for _ in range(_TIDYINGS):  # which do more, with no item in the way
                    grid = self._terrain_of(grid).reshape(grid.shape)
                    tidy(self._builder.texture, grid)
            self._backdrops[number] = self._terrain_of(grid)
        return self._backdrops[number]

    def _terrain_of(self, grid: Integers) -> Integers:
        """The grid without its items, as one row."""
        builder = self._builder
        return np.where(builder.is_free, builder.texture.classes[grid], builder.plan.frame).ravel()

    def _furnish(self, terrain: bytes, genes: tuple[int, ...]) -> Draft:
        """Place the items. Each takes the first cell from its place on that has its usual floor."""
        plan, first = self._builder.plan, self._item_genes.start
        marks = np.frombuffer(terrain, np.int64).copy()
        vacant, floors = marks.tolist(), self._builder.texture.classes.tolist()
        for mark, least, count_gene, place_genes, cells in self._items:
            for gene in place_genes[: least + genes[count_gene - first]]:
                place = genes[gene - first] * self._row + genes[gene - first + 1]
                turns = cells[place % len(cells) :] + cells
                own = (cell for cell in turns if vacant[cell] == floors[mark])
                others = (cell for cell in turns if vacant[cell] >= 0)
                cell = next(chain(own, others, turns))
                marks[cell], vacant[cell] = mark, -1
        return self._builder.draft(marks.reshape(plan.frame.shape))


def _changes(is_allowed: np.ndarray) -> tuple[Integers, list[int]]:
    """Each cell's terrain by its backdrop's and its gene, and the options of each cell's gene."""
    cells, terrains = is_allowed.shape
    table = np.tile(np.arange(terrains)[:, None], (cells, 1, _ODDS * terrains))
    for cell, allowed in enumerate(map(np.flatnonzero, is_allowed)):
        for terrain in range(terrains):
            others = allowed[allowed != terrain]
            table[cell, terrain, 1 : 1 + len(others)] = others
    return table, (_ODDS * (is_allowed.sum(axis=1) - 1)).tolist()
