"""Drawings as the pages of a vector PDF. One unit is one point."""

import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from PIL import Image
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from pcg._drawing.canvas import Contour, Drawing, PdfPage, Pixels, Placed, Shape, Text, lightness
from pcg._drawing.fonts import REPORTLAB_LOCK, SHARE_BEFORE_ANCHOR, Fonts, registered

_PALEST_FILL = 0.89  # printing presses lose a grey of less than 10%
_BLACK_BELOW = 0.2  # dark grey text would be screened into dots
_colour = cache(HexColor)


class PdfOptions(NamedTuple):
    """The fonts, the colour mode and the thinnest line with which a PDF is drawn."""

    fonts: Fonts = Fonts()
    is_grey: bool = False
    min_line_width: float = 0.0  # in points
    has_metadata: bool = True


_DEFAULTS = PdfOptions()


@contextmanager
def _using_reportlab() -> Iterator[None]:
    """Hold reportlab, without its ASCII85 encoding, which is slow and adds a quarter to a file."""
    with REPORTLAB_LOCK:
        before, rl_config.useA85 = rl_config.useA85, 0  # it has no such setting for one document
        try:
            yield
        finally:
            rl_config.useA85 = before


@_using_reportlab()
def to_pdf(
    pages: Sequence[Drawing], options: PdfOptions = _DEFAULTS, *, title: str = "", author: str = ""
) -> bytes:
    file = io.BytesIO()
    # Naming the first font keeps out reportlab's default, a Helvetica that is not embedded.
    pdf = Canvas(
        file,
        initialFontName=registered(options.fonts.family.regular),
        invariant=True,
        pageCompression=1,
    )
    pdf.setTitle(title)
    pdf.setAuthor(author)
    pdf.setSubject("")
    pdf.setCreator("pcg")
    pdf.setViewerPreference("PrintScaling", "None")  # "fit to page" would spoil the cell size
    painter = _Painter(pdf, options)
    for page in pages:
        pdf.setPageSize((page.width, page.height))
        pdf.transform(1, 0, 0, -1, 0, page.height)
        pdf.setLineJoin(1)
        painter.draw(page, 1.0)
        pdf.showPage()
        _compress(pdf._doc.Pages.pages[-1])
    pdf.save()
    if options.has_metadata and not painter.overlays:
        return file.getvalue()
    from pcg._drawing.pdf_pages import finished  # here, since most booklets never need pypdf

    return finished(file.getvalue(), painter.overlays, has_metadata=options.has_metadata)


def _compress(page: Any) -> None:
    """Compress a page now, since reportlab would keep every page's text until the end."""
    filters = PDFDictionary({"Filter": PDFName("FlateDecode")})
    page.Contents, page.stream = PDFStream(filters, zlib.compress(page.stream.encode())), None


class _Painter:
    def __init__(self, pdf: Any, options: PdfOptions) -> None:
        self._pdf, self._options = pdf, options
        self._forms: dict[tuple[Drawing, float], str] = {}
        self.overlays: list[tuple[PdfPage, int, tuple[float, ...]]] = []

    def draw(self, drawing: Drawing, scale: float) -> None:
        for item in drawing.items:
            if isinstance(item, Shape):
                self._draw_shape(item, scale)
            elif isinstance(item, Text):
                self._draw_text(item)
            elif isinstance(item, Pixels):
                self._draw_pixels(item)
            elif isinstance(item, PdfPage):
                self.overlays.append(
                    (item, self._pdf.getPageNumber() - 1, self._pdf._currentMatrix)
                )
            else:
                self._place(item, scale * item.scale)

    def _place(self, item: Placed, scale: float) -> None:
        pdf = self._pdf
        pdf.saveState()
        pdf.transform(item.scale, 0, 0, item.scale, item.x, item.y)
        if item.degrees:
            pdf.rotate(item.degrees)
        (self._draw_as_form if item.drawing.reused else self.draw)(item.drawing, scale)
        pdf.restoreState()

    def _draw_as_form(self, drawing: Drawing, scale: float) -> None:
        key = drawing, scale  # its thinnest lines depend on the scale
        if key not in self._forms:
            self._forms[key] = f"d{len(self._forms)}"
            bleed = max(drawing.width, drawing.height)  # a form clips, and strokes overhang
            self._pdf.beginForm(self._forms[key], -bleed, -bleed, 2 * bleed, 2 * bleed)
            self.draw(drawing, scale)
            self._pdf.endForm()
        self._pdf.doForm(self._forms[key])

    def _draw_shape(self, shape: Shape, scale: float) -> None:
        pdf = self._pdf
        if not shape.contours or (shape.needs_colour and self._options.is_grey):
            return
        if shape.fill:
            self._fill_with(pdf, shape.fill)
        if shape.stroke:
            if self._options.is_grey:
                pdf.setStrokeGray(_grey(shape.stroke))
            else:
                pdf.setStrokeColor(_colour(shape.stroke))
            pdf.setLineWidth(max(shape.width, self._options.min_line_width / scale))
        path = (_small_path if len(shape.contours) <= 8 else _large_path)(shape.contours)
        if shape.dash:
            pdf.setDash(shape.dash, shape.dash)
        pdf.drawPath(path, fill=bool(shape.fill), stroke=bool(shape.stroke), fillMode=FILL_EVEN_ODD)
        if shape.dash:
            pdf.setDash()

    def _draw_text(self, text: Text) -> None:
        fonts = self._options.fonts
        width = fonts.width(text.text, text.font, text.size)
        x = text.x - SHARE_BEFORE_ANCHOR[text.anchor] * width
        for run in fonts.runs(text.text, text.font):
            words = self._pdf.beginText()
            words.setTextTransform(1, 0, 0, -1, x, text.y)  # undo the page's flip
            words.setFont(run.face, text.size * run.scale)
            self._fill_with(words, text.colour)
            words.textOut(run.glyphs)
            self._pdf.drawText(words)
            x += run.width * run.scale * text.size

    def _draw_pixels(self, pixels: Pixels) -> None:
        self._pdf.saveState()
        self._pdf.transform(pixels.width, 0, 0, -pixels.height, 0, pixels.height)
        image: Image.Image = Image.open(io.BytesIO(pixels.png))
        image = image.convert("L") if self._options.is_grey else image
        self._pdf.drawImage(ImageReader(image), 0, 0, 1, 1, mask="auto")
        self._pdf.restoreState()

    def _fill_with(self, target: Any, colour: str) -> None:
        if self._options.is_grey:
            level = _grey(colour)
            target.setFillGray(level if level == 1 else min(level, _PALEST_FILL))
        else:
            target.setFillColor(_colour(colour))


@cache
def _grey(colour: str) -> float:
    level = round(lightness(colour), 2)
    return level if level >= _BLACK_BELOW else 0.0


def _path(contours: tuple[Contour, ...]) -> Any:
    path = PDFPathObject()
    for contour in contours:
        path.moveTo(*contour.start)
        for segment in contour.segments:
            (path.lineTo if len(segment) == 1 else path.curveTo)(*chain(*segment))
        if contour.closed:
            path.close()
    return path


# A booklet draws the same few shapes thousands of times, but large ones would fill the memory.
_small_path, _large_path = lru_cache(1024)(_path), lru_cache(32)(_path)
