"""The page that says how to play."""

from collections.abc import Sequence

from pcg._drawing.canvas import INK, MUTED, WASH, Box, Drawing, Shape, Text
from pcg._drawing.fonts import wrap
from pcg._drawing.shapes import disc, rounded_box
from pcg._print.paper import Paper
from pcg._puzzles import FrontMatter

_LEADING = 1.45


def add_rules(page: Drawing, paper: Paper, matter: FrontMatter) -> None:
    """Rules at the top and tips at the foot. The figures share the room between."""
    x, y, width, height = paper.body
    size = paper.type_size
    rules = _section("How to play", 2.3 * size, matter.rules, width, size)
    tips = _section("Getting started", 1.4 * size, matter.tips, width, size)
    page.fit(rules, Box(x, y, width, rules.height))
    page.fit(tips, Box(x, y + height - tips.height, width, tips.height))
    top, heading, padding = y + rules.height + size, 3.2 * size, 1.2 * size
    room = height - rules.height - tips.height - size
    room -= len(matter.figures) * (heading + padding + size)
    slopes = [figure.height / figure.width for figure in matter.figures.values()]
    for (title, figure), slope in zip(matter.figures.items(), slopes, strict=True):
        share = room * slope / sum(slopes)
        page.add(
            Shape(rounded_box(Box(x, top, width, heading + share + padding), size), fill=WASH),
            Text(x + width / 2, top + 2.2 * size, title, 1.2 * size, "display", INK, "middle"),
        )
        page.fit(figure, Box(x + padding, top + heading, width - 2 * padding, share))
        top += heading + share + padding + size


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
