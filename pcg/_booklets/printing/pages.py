"""Pages: mirrored margins, the running head and the page number around each one's content."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing.paper import INCH, Paper
from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import paginate, stack
from pcg._drawing.canvas import FAINT, MUTED, Anchor, Box, Drawing, Placed, Shape, Text
from pcg._drawing.shapes import line
from pcg._puzzles.declaring.declaration import Declaration

# A sideways page is for a board that needs all the room: ten 1-inch cells across Letter paper.
_NARROW_MARGIN = 0.35 * INCH


class Page(NamedTuple):
    """A page's heading and content, before it has a number and so a left or right side."""

    section: str
    content: Drawing
    is_sideways: bool = False
    # With a running head and a number, with only a number, with neither, or with no margins either.
    style: Literal["headed", "numbered", "bare", "whole"] = "headed"


class Frame(NamedTuple):
    """What all of a booklet's pages share: the paper, the type, and the title at their head."""

    paper: Paper
    type: Type
    title: str
    has_own_title: bool = False
    taken: float = 0  # of the height, by what a worksheet puts above its puzzles

    def heading_for(self, kind: Declaration) -> str:
        """The heading of a loose sheet, which must name its type of puzzle."""
        name = self.type.say(kind._title_phrase)
        if not self.has_own_title:
            return name
        return self.title if name.casefold() in self.title.casefold() else f"{self.title}: {name}"

    def inside(self, number: int) -> Box:
        """The area within the margins of this page. Odd pages are bound on their left."""
        paper = self.paper
        x = paper.gutter if number % 2 else paper.margin
        width = paper.width - paper.gutter - paper.margin
        return Box(x, paper.margin, width, paper.height - 2 * paper.margin)

    def body(self, *, is_sideways: bool = False) -> tuple[float, float]:
        """The width and height that content may take."""
        paper, line_height = self.paper, 2 * self.type.size(8)
        if is_sideways:
            across = paper.width - paper.gutter - _NARROW_MARGIN
            return paper.height - 2 * _NARROW_MARGIN, across - 0.7 * line_height - self.taken
        inside = self.inside(1)
        return inside.width, inside.height - 2 * line_height - 12 - self.taken

    def range_heading(self, phrase: str, first: int, last: int) -> str:
        """The heading for a range of numbers, such as "Puzzle 7" or "Puzzles 7-12"."""
        if first == last:
            return self.type.say(phrase, number=first)
        return self.type.say(f"{phrase}s", first=first, last=last)

    def flow(self, section: str, blocks: Sequence[Drawing], gap: float) -> list[Page]:
        """Stack the blocks in order, on as many pages as they need."""
        width, height = self.body()
        if any(block.height > height or block.width > width + 1e-6 for block in blocks):
            raise InputError(
                f"Part of {section!r} does not fit on a page. "
                f"Choose a larger --paper, or shorter phrases or smaller cells."
            )
        return [Page(section, stack(group, gap)) for group in paginate(blocks, height, gap)]

    def draw(self, page: Page | None, number: int) -> Drawing:
        """Draw a page on its paper, with its margins and number. None gives a blank page."""
        drawing = Drawing(self.paper.width, self.paper.height)
        if page and page.style == "whole":
            drawing.add(Placed(page.content, 0, 0))
        elif page:
            (self._draw_sideways if page.is_sideways else self._draw_upright)(drawing, page, number)
        return drawing

    def _draw_upright(self, drawing: Drawing, page: Page, number: int) -> None:
        x, y, width, height = self.inside(number)
        size, fonts = self.type.size(8), self.type.fonts
        room = width - fonts.width(page.section, "bold", size)
        if room < 0:
            raise InputError(f"The heading {page.section!r} does not fit on a line. Shorten it.")
        title = self.title
        while title and fonts.width(title, "regular", size) > room - 2 * size:
            title = title[:-2].rstrip() + "…" if len(title) > 4 else ""
        edges: list[tuple[float, Anchor]] = [(x, "start"), (x + width, "end")]
        (inner, inward), (outer, outward) = edges if number % 2 else edges[::-1]
        if page.style == "headed":
            drawing.add(
                Text(inner, y + size, title, size, "regular", MUTED, inward),
                Text(outer, y + size, page.section, size, "bold", anchor=outward),
                Shape(line((x, y + 1.7 * size), (x + width, y + 1.7 * size)), None, FAINT, 0.75),
            )
        drawing.add(Placed(page.content, x + (width - page.content.width) / 2, y + 2 * size + 9))
        if page.style != "bare":
            drawing.add(Text(outer, y + height - 1, str(number), size, "regular", MUTED, outward))

    def _draw_sideways(self, drawing: Drawing, page: Page, number: int) -> None:
        """Draw the page turned so that its top lies along the left edge, as is usual in books."""
        paper, size = self.paper, self.type.size(8)
        width, height = self.body(is_sideways=True)
        turned = Drawing(width, height + 1.4 * size)
        turned.add(Placed(page.content, (width - page.content.width) / 2, 0))
        if page.style != "bare":
            turned.add(
                Text(width, turned.height - 1, str(number), size, colour=MUTED, anchor="end")
            )
        left = paper.gutter if number % 2 else _NARROW_MARGIN
        drawing.add(Placed(turned, left, paper.height - _NARROW_MARGIN, degrees=-90))
