"""Reads users' files: bytes within a limit, text in any common encoding, and JSON."""

import json
import math
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.inputs import note_input

FilePath = str | os.PathLike[str]

# A short file is often valid in several of these, and the library's own choice then misreads even
# some UTF-8. So the lowest rank wins, and a tie goes to the text that is shortest in UTF-8.
_RANKS = {"utf_8": 0, "utf_32": 1, "utf_16": 2, "cp1252": 3, "cp850": 4}
_RANKS |= {"utf_16_le": 5, "utf_16_be": 5}
# Editing JSON by hand often leaves a comma extra or missing. Strings match only to be skipped.
_BAD_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[],}])|(?<=\[)(\s*+),|(\})(?=\s*+\{)')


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
    """The file's text, from UTF-8, -16 or -32, or code page 1252 or 850. `limit` is in bytes."""
    return decoded(read_bytes(path, limit=limit), path)[0]


def read_json(path: Path) -> Any:
    """The file's JSON, with commas repaired. None if it is too deep or a number is too long."""
    text = read_text(path, limit=50_000_000)
    try:
        return json.loads(_BAD_COMMA.sub(_fix_comma, text))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        return None


def json_or_lines(text: str, path: Path | None) -> Any:
    """The JSON in a text, which may be a file's. A document on each line makes a list."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    documents = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            documents += [json.loads(line.rstrip().rstrip(","))] if line.strip() else []
        except (ValueError, RecursionError):
            if documents or path is None:
                raise InputError(
                    f"{path or 'The text'}, line {number}, is not valid JSON."
                ) from None
            return read_json(path)
    return documents


def unfenced(text: str) -> str:
    """The text with a blank line for each of Markdown's fences."""
    return "\n".join("" if line.startswith("```") else line for line in text.splitlines())


def _fix_comma(match: re.Match[str]) -> str:
    return match[1] or match[2] or ("}," if match[3] else "")


def decoded(data: bytes, path: Path) -> tuple[str, str]:
    """The text that these bytes of the file hold, and the name of their encoding."""
    from charset_normalizer import from_bytes  # here, so that `pcg --help` does not wait for it

    matches = from_bytes(data, cp_isolation=list(_RANKS), threshold=math.inf)
    readings = [reading for match in matches for reading in (match, *match.submatch)]
    best = min(readings, key=lambda r: ("\0" in str(r), _RANKS[r.encoding], len(str(r).encode())))
    is_unlikely = best.encoding.startswith("utf_16_") and 4 * data.count(0) < len(data)
    if "\0" in (text := str(best)) or text.startswith("%PDF") or is_unlikely:
        raise InputError(f"{path} is not a text file. Save it as plain text or CSV.")
    return text.lstrip("\ufeff").rstrip("\x1a"), best.encoding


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
