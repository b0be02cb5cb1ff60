"""Draws a puzzle's card: its number and grade, its board, icons of its parts, and its id."""

import math
from collections.abc import Sequence
from functools import cache, partial

from pcg._booklets.links import qr_code
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import FAINT, INK, MUTED, PAPER, Box, Drawing, Placed, Shape, Text
from pcg._drawing.shapes import disc, rounded_box
from pcg._puzzles.forms.records import GRADES, AnyPuzzle, PencilPuzzle
from pcg._puzzles.reading.type_registry import TypeRegistry

_GAP = 5
_ICON_UNITS_PER_SLOT = 42  # an icon's unit is at most the slot's height over this


class PuzzleCards:
    """Draws a booklet's cards. It measures all the puzzles together, so that the cards match."""

    def __init__(
        self, types: TypeRegistry, puzzles: Sequence[AnyPuzzle], type: Type, design: Design
    ) -> None:
        self._type, self._design = type, design
        self._is_tight = bool(design.cell)  # the icons get only the room that the board leaves
        self._parts = {puzzle.id: types.examined(puzzle).parts() for puzzle in puzzles}
        self._icon_sets = {tuple(parts) for parts in self._parts.values()}
        self._widest = max(self._icon_sets, key=_total_width)
        icons = {icon for parts in self._icon_sets for icon in parts}
        self._least_scale = max(map(type.least_scale, icons), default=1)
        self._id_share = 0.9 if isinstance(puzzles[0], PencilPuzzle) else 1  # their ids fill lines
        self._longest_id = max(self._parts, key=len)
        self._number_size, self._grade_size = type.size(11), type.size(9)
        self._head_width = max(
            self._badge_width(puzzles[-1].number) + self._grade_width(grade)
            for grade in {puzzle.difficulty for puzzle in puzzles}
        )
        self._code = cache(partial(qr_code, design.url))
        self.extra_height = cache(self._extra_height)

    def _extra_height(self, width: float, height: float) -> float:
        """The height of a card without its board, in a slot of this size."""
        if width < self._head_width or (self._design.url and width < 2 * self._code("").width):
            return math.inf
        scale = self._least_scale if self._is_tight else self._icon_scale(width, height)
        # If the widest set of icons fits in one row, they all do.
        sets = self._icon_sets if scale * _total_width(self._widest) > width else [self._widest]
        icons = max(_icons(parts, width, scale).height for parts in sets)
        foot = self._foot(self._longest_id, width).height
        return 1.6 * self._number_size + icons + foot + 3 * _GAP

    def card(
        self, puzzle: AnyPuzzle, board: Drawing, slot: tuple[float, float], height: float
    ) -> Drawing:
        """Draw a card for a slot of this height, on a page whose mean slot is `slot`.

        `board` is already scaled.
        """
        width = slot[0]
        head = self._head(puzzle, max(board.width, self._head_width))
        parts, foot = self._parts[puzzle.id], self._foot(puzzle.id, width)
        slack = height - head.height - board.height - foot.height - 3 * _GAP
        tallest = max((icon.height for icon in parts), default=1)
        scale = max(self._least_scale, min(self._icon_scale(*slot), slack / tallest))
        return stack([head, board, _icons(parts, width, scale), foot], _GAP)

    def _icon_scale(self, width: float, height: float) -> float:
        scale = min(width / _total_width(self._widest), height / _ICON_UNITS_PER_SLOT)
        return max(self._least_scale, scale)

    def _foot(self, puzzle_id: str, width: float) -> Drawing:
        """The puzzle's id, and beside it any QR code."""
        code = self._code(puzzle_id) if self._design.url else Drawing(0, 0)
        text, room = "" if self._design.newsletter else puzzle_id, width * self._id_share
        words = self._type.paragraph(text, room - code.width, 7, "mono", MUTED, centred=True)
        if not self._design.url:
            return words
        foot = Drawing(room, max(words.height, code.height))
        foot.add(Placed(words, 0, (foot.height - words.height) / 2))
        foot.add(Placed(code, room - code.width, (foot.height - code.height) / 2))
        return foot

    def _head(self, puzzle: AnyPuzzle, width: float) -> Drawing:
        size, grade = self._number_size, puzzle.difficulty
        badge = self._badge_width(puzzle.number)
        head = Drawing(width, 1.6 * size)
        head.add(
            Shape(rounded_box(Box(0, 0, badge, head.height), 0.45 * size), fill=INK),
            Text(badge / 2, 1.16 * size, str(puzzle.number), size, "label", PAPER, "middle"),
        )
        if self._design.hide_grades:
            return head
        pitch, middle = 0.95 * self._grade_size, head.height / 2
        first = width - pitch * (len(GRADES) - 0.6)
        baseline, name = middle + 0.36 * self._grade_size, self._type.say(grade)
        head.add(Text(first - pitch, baseline, name, self._grade_size, "regular", MUTED, "end"))
        for i in range(len(GRADES)):
            is_lit = grade in GRADES[i:]
            dot = disc(first + i * pitch, middle, 0.3 * pitch)
            head.add(Shape(dot, INK if is_lit else None, INK if is_lit else FAINT, 0.75))
        return head

    def _badge_width(self, number: int) -> float:
        size = self._number_size
        return max(2.1 * size, self._type.fonts.width(str(number), "label", size) + size)

    def _grade_width(self, grade: str) -> float:
        if self._design.hide_grades:
            return 0
        name = self._type.fonts.width(self._type.say(grade), "regular", self._grade_size)
        return name + (len(GRADES) + 1) * self._grade_size


def _total_width(parts: Sequence[Drawing]) -> float:
    return max(1, sum(icon.width for icon in parts))


def _icons(parts: Sequence[Drawing], width: float, scale: float) -> Drawing:
    return stack(rows((scaled(icon, scale) for icon in parts), width) or [Drawing(0, 0)], scale / 2)
