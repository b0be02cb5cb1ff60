"""Sets text as blocks, in type no smaller than the booklet allows."""

import re
import unicodedata
from typing import NamedTuple

from pcg._booklets.printing.themes import THEMES, Theme
from pcg._drawing.canvas import INK, MUTED, Anchor, Drawing, Font, Placed, Text
from pcg._drawing.direction import RIGHT_TO_LEFT_MARK, is_right_to_left
from pcg._drawing.fonts import Fonts
from pcg._puzzles.forms.phrases import Phrases

SMALLEST_TYPE, LARGE_TYPE = 7.05, 18.05  # just over 7 and 18 pt, to allow for PDF rounding

_LEADING = 1.4
# Chinese and Japanese may break after any character, except before punctuation.
_WIDE = "\u3041-\u30ff\u3400-\u9fff"
_UNBREAKABLE = re.compile(f" ?(?:[{_WIDE}][\u3001-\u303f\uff01-\uff1f]*|[^ {_WIDE}]+)")


class Type(NamedTuple):
    """A booklet's fonts, phrases and type sizes, with methods that set text in them."""

    fonts: Fonts
    say: Phrases
    body: float  # the size of running text
    least: float = SMALLEST_TYPE
    theme: Theme = THEMES["modern"]

    def size(self, wanted: float) -> float:
        return max(wanted, self.least)

    def least_scale(self, drawing: Drawing) -> float:
        """The scale below which the drawing's text would be too small."""
        return self.least / drawing.smallest_text()

    def wrap(self, text: str, font: Font, size: float, width: float) -> list[str]:
        """Break text into lines. A word wider than `width` gets a line to itself."""
        return self._fill_lines(_UNBREAKABLE.findall(text), font, size, width)

    def paragraph(
        self,
        text: str,
        width: float,
        size: float = 0,
        font: Font = "regular",
        colour: str = INK,
        *,
        centred: bool = False,
    ) -> Drawing:
        size = self.size(size or self.body)
        lines = []
        for line in self.wrap(text, font, size, width):
            is_too_wide = self.fonts.width(line, font, size) > width
            lines += self._fill_lines(_clusters(line), font, size, width) if is_too_wide else [line]
        is_rtl = is_right_to_left(text)
        anchor: Anchor = "middle" if centred else "end" if is_rtl else "start"
        x = {"start": 0, "middle": width / 2, "end": width}[anchor]
        block = Drawing(width, len(lines) * size * _LEADING)
        for i, line in enumerate(lines):
            words = RIGHT_TO_LEFT_MARK * is_rtl + line
            block.add(Text(x, size * (1.05 + i * _LEADING), words, size, font, colour, anchor))
        return block

    def heading(self, text: str, width: float, *, minor: bool = False) -> Drawing:
        size = max(self.least * 1.1, min(self.body, 12) * (1.35 if minor else 2.1))
        return self.paragraph(text, width, size, "display", self.theme.accent)

    def item(self, label: str, text: str, width: float, indent: float, size: float = 0) -> Drawing:
        """A paragraph with its label hanging beside it."""
        size = self.size(size or self.body)
        words = self.paragraph(text, width - indent, size)
        block = Drawing(width, words.height)
        if is_right_to_left(text):
            block.add(Text(width, 1.05 * size, label, size, "bold", MUTED, "end"))
            block.add(Placed(words, 0, 0))
        else:
            block.add(Text(0, 1.05 * size, label, size, "bold", MUTED), Placed(words, indent, 0))
        return block

    def _fill_lines(self, units: list[str], font: Font, size: float, width: float) -> list[str]:
        lines: list[str] = []
        for unit in units:
            if lines and self.fonts.width(lines[-1] + unit, font, size) <= width:
                lines[-1] += unit
            else:
                lines.append(unit.lstrip())
        return lines


def _clusters(word: str) -> list[str]:
    """Split a word into its characters, each with its combining marks."""
    clusters: list[str] = []
    for character in word:
        if clusters and unicodedata.category(character).startswith("M"):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters
