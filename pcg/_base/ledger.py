"""The hidden file in which a folder records what pcg wrote there. See docs/formats.md."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import check_version, parsed, stored_text
from pcg._base.writing import write_files

LEDGER, FORMAT = ".pcg.ledger", 1

_EARLIER = ".digests.json", ".ledger.json"  # released ledgers, with only a digest for each name
_DIGITS = 16
_MAX_BYTES = 50_000_000


class Entry(NamedTuple):
    digest: str  # of the file as it was written
    work: str  # what it is part of, such as one book


class Ledger(dict[str, Entry]):
    """A folder's entries, by file name. One that is lost or damaged costs only a spare copy."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for earlier in _EARLIER:
            for name, digest in _document_in(folder / earlier).items():
                self[name] = Entry(str(digest)[:_DIGITS], "earlier")
        check_version(folder / LEDGER, document := _document_in(folder / LEDGER), FORMAT)
        with suppress(AttributeError, KeyError, TypeError):
            self.update((name, Entry(*entry)) for name, entry in document["files"].items())
        for name in [name for name in self if not _is_in(folder, name)]:
            del self[name]

    def save(self) -> None:
        if self:
            text = json.dumps({"format": FORMAT, "files": self}, indent=1)
            write_files({self.folder / LEDGER: text.encode()})
        for name in _EARLIER if self else (*_EARLIER, LEDGER):
            with suppress(OSError):
                (self.folder / name).unlink()


def digest_of(value: object) -> str:
    """A short name for plain data."""
    return text_digest(ascii(value))


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGITS]


def _is_in(folder: Path, name: str) -> bool:
    return Path(name).name == name and os.path.isfile(folder / name)  # noqa: PTH113  (never raises)


def _document_in(path: Path) -> dict[str, Any]:
    with suppress(InputError):
        if isinstance(document := parsed(stored_text(path, limit=_MAX_BYTES)), dict):
            return document
    return {}
