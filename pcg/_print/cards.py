"""Cards: a puzzle or an answer with its labels, and how many of them fit on a page."""

from itertools import product
from typing import NamedTuple

from pcg._drawing.canvas import FAINT, INK, MUTED, PAPER, Box, Drawing, Placed, Shape, Text
from pcg._drawing.fonts import text_width
from pcg._drawing.shapes import disc, rounded_box
from pcg._errors import InputError
from pcg._print.paper import MM
from pcg._puzzles import GRADES, Puzzle

_ID_SIZE, _ID_LEADING = 7, 9
_HEAD = 24
_PARTS = 30
_ANSWER_HEAD = 14


class Style(NamedTuple):
    """What a kind of card needs, in points."""

    trim: float  # the height of everything but the board
    narrowest: float
    gap: float
    good_cell: float
    largest_cell: float
    most: int


PUZZLE = Style(_HEAD + _PARTS + 10 + _ID_LEADING, 190, 22, 6.5 * MM, 14 * MM, 6)
ANSWER = Style(_ANSWER_HEAD, 40, 14, 4.4 * MM, 6 * MM, 24)
_SMALLEST_CELL = 3 * MM


class Arrangement(NamedTuple):
    slots: list[Box]
    cell: float


def arrange(body: Box, board: Drawing, style: Style) -> Arrangement:
    """The most cards that leave the cells a good size, else one card with the largest cells."""
    options = []
    for across, down in product(range(1, 7), range(1, 11)):
        width = (body.width - style.gap * (across - 1)) / across
        height = (body.height - style.gap * (down - 1)) / down
        cell = min(width / board.width, (height - style.trim) / board.height, style.largest_cell)
        if across * down <= style.most and width >= style.narrowest:
            slots = [
                Box(
                    body.x + c * (width + style.gap),
                    body.y + r * (height + style.gap),
                    width,
                    height,
                )
                for r, c in product(range(down), range(across))
            ]
            options.append(Arrangement(slots, cell))
    best = max(options, key=lambda o: (len(o.slots) * (o.cell >= style.good_cell), o.cell))
    if best.cell < _SMALLEST_CELL:
        raise InputError("The board is too large for this paper. Choose a larger --paper.")
    return best


def puzzle_style(longest_id: int) -> Style:
    """An odd board has a long id, which takes more lines."""
    return PUZZLE._replace(trim=PUZZLE.trim + _ID_LEADING * ((longest_id - 1) // _id_line()))


def puzzle_card(puzzle: Puzzle, board: Drawing, parts: Drawing, cell: float) -> Drawing:
    width = max(board.width * cell, PUZZLE.narrowest)
    card = Drawing(width, 0)
    number = str(puzzle.number)
    badge = max(24, text_width(number, "bold", 11) + 14)
    card.add(
        Shape(rounded_box(Box(1, 0, badge, 18), 5), fill=INK),
        Text(1 + badge / 2, 13, number, 11, "bold", PAPER, "middle"),
    )
    _add_grade(card, puzzle.difficulty)
    card.add(Placed(board, (width - board.width * cell) / 2, _HEAD, cell))
    y = _HEAD + board.height * cell + 6
    card.fit(parts, Box(1, y, width - 2, _PARTS))
    y += _PARTS + 4
    for start in range(0, len(puzzle.id), _id_line()):
        y += _ID_LEADING
        text = puzzle.id[start : start + _id_line()]
        card.add(Text(width / 2, y - 2, text, _ID_SIZE, "mono", MUTED, "middle"))
    card.height = y
    return card


def answer_card(label: str, board: Drawing, cell: float) -> Drawing:
    card = Drawing(board.width * cell, _ANSWER_HEAD + board.height * cell)
    card.add(Text(1, 10, label, 9, "bold"), Placed(board, 0, _ANSWER_HEAD, cell))
    return card


def _add_grade(card: Drawing, grade: str) -> None:
    pitch = 9
    first = card.width - pitch * len(GRADES) + 3
    card.add(Text(first - pitch, 12.5, grade.capitalize(), 9, colour=MUTED, anchor="end"))
    for i in range(len(GRADES)):
        fill, stroke = (INK, INK) if i <= GRADES.index(grade) else (None, FAINT)
        card.add(Shape(disc(first + i * pitch, 9.2, 2.8), fill, stroke, 0.75))


def _id_line() -> int:
    return int(PUZZLE.narrowest / text_width("0", "mono", _ID_SIZE))
