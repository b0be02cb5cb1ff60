"""The booklet that a manifest describes."""

import re
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import stored_text
from pcg._booklets.printing.design import FILE_OPTIONS, Design
from pcg._booklets.printing.wording import language_of, phrases_for, title_phrase
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.manifest import Manifest, check_stated
from pcg._puzzles.reading.type_registry import TypeRegistry

DESIGN_OPTIONS = tuple(option.name for option in fields(Design))

_MAX_BYTES = 50_000_000
_MANIFEST = re.compile(r'(?=.*"format"\s*:\s*1\b)(?=.*"puzzles")', re.DOTALL)


def types_in(stored: Manifest, types: TypeRegistry) -> list[PuzzleType]:
    return list(dict.fromkeys(types.of(entry["id"]) for entry in stored.entries))


def stored_design(stored: Manifest, path: Path, types: TypeRegistry) -> dict[str, Any]:
    design = {name: stored.details[name] for name in DESIGN_OPTIONS if name in stored.details}
    for name in FILE_OPTIONS:  # which a manifest holds relative to its own folder
        if design.get(name) and isinstance(design[name], str):
            design[name] = path.parent / design[name]
    kinds = types_in(stored, types)
    say = phrases_for(kinds, types, language_of(design.get("language")))
    if design.get("title") == say(title_phrase(kinds)):  # new phrases may replace it
        del design["title"]
    return design


def stored_puzzles(stored: Manifest, path: Path, types: TypeRegistry) -> list[AnyPuzzle]:
    return [_puzzle(types, path, n, entry) for n, entry in enumerate(stored.entries, 1)]


def _puzzle(types: TypeRegistry, path: Path, number: int, entry: dict[str, Any]) -> AnyPuzzle:
    try:
        puzzle = (one := types.by_id(entry["id"])).puzzle(number, entry)
    except InputError as error:
        raise InputError(f"{path}, entry {number}: {error}") from None
    check_stated(one, entry, f"{path}, entry {number}")
    return puzzle


def check_replaceable(path: Path) -> None:
    """Refuse to displace a file that is not a manifest, since the user named only the PDF."""
    with suppress(InputError):
        if _MANIFEST.match(stored_text(path, limit=_MAX_BYTES)):  # even a damaged one
            return
    raise InputError(
        f"The manifest would replace {path}, which is some other file. "
        f"Move it, or give the booklet another name."
    )
