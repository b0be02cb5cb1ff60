"""Works out which puzzles a user means by an id, a file, a text or a piece of JSON."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError, user_errors
from pcg._base.files import json_or_lines, read_text, unfenced
from pcg._base.spreadsheets import is_workbook
from pcg._puzzles import ids
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.shelf import PENTOMINOES, Shelf

MAX_PUZZLES, MAX_BYTES = 100_000, 100_000_000

_TYPED = "sudoku"  # the type that is tried on a text, if none is named


class Meant(NamedTuple):
    kind: PuzzleType
    source: Any  # as the type takes it
    place: str = ""  # where it is in a collection


def meant_by(source: Any, shelf: Shelf) -> Meant | list[Meant]:
    """One puzzle, or a collection of them."""
    if isinstance(source, Mapping):
        return _from_json(source, "The puzzles", shelf)
    if isinstance(source, list | tuple) and source and isinstance(source[0], Mapping):
        return _from_json(list(source), "The puzzles", shelf)
    if isinstance(source, str) and not _is_file(source) and (name := ids.type_in(source)):
        return Meant(shelf[name], source)
    is_file = _is_file(source)
    if is_file and not is_workbook(Path(source)):
        text = unfenced(read_text(Path(source), limit=MAX_BYTES))
    else:
        text = PuzzleType.text_of(source) if is_file else _joined(source)
    place = str(source) if is_file else "The text"
    if re.match(r"\s*(\[\s*)?\{", text):
        document = json_or_lines(text, place)
        is_lines = place.lower().endswith(".jsonl") and not isinstance(document, list)
        return _from_json([document] if is_lines else document, place, shelf)
    if is_file and (name := ids.type_in(text[:10_000].strip())):
        return Meant(shelf[name], text.strip())
    return _from_typed(source, text, place, shelf)


def _from_typed(source: Any, text: str, place: str, shelf: Shelf) -> Meant | list[Meant]:
    """Unless a type is named, pentominoes come first, as they did before there were others."""
    names = [kind.name for kind in shelf.named] or [PENTOMINOES, _TYPED]
    errors = []
    for name in names:
        try:
            if name == PENTOMINOES:
                shelf[name]._examine(source)
                return Meant(shelf[name], source)
            has_digits = sum(map(str.isdigit, text[:10_000])) > 2
            if (shelf.named or has_digits) and (found := _read_by(shelf[name], text, place)):
                return found
        except InputError as error:
            errors.append(error)
    is_surely_typed = len(errors) > 1 and (_is_file(source) or len(text) > 40)
    if errors:
        raise errors[-1 if is_surely_typed and sum(map(str.isdigit, text)) >= 8 else 0]
    raise InputError(f"{place} is not a file, an id, JSON, or a {names[0]} as people type it.")


def _read_by(kind: PuzzleType, text: str, place: str) -> Meant | list[Meant] | None:
    """A puzzle, or one on each line."""

    def read(part: str, where: str) -> Any:
        try:
            with user_errors(f"Reading a {kind.name}"):
                return kind.read(part)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None

    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if len(line.strip()) > 40]
    is_collection = False
    with suppress(InputError):
        is_collection = len(lines) > 1 and bool(read(lines[0][1], place))
    if is_collection:
        _check_count(len(lines), place)
        places = ((line, f"{place}, line {number}") for number, line in lines)
        return [Meant(kind, read(line, where), where) for line, where in places]
    clues = read(text, place)
    return Meant(kind, clues) if clues else None


def _from_json(document: Any, place: str, shelf: Shelf) -> Meant | list[Meant]:
    match document:
        case {"puzzles": list(entries)} | {"results": list(entries)} | list(entries):
            _check_count(len(entries), place)
            return [
                _entry(entry, f"{place}, puzzle {n}", shelf) for n, entry in enumerate(entries, 1)
            ]
    return _entry(document, place, shelf)


def _entry(entry: Any, place: str, shelf: Shelf) -> Meant:
    try:
        match entry:
            case {"type": str(name), "clues": clues}:
                name = "-".join(name.lower().replace("_", " ").split())
                if name != PENTOMINOES:
                    return Meant(shelf[name], clues if not isinstance(clues, str) else [], place)
            case {"clues": Mapping() as clues} if shelf.named:
                return Meant(shelf.named[0], clues, place)
            case {"id": str(text)}:
                return Meant(shelf.of(text), shelf.of(text)._check_id(text), place)
            case {"content": Mapping() as content}:
                return _entry(content, place, shelf)._replace(place=place)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    raise InputError(f'{place} needs a "type" and its "clues", or an "id".')


def _check_count(count: int, place: str) -> None:
    if not 0 < count <= MAX_PUZZLES:
        raise InputError(f"{place} must hold from 1 to {MAX_PUZZLES:,} puzzles, not {count:,}.")


def _is_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113  (never raises)


def _joined(source: Any) -> str:
    is_rows = isinstance(source, list | tuple) and all(isinstance(row, str) for row in source)
    return "\n".join(source) if is_rows else source if isinstance(source, str) else ""
