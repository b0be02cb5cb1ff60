"""Drawings as the pages of a vector PDF. One unit is one point."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from pcg._drawing.canvas import Contour, Drawing, Shape, Text
from pcg._drawing.fonts import face, text_width

_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}
_colour = cache(HexColor)


def to_pdf(pages: Sequence[Drawing], *, title: str = "") -> bytes:
    file = io.BytesIO()
    # Naming the first font keeps out reportlab's default, a Helvetica that is not embedded.
    pdf = Canvas(file, initialFontName=face("regular"), invariant=True, pageCompression=1)
    pdf.setTitle(title)
    pdf.setAuthor("")
    pdf.setSubject("")
    pdf.setCreator("pcg")
    stored: dict[Drawing, str] = {}
    for page in pages:
        pdf.setPageSize((page.width, page.height))
        pdf.transform(1, 0, 0, -1, 0, page.height)
        pdf.setLineJoin(1)
        _draw(pdf, page, stored)
        pdf.showPage()
    pdf.save()
    return file.getvalue()


def _draw(pdf: Any, drawing: Drawing, stored: dict[Drawing, str]) -> None:
    for item in drawing.items:
        if isinstance(item, Shape):
            _paint(pdf, item)
        elif isinstance(item, Text):
            _write(pdf, item)
        else:
            pdf.saveState()
            pdf.transform(item.scale, 0, 0, item.scale, item.x, item.y)
            if item.degrees:
                pdf.rotate(item.degrees)
            (_draw_once if item.drawing.reused else _draw)(pdf, item.drawing, stored)
            pdf.restoreState()


def _draw_once(pdf: Any, drawing: Drawing, stored: dict[Drawing, str]) -> None:
    if drawing not in stored:
        stored[drawing] = f"d{len(stored)}"
        bleed = max(drawing.width, drawing.height)  # a form clips, and strokes overhang
        pdf.beginForm(stored[drawing], -bleed, -bleed, 2 * bleed, 2 * bleed)
        _draw(pdf, drawing, stored)
        pdf.endForm()
    pdf.doForm(stored[drawing])


def _paint(pdf: Any, shape: Shape) -> None:
    if not shape.contours:
        return
    if shape.fill:
        pdf.setFillColor(_colour(shape.fill))
    if shape.stroke:
        pdf.setStrokeColor(_colour(shape.stroke))
        pdf.setLineWidth(shape.width)
    path = _path(shape.contours)
    pdf.drawPath(path, fill=bool(shape.fill), stroke=bool(shape.stroke), fillMode=FILL_EVEN_ODD)


@lru_cache(maxsize=1024)  # a booklet draws the same few shapes thousands of times
def _path(contours: tuple[Contour, ...]) -> Any:
    path = PDFPathObject()
    for contour in contours:
        path.moveTo(*contour.start)
        for segment in contour.segments:
            (path.lineTo if len(segment) == 1 else path.curveTo)(*chain(*segment))
        if contour.closed:
            path.close()
    return path


def _write(pdf: Any, text: Text) -> None:
    x = text.x - _SHARE_BEFORE_ANCHOR[text.anchor] * text_width(text.text, text.font, text.size)
    words = pdf.beginText()
    words.setTextTransform(1, 0, 0, -1, x, text.y)  # undo the page's flip
    words.setFont(face(text.font), text.size)
    words.setFillColor(_colour(text.colour))
    words.textOut(text.text)
    pdf.drawText(words)
