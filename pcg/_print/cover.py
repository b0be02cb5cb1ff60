"""The cover."""

import unicodedata
from typing import NamedTuple

from pcg._drawing.canvas import INK, PAPER, Box, Drawing, Shape, Text
from pcg._drawing.fonts import check_glyphs, text_width, wrap
from pcg._drawing.shapes import line, rounded_box
from pcg._errors import InputError
from pcg._print.paper import Paper

_GOLD = "#fbd554"
_MIST = "#c5cee0"
_LEADING = 1.16
_MAX_TITLE = 120

# Shares of the panel.
_TITLE_WIDTH, _TITLE_TOP, _TITLE_HEIGHT = 0.84, 0.055, 0.2


class Title(NamedTuple):
    lines: list[str]
    size: float


def printable_title(title: str, paper: Paper) -> str:
    """The title as it will be printed, or an InputError saying why it cannot be."""
    title = " ".join(unicodedata.normalize("NFC", title).split())
    if not 0 < len(title) <= _MAX_TITLE:
        raise InputError(f"The title must have 1 to {_MAX_TITLE} characters, not {len(title):,}.")
    check_glyphs("title", title, "display", "regular")
    _set_title(title, paper.inside)
    return title


def cover(paper: Paper, *, title: str, subtitle: str, promise: str, art: Drawing) -> Drawing:
    x, y, width, height = panel = paper.inside
    middle = x + width / 2
    page = Drawing(paper.width, paper.height)
    page.add(Shape(rounded_box(panel, width / 36), fill=INK))
    lines, size = _set_title(title, panel)
    top = y + height * (_TITLE_TOP + _TITLE_HEIGHT) - len(lines) * size * _LEADING
    for i, words in enumerate(lines):
        baseline = top + size * (0.9 + i * _LEADING)
        page.add(Text(middle, baseline, words, size, "display", PAPER, "middle"))
    page.add(Text(middle, y + 0.305 * height, subtitle, width / 29, "bold", _GOLD, "middle"))
    page.fit(art, Box(x + 0.04 * width, y + 0.32 * height, 0.92 * width, 0.59 * height))
    rule = y + 0.92 * height
    page.add(
        Shape(line((middle - width / 14, rule), (middle + width / 14, rule)), None, _GOLD, 1.2),
        Text(middle, y + 0.958 * height, promise, width / 40, "regular", _MIST, "middle"),
    )
    return page


def _set_title(title: str, panel: Box) -> Title:
    width = _TITLE_WIDTH * panel.width
    for size in range(int(panel.width / 8.5), 11, -1):
        lines = wrap(title, "display", size, width)
        narrow_enough = all(text_width(words, "display", size) <= width for words in lines)
        if narrow_enough and len(lines) * size * _LEADING <= _TITLE_HEIGHT * panel.height:
            return Title(lines, size)
    raise InputError("The title does not fit on the cover. Shorten its longest word.")
