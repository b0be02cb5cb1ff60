"""Pages of a user's PDF as drawings, and the last pass that paints them into ours."""

import io
import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.generic import RectangleObject

from pcg._base.errors import InputError
from pcg._base.files import read_bytes
from pcg._drawing.canvas import Drawing, PdfPage

_MAX_BYTES, _MAX_PAGES = 200_000_000, 1000

logging.getLogger("pypdf").setLevel(logging.ERROR)  # it remarks on every flaw that it mends


# A page to paint, the index of ours, and the matrix that places its top left corner with y down.
Overlay = tuple[PdfPage, int, tuple[float, ...]]


def read_pages(path: Path) -> list[Drawing]:
    data = read_bytes(path, limit=_MAX_BYTES)
    try:
        boxes = [page.cropbox for page in _pages_of(data)]
    except Exception:  # a damaged file can raise nearly anything
        raise InputError(
            f"{path} cannot be read as a PDF of up to {_MAX_PAGES:,} pages. "
            f"If it has a password, save it without."
        ) from None
    return [
        Drawing(float(box.width), float(box.height), [PdfPage(data, number)])
        for number, box in enumerate(boxes)
    ]


def finished(pdf: bytes, overlays: Sequence[Overlay], *, has_metadata: bool) -> bytes:
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    for source, number, matrix in overlays:
        page = _pages_of(source.pdf)[source.number]
        upright = Transformation((1, 0, 0, -1, -float(page.cropbox.left), float(page.cropbox.top)))
        placing = upright.transform(Transformation(matrix))  # type: ignore[arg-type]
        writer.pages[number].merge_transformed_page(page, placing)
        writer.pages[number].compress_content_streams()
    if not has_metadata:
        writer.metadata = None
    writer.write(file := io.BytesIO())
    return file.getvalue()


@lru_cache(4)
def _pages_of(pdf: bytes) -> list[PageObject]:
    """The pages, upright and without links or comments."""
    reader = PdfReader(io.BytesIO(pdf))
    if not 0 < len(reader.pages) <= _MAX_PAGES:
        raise ValueError("too many pages, or none")
    pages = list(PdfWriter(clone_from=reader).pages)
    for page in pages:
        page.pop("/Annots", None)
        # What is printed is the trim box, whose corners may be in either order.
        xs, ys = sorted(map(float, page.trimbox[::2])), sorted(map(float, page.trimbox[1::2]))
        for box in ("mediabox", "cropbox", "trimbox"):
            setattr(page, box, RectangleObject((xs[0], ys[0], xs[1], ys[1])))
        if page.rotation:
            page.transfer_rotation_to_content()
        if min(page.cropbox.width, page.cropbox.height) <= 0:
            raise ValueError("a page with no area")
        _ = getattr(page.get_contents(), "operations", None)  # so that damage shows now
    return pages
