"""The style of some examples: their small patterns, their borders and their shares of tiles."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcg._base.errors import InputError, one_of, whole_number
from pcg._kernels.bits import Floats, Integers

FREE = -1  # a template's cell that is left to the search
MAX_PATTERNS, MAX_SIZE = 8192, 5
SYMMETRIES = "none", "mirror", "turns"
SIDES: Sequence[tuple[int | slice, int | slice]] = (
    np.s_[0, :],
    np.s_[-1, :],
    np.s_[:, 0],
    np.s_[:, -1],
)


def images_of(grid: np.ndarray, symmetry: str) -> Iterator[np.ndarray]:
    for turns in range(4 if symmetry == "turns" else 1):
        yield (turned := np.rot90(grid, turns))
        if symmetry != "none":
            yield turned[:, ::-1]


class Style:
    """A grid holds tiles, which are numbers below `kinds`. A template adds its own patterns."""

    def __init__(
        self,
        grids: Sequence[Integers],
        kinds: int,
        size: int,
        symmetry: str,
        template: Integers | None = None,
    ) -> None:
        self.kinds, self.size = kinds, whole_number("The size of a pattern", size, 2, MAX_SIZE)
        self.symmetry = one_of("symmetry", symmetry, SYMMETRIES)
        if any(min(grid.shape) < size for grid in grids):
            raise InputError(f"An example needs at least {size} cells a side, as a pattern has.")
        self._grids = [image for grid in grids for image in images_of(grid, self.symmetry)]
        windows = np.concatenate([*map(self._windows, self._grids)])
        if template is not None and min(template.shape) >= size:
            drawn = self._windows(template)
            windows = np.concatenate([windows, np.unique(drawn[drawn.min(axis=1) > FREE], axis=0)])
        patterns, counts = np.unique(windows, axis=0, return_counts=True)
        if len(patterns) > MAX_PATTERNS:
            raise InputError(
                f"The examples have {len(patterns):,} patterns, and the limit is {MAX_PATTERNS:,}. "
                f"Try a smaller --pattern, less --symmetry, or only some layers, with --layer."
            )
        self.patterns, self.weights = patterns.reshape(-1, size, size), counts / counts.sum()

    def _windows(self, grid: Integers) -> Integers:
        return sliding_window_view(grid, (self.size, self.size)).reshape(-1, self.size**2)

    @cached_property
    def _side_shares(self) -> list[Floats]:
        return [self._shares([grid[side] for grid in self._grids]) for side in SIDES]

    def _shares(self, parts: Sequence[Integers]) -> Floats:
        cells = np.concatenate([part.ravel() for part in parts])
        return np.bincount(cells, minlength=self.kinds) / max(1, len(cells))

    def allowed(self, template: Integers, *, has_border: bool) -> np.ndarray:
        """Whether each cell may have each tile. A side takes those that the examples have there."""
        allowed = np.ones((*template.shape, self.kinds), bool)
        for side, shares in zip(SIDES, self._side_shares, strict=True) if has_border else ():
            allowed[side] &= shares > 0
        allowed[template > FREE] = np.eye(self.kinds, dtype=bool)[template[template > FREE]]
        return allowed

    def usual_counts(self, template: Integers, *, has_border: bool) -> Floats:
        """How many of each tile a map would have, with the examples' shares in its free cells."""
        inner = self._shares(
            [grid[1:-1, 1:-1] if min(grid.shape) > 2 else grid for grid in self._grids]
        )
        shares = np.tile(inner, (*template.shape, 1))
        for side, own in zip(SIDES, self._side_shares, strict=True) if has_border else ():
            shares[side] = own
        drawn = np.bincount(template[template > FREE], minlength=self.kinds)
        counts: Floats = shares[template == FREE].sum(axis=0) + drawn
        return counts
