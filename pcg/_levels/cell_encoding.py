"""The encoding `cells`: a gene picks each cell's character, and the grid is then tidied.

A random genome gives a likely level, but a small change to one may change much, or nothing.
"""

from collections.abc import Sequence

import numpy as np

from pcg._kernels.bits import Integers
from pcg._levels.builder import Draft, LevelBuilder
from pcg._levels.plan import LevelPlan
from pcg._levels.texture import tidy
from pcg._search.spaces.space import Space

_MIN_SLOTS = 32


class CellEncoding:
    def __init__(self, builder: LevelBuilder) -> None:
        self._builder, self._palettes = builder, _palettes(builder.plan)
        self.space = Space([self._palettes.shape[1]] * len(self._palettes))

    def draft(self, genes: Sequence[int]) -> Draft:
        grid = self._builder.plan.frame.copy()
        grid[self._builder.is_free] = self._palettes[np.arange(len(genes)), genes]
        tidy(self._builder.texture, grid)
        return self._builder.draft(grid)

    def nearest_genes(self, grid: Integers) -> list[int]:
        """The genes that pick this grid's marks, where they can."""
        genes = (self._palettes == grid[self._builder.is_free][:, None]).argmax(axis=1)
        return [int(gene) for gene in genes]


def _palettes(plan: LevelPlan) -> Integers:
    """The marks that genes pick, as (free cells, slots). A random genome gets a few spare items."""
    places = plan.places[plan.frame < 0]
    slots = max(_MIN_SLOTS, 1 << (2 * len(plan.marks)).bit_length())
    usual = (plan.least + np.minimum(plan.most, len(places))) / 2
    usual[0] = max(1, len(places) - usual[1:].sum())
    usual[plan.terrains :] += 2 * np.sqrt(usual[plan.terrains :])
    shares = places * usual / np.maximum(1, places.sum(axis=0))
    spare = slots - places.sum(axis=1, keepdims=True)
    ends = np.round(np.cumsum(places + spare * shares / shares.sum(axis=1, keepdims=True), axis=1))
    return np.array([np.searchsorted(row, np.arange(slots), side="right") for row in ends])
