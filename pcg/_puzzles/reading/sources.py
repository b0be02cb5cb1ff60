"""Works out which puzzles a user means by an id, a file, a text or a piece of JSON."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError, user_errors
from pcg._base.files import json_or_lines, read_text, unfenced
from pcg._base.foreign_formats import refuse_foreign
from pcg._base.spreadsheets import is_workbook
from pcg._puzzles.forms import ids
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import PENTOMINOES, TypeRegistry

MAX_PUZZLES, MAX_BYTES = 100_000, 100_000_000

_TYPED = "sudoku"  # the type that is tried on a text, if none is named
_LONGEST_ROW = 40  # characters. A longer line may be a whole puzzle
_ID = re.compile(r"\b(P\d{1,3}-\d+X\d+|Q\d{1,3}(-[A-Z][A-Z0-9]*)+?)-[0-9A-Z]+(?![\w-])", re.I)
_ROW_OF_DIGITS = re.compile(r"^(?:[^a-z2-9\n]*+[2-9]){2}[^a-z\n]*$", re.I | re.M)
_DATA = re.compile(r"(?=[^\s\d]{0,15}\d)[\w.-]{16}|[.#]{3}|^[\s\d.,;|]{14}|\b[PQ]\d+-", re.I)


class Meant(NamedTuple):
    kind: PuzzleType
    source: Any  # as the type takes it
    place: str = ""  # where it is in a collection
    entries: Any = None  # a reader's, in the solution's form


def meant_by(source: Any, types: TypeRegistry) -> Meant | list[Meant]:
    """One puzzle, or a collection of them."""
    if isinstance(source, Mapping):
        return _from_json(source, "The puzzles", types)
    if isinstance(source, list | tuple) and source and isinstance(source[0], Mapping):
        return _from_json(list(source), "The puzzles", types)
    if isinstance(source, str) and not _is_file(source) and ids.type_in(source):
        return Meant(types.of(source), source)
    is_file = _is_file(source)
    if is_file and not is_workbook(Path(source)):
        text = unfenced(read_text(Path(source), limit=MAX_BYTES))
    else:
        text = PuzzleType.text_of(source) if is_file else _joined(source)
    place = str(source) if is_file else "The text"
    refuse_foreign(text, place, "Give its id, its clues as JSON, or a Sudoku as people type it")
    if re.match(r"\s*(\[\s*)?\{", text):
        document = json_or_lines(text, place)
        is_lines = place.lower().endswith(".jsonl") and not isinstance(document, list)
        return _from_json([document] if is_lines else document, place, types)
    if is_file and ids.type_in(text[:10_000].strip()):  # even if it is wrapped
        return Meant(types.of(text[:10_000].strip()), text.strip())
    found = (is_file and _listed_ids(text, place, types)) or _typed(source, text, place, types)
    _check_count(len(found), place)
    return found if found[1:] else found[0]


def _listed_ids(text: str, place: str, types: TypeRegistry) -> list[Meant]:
    """The puzzles of a list of ids. One id among other things is just the title of a grid."""
    found, strays = [], []
    for where, line in _lines(text, place):
        found += [(where, match[0]) for match in _ID.finditer(line)]
        strays += [where] * bool(_DATA.search(_ID.sub("", line)))
    if strays and found[1:]:
        raise InputError(
            f"{strays[0]}, is neither an id nor a remark. Mend it, or put # before it."
        )
    return [] if strays else [_entry({"id": text}, where, types) for where, text in found]


def _typed(source: Any, text: str, place: str, types: TypeRegistry) -> list[Meant]:
    """The puzzles of the first type that can read the text."""
    names, error = [kind.name for kind in types.named] or _likely_types(source, text), None
    for name in names:
        try:
            if name == PENTOMINOES:
                types[name]._examine(source)
                return [Meant(types[name], source)]
            if found := _read_by(types[name], text, place):
                return found
        except InputError as refusal:
            error = error or refusal
    raise error or InputError(
        f"{place} is not a file, an id, JSON, or a {names[0]} as people type it."
    )


def _likely_types(source: Any, text: str) -> list[str]:
    """A pentomino board has digits only in a title, or in labels along its edges."""
    if len(list(islice(_ROW_OF_DIGITS.finditer(text), 3))) == 3:
        return [_TYPED]
    has_digits = len(set(text) & set("23456789")) > 1 and (_is_file(source) or len(text) >= 16)
    return [_TYPED, PENTOMINOES] if has_digits else [PENTOMINOES]


def _read_by(kind: PuzzleType, text: str, place: str) -> list[Meant]:
    """The puzzles that a type finds in a text, or on each of its lines if they are long."""

    def read(part: str, where: str) -> list[Meant]:
        try:
            with user_errors(f"Reading a {kind.name}"):
                clues = kind.read(part)
        except InputError as error:
            raise InputError(
                f"{where}{',' if str(error).startswith('line ') else ':'} {error}"
            ) from None
        if isinstance(clues, list):
            return [Meant(kind, one, f"{where}, puzzle {n}") for n, one in enumerate(clues, 1)]
        return [Meant(kind, clues, where)] if clues else []

    lines = list(_lines(text, place))
    long = [line for _, line in lines if len(line.strip()) > _LONGEST_ROW]
    is_one_a_line = False
    for line in long[:2] if long[1:] and kind.name != _TYPED else ():  # the first may be a title
        with suppress(InputError):
            is_one_a_line |= bool(read(line, place))
    parts = lines if is_one_a_line else [(place, text)]
    return [one for where, part in parts for one in read(part, where)]


def _lines(text: str, place: str) -> Iterator[tuple[str, str]]:
    """Each line that is not blank or a comment, with its place."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not re.match(r"\s*#+[ \w]", line):
            yield f"{place}, line {number}", line


def _from_json(document: Any, place: str, types: TypeRegistry) -> Meant | list[Meant]:
    match document:
        case {"puzzles": list(entries)} | {"results": list(entries)} | list(entries):
            _check_count(len(entries), place)
            return [
                _entry(entry, f"{place}, puzzle {n}", types) for n, entry in enumerate(entries, 1)
            ]
    return _entry(document, place, types)


def _entry(entry: Any, place: str, types: TypeRegistry) -> Meant:
    meant = _puzzle_in(entry, place, types)
    return meant._replace(entries=entry.get("entries", meant.entries))


def _puzzle_in(entry: Any, place: str, types: TypeRegistry) -> Meant:
    try:
        match entry:
            case {"type": str(name), "clues": clues}:
                name = "-".join(name.lower().replace("_", " ").split())
                if name != PENTOMINOES:
                    return Meant(types[name], clues if not isinstance(clues, str) else [], place)
            case {"clues": Mapping() as clues} if types.named:
                return Meant(types.named[0], clues, place)
            case {"id": str(text)}:
                return Meant(types.of(text), types.of(text)._check_id(text), place)
            case {"content": Mapping() as content}:
                return _entry(content, place, types)._replace(place=place)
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
