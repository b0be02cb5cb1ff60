"""What the maps must be like, in numbers alone, whatever file the example came from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._kernels.bits import Floats, Integers
from pcg._maps.style import Style, images_of
from pcg._maps.survey import FIRST_KEY, NOWHERE, Survey
from pcg._maps.terrain import Terrain, gene_width
from pcg._search.spaces.choices import MAX_BITS

Cell = tuple[int, int]

_LEEWAY, _MOST_LEEWAY = 0.3, 0.06  # of a tile's usual count, and of the map
_NOTICED = 8  # cells. A tile that would have fewer may be missing
_BITS = np.array([[1, 2, 4], [8, 0, 16], [32, 64, 128]])


class Thing(NamedTuple):
    """Something that stands on a tile. It has no name if the way's end is not to be marked."""

    name: str
    views: frozenset[int] = frozenset()  # as in the examples
    tiles: frozenset[int] = frozenset()
    pins: Sequence[Cell] = ()  # in the template
    least: int = 1
    most: int = 1


class Brief(NamedTuple):
    style: Style
    template: Integers
    has_border: bool
    is_walked: np.ndarray  # by tile
    things: list[Thing]  # in the order of a survey
    locks: int = 0
    length: int = 0
    longest: int = 1 << 30

    @property
    def items(self) -> list[Thing]:
        return self.things[FIRST_KEY + 2 * self.locks :]

    def count_ranges(self) -> tuple[Floats, Floats]:
        """The least and the most cells that each tile should have."""
        usual = self.style.usual_counts(self.template, has_border=self.has_border)
        leeway = np.minimum(_LEEWAY * usual, _MOST_LEEWAY * self.template.size) + np.sqrt(usual) / 2
        least = np.floor(usual - leeway) * (usual >= _NOTICED)
        return least, np.ceil(np.maximum(usual + leeway, 2 * _NOTICED))

    def terrain(self) -> Terrain:
        check_size(self.template.shape, self.style.kinds, self.style.size)
        return Terrain(self.style, self.style.allowed(self.template, has_border=self.has_border))

    def survey(self) -> Survey:
        (height, width), kinds = self.template.shape, self.style.kinds
        survey = Survey(height, width, len(self.things))
        survey.kinds, survey.locks, survey.is_walked = kinds, self.locks, self.is_walked
        survey.has_way = bool(self.length or any(thing.name for thing in self.things[:FIRST_KEY]))
        survey.likes_view = np.concatenate([_liked(thing.views, 256) for thing in self.things])
        survey.likes_tile = np.concatenate([_liked(thing.tiles, kinds) for thing in self.things])
        for number, thing in enumerate(self.things):
            pins = [(row + 1) * survey.width + column + 1 for row, column in thing.pins]
            survey.pins[number], survey.is_taken[pins] = pins[0] if pins else NOWHERE, True
        return survey


def check_size(shape: Sequence[int], kinds: int, pattern: int) -> None:
    if min(shape) < pattern:
        raise InputError(f"A map needs at least {pattern} cells a side, as a pattern has.")
    if shape[0] * shape[1] > (most := MAX_BITS // gene_width(kinds)):
        raise InputError(f"With {kinds:,} kinds of tile, a map may have {most:,} cells.")


def _liked(values: frozenset[int], count: int) -> np.ndarray:
    return np.isin(np.arange(count), [*values]) | (not values)


def views_at(is_open: np.ndarray, cell: Cell, symmetry: str) -> set[int]:
    around = np.pad(is_open, 1)[cell[0] : cell[0] + 3, cell[1] : cell[1] + 3]
    return {int((image * _BITS).sum()) for image in images_of(around, symmetry)}
