"""Opens PDFs with PDFium, for one thread at a time."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

_PDFIUM_LOCK = threading.Lock()  # PDFium crashes if two threads call it, even for two documents


@contextmanager
def opened(pdf: bytes) -> Iterator[Any]:
    """The PDF as a document. Close all that it gives within the block, which holds the lock."""
    with _PDFIUM_LOCK:
        import pypdfium2  # most booklets never need it

        with closing(pypdfium2.PdfDocument(pdf)) as document:
            yield document
