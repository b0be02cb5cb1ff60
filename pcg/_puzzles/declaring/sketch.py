"""`pcg.Sketch`: the surface on which a puzzle type draws."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from pcg._base.errors import InputError
from pcg._drawing.canvas import (
    INK,
    MUTED,
    PALETTE,
    PAPER,
    Anchor,
    Contour,
    Drawing,
    Placed,
    Point,
    Shape,
    Text,
)
from pcg._drawing.colours import over, rgba_of
from pcg._drawing.shapes import disc, outline, seams, tint
from pcg._puzzles.forms.clues import Grid
from pcg._puzzles.modelling.places import Cell

THIN, THICK = 0.02, 0.11

_RULING = "#8b94a7"
_EDGE = 0.08  # so that a thick frame fits
_SMALL = 0.45  # the text that an answer leaves out
_CAP_HEIGHT = 0.72
_LINE_NUMBER, _GUTTER = 0.44, 0.6


class Sketch:
    """A puzzle's picture. A point is (row, column), from the grid's top left corner, in cells.

    Whatever has no colour of its own is drawn in `ink`, which pcg changes for a solver's marks.
    """

    def __init__(self, rows: int, columns: int, *, is_answer: bool = False) -> None:
        self.rows, self.columns, self.ink = rows, columns, INK
        self._is_answer, self._is_given = is_answer, True
        self._margins = [0.0] * 4
        self._grounds: list[Shape] = []
        self._items: list[Shape | Text | Placed] = []

    @property
    def cells(self) -> list[Cell]:
        return [(r, c) for r in range(self.rows) for c in range(self.columns)]

    def margin(self, top: float = 0, left: float = 0, bottom: float = 0, right: float = 0) -> None:
        """Make room for clues outside the grid. The small answers at the back leave those out."""
        if not self._is_answer:
            self._margins = [*map(max, self._margins, (top, left, bottom, right))]

    @contextmanager
    def beneath(self) -> Iterator[None]:
        """Whatever is drawn in this block lies beneath the grid's lines and numbers."""
        first = len(self._items)
        yield
        self._items[:] = [*self._items[first:], *self._items[:first]]

    def grid(self, every: int = 0, cells: Iterable[Cell] | None = None) -> None:
        """The lines between cells, and a frame. `every` so many cells, a line is heavier."""
        own = tuple(self.cells if cells is None else cells)
        self._items.append(Placed(_grid(self.rows, self.columns, every, own), 0, 0))

    def dots(self) -> None:
        """A dot at each corner of each cell."""
        self._items.append(Placed(_dots(self.rows, self.columns), 0, 0))

    def borders(self, regions: Grid) -> None:
        """A heavy line round each region."""
        self._items.append(_borders(_members(regions).values(), THICK))

    def cages(self, regions: Grid) -> None:
        """A dashed line just inside each region."""
        contours = (c for cells in _members(regions).values() for c in _outline(cells, 0.12))
        self._items.append(Shape(tuple(contours), stroke=MUTED, width=THIN, dash=0.09))

    def cage(self, cells: Iterable[Cell]) -> None:
        """A dashed line just inside these cells."""
        self._items.append(Shape(_outline(tuple(cells), 0.12), stroke=MUTED, width=THIN, dash=0.09))

    def tint(self, regions: Grid) -> None:
        """A pale colour for each region. Black and white leaves it out."""
        for number, cells in enumerate(_members(regions).values()):
            colour = tint(PALETTE[number % len(PALETTE)], 0.78)
            self._grounds.append(Shape(_outline(cells, 0), colour, needs_colour=True))

    def shade(self, cells: Iterable[Cell], colour: str | None = None) -> None:
        """Fill cells, beneath all lines and text."""
        self._grounds.append(Shape(_plain_outline(tuple(cells), 0), fill=self._colour(colour)))

    def darken(self, cell: Cell) -> None:
        """Shade a cell as a pencil does, so that its clue shows through."""
        self.shade([cell], tint(self.ink, 0.45))

    def line(self, points: Sequence[Point], width: float = THIN, colour: str | None = None) -> None:
        self._items.append(Shape(_path(points, False), stroke=self._colour(colour), width=width))

    def polygon(self, points: Sequence[Point], colour: str | None = None) -> None:
        self._items.append(Shape(_path(points, True), fill=self._colour(colour)))

    def disc(self, at: Point, radius: float, colour: str | None = None, ring: float = 0) -> None:
        """A disc, with a line of the width `ring` round it."""
        edge = self.ink if ring else None
        self._items.append(Shape(disc(at[1], at[0], radius), self._colour(colour), edge, ring))

    def ring(self, at: Point, radius: float, width: float, colour: str | None = None) -> None:
        self._items.append(Shape(disc(at[1], at[0], radius), None, self._colour(colour), width))

    def text(self, at: Point, text: object, size: float = 0.62, colour: str | None = None) -> None:
        """Text whose middle is at a point. None is not drawn."""
        self._write(at, text, size, self._colour(colour), "middle")

    def write(self, cell: Cell, text: object, colour: str | None = None) -> None:
        """Text that fills a cell."""
        self.text(
            (cell[0] + 0.5, cell[1] + 0.5), text, 0.62 if len(str(text)) < 2 else 0.56, colour
        )

    def label(self, cell: Cell, text: object) -> None:
        """Small text in a cell's top left corner, such as a cage's total."""
        if not self._is_answer and text not in (None, ""):
            size, top, left = min(0.33, 1.15 / len(str(text))), cell[0] + 0.07, cell[1] + 0.07
            right = left + 0.05 + 0.64 * size * len(str(text))
            self.polygon(
                [(top, left), (top, right), (top + 0.32, right), (top + 0.32, left)], PAPER
            )
            self._write((top + 0.16, left + 0.03), text, size, INK, "start")

    def _write(self, at: Point, text: object, size: float, colour: str, anchor: Anchor) -> None:
        is_inside = 0 <= at[0] <= self.rows and 0 <= at[1] <= self.columns
        if text is not None and (not self._is_answer or (is_inside and size >= _SMALL)):
            baseline = at[0] + size * _CAP_HEIGHT / 2
            font = "bold" if self._is_given and size >= _SMALL else "regular"
            self._items.append(Text(at[1], baseline, str(text), size, font, colour, anchor))  # type: ignore[arg-type]

    def _colour(self, colour: str | None) -> str:
        if colour is None or (colour[:1] == "#" and len(colour) == 7 and colour[1:].isalnum()):
            return colour or self.ink
        if (rgba := rgba_of(colour)) is None:
            raise InputError(f"{colour!r} is not a colour. Write one as 'gold' or '#ffd700'.")
        return over(rgba, PAPER)

    def _number_lines(self) -> None:
        """Number the rows and the columns, by choice on a side that has no clues."""
        top, left, bottom, right = margins = self._edges()
        is_below, is_right = bottom < top, right < left
        y = self.rows + bottom + _GUTTER / 2 if is_below else -top - _GUTTER / 2
        x = self.columns + right + _GUTTER / 2 if is_right else -left - _GUTTER / 2
        for c in range(self.columns):
            self.text((y, c + 0.5), c + 1, _LINE_NUMBER, MUTED)
        for r in range(self.rows):
            self.text((r + 0.5, x), r + 1, _LINE_NUMBER, MUTED)
        margins[2 * is_below] += _GUTTER
        margins[1 + 2 * is_right] += _GUTTER
        self._margins = margins

    def _edges(self) -> list[float]:
        """The room above the grid, to its left, below it and to its right."""
        return [max(margin, _EDGE) for margin in self._margins]

    def _drawing(self) -> Drawing:
        top, left, bottom, right = self._edges()
        content = Drawing(self.columns, self.rows, [*self._grounds, *self._items])
        size = left + self.columns + right, top + self.rows + bottom
        return Drawing(*size, [Placed(content, left, top)])


@lru_cache(64)
def _grid(rows: int, columns: int, every: int, cells: tuple[Cell, ...]) -> Drawing:
    grid = Drawing(columns, rows, [Shape(seams(cells), stroke=_RULING, width=THIN)], reused=True)
    if every:
        blocks = defaultdict[Cell, tuple[Cell, ...]](tuple)
        for r, c in cells:
            blocks[r // every, c // every] += ((r, c),)
        grid.add(_borders(blocks.values(), 0.6 * THICK))
    grid.add(_borders([cells], THICK))
    return grid


@lru_cache(64)
def _dots(rows: int, columns: int) -> Drawing:
    dots = (disc(c, r, 0.07)[0] for r in range(rows + 1) for c in range(columns + 1))
    return Drawing(columns, rows, [Shape(tuple(dots), fill=INK)], reused=True)


def _borders(regions: Iterable[tuple[Cell, ...]], width: float) -> Shape:
    return Shape(tuple(c for cells in regions for c in _outline(cells, 0)), stroke=INK, width=width)


def _plain_outline(cells: tuple[Cell, ...], inset: float) -> tuple[Contour, ...]:
    """An outline with plain corners, which takes a quarter of the room in a file."""
    contours = outline.__wrapped__(cells, inset=inset)
    return tuple(Contour(c.start, c.segments[1::2], closed=True) for c in contours)


# Regions are small and often recur. Shaded cells do not, and would only fill the memory.
_outline = lru_cache(4096)(_plain_outline)


def _members(regions: Grid) -> dict[object, tuple[Cell, ...]]:
    members = defaultdict(list)
    for r, row in enumerate(regions):
        for c, region in enumerate(row):
            members[region].append((r, c))
    return {region: tuple(cells) for region, cells in members.items()}


def _path(points: Sequence[Point], is_closed: bool) -> tuple[Contour, ...]:
    first, *rest = ((column, row) for row, column in points)
    return (Contour(first, tuple((point,) for point in rest), is_closed),)
