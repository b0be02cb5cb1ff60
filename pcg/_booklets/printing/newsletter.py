"""One puzzle as a picture of a chosen size, with its short rules and any previous answer."""

from pcg._base.errors import InputError
from pcg._booklets.printing.cards import PuzzleCards
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.pages import Frame
from pcg._booklets.printing.paper import MM, picture_size
from pcg._drawing.blocks import scaled, stack
from pcg._drawing.canvas import FAINT, MUTED, PAPER, Box, Drawing, Placed, Shape
from pcg._drawing.shapes import rounded_box
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.reading.type_registry import TypeRegistry

_PLAIN_SIDE = 300  # a picture with a longer short side is this one enlarged
_MARGIN, _GAP = 10, 7
_LEAST_CELL, _ANSWER_CELL = 3 * MM, 2.5 * MM
_COLUMN = 0.36  # of the width, for the words beside the puzzle


def newsletter_picture(
    frame: Frame, design: Design, types: TypeRegistry, puzzle: AnyPuzzle, previous: AnyPuzzle | None
) -> Drawing:
    """The words go under the puzzle or beside it, whichever leaves it larger."""
    width, height, *_ = picture_size(str(design.newsletter))
    zoom = 1.0 if design.large_print else max(1, min(width, height) / _PLAIN_SIDE)
    layout = _Layout(frame, design, types, puzzle, previous if design.previous_answer else None)
    room = width / zoom - 2 * _MARGIN, height / zoom - 2 * _MARGIN
    cell, content = max(layout.upright(*room), layout.wide(*room), key=lambda pair: pair[0])
    if cell < layout.least_cell:
        remedy = ", leave out --previous-answer" * bool(previous and design.previous_answer)
        raise InputError(
            f"Puzzle {puzzle.number} ({types.of(puzzle).name}) does not fit a newsletter of "
            f"{design.newsletter}. Give a larger size{remedy} or choose smaller puzzles."
        )
    picture = Drawing(width, height, [Shape(rounded_box(Box(0, 0, width, height), 0), PAPER)])
    border = rounded_box(Box(zoom, zoom, width - 2 * zoom, height - 2 * zoom), 6 * zoom)
    picture.add(
        Shape(border, None, FAINT, zoom), Placed(content, zoom * _MARGIN, zoom * _MARGIN, zoom)
    )
    return picture


class _Layout:
    """Each arrangement gives its cell size, which is 0 if the words alone do not fit."""

    def __init__(
        self,
        frame: Frame,
        design: Design,
        types: TypeRegistry,
        puzzle: AnyPuzzle,
        previous: AnyPuzzle | None,
    ) -> None:
        self._type = type = frame.type._replace(body=frame.type.size(7.5))
        one, self._puzzle = types.examined(puzzle), puzzle
        self._board, self._cards = one.board(), PuzzleCards(types, [puzzle], type, design)
        self._title, self._rules = frame.heading_for(one.kind), one.short_rules(type.say)
        self.least_cell = max(_LEAST_CELL, type.least_scale(self._board))
        self._answer = Drawing(0, 0)
        if previous:
            answer = types.examined(previous).answer()
            answer = scaled(answer, max(_ANSWER_CELL, type.least_scale(answer)))
            caption = type.say(
                "answer" if previous.number else "previous-answer", number=previous.number
            )
            caption += f": {title}" if (title := types.answer_title(previous, type.say)) else ""
            width = max(answer.width, type.fonts.width(caption, "bold", type.body) + 1)
            label = type.paragraph(caption, width, font="bold", colour=MUTED, centred=True)
            self._answer = stack([label, answer], 1)

    def upright(self, width: float, height: float) -> tuple[float, Drawing]:
        answer, title = self._answer, self._heading(width, centred=True)
        measure = width - answer.width - _GAP * bool(answer.width)
        if measure < 8 * self._type.body:
            return 0, answer
        rules = self._type.paragraph(self._rules, measure, centred=not answer.width)
        foot = Drawing(width, max(rules.height, answer.height))
        foot.add(Placed(rules, 0, 0), Placed(answer, width - answer.width, 0))
        cell, card = self._card(width, height - title.height - foot.height - _GAP)
        return cell, stack([title, card, foot], _GAP / 2)

    def wide(self, width: float, height: float) -> tuple[float, Drawing]:
        answer, column = self._answer, max(_COLUMN * width, self._answer.width)
        words = stack([self._heading(column), self._type.paragraph(self._rules, column)], _GAP / 2)
        cell, card = self._card(width - column - 2 * _GAP, height)
        content = Drawing(width, height, [Placed(card, 0, 0), Placed(words, width - column, 0)])
        content.add(Placed(answer, width - column, height - answer.height))
        return cell * (words.height + answer.height + _GAP <= height), content

    def _heading(self, width: float, *, centred: bool = False) -> Drawing:
        return self._type.paragraph(self._title, width, 12, "display", centred=centred)

    def _card(self, width: float, height: float) -> tuple[float, Drawing]:
        board, slot = self._board, Drawing(width, height)
        room = height - self._cards.extra_height(width, height) if min(width, height) > 0 else 0
        cell = max(0, min(width / board.width, room / board.height))
        if cell:
            card = self._cards.card(self._puzzle, scaled(board, cell), (width, height), height)
            slot.add(Placed(card, (width - card.width) / 2, (height - card.height) / 2))
        return cell, slot
