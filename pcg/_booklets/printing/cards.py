"""Cards: a puzzle or an answer with its labels."""

import math
from collections.abc import Sequence
from functools import cache

from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import FAINT, INK, MUTED, PAPER, Box, Drawing, Shape, Text
from pcg._drawing.shapes import disc, rounded_box
from pcg._puzzles.family import GRADES, Family, Puzzle

_GAP = 5
_ICONS_IN_A_SLOT = 42  # an icon's unit is at most this share of the slot's height


class PuzzleCards:
    """Measures all of a booklet's puzzles together, so that their cards match."""

    def __init__(
        self, family: Family, puzzles: Sequence[Puzzle], type: Type, *, is_tight: bool
    ) -> None:
        """If `is_tight`, the board comes first and the icons make do with what is left."""
        self._type, self._is_tight = type, is_tight
        self._parts = {puzzle.id: family.draw_parts(puzzle) for puzzle in puzzles}
        self._trays = {tuple(parts) for parts in self._parts.values()}
        self._widest = max(self._trays, key=_span)
        icons = {icon for tray in self._trays for icon in tray}
        self._least_unit = max(map(type.least_scale, icons), default=1)
        self._longest_id = max(self._parts, key=len)
        self._number_size, self._grade_size = type.size(11), type.size(9)
        self._head_width = max(
            self._badge_width(len(puzzles)) + self._grade_width(grade)
            for grade in {puzzle.difficulty for puzzle in puzzles}
        )
        self.trim = cache(self._trim)

    def _trim(self, width: float, height: float) -> float:
        """The height of all but the board, in a slot of this size."""
        if width < self._head_width:
            return math.inf
        unit = self._least_unit if self._is_tight else self._unit(width, height)
        # Where even the widest takes one row, they all do.
        trays = self._trays if unit * _span(self._widest) > width else [self._widest]
        tray = max(_tray(parts, width, unit).height for parts in trays)
        return 1.6 * self._number_size + tray + self._id(self._longest_id, width).height + 3 * _GAP

    def card(self, puzzle: Puzzle, board: Drawing, width: float, height: float) -> Drawing:
        """`board` is already at its size."""
        head = self._head(puzzle, max(board.width, self._head_width))
        parts, foot = self._parts[puzzle.id], self._id(puzzle.id, width)
        slack = height - head.height - board.height - foot.height - 3 * _GAP
        tallest = max((icon.height for icon in parts), default=1)
        unit = max(self._least_unit, min(self._unit(width, height), slack / tallest))
        return stack([head, board, _tray(parts, width, unit), foot], _GAP)

    def _unit(self, width: float, height: float) -> float:
        return max(self._least_unit, min(width / _span(self._widest), height / _ICONS_IN_A_SLOT))

    def _id(self, text: str, width: float) -> Drawing:
        return self._type.paragraph(text, width, 7, "mono", MUTED, centred=True)

    def _head(self, puzzle: Puzzle, width: float) -> Drawing:
        size, grade = self._number_size, puzzle.difficulty
        badge = self._badge_width(puzzle.number)
        head = Drawing(width, 1.6 * size)
        head.add(
            Shape(rounded_box(Box(0, 0, badge, head.height), 0.45 * size), fill=INK),
            Text(badge / 2, 1.16 * size, str(puzzle.number), size, "label", PAPER, "middle"),
        )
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
        name = self._type.fonts.width(self._type.say(grade), "regular", self._grade_size)
        return name + (len(GRADES) + 1) * self._grade_size


def _span(parts: Sequence[Drawing]) -> float:
    return max(1, sum(icon.width for icon in parts))


def _tray(parts: Sequence[Drawing], width: float, unit: float) -> Drawing:
    return stack(rows((scaled(icon, unit) for icon in parts), width) or [Drawing(0, 0)], unit / 2)
