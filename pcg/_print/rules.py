"""The page that says how to play."""

from collections.abc import Sequence

from pcg._drawing.canvas import INK, MUTED, Box, Drawing, Shape, Text
from pcg._drawing.fonts import wrap
from pcg._drawing.shapes import disc, rounded_box
from pcg._print.paper import Paper
from pcg._puzzles import FrontMatter

_LEADING = 1.45
_WASH = "#f1f3f8"


def add_rules(page: Drawing, paper: Paper, matter: FrontMatter) -> None:
    """Rules at the top and tips at the foot. The figure takes the room between."""
    x, y, width, height = paper.body
    size = paper.type_size
    rules = _section("How to play", 2.3 * size, matter.rules, width, size)
    tips = _section("Getting started", 1.4 * size, matter.tips, width, size)
    page.fit(rules, Box(x, y, width, rules.height))
    page.fit(tips, Box(x, y + height - tips.height, width, tips.height))
    panel = Box(x, y + rules.height + size, width, height - rules.height - tips.height - 2.5 * size)
    page.add(
        Shape(rounded_box(panel, size), fill=_WASH),
        Text(
            x + width / 2,
            panel.y + 2.6 * size,
            matter.figure_title,
            1.4 * size,
            "display",
            INK,
            "middle",
        ),
    )
    page.fit(
        matter.figure,
        Box(x + size, panel.y + 3.5 * size, width - 2 * size, panel.height - 4.5 * size),
    )


def _section(
    heading: str, heading_size: float, points: Sequence[str], width: float, size: float
) -> Drawing:
    section = Drawing(width, 0)
    section.add(Text(0, 1.1 * heading_size, heading, heading_size, "display"))
    y, indent = 1.6 * heading_size, 1.4 * size
    for point in points:
        section.add(Shape(disc(0.35 * size, y + (_LEADING - 0.35) * size, 0.18 * size), MUTED))
        for words in wrap(point, "regular", size, width - indent):
            y += _LEADING * size
            section.add(Text(indent, y, words, size))
        y += 0.5 * size
    section.height = y
    return section
