"""A drawing as PNG, by way of its PDF, so that the two always look alike."""

import io
import math
from contextlib import closing

import pypdfium2

from pcg._drawing.canvas import Drawing
from pcg._drawing.pdf import to_pdf

DPI = 300
_MAX_PIXELS = 30e6  # a larger picture is drawn at a lower resolution


def to_png(drawing: Drawing) -> bytes:
    scale = min(DPI / 72, math.sqrt(_MAX_PIXELS / (drawing.width * drawing.height)))
    file = io.BytesIO()
    with closing(pypdfium2.PdfDocument(to_pdf([drawing]))) as document:
        document[0].render(scale=scale).to_pil().save(file, "PNG", dpi=(72 * scale,) * 2)
    return file.getvalue()
