"""Opens PDFs with PDFium, for one thread at a time."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

_PDFIUM_LOCK = threading.Lock()  # PDFium crashes if two threads call it, even for two documents


def page_texts(pdf: bytes) -> list[str]:
    """The words on each page of a PDF. A damaged one has no pages."""
    texts = []
    with suppress(RuntimeError), opened(pdf) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as words:
                texts.append(words.get_text_bounded())
    return texts


@contextmanager
def opened(pdf: bytes) -> Iterator[Any]:
    """The PDF as a document. Close all that it gives within the block, which holds the lock."""
    with _PDFIUM_LOCK:
        import pypdfium2  # most booklets never need it

        with closing(pypdfium2.PdfDocument(pdf)) as document:
            yield document
