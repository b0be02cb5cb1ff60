"""Measures what any PDF paints, for a printer's rules. Lengths are in points, with y downward."""

import ctypes
import math
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from pcg._drawing.canvas import Box
from pcg._drawing.pdfium import opened

ROUGH, FINE = 0.75, 6.0  # pixels to a point, where the ink is looked for
_PAPER = 250  # any darker level is ink
_MAX_PIXELS = 2e7


@dataclass
class PageFacts:
    size: tuple[float, float]
    ink: Box | None = None  # round all of it
    smallest_type: float = math.inf
    thinnest_line: float = math.inf
    least_dpi: float = math.inf
    lacks_a_font: bool = False
    words: list[Box] = field(default_factory=list)  # each run of text, unless it is in a form


class Facts(NamedTuple):
    pages: list[PageFacts]
    extras: list[str]


def facts_of(pdf: bytes) -> Facts:
    """Raises RuntimeError if the file cannot be read."""
    with opened(pdf) as document:
        pages, annotations = [], 0
        for page in document:
            with closing(page):
                pages.append(facts := PageFacts(page.get_size()))
                for i in range(raw.FPDFPage_CountObjects(page.raw)):
                    _measure(raw.FPDFPage_GetObject(page.raw, i), 1.0, facts, is_in_form=False)
                facts.ink = _ink(page, ROUGH)
                annotations += raw.FPDFPage_GetAnnotCount(page.raw)
        extras = {
            "bookmarks": bool(raw.FPDFBookmark_GetFirstChild(document.raw, None)),
            "links or comments": annotations > 0,
            "metadata": any(document.get_metadata_dict().values()),
        }
    if not pages:
        raise RuntimeError("no pages")
    return Facts(pages, [name for name, is_there in extras.items() if is_there])


def exact_ink(pdf: bytes, index: int) -> Box | None:
    """The box round a page's ink, to a fraction of a point. That is too slow for every page."""
    with opened(pdf) as document, closing(document[index]) as page:
        return _ink(page, FINE)


def is_plain(pdf: bytes, box: Box) -> bool:
    """Whether this part of the first page is all of one colour."""
    with opened(pdf) as document, closing(document[0]) as page:
        levels, scale = _levels(page, ROUGH)
    x, y, width, height = (scale * length for length in box)
    part = levels[math.ceil(y) : int(y + height), math.ceil(x) : int(x + width)]
    return bool(part.size and np.ptp(part) < 8)


def _measure(item: Any, scale: float, facts: PageFacts, *, is_in_form: bool) -> None:
    kind, matrix, number = raw.FPDFPageObj_GetType(item), raw.FS_MATRIX(), ctypes.c_float()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    across, down = scale * math.hypot(matrix.a, matrix.b), scale * math.hypot(matrix.c, matrix.d)
    if kind == raw.FPDF_PAGEOBJ_FORM:
        for i in range(raw.FPDFFormObj_CountObjects(item)):
            _measure(raw.FPDFFormObj_GetObject(item, i), down, facts, is_in_form=True)
    elif kind == raw.FPDF_PAGEOBJ_PATH:
        fill, is_stroked = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(item, fill, is_stroked)
        if is_stroked and raw.FPDFPageObj_GetStrokeWidth(item, number):
            facts.thinnest_line = min(facts.thinnest_line, down * number.value)
    elif kind == raw.FPDF_PAGEOBJ_TEXT:
        raw.FPDFTextObj_GetFontSize(item, number)
        facts.smallest_type = min(facts.smallest_type, down * number.value)
        facts.lacks_a_font |= not raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(item))
        left, low, right, high = bounds = [ctypes.c_float() for _ in range(4)]
        if not is_in_form and raw.FPDFPageObj_GetBounds(item, *bounds):
            size = right.value - left.value, high.value - low.value
            facts.words.append(Box(left.value, facts.size[1] - high.value, *size))
    elif kind == raw.FPDF_PAGEOBJ_IMAGE and across and down:
        width, height = ctypes.c_uint(), ctypes.c_uint()
        raw.FPDFImageObj_GetImagePixelSize(item, width, height)
        facts.least_dpi = min(facts.least_dpi, 72 * width.value / across, 72 * height.value / down)


def _ink(page: Any, scale: float) -> Box | None:
    levels, scale = _levels(page, scale)
    xs, ys = (np.flatnonzero((levels < _PAPER).any(axis=axis)) for axis in (0, 1))
    if not len(xs):
        return None
    return Box(*(float(n) / scale for n in (xs[0], ys[0], np.ptp(xs) + 1, np.ptp(ys) + 1)))


def _levels(page: Any, scale: float) -> tuple[np.ndarray, float]:
    scale = min(scale, math.sqrt(_MAX_PIXELS / math.prod(page.get_size())))
    with closing(page.render(scale=scale, grayscale=True)) as bitmap:
        return np.array(bitmap.to_pil().convert("L")), scale
