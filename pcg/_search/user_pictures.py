"""Turns what a user's `draw` returns into pictures."""

from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import user_errors
from pcg._drawing.canvas import Drawing
from pcg._drawing.mosaic import mosaic
from pcg._search.domain import Domain

_MAX_CELLS = 256 * 256


class UserPictures(Domain):
    _plugin: Any

    def draw(self, genome: bitarray) -> Drawing:
        if not hasattr(self._plugin, "draw"):
            return super().draw(genome)
        with user_errors(f"The domain's draw, for the genome {genome.to01()},"):
            rows = self._plugin.draw(self.space.decode(genome))
            cells = np.array([list(row) for row in rows])
            if cells.ndim != 2 or cells.dtype.kind not in "biu" or not 0 < cells.size <= _MAX_CELLS:
                raise TypeError(f"it must return rows of whole numbers, {_MAX_CELLS:,} at most")
        return mosaic(cells.astype(np.int64))
