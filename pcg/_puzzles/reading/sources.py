"""Works out which puzzles a user means by an id, a file, a text or a piece of JSON."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import compress, islice
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError, PcgError, user_errors
from pcg._base.files import json_or_lines, read_text, split_number, unfenced
from pcg._base.foreign_formats import refuse_foreign
from pcg._base.spreadsheets import is_workbook
from pcg._puzzles.exchange.entries import Entry, text_or_none
from pcg._puzzles.exchange.formats import FORMATS, Format, found_in, readings
from pcg._puzzles.forms import ids
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import PENTOMINOES, TypeRegistry

MAX_PUZZLES, MAX_BYTES = 100_000, 100_000_000

_TYPED = "sudoku"  # the type that is tried on a text, if none is named
_SNIFFED, _MAPS = 5000, r'"tiledversion"|"fileType"\s*:\s*"LDtk'
_LONGEST_ROW = 40  # characters. A longer line may be a whole puzzle
_ID = re.compile(r"\b(P\d{1,3}-\d+X\d+|Q\d{1,3}(-[A-Z][A-Z0-9]*)+?)-[0-9A-Z]+(?![\w-])", re.I)
_ROW_OF_DIGITS = re.compile(r"^(?:[^a-z2-9\n]*+[2-9]){2}[^a-z\n]*$", re.I | re.M)
_DATA = re.compile(r"(?=[^\s\d]{0,15}\d)[\w.-]{16}|[.#]{3}|^[\s\d.,;|]{14}|\b[PQ]\d+-", re.I)


class Meant(NamedTuple):
    kind: PuzzleType
    source: Any  # as the type takes it
    place: str = ""  # where it is in a collection
    entries: Any = None  # a reader's, in the solution's form
    title: str | None = None
    author: str | None = None
    grade: Any = None  # that its file gives it
    number: int | None = None  # in a manifest


class Opened(NamedTuple):
    """A source with its text, which is read just once. `number` is that of FILE:3."""

    source: Any
    text: str
    place: str
    number: int | None = None

    @property
    def is_exchanged(self) -> bool:
        """Whether it is plainly in another program's format for pencil puzzles."""
        return any(
            re.search(f.line or f.text, self.text[:_SNIFFED])
            for f in FORMATS.values()
            if f.line or f.text
        )


def opened(source: Any) -> Opened:
    if isinstance(source, Opened):
        return source
    number = None
    if isinstance(source, str | os.PathLike) and not _is_file(source):
        path, number = split_number(Path(source))
        source, number = (path, number) if _is_file(path) else (source, None)
    if not _is_file(source):
        return Opened(source, _joined(source), "The text")
    if is_workbook(Path(source)):
        return Opened(source, PuzzleType.text_of(source), str(source), number)
    return Opened(source, unfenced(read_text(Path(source), limit=MAX_BYTES)), str(source), number)


def meant_by(source: Any, types: TypeRegistry) -> Meant | list[Meant]:
    """One puzzle, or a collection of them."""
    meant = _all_in(given := opened(source), types)
    if given.number is None:
        return meant
    listed = [meant] if isinstance(meant, Meant) else meant
    numbers = [one.number or n for n, one in enumerate(listed, 1)]
    if given.number not in numbers:
        raise InputError(
            f"{given.place} has no puzzle {given.number}. "
            f"Choose from {min(numbers)} to {max(numbers)}."
        )
    return listed[numbers.index(given.number)]


@contextmanager
def placed(meant: Meant) -> Iterator[None]:
    """Say in any error where the puzzle is."""
    try:
        yield
    except InputError as error:
        if not meant.place:
            raise
        raise InputError(f"{meant.place}: {error}") from error.__cause__


def _all_in(given: Opened, types: TypeRegistry) -> Meant | list[Meant]:
    source, text, place, _ = given
    if isinstance(source, Mapping):
        return _from_json(source, "The puzzles", types)
    if isinstance(source, list | tuple) and source and isinstance(source[0], Mapping):
        return _from_json(list(source), "The puzzles", types)
    if ids.type_in(text[:10_000].strip()):  # even if it is wrapped
        return Meant(types.of(text[:10_000].strip()), text.strip())
    if re.match(r"\s*(ipuz\(\s*)?(\[\s*)?\{", text) and not re.search(_MAPS, text):
        document = json_or_lines(re.sub(r"(?s)^\s*ipuz\((.*)\)\s*$", r"\1", text), place)
        is_lines = place.lower().endswith(".jsonl") and not isinstance(document, list)
        return _from_json([document] if is_lines else document, place, types)
    for each in FORMATS.values():
        if each.text and re.search(each.text, text):
            return _exchanged(each, text, place, types)
    found = _listed(given, types)
    if not found:
        refuse_foreign(text, place, "Give its id, its clues as JSON, or its grid as people type it")
        found = _typed(source, text, place, types)
    _check_count(len(found), place)
    if found[1:]:
        return found
    author, title = (re.search(rf"(?m)^#{key}(.+)", text) for key in "AD")  # of an .sdk file
    is_sdk = place.lower().endswith(".sdk")
    return (
        found[0]._replace(title=title and title[1].strip(), author=author and author[1].strip())
        if is_sdk
        else found[0]
    )


def _listed(given: Opened, types: TypeRegistry) -> list[Meant]:
    """The puzzles of a list of ids and addresses. One id among other things is a grid's title."""
    found, addresses, strays = [], 0, []
    for where, line in _lines(given.text, given.place):
        if (exchanged := found_in(line)) and not _ID.search(line):
            found.append(
                partial(
                    _exchanged,
                    *exchanged,
                    where if "\n" in given.text.strip() else given.place,
                    types,
                )
            )
            addresses += 1
            continue
        found += [partial(_entry, {"id": match[0]}, where, types) for match in _ID.finditer(line)]
        strays += [where] * bool(_DATA.search(_ID.sub("", line)))
    if strays and (found[1:] or addresses):
        raise InputError(
            f"{strays[0]}, is neither an id, an address nor a remark. Mend it, or put # before it."
        )
    _check_count(len(found) or 1, given.place)
    return (
        [read() for read in found] if addresses or (_is_file(given.source) and not strays) else []
    )


def _exchanged(each: Format, source: Any, place: str, types: TypeRegistry) -> Meant:
    """Of several readings, it is the one of a named type, or else the only one that is a puzzle."""
    found = readings(each, source, place)
    found = [one for one in found if one.type in (kind.name for kind in types.named)] or found

    def solutions(entry: Entry) -> int:
        with suppress(PcgError):
            return types[entry.type]._examine(entry.clues).solutions
        return 0

    if found[1:]:
        counts = [*map(solutions, found)]
        found = (
            [one for one, n in zip(found, counts, strict=True) if n == 1]
            or [*compress(found, counts)]
            or found
        )
    if found[1:]:
        raise InputError(
            f"{place} may be {' or '.join(one.type for one in found)}. Say which with --type."
        )
    return Meant(
        types[found[0].type], found[0].clues, place, title=found[0].title, author=found[0].author
    )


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
    for line in (
        long[:2]
        if long[1:] and kind.name != _TYPED and not kind._is_built_in and kind._has("read")
        else ()
    ):  # the first may be a title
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
    for each in FORMATS.values():
        if each.document(entry):
            return _exchanged(each, entry, place, types)
    meant, number = _puzzle_in(entry, place, types), entry.get("number")
    title, author = (text_or_none(entry.get(key)) for key in ("title", "author"))
    own = entry.get("entries", meant.entries), title, author, entry.get("difficulty")
    return Meant(*meant[:3], *own, number if type(number) is int else None)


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
