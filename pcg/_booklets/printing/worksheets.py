"""Worksheets: pages of puzzles, each under its short rules and a line for a name and the date."""

from collections.abc import Sequence
from functools import partial

from pcg._booklets.printing.design import Design
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.puzzle_pages import PuzzlePages, Wishes
from pcg._drawing.blocks import stack
from pcg._drawing.canvas import INK, MUTED, Drawing, Placed, Shape
from pcg._drawing.shapes import line
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.reading.type_registry import TypeRegistry

_NAME_SHARE = 0.68  # of the line; the date has the rest


class Worksheets:
    """The sheets for puzzles of one type, with `name` written in if there is one."""

    def __init__(
        self,
        frame: Frame,
        design: Design,
        types: TypeRegistry,
        puzzles: Sequence[AnyPuzzle],
        wishes: Wishes,
        name: str = "",
    ) -> None:
        one, say = types.examined(puzzles[0]), frame.type.say
        words = frame.heading_for(one.kind), one.short_rules(say), name
        self._head = partial(_head, frame, *words)
        head = self._head(frame.body()[0])
        self.puzzles = PuzzlePages(
            frame._replace(taken=head.height), design, types, puzzles, wishes
        )
        self._frame = frame

    def pages(self) -> list[Page]:
        pages = []
        for page in self.puzzles.pages():
            head = self._head(self._frame.body(is_sideways=page.is_sideways)[0])
            pages.append(Page("", stack([head, page.content]), page.is_sideways, "bare"))
        return pages


def _head(frame: Frame, title: str, rules: str, name: str, width: float) -> Drawing:
    type = frame.type._replace(body=frame.type.size(1.05 * frame.type.body))
    size, blanks = type.body, []
    split = _NAME_SHARE * width
    for phrase, text, left, right in (("name", name, 0, split - size), ("date", "", split, width)):
        label = type.say(phrase)
        start = left + min(type.fonts.width(label, "regular", size), (right - left) / 2) + size / 2
        written = type.paragraph(text, right - start - size / 2, font="bold")
        caption = type.paragraph(label, start - left, colour=MUTED)
        blanks.append((caption, left, written, start, right))
    height = max(block.height for caption, _, written, *_ in blanks for block in (caption, written))
    lines = Drawing(width, height)
    for caption, left, written, start, right in blanks:
        lines.add(
            Placed(caption, left, height - caption.height),
            Placed(written, start + size / 2, height - written.height - 2),
            Shape(line((start, height - 2), (right, height - 2)), None, INK, 0.75),
        )
    heading = type.paragraph(title, width, 1.6 * frame.paper.type_size, "display")
    return stack([lines, heading, type.paragraph(rules, width), Drawing(0, 0)], 0.6 * size)
