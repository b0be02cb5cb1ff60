"""Biominoes: pictures with one bit for each cell, row by row. The fittest are connected, have a
long outline and, like a face or an insect, are symmetric left to right but not top to bottom."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import InputError, one_of
from pcg._base.options import option
from pcg._drawing.canvas import Drawing
from pcg._drawing.colours import Rgba, rgba_of
from pcg._drawing.mosaic import mosaic, pixels
from pcg._drawing.raster import raster
from pcg._kernels.bits import ONE, ZERO, Words, bit, popcount, reverse_bits, reverse_bytes
from pcg._kernels.jit import inlined, kernel
from pcg._search.domain import Domain, Fitness
from pcg._search.sets.distance import Measure, bit_measure
from pcg._search.spaces.space import Space

MAX_SIDE = 32

_ENOUGH_CELLS = 0.2  # the share in which two creatures must differ
_CELLS = {".": 0, "#": 1, "0": 0, "1": 1, 0: 0, 1: 1}
_NOT_LEFT = np.uint64(0xFEFEFEFEFEFEFEFE)
_NOT_RIGHT = np.uint64(0x7F7F7F7F7F7F7F7F)
_NOT_BOTTOM = np.uint64(0x00FFFFFFFFFFFFFF)
_ROW = np.uint64(8)


class Counts(NamedTuple):
    on: int
    largest: int  # cells in the largest connected group
    unlike_across: int  # cells that differ from their left-right mirror
    unlike_down: int  # cells that differ from their top-bottom mirror
    boundaries: int  # inner edges between an on and an off cell


class Scratch(NamedTuple):
    rows: Words  # one word for each row, with an empty row above and below
    group: Words  # the connected group being flood-filled, laid out like `rows`
    width: int


class Halves(NamedTuple):
    upper: Words  # a mask of the cells in the upper half
    cells: int


@dataclass(kw_only=True)
class Biominoes(Domain):
    """Connected pixel creatures, of which the best are nearly symmetric left to right."""

    size: str = option("8x8", f"rows x columns, or one number for a square, up to {MAX_SIDE}")
    style: str = option("plain", "or colour, for sprites with an outline and shading")
    palette: str = option("", "the colours of that style, as in teal+#ff8800")

    descriptor_names = ("filled", "upper_share")
    ffes_per_result = 3000
    min_typicality = 1.0  # so that each result is in one piece

    def __post_init__(self) -> None:
        match = re.fullmatch(r"([0-9]{1,4})(?:\s*[x×]\s*([0-9]{1,4}))?", str(self.size).lower())
        self._rows, self._columns = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not (1 <= self._rows <= MAX_SIDE and 1 <= self._columns <= MAX_SIDE):
            raise InputError(
                f"size must be from 1x1 to {MAX_SIDE}x{MAX_SIDE}, such as 16 or 12x16, "
                f"not {self.size!r}."
            )
        self._palette = [*map(_colour_of, filter(None, self.palette.split("+")))]
        self._is_coloured = one_of("style", self.style, ("plain", "colour")) == "colour" or bool(
            self._palette
        )
        self.space = Space.of_bits(self._rows * self._columns)

    def fitness(self) -> Fitness:
        rows, group = np.zeros((2, self._rows + 2), np.uint64)
        evaluate = _evaluate_8x8 if self._rows == self._columns == 8 else _evaluate
        return Fitness(evaluate, Scratch(rows, group, self._columns))

    def describer(self) -> Fitness:
        bits = self.space.bits
        upper = bitarray("1" * (self._rows // 2 * self._columns)) + bitarray(bits)
        return Fitness(_describe, Halves(self.space._pack(upper[:bits]), bits))

    def canonical(self, genome: bitarray) -> bytes:
        cells = self._cells(genome)
        return min(cells.tobytes(), cells[:, ::-1].tobytes())

    def text(self, genome: bitarray) -> str:
        return "\n".join("".join(".#"[cell] for cell in row) for row in self._cells(genome))

    def draw(self, genome: bitarray) -> Drawing:
        return raster(self.sprite(genome)) if self._is_coloured else mosaic(self._cells(genome))

    def sprite(self, genome: bitarray) -> Image:
        if not self._is_coloured:
            return pixels(self._cells(genome))
        from pcg._drawing.shading import shaded  # here, since SciPy is slow to load

        return shaded(self._cells(genome), self._palette)

    def content(self, genome: bitarray) -> list[list[int]]:
        rows: list[list[int]] = self._cells(genome).tolist()
        return rows

    def genome_of(self, content: Any) -> bitarray:
        with suppress(TypeError, KeyError):
            rows = [[_CELLS[cell] for cell in row] for row in content]
            if [len(row) for row in rows] == [self._columns] * self._rows:
                return bitarray([cell for row in rows for cell in row])
        raise InputError(
            f"A biomino is {self._rows} rows of {self._columns} cells, each . or 0 for off, "
            f"and # or 1 for on."
        )

    def measure(self) -> Measure:
        """A creature that is mirrored or upside down is still the same creature."""
        cells = np.arange(self.space.bits).reshape(self._rows, self._columns)
        flips = cells[:, ::-1], cells[::-1], cells[::-1, ::-1]
        return bit_measure(self.space, _ENOUGH_CELLS * cells.size, [f.ravel() for f in flips])

    def _cells(self, genome: bitarray) -> np.ndarray:
        return np.frombuffer(genome.unpack(), np.uint8).reshape(self._rows, self._columns)


def _colour_of(text: str) -> Rgba:
    if (colour := rgba_of(text)) is None:
        raise InputError(f"{text!r:.40} is not a colour. Write a palette as in teal+#ff8800.")
    return colour


@kernel
def _describe(halves: Halves, genome: Words) -> tuple[float, float]:
    """The share of the cells that are on, and the share of those that lie in the upper half."""
    on = upper = 0
    for w in range(len(genome)):
        on += popcount(genome[w])
        upper += popcount(genome[w] & halves.upper[w])
    return on / halves.cells, upper / max(1, on)


@inlined
def _score(counts: Counts, height: int, width: int) -> tuple[float, float]:
    cells = height * width
    edges = max(1, 2 * cells - height - width)
    symmetry = (cells - counts.unlike_across + counts.unlike_down) / cells
    return counts.largest / max(1, counts.on), (symmetry + counts.boundaries / edges) / 3


@kernel
def _evaluate_8x8(scratch: Scratch, genome: Words) -> tuple[float, float]:
    """`_evaluate` for the paper's size, which fits one word and so is several times as fast."""
    cells = genome[0]
    rest, largest = cells & _beside(cells), int(cells != ZERO)  # lone cells need no fill
    while popcount(rest) > largest:
        group, grown = ZERO, rest & ~(rest - ONE)
        while grown != group:
            group = grown | _beside(grown) & rest
            grown = group | _beside(group) & rest
        largest = max(largest, popcount(group))
        rest ^= group
    counts = Counts(
        popcount(cells),
        largest,
        popcount(cells ^ reverse_bytes(reverse_bits(cells))),
        popcount(cells ^ reverse_bytes(cells)),
        popcount((cells ^ cells >> ONE) & _NOT_RIGHT)
        + popcount((cells ^ cells >> _ROW) & _NOT_BOTTOM),
    )
    return _score(counts, 8, 8)


@inlined
def _beside(cells: np.uint64) -> np.uint64:
    return cells << ONE & _NOT_LEFT | cells >> ONE & _NOT_RIGHT | cells << _ROW | cells >> _ROW


@kernel
def _evaluate(scratch: Scratch, genome: Words) -> tuple[float, float]:
    rows, width, height = scratch.rows, scratch.width, len(scratch.rows) - 2
    for r in range(height):
        start = r * width
        row = genome[start >> 6] >> np.uint64(start & 63)
        if (start & 63) + width > 64:
            row |= genome[(start >> 6) + 1] << np.uint64(64 - (start & 63))
        rows[r + 1] = row & (bit(width) - ONE)
    on = unlike_across = unlike_down = boundaries = 0
    for r in range(1, height + 1):
        row = rows[r]
        on += popcount(row)
        unlike_across += popcount(row ^ reverse_bits(row) >> np.uint64(64 - width))
        unlike_down += popcount(row ^ rows[height + 1 - r])
        boundaries += popcount((row ^ row >> ONE) & (bit(width - 1) - ONE))
        boundaries += popcount(row ^ rows[min(r + 1, height)])
    largest, rest = 0, on
    for r in range(1, height + 1):
        while rows[r] and rest > largest:
            size = _take_group(scratch, r)
            largest, rest = max(largest, size), rest - size
    return _score(Counts(on, largest, unlike_across, unlike_down, boundaries), height, width)


@inlined
def _take_group(scratch: Scratch, top: int) -> int:
    """Remove from the rows the group that holds row `top`'s first cell, and return its size."""
    rows, group = scratch.rows, scratch.group
    bottom = r = top
    seeds = rows[top] & ~(rows[top] - ONE)
    while r <= bottom:
        if seeds:
            while seeds:
                group[r] |= seeds
                seeds = (seeds << ONE | seeds >> ONE) & rows[r] & ~group[r]
            bottom = min(max(bottom, r + 1), len(rows) - 2)
            r -= int(group[r] & rows[r - 1] & ~group[r - 1] != ZERO)  # back up only where it grows
        else:
            r += 1
        if r <= bottom:
            seeds = (group[r - 1] | group[r + 1]) & rows[r] & ~group[r]
    size = 0
    for r in range(top, bottom + 1):
        size += popcount(group[r])
        rows[r] ^= group[r]
        group[r] = ZERO
    return size
