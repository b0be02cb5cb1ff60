"""Paper sizes, and the frame that every inside page shares. Lengths are in points."""

from typing import NamedTuple

from pcg._drawing.canvas import FAINT, MUTED, Box, Drawing, Shape, Text
from pcg._drawing.fonts import text_width
from pcg._drawing.shapes import line

INCH = 72.0
MM = INCH / 25.4

_HEAD, _FOOT = 26, 20


class Paper(NamedTuple):
    width: float
    height: float
    margin: float
    type_size: float

    @property
    def inside(self) -> Box:
        """All that lies within the margins."""
        edge = self.margin
        return Box(edge, edge, self.width - 2 * edge, self.height - 2 * edge)

    @property
    def body(self) -> Box:
        """What is left between the running head and the page number."""
        x, y, width, height = self.inside
        return Box(x, y + _HEAD, width, height - _HEAD - _FOOT)


PAPERS = {
    "a4": Paper(210 * MM, 297 * MM, 15 * MM, 11),
    "letter": Paper(8.5 * INCH, 11 * INCH, 0.55 * INCH, 11),
    "a5": Paper(148 * MM, 210 * MM, 12 * MM, 8.5),
    "6x9": Paper(6 * INCH, 9 * INCH, 0.5 * INCH, 9),
}


def inside_page(paper: Paper, *, title: str, section: str, number: int) -> Drawing:
    x, y, width, height = paper.inside
    size = 8
    room = width - text_width(section, "bold", size) - 3 * size
    while text_width(title, "regular", size) > room:
        title = title[:-2].rstrip() + "…"
    page = Drawing(paper.width, paper.height)
    page.add(
        Text(x, y + size, title, size, colour=MUTED),
        Text(x + width, y + size, section, size, "bold", anchor="end"),
        Shape(line((x, y + 14), (x + width, y + 14)), stroke=FAINT, width=0.75),
        Text(x + width / 2, y + height - 2, str(number), 9, colour=MUTED, anchor="middle"),
    )
    return page
