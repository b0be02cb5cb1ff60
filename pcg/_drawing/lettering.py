"""Small text in an illustration as filled outlines, since presses refuse type under 7 pt."""

from functools import cache
from typing import Any

import uharfbuzz

from pcg._drawing.canvas import Contour, Drawing, Placed, Point, Shape, Text
from pcg._drawing.faces import DEJAVU, Face
from pcg._drawing.fonts import SHARE_BEFORE_ANCHOR, Fonts


def with_outlined_text(drawing: Drawing, under: float, fonts: Fonts) -> Drawing:
    """The drawing, with shapes in place of any text that is smaller than this."""
    items = drawing.items.copy()
    for i, item in enumerate(items):
        if isinstance(item, Placed):
            items[i] = item._replace(
                drawing=with_outlined_text(item.drawing, under / item.scale, fonts)
            )
        elif isinstance(item, Text) and item.size < under:
            words = _outlines(item.text, fonts.family.face(item.font), item.colour)
            x = item.x - SHARE_BEFORE_ANCHOR[item.anchor] * item.size * words.width
            items[i] = Placed(words, x, item.y, item.size)
    return drawing if items == drawing.items else Drawing(drawing.width, drawing.height, items)


def _outlines(text: str, own: Face, colour: str) -> Drawing:
    own = own if all(map(_loaded(own).get_nominal_glyph, map(ord, text))) else DEJAVU.bold
    face, pen = _loaded(own), _Pen()
    pen.unit = own.scale / face.face.upem
    for glyph in (face.get_nominal_glyph(ord(character)) or 0 for character in text):
        face.draw_glyph_with_pen(glyph, pen)
        pen.left += pen.unit * face.get_glyph_h_advance(glyph)
    return Drawing(pen.left, 0, [Shape(tuple(pen.contours), fill=colour)])


@cache
def _loaded(face: Face) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(face.path.read_bytes()))


class _Pen:
    """Collects a TrueType glyph's contours, at size 1 and with y downward."""

    def __init__(self) -> None:
        self.contours: list[Contour] = []
        self.left, self.unit = 0.0, 1.0
        self._path: list[tuple[Point, ...]] = []

    def moveTo(self, point: Point) -> None:  # noqa: N802
        self._path = [(self._placed(point),)]

    def lineTo(self, point: Point) -> None:  # noqa: N802
        self._path.append((self._placed(point),))

    def curveTo(self, *points: Point) -> None:  # noqa: N802
        self._path.append(tuple(map(self._placed, points)))

    def qCurveTo(self, control: Point, point: Point) -> None:  # noqa: N802
        (x, y), end = self._placed(control), self._placed(point)
        handles = (((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in (self._path[-1][-1], end))
        self._path.append((*handles, end))

    def closePath(self) -> None:  # noqa: N802
        self.contours.append(Contour(self._path[0][0], tuple(self._path[1:]), closed=True))

    def _placed(self, point: Point) -> Point:
        return self.left + self.unit * point[0], -self.unit * point[1]
