"""Draws a front cover. Inside a book in black ink, or for KDP, it is a light title page."""

from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing.billing import Billing
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.pages import Frame
from pcg._booklets.printing.typesetting import SMALLEST_TYPE
from pcg._drawing.blocks import stack
from pcg._drawing.canvas import (
    INK,
    MUTED,
    PAPER,
    Box,
    Drawing,
    Font,
    Placed,
    Shape,
    Text,
    lightness,
)
from pcg._drawing.lettering import with_outlined_text
from pcg._drawing.raster import read_picture
from pcg._drawing.shapes import line, rounded_box

_LEADING = 1.2

# Fractions of the width or height of the cover's panel.
_TEXT_WIDTH, _TITLE_HEIGHT, _PADDING, _LEAST_ART = 0.84, 0.22, 0.045, 0.15


class Colours(NamedTuple):
    ground: str
    title: str
    accent: str
    small_print: str


_DARK = Colours(INK, PAPER, "#fbd554", "#c5cee0")
_LIGHT = Colours(PAPER, INK, INK, MUTED)


def cover_colours(design: Design) -> Colours:
    if not (ground := design.cover_ground):
        return _DARK
    if lightness(ground) < 0.55:
        return Colours(ground, PAPER, _DARK.accent, PAPER)
    return Colours(ground, INK, INK, INK)


def title_colours(design: Design) -> Colours:
    return _LIGHT if design.is_grey or design.kdp else cover_colours(design)


def own_picture(path: object, colours: Colours) -> Drawing | None:
    return read_picture(path, colours.ground) if isinstance(path, Path) else None


def title_page(frame: Frame, design: Design, billing: Billing) -> Drawing:
    x, y, _, height = frame.inside(1)
    width = frame.paper.width - 2 * x  # it faces no page, so it is centred
    colours = title_colours(design)
    page = Drawing(frame.paper.width, frame.paper.height)
    panel = rounded_box(Box(x + 1, y + 1, width - 2, height - 2), width / 36)
    page.add(Shape(panel, colours.ground, INK, 1.5))
    page.add(Placed(front(frame, design, billing, colours, width, height), x, y))
    return page


def front(
    frame: Frame, design: Design, billing: Billing, colours: Colours, width: float, height: float
) -> Drawing:
    """The cover's words and picture, without their ground."""
    _, ink, accent, muted = colours
    measure, promises = _TEXT_WIDTH * width, billing.promises

    def words(text: str, divisor: int, colour: str, *, is_bold: bool = False) -> Drawing:
        font: Font = "bold" if is_bold else "regular"
        return frame.type.paragraph(text, measure, width / divisor, font, colour, centred=True)

    one_line = " • ".join(promises)
    if frame.type.fonts.width(one_line, "regular", frame.type.size(width / 40)) < measure:
        promises = [one_line]
    rule = Drawing(width / 7, 2, [Shape(line((0, 1), (width / 7, 1)), None, accent, 1.2)])
    top = [_title(frame, measure, _TITLE_HEIGHT * height, ink)]
    top += [words(design.subtitle, 24, ink), words(billing.summary, 29, accent, is_bold=True)]
    foot = [
        words(design.author, 24, ink, is_bold=True),
        rule,
        stack([Drawing(measure, 0), *(words(promise, 40, muted) for promise in promises)]),
    ]
    above, below = (stack([b for b in blocks if b.height], height / 70) for blocks in (top, foot))
    room = height * (1 - 2.5 * _PADDING) - above.height - below.height
    if room < _LEAST_ART * height:
        raise InputError("The words do not fit on the cover. Shorten the subtitle or the author.")
    art_top = 1.5 * _PADDING * height + above.height
    panel = Drawing(width, height, [Placed(above, (width - measure) / 2, art_top - above.height)])
    panel.fit(billing.art, Box(0.04 * width, art_top, 0.92 * width, room))
    panel.add(Placed(below, (width - below.width) / 2, art_top + room))
    return with_outlined_text(panel, SMALLEST_TYPE)  # of the puzzles in its picture


def _title(frame: Frame, width: float, height: float, colour: str) -> Drawing:
    type = frame.type
    for size in range(int(width / 7.2), int(type.size(12)), -1):
        lines = type.wrap(frame.title, "display", size, width)
        is_narrow = all(type.fonts.width(words, "display", size) <= width for words in lines)
        if is_narrow and len(lines) * size * _LEADING <= height:
            block = Drawing(width, len(lines) * size * _LEADING)
            for i, words in enumerate(lines):
                baseline = size * (0.95 + i * _LEADING)
                block.add(Text(width / 2, baseline, words, size, "display", colour, "middle"))
            return block
    raise InputError("The title does not fit on the cover. Shorten it, or its longest word.")
