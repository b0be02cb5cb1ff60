"""Draws a puzzle's card: its number, grade and title, its board, icons of its parts, any id."""

import math
from collections.abc import Sequence
from functools import cache, partial

from pcg._booklets.links import qr_code
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import FAINT, MUTED, PAPER, Box, Drawing, Placed, Shape, Text
from pcg._drawing.shapes import rounded_box
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.forms.phrases import Phrases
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
        is_pencil = isinstance(puzzles[0], PencilPuzzle)
        self._id_share = 0.9 if is_pencil else 1  # their ids fill lines
        self._has_ids = design.ids or not (is_pencil or design.newsletter)
        self._bylines = {p.number: byline(types.examined(p), p, type.say) for p in puzzles}
        for number, text in self._bylines.items():
            type.fonts.check(f"title or author of puzzle {number}", text)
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
        texts = set(self._bylines.values())
        foot = max(self._foot(self._longest_id, text, width).height for text in texts)
        return 1.6 * self._number_size + icons + foot + 3 * _GAP

    def card(
        self, puzzle: AnyPuzzle, board: Drawing, slot: tuple[float, float], height: float
    ) -> Drawing:
        """Draw a card for a slot of this height, on a page whose mean slot is `slot`.

        `board` is already scaled.
        """
        width = slot[0]
        head = self._head(puzzle, max(board.width, self._head_width))
        parts, foot = (
            self._parts[puzzle.id],
            self._foot(puzzle.id, self._bylines[puzzle.number], width),
        )
        slack = height - head.height - board.height - foot.height - 3 * _GAP
        tallest = max((icon.height for icon in parts), default=1)
        scale = max(self._least_scale, min(self._icon_scale(*slot), slack / tallest))
        return stack([head, board, _icons(parts, width, scale), foot], _GAP)

    def _icon_scale(self, width: float, height: float) -> float:
        scale = min(width / _total_width(self._widest), height / _ICON_UNITS_PER_SLOT)
        return max(self._least_scale, scale)

    def _foot(self, puzzle_id: str, names: str, width: float) -> Drawing:
        """The puzzle's title, author and id, and beside them any QR code."""
        code = self._code(puzzle_id) if self._design.url else Drawing(0, 0)
        room = width * self._id_share
        paragraph = partial(self._type.paragraph, width=room - code.width, centred=True)
        text = paragraph(puzzle_id * self._has_ids, size=7, font="mono", colour=MUTED)
        words = stack([paragraph(names, size=8.5), text])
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
        theme, number = self._type.theme, str(puzzle.number)
        if theme.badge == "bare":
            head.add(Text(0, 1.3 * size, number, 1.35 * size, "label", theme.accent))
        else:
            radius = (0.8 if theme.badge == "round" else 0.15) * size
            head.add(
                Shape(rounded_box(Box(0, 0, badge, head.height), radius), fill=theme.accent),
                Text(badge / 2, 1.16 * size, number, size, "label", PAPER, "middle"),
            )
        if self._design.hide_grades:
            return head
        pitch, middle = 0.95 * self._grade_size, head.height / 2
        first = width - pitch * (len(GRADES) - 0.6)
        baseline, name = middle + 0.36 * self._grade_size, self._type.say(grade)
        head.add(Text(first - pitch, baseline, name, self._grade_size, "regular", MUTED, "end"))
        for i in range(len(GRADES)):
            is_lit = grade in GRADES[i:]
            dot = theme.pip(first + i * pitch, middle, 0.3 * pitch)
            head.add(
                Shape(
                    dot, theme.accent if is_lit else None, theme.accent if is_lit else FAINT, 0.75
                )
            )
        return head

    def _badge_width(self, number: int) -> float:
        size = self._number_size
        return max(2.1 * size, self._type.fonts.width(str(number), "label", size) + size)

    def _grade_width(self, grade: str) -> float:
        if self._design.hide_grades:
            return 0
        name = self._type.fonts.width(self._type.say(grade), "regular", self._grade_size)
        return name + (len(GRADES) + 1) * self._grade_size


def byline(one: Examined, puzzle: AnyPuzzle, say: Phrases) -> str:
    """A picture's title would give it away, and so goes with its answer."""
    if not isinstance(puzzle, PencilPuzzle):
        return ""
    author = puzzle.author and say("by-author", author=puzzle.author)
    return " \u2013 ".join(
        filter(None, [None if one.kind._has("subject") else puzzle.title, author])
    )


def _total_width(parts: Sequence[Drawing]) -> float:
    return max(1, sum(icon.width for icon in parts))


def _icons(parts: Sequence[Drawing], width: float, scale: float) -> Drawing:
    return stack(rows((scaled(icon, scale) for icon in parts), width) or [Drawing(0, 0)], scale / 2)
