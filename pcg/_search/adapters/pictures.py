"""Turns what a user's `draw` returns into pictures."""

import logging
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import BadAnswerError, InputError, user_errors
from pcg._drawing.canvas import Drawing
from pcg._drawing.colours import Rgba, numbered_colour, rgba_of
from pcg._drawing.mosaic import bit_grid, mosaic, pixels
from pcg._drawing.raster import raster
from pcg._search.domain import Domain

MAX_CELLS = 256 * 256
MAX_IMAGE_SIDE = 4096

_WHOLE = (int, np.integer, np.bool_)
_A_COLOUR = 'a CSS colour such as "teal" or "#ff8800", 3 or 4 whole numbers from 0 to 255, or None'


class _Grid(NamedTuple):
    cells: np.ndarray  # each cell's place in `colours`
    colours: list[Rgba]


class UserPictures(Domain):
    _plugin: Any

    def draw(self, genome: bitarray) -> Drawing:
        picture = self._picture(genome)
        return raster(picture) if isinstance(picture, Image) else mosaic(*picture)

    def sprite(self, genome: bitarray) -> Image:
        picture = self._picture(genome)
        return picture if isinstance(picture, Image) else pixels(*picture)

    def _picture(self, genome: bitarray) -> Image | _Grid:
        if not hasattr(self._plugin, "draw"):
            return _Grid(bit_grid(genome), [])
        action = f"The domain's draw, for the genome {genome.to01()},"
        with user_errors(action):
            try:
                drawn = self._plugin.draw(self.space.decode(genome))
                return _image(drawn) if isinstance(drawn, Image) else self._grid(_rows(drawn))
            except BadAnswerError as error:
                raise InputError(f"{action} {error}.") from None

    def _grid(self, rows: list[list[Any]]) -> _Grid:
        values = list(dict.fromkeys(cell for row in rows for cell in row))
        if all(isinstance(value, _WHOLE) for value in values):
            values.sort()
        places = {value: place for place, value in enumerate(values)}
        named = _named_colours(getattr(self._plugin, "colours", None))
        cells = np.array([[places[cell] for cell in row] for row in rows])
        return _Grid(cells, [self._colour(value, named) for value in values])

    def _colour(self, cell: Any, named: Mapping[Any, Any]) -> Rgba:
        if cell in named:
            if colour := rgba_of(named[cell]):
                return colour
            raise InputError(
                f"The domain's colours[{cell!r}] is {named[cell]!r:.60}. It must be {_A_COLOUR}."
            )
        if isinstance(cell, _WHOLE):
            if cell and named and cell not in self._unnamed:
                self._unnamed.add(cell)
                logging.getLogger("pcg").warning(
                    "The domain's colours has no entry for %d, so pcg chooses its colour.", cell
                )
            return numbered_colour(int(cell))
        if colour := rgba_of(cell):
            return colour
        raise BadAnswerError(
            f"returned the cell {cell!r:.60}. A cell must be a whole number, a key of the "
            f"domain's `colours`, {_A_COLOUR}"
        )

    @cached_property
    def _unnamed(self) -> set[Any]:
        """The numbers without a colour that the user has been told of."""
        return set()


def _named_colours(colours: Any) -> Mapping[Any, Any]:
    """A domain's `colours` by cell. One that holds no colour means something else, as a count."""
    named = dict(enumerate(colours)) if isinstance(colours, list | tuple | np.ndarray) else colours
    return named if isinstance(named, Mapping) and any(map(rgba_of, named.values())) else {}


def _image(image: Image) -> Image:
    if not 0 < min(image.size) <= max(image.size) <= MAX_IMAGE_SIDE:
        raise BadAnswerError(
            f"returned an image of {image.width:,} x {image.height:,} pixels. Each side must be "
            f"from 1 to {MAX_IMAGE_SIDE:,}"
        )
    return image.convert("RGBA")


def _rows(drawn: Any) -> list[list[Any]]:
    """The rows of a picture, checked for shape and size, with cells that can be hashed."""
    lines = drawn.strip("\r\n").splitlines() if isinstance(drawn, str) else drawn
    rows: list[list[Any]] = []
    for line in lines if isinstance(lines, Iterable) else [lines]:
        if not isinstance(line, Iterable):
            raise BadAnswerError(f"returned {drawn!r:.60}. It must return rows or a Pillow image")
        cells = islice(line, MAX_CELLS + 1)
        rows.append([tuple(c) if isinstance(c, list | np.ndarray) else c for c in cells])
        if len(rows[-1]) != len(rows[0]):
            raise BadAnswerError(
                f"returned {len(rows[0]):,} cells in row 1 and {len(rows[-1]):,} in row "
                f"{len(rows):,}. The rows must be of one length"
            )
        if not rows[0] or len(rows) * len(rows[0]) > MAX_CELLS:
            break
    if not rows or not 0 < len(rows) * len(rows[0]) <= MAX_CELLS:
        raise BadAnswerError(f"must return from 1 to {MAX_CELLS:,} cells, or else a Pillow image")
    return rows
