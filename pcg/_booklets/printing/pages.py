"""Pages: mirrored margins, the running head and the page number around each one's content."""

from collections.abc import Sequence
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing.paper import INCH, Paper
from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import pagefuls, stack
from pcg._drawing.canvas import FAINT, MUTED, Anchor, Box, Drawing, Placed, Shape, Text
from pcg._drawing.shapes import line

# A sideways page is for a board that needs all the room: ten 1-inch cells across Letter paper.
_NARROW_MARGIN = 0.35 * INCH


class Leaf(NamedTuple):
    """A page's content, before it has a number and so a side."""

    section: str
    content: Drawing
    is_sideways: bool = False


class Frame(NamedTuple):
    paper: Paper
    type: Type
    title: str

    def inside(self, number: int) -> Box:
        """All that lies within the margins. Odd pages are bound on their left."""
        paper = self.paper
        x = paper.gutter if number % 2 else paper.margin
        width = paper.width - paper.gutter - paper.margin
        return Box(x, paper.margin, width, paper.height - 2 * paper.margin)

    def body(self, *, is_sideways: bool = False) -> tuple[float, float]:
        """The width and height that content may take."""
        paper, line_height = self.paper, 2 * self.type.size(8)
        if is_sideways:
            across = paper.width - paper.gutter - _NARROW_MARGIN
            return paper.height - 2 * _NARROW_MARGIN, across - 0.7 * line_height
        inside = self.inside(1)
        return inside.width, inside.height - 2 * line_height - 12

    def span(self, phrase: str, first: int, last: int) -> str:
        """Such as "Puzzle 7" or "Puzzles 7-12"."""
        say = self.type.say
        return (
            say(phrase, number=first)
            if first == last
            else say(f"{phrase}s", first=first, last=last)
        )

    def flow(self, section: str, blocks: Sequence[Drawing], gap: float) -> list[Leaf]:
        """The blocks in order, on as many pages as they need."""
        width, height = self.body()
        if any(block.height > height or block.width > width + 1e-6 for block in blocks):
            raise InputError(
                f"Part of {section!r} does not fit on a page. "
                f"Choose a larger --paper, or shorter phrases or smaller cells."
            )
        return [Leaf(section, stack(page, gap)) for page in pagefuls(blocks, height, gap)]

    def page(self, leaf: Leaf | None, number: int) -> Drawing:
        """None gives a blank page."""
        page = Drawing(self.paper.width, self.paper.height)
        if leaf:
            (self._sideways if leaf.is_sideways else self._upright)(page, leaf, number)
        return page

    def _upright(self, page: Drawing, leaf: Leaf, number: int) -> None:
        x, y, width, height = self.inside(number)
        size, fonts = self.type.size(8), self.type.fonts
        room = width - fonts.width(leaf.section, "bold", size)
        if room < 0:
            raise InputError(f"The heading {leaf.section!r} does not fit on a line. Shorten it.")
        title = self.title
        while title and fonts.width(title, "regular", size) > room - 2 * size:
            title = title[:-2].rstrip() + "…" if len(title) > 4 else ""
        edges: list[tuple[float, Anchor]] = [(x, "start"), (x + width, "end")]
        (inner, inward), (outer, outward) = edges if number % 2 else edges[::-1]
        page.add(
            Text(inner, y + size, title, size, "regular", MUTED, inward),
            Text(outer, y + size, leaf.section, size, "bold", anchor=outward),
            Shape(line((x, y + 1.7 * size), (x + width, y + 1.7 * size)), None, FAINT, 0.75),
            Placed(leaf.content, x + (width - leaf.content.width) / 2, y + 2 * size + 9),
            Text(outer, y + height - 1, str(number), size, "regular", MUTED, outward),
        )

    def _sideways(self, page: Drawing, leaf: Leaf, number: int) -> None:
        """Turned so that its top lies along the left edge, as books have it."""
        paper, size = self.paper, self.type.size(8)
        width, height = self.body(is_sideways=True)
        turned = Drawing(width, height + 1.4 * size)
        turned.add(Placed(leaf.content, (width - leaf.content.width) / 2, 0))
        turned.add(Text(width, turned.height - 1, str(number), size, colour=MUTED, anchor="end"))
        left = paper.gutter if number % 2 else _NARROW_MARGIN
        page.add(Placed(turned, left, paper.height - _NARROW_MARGIN, degrees=-90))
