"""Reads text in any common encoding, and writes files whole or not at all."""

import json
import math
import os
import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError

FilePath = str | os.PathLike[str]

# A short file is often valid in several of these, and the library's own choice then misreads even
# some UTF-8. So the lowest rank wins, and a tie goes to the text that is shortest in UTF-8.
_RANKS = {"utf_8": 0, "utf_32": 1, "utf_16": 2, "cp1252": 3, "cp850": 4}
_RANKS |= {"utf_16_le": 5, "utf_16_be": 5}
# Editing JSON by hand often leaves a comma extra or missing. Strings match only to be skipped.
_BAD_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[],}])|(?<=\[)(\s*+),|(\})(?=\s*+\{)')


def read_bytes(path: Path, *, limit: int) -> bytes:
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


def _fix_comma(match: re.Match[str]) -> str:
    return match[1] or match[2] or ("}," if match[3] else "")


def decoded(data: bytes, path: Path) -> tuple[str, str]:
    """The text that these bytes of the file hold, and the name of their encoding."""
    from charset_normalizer import from_bytes  # here, so that `pcg --help` does not wait for it

    matches = from_bytes(data, cp_isolation=list(_RANKS), threshold=math.inf)
    readings = [reading for match in matches for reading in (match, *match.submatch)]
    best = min(readings, key=lambda r: ("\0" in str(r), _RANKS[r.encoding], len(str(r).encode())))
    if "\0" in (text := str(best)) or text.startswith("%PDF"):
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


def unused_path(stem: str, suffix: str) -> Path:
    paths = (Path(f"{stem}-{number}{suffix}") for number in count(1))
    return next(path for path in paths if not path.exists())


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, so that no work is wasted on it."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that you may write in.")


def check_distinct(outputs: Iterable[str | os.PathLike[str] | None], what: str) -> None:
    """Refuse output paths that cannot be written or that name the same file. None is skipped."""
    paths = [Path(path) for path in outputs if path is not None]
    for path in paths:
        check_writable(path)
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError(f"{what} cannot share one file. Give each its own name.")


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file under a temporary name, and only then put them all in place."""
    drafts = {path: path.with_name(f".pcg-{secrets.token_hex(8)}.tmp") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(contents[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise PcgError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
