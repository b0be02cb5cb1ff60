"""Drawings as PNG, by way of their PDF, so that the two always look alike."""

import io
import math
from collections.abc import Iterator
from contextlib import closing

from pcg._drawing.canvas import Drawing
from pcg._drawing.pdf import to_pdf

DPI = 300
_MAX_PIXELS = 30e6  # a larger picture is drawn at a lower resolution


def to_png(drawing: Drawing) -> bytes:
    [picture] = pages_as_png(to_pdf([drawing]))
    return picture


def pages_as_png(pdf: bytes, *, is_grey: bool = False) -> Iterator[bytes]:
    import pypdfium2  # most booklets never need it

    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            scale = min(DPI / 72, math.sqrt(_MAX_PIXELS / math.prod(page.get_size())))
            file = io.BytesIO()
            # Sizes are rounded up, so a slightly smaller scale keeps 11 inches to 3,300 pixels.
            bitmap = page.render(scale=scale * (1 - 1e-6), grayscale=is_grey)
            bitmap.to_pil().save(file, "PNG", dpi=(72 * scale,) * 2)
            page.close()
            yield file.getvalue()
