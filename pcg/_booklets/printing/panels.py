"""Lays out panels, which are pictures with captions, in rows."""

import math
from collections.abc import Sequence

from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import flush_left, rows, scaled, stack
from pcg._drawing.canvas import Drawing
from pcg._drawing.fonts import Fonts
from pcg._drawing.sheets import on_white
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import Panel

GAP = 14

_STEP_CELL, _NARROWEST_CAPTION = 17, 170


def panel_rows(
    panels: Sequence[Panel], type: Type, *, across: int, width: float, cell: float
) -> list[Drawing]:
    """Rows of `across` panels, each `width` wide."""
    indent, cards = _indent(panels, type), []
    for label, picture, caption in panels:
        words = type.item(label, caption, width, indent)
        cards.append(stack([scaled(picture, cell), words], type.body / 2))
    return flush_left(rows(cards, across * (width + GAP) - GAP, GAP))


def panel_strips(
    panels: Sequence[Panel], type: Type, *, width: float, cell: float
) -> list[Drawing]:
    """One row for each panel, with the caption beside the picture."""
    indent, room = (
        _indent(panels, type),
        width - cell * max(panel.picture.width for panel in panels) - GAP,
    )
    strips = []
    for label, picture, caption in panels:
        words = stack([Drawing(0, cell), type.item(label, caption, room, indent)])
        strips += rows([scaled(picture, cell), words], width, GAP)
    return strips


def storyboard(panels: Sequence[Panel], say: Phrases) -> Drawing:
    """Draw the panels as one picture on white, for a file of its own."""
    across = len(panels) if len(panels) <= 3 else math.ceil(math.sqrt(len(panels)))
    width = max(_NARROWEST_CAPTION, *(_STEP_CELL * panel.picture.width for panel in panels))
    made = panel_rows(panels, Type(Fonts(), say, 9), across=across, width=width, cell=_STEP_CELL)
    return on_white(stack(made, GAP))


def _indent(panels: Sequence[Panel], type: Type) -> float:
    return max(type.fonts.width(f"{panel.label}  ", "bold", type.body) for panel in panels)
