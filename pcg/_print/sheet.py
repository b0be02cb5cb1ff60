"""Pictures that stand alone: one drawing, or a contact sheet of many."""

import math
from collections.abc import Sequence

from pcg._drawing.canvas import PAPER, Box, Drawing, Placed, Shape
from pcg._drawing.shapes import rounded_box
from pcg._print.cards import answer_card

_SIDE, _SHEET_SIDE, _GAP = 190, 96, 12  # a side is that of a square of the same area


def framed(drawing: Drawing) -> Drawing:
    scale = _scale(drawing, _SIDE)
    picture = _white(drawing.width * scale + 2 * _GAP, drawing.height * scale + 2 * _GAP)
    picture.add(Placed(drawing, _GAP, _GAP, scale))
    return picture


def contact_sheet(drawings: Sequence[tuple[str, Drawing]]) -> Drawing:
    """The drawings under their labels, in a grid that comes out roughly square."""
    cards = [answer_card(label, d, _scale(d, _SHEET_SIDE)) for label, d in drawings]
    width = max(card.width for card in cards) + _GAP
    height = max(card.height for card in cards) + _GAP
    across = min(len(cards), math.ceil(math.sqrt(len(cards) * height / width)))
    sheet = _white(_GAP + across * width, _GAP + math.ceil(len(cards) / across) * height)
    for i, card in enumerate(cards):
        sheet.add(Placed(card, _GAP + i % across * width, _GAP + i // across * height))
    return sheet


def _scale(drawing: Drawing, side: float) -> float:
    return side / math.sqrt(drawing.width * drawing.height)


def _white(width: float, height: float) -> Drawing:
    picture = Drawing(width, height)
    picture.add(Shape(rounded_box(Box(0, 0, width, height), 0), fill=PAPER))
    return picture
