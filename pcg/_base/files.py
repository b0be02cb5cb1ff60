"""Reads users' files: bytes within a limit, text in any common encoding, and JSON."""

import json
import logging
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.inputs import note_input, own_files

FilePath = str | os.PathLike[str]

# What editors and spreadsheets save. Each rarer encoding would cost misreadings of these.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = [*(f"cp{page}" for page in (*range(1250, 1258), 932, 949)), "gb18030", "mac-roman"]


def read_bytes(path: Path, *, limit: int) -> bytes:
    note_input(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit / 1e6:g} MB.")
    return data


def read_text(path: Path, *, limit: int) -> str:
    """The file's text, in whichever common encoding it was saved. `limit` is in bytes."""
    return decoded(read_bytes(path, limit=limit), path)


def read_json(path: Path) -> Any:
    """The file's JSON. None if it is too deep or a number is too long."""
    return _json_in(read_text(path, limit=50_000_000), path)


def _json_in(text: str, place: object) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{place}, line {error.lineno}, is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        return None


def stored_text(path: Path, *, limit: int = 2_000_000_000) -> str:
    """The text of one of pcg's working files, however damaged. It is empty if there is none."""
    with own_files():
        data = read_bytes(path, limit=limit) if path.is_file() else b""
    if not data.isascii() or data[1:2] == b"\0":  # an editor has saved it in its own way
        with suppress(InputError):
            data = decoded(data, path).encode()
    return data.decode(errors="replace").replace("\r", "\n")


def parsed(text: str) -> Any:
    """The JSON value of a stored text, or None if the text is damaged."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)


def json_or_lines(text: str, place: object) -> Any:
    """The JSON in a text. A document on each line makes a list."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) < 2 or not re.fullmatch(r"\s*(\{.*\}|\[.*\]),?\s*", lines[0][1]):
        return _json_in(text, place)
    documents = []
    for number, line in lines:
        try:
            documents.append(json.loads(line.rstrip().rstrip(",")))
        except (ValueError, RecursionError):
            raise InputError(f"{place}, line {number}, is not valid JSON.") from None
    return documents


def unfenced(text: str) -> str:
    """The text with a blank line for each of Markdown's fences."""
    return "\n".join("" if line.startswith("```") else line for line in text.splitlines())


def decoded(data: bytes, path: Path) -> str:
    """The text that these bytes of the file hold."""
    import chardet  # here, so that `pcg --help` does not wait for it

    data = data.removesuffix(b"\x1a")  # the end of a file in DOS
    known = [*_UNICODE, *_CODE_PAGES]
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=known)["encoding"]
    if not encoding or "\0" in (text := data.decode(encoding, "replace")):
        raise InputError(f"{path} is not a text file. Save it as plain text or CSV.")
    if encoding.lower() not in _UNICODE:
        _report_code_page(path, encoding, hash(data))
    return text.lstrip("\ufeff")


@cache  # a command may read a file more than once
def _report_code_page(path: Path, encoding: str, _contents: int) -> None:
    message = "%s was read as %s. If a letter comes out wrong, save the file as UTF-8."
    logging.getLogger("pcg").warning(message, path, encoding)


def check_version(path: Path, document: Any, latest: int) -> None:
    """Refuse a stored document whose `format` is later than any that this release can read."""
    match document:
        case {"format": int(version)} if version > latest:
            raise InputError(f"{path} has format {version}, from a later pcg. Upgrade pcg.")


def is_archive(path: str | os.PathLike[str]) -> bool:
    """Whether the path names a file that starts with a zip signature, even a truncated one."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return file.read(4) == b"PK\3\4"
    return False


def split_number(name: Path) -> tuple[Path, int | None]:
    """The file and the number in `FILE:N`. Any other name has no number."""
    match = re.fullmatch(r"(.+\.\w+):([0-9]{1,9})", str(name))
    return (Path(match[1]), int(match[2])) if match else (name, None)
