"""A paperback's outer cover: its back, spine and front on one sheet."""

from collections.abc import Sequence

from pcg._base.errors import InputError
from pcg._booklets.printing import kdp
from pcg._booklets.printing.billing import Billing
from pcg._booklets.printing.cover import collage, cover_colours, front, own_picture
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.pages import Frame
from pcg._booklets.printing.paper import INCH
from pcg._booklets.printing.text_pages import prose
from pcg._booklets.printing.typesetting import SMALLEST_TYPE
from pcg._drawing.blocks import stack
from pcg._drawing.canvas import PAPER, Box, Drawing, Pixels, Placed, Shape, Text
from pcg._drawing.lettering import with_outlined_text
from pcg._drawing.raster import cropped
from pcg._drawing.shapes import rounded_box

_BACK_MARGIN, _FRONT_MARGIN = 0.55 * INCH, 0.3 * INCH
_LARGEST_SPINE_TYPE = 16


class WrapCover:
    """Made before the search, it refuses words that would not fit."""

    def __init__(self, frame: Frame, design: Design) -> None:
        self._frame = frame._replace(type=frame.type._replace(least=SMALLEST_TYPE))
        self._design, self._colours = design, cover_colours(design)
        self._art = own_picture(design.cover_art, self._colours)
        self._picture = own_picture(design.cover_picture, self._colours)
        self.notes: list[str] = []
        self._back(self._wrap(kdp.FEWEST_PAGES), [], [Drawing(1, 1)])

    def drawn(self, pages: int, billing: Billing, back: Billing) -> Drawing:
        """The promises of `back` are printed if there is no blurb."""
        wrap, picture = self._wrap(pages), self._picture
        sheet = Drawing(wrap.width, wrap.height)
        whole = Box(0, 0, wrap.width, wrap.height)
        sheet.add(Shape(rounded_box(whole, 0), self._colours.ground))
        if picture and picture.width > picture.height * wrap.width / wrap.height / 1.4:
            sheet.add(_covering(picture, whole))
            self.notes = ["The cover picture is wide, so it is the whole cover, with no blurb."]
            self.notes *= bool(self._design.blurb)
        else:
            sheet.add(self._back(wrap, back.promises, back.art), self._front(wrap, billing))
            sheet.add(*self._spine(wrap, pages))
        sheet.add(Shape(rounded_box(wrap.barcode, 0), PAPER))
        return sheet

    def _wrap(self, pages: int) -> kdp.Wrap:
        paper = self._frame.paper
        return kdp.wrap_for(paper.width, paper.height, pages, self._design.inks[0])

    def _front(self, wrap: kdp.Wrap, billing: Billing) -> Placed:
        x, y, width, height = wrap.front
        if self._picture:
            return _covering(self._picture, Box(x, 0, wrap.width - x, wrap.height))
        edge, whole = _FRONT_MARGIN, Box(x, 0, wrap.width - x, wrap.height)
        inside = Box(x + edge, y + edge, width - 2 * edge, height - 2 * edge)
        billing = billing._replace(art=[self._art] if self._art else billing.art)
        return Placed(front(self._frame, self._design, billing, self._colours, whole, inside), 0, 0)

    def _back(self, wrap: kdp.Wrap, features: Sequence[str], art: Sequence[Drawing]) -> Placed:
        left, top = wrap.back.x + _BACK_MARGIN, wrap.back.y + _BACK_MARGIN
        width, height = wrap.back.width - 2 * _BACK_MARGIN, wrap.barcode.y - top - INCH / 5
        type, ink = self._frame.type._replace(body=max(9, width / 32)), self._colours.words
        text = self._design.blurb or "\n".join(f"- {feature}" for feature in features)
        title = type.paragraph(self._frame.title, width, 1.6 * type.body, "display", ink)
        words = stack([title, Drawing(0, type.body), *prose(type, text, width, ink)])
        if words.height > height and self._design.blurb:
            raise InputError("The blurb does not fit on the back cover. Shorten it.")
        back = Drawing(width, height, [Placed(words if words.height <= height else title, 0, 0)])
        if (room := height - words.height - type.body) > height / 4:
            back.add(*collage(art, Box(0, height - room, width, room), type.theme.tilt / 2))
        return Placed(with_outlined_text(back, SMALLEST_TYPE, type.fonts), left, top)

    def _spine(self, wrap: kdp.Wrap, pages: int) -> list[Placed]:
        x, y, thickness, length = wrap.spine
        words = "  •  ".join(filter(None, (self._frame.title, self._design.author)))
        size = min(
            _LARGEST_SPINE_TYPE,
            (thickness - 2 * kdp.SPINE_MARGIN) / 1.2,  # accents and descenders take that much
            (length - INCH) / self._frame.type.fonts.width(words, "bold", 1),
        )
        if pages <= kdp.SPINE_TEXT_AFTER or size < SMALLEST_TYPE:
            self.notes = [f"The spine of {pages} pages has no room for the title, so it is blank."]
            return []
        text = Text(length / 2, 0.34 * size, words, size, "bold", self._colours.words, "middle")
        return [Placed(Drawing(length, 0, [text]), x + thickness / 2, y, degrees=90)]


def _covering(picture: Drawing, box: Box) -> Placed:
    """The picture over the whole box, with what is too much cropped from both sides."""
    pixels = picture.items[0]
    assert isinstance(pixels, Pixels)
    filled = Pixels(cropped(pixels.png, box.width / box.height), box.width, box.height)
    return Placed(Drawing(box.width, box.height, [filled]), box.x, box.y)
