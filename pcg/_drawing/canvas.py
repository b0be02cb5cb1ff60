"""Drawings: shapes and words on a canvas whose y axis points down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Point = tuple[float, float]
Font = Literal["regular", "bold", "display", "label", "mono"]
Anchor = Literal["start", "middle", "end"]

INK = "#1d2a44"
MUTED = "#626c80"
FAINT = "#b4bccb"
WASH = "#f1f3f8"
PAPER = "#ffffff"
PALETTE = (
    "#f2766b", "#58b6e8", "#f9a94b", "#8fce68", "#b693e3", "#fbd554",
    "#4cc5b0", "#f49ac1", "#8399ee", "#c6d858", "#d6a67a", "#a5dde6",
)  # fmt: skip


def lightness(colour: str) -> float:
    """How light a colour such as #1d2a44 looks, from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


class Contour(NamedTuple):
    """A path of segments. A segment of one point is a line to it; one of three is a cubic curve."""

    start: Point
    segments: tuple[tuple[Point, ...], ...]
    closed: bool


class Shape(NamedTuple):
    """Contours painted as one. A contour inside another is a hole."""

    contours: tuple[Contour, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0  # of the stroke
    dash: float = 0.0  # the length of its dashes and gaps, if it has any
    needs_colour: bool = False  # if so, it is left out in black and white


class Text(NamedTuple):
    """One line of text, with `y` at its baseline."""

    x: float
    y: float
    text: str
    size: float
    font: Font = "regular"
    colour: str = INK
    anchor: Anchor = "start"


class Pixels(NamedTuple):
    """A PNG image, drawn at the origin and stretched to this size."""

    png: bytes
    width: float
    height: float


class PdfPage(NamedTuple):
    """A page of another PDF, at the origin. Only a PDF can hold it."""

    pdf: bytes
    number: int


class Placed(NamedTuple):
    """Another drawing, scaled and turned clockwise about its top left corner at (x, y)."""

    drawing: "Drawing"
    x: float
    y: float
    scale: float = 1.0
    degrees: float = 0.0


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(eq=False)
class Drawing:
    width: float
    height: float
    items: list[Shape | Text | Pixels | PdfPage | Placed] = field(default_factory=list)
    reused: bool = False  # it is placed many times, so a PDF stores it once

    def add(self, *items: Shape | Text | Pixels | PdfPage | Placed) -> None:
        self.items += items

    def smallest_text(self) -> float:
        sizes = [item.size for item in self.items if isinstance(item, Text)]
        sizes += [i.scale * i.drawing.smallest_text() for i in self.items if isinstance(i, Placed)]
        return min(sizes, default=float("inf"))

    def fit(self, drawing: "Drawing", box: Box) -> None:
        """Place `drawing` in the middle of `box`, as large as it will go."""
        scale = min(box.width / drawing.width, box.height / drawing.height)
        x = box.x + (box.width - scale * drawing.width) / 2
        y = box.y + (box.height - scale * drawing.height) / 2
        self.add(Placed(drawing, x, y, scale))


class Deferred(Drawing):
    """A drawing that is made whenever it is painted, so that a book need not hold them all."""

    def __init__(self, draw: Callable[[], Drawing]) -> None:
        self._draw, drawing = draw, draw()
        self.width, self.height = drawing.width, drawing.height
        self._smallest_text = drawing.smallest_text()

    @property
    def items(self) -> list[Shape | Text | Pixels | PdfPage | Placed]:  # type: ignore[override]
        return self._draw().items

    def smallest_text(self) -> float:
        return self._smallest_text
