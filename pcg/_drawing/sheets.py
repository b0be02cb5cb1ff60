"""Pictures that stand alone: one drawing on white, or a contact sheet of many."""

import math
from collections.abc import Sequence

from pcg._drawing.blocks import labelled, scaled
from pcg._drawing.canvas import PAPER, Box, Drawing, Placed, Shape
from pcg._drawing.shapes import rounded_box

_SIDE, _SHEET_SIDE, _GAP = 190, 96, 12  # drawings are scaled to the area of a side squared


def framed(drawing: Drawing) -> Drawing:
    """The drawing at a standard size, on white with a margin."""
    return on_white(scaled(drawing, _scale(drawing, _SIDE)))


def contact_sheet(drawings: Sequence[tuple[str, Drawing]]) -> Drawing:
    """The drawings under their labels, in a grid that comes out roughly square."""
    cards = [labelled(label, scaled(d, _scale(d, _SHEET_SIDE))) for label, d in drawings]
    width = max(card.width for card in cards) + _GAP
    height = max(card.height for card in cards) + _GAP
    across = min(len(cards), math.ceil(math.sqrt(len(cards) * height / width)))
    sheet = Drawing(across * width - _GAP, math.ceil(len(cards) / across) * height - _GAP)
    for i, card in enumerate(cards):
        sheet.add(Placed(card, i % across * width, i // across * height))
    return on_white(sheet)


def _scale(drawing: Drawing, side: float) -> float:
    return side / math.sqrt(drawing.width * drawing.height)


def on_white(drawing: Drawing) -> Drawing:
    picture = Drawing(drawing.width + 2 * _GAP, drawing.height + 2 * _GAP)
    ground = Shape(rounded_box(Box(0, 0, picture.width, picture.height), 0), fill=PAPER)
    picture.add(ground, Placed(drawing, _GAP, _GAP))
    return picture


def on_card(drawing: Drawing) -> Drawing:
    """A picture on white with a wide margin, for a cover."""
    pad = 0.05 * drawing.width
    card = Box(2 * pad, 2 * pad, drawing.width + 2 * pad, drawing.height + 2 * pad)
    whole = Drawing(card.width + 4 * pad, card.height + 4 * pad)
    whole.add(Shape(rounded_box(card, pad), fill=PAPER), Placed(drawing, 3 * pad, 3 * pad))
    return whole
