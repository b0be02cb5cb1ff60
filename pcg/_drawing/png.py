"""Drawings as PNG, by way of their PDF, so that the two always look alike."""

import io
import math
from contextlib import closing
from typing import Any

from pcg._drawing.canvas import Drawing
from pcg._drawing.pdf import to_pdf
from pcg._drawing.pdfium import opened

DPI = 300
_MAX_PIXELS = 30e6  # a larger picture is drawn at a lower resolution


def to_png(drawing: Drawing) -> bytes:
    [picture] = pages_as_png(to_pdf([drawing]))
    return picture


def pages_as_png(pdf: bytes, *, is_grey: bool = False, dpi: float = DPI) -> list[bytes]:
    with opened(pdf) as document:
        return [_page_as_png(page, is_grey, dpi) for page in document]


def _page_as_png(page: Any, is_grey: bool, dpi: float) -> bytes:
    scale = min(dpi / 72, math.sqrt(_MAX_PIXELS / math.prod(page.get_size())))
    file = io.BytesIO()
    # Sizes are rounded up, so a slightly smaller scale keeps 11 inches to 3,300 pixels.
    with closing(page), closing(page.render(scale=scale * (1 - 1e-6), grayscale=is_grey)) as bitmap:
        bitmap.to_pil().save(file, "PNG", dpi=(72 * scale,) * 2)
    return file.getvalue()
