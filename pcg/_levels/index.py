"""levels.json, which lists a pack's levels and their wins. See docs/formats.md."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import check_version, read_json
from pcg._base.inputs import own_files
from pcg._games.vgdl.vocabulary import ACTIONS

FORMAT = 1
INDEX = "levels.json"


class Entry(NamedTuple):
    file: str
    actions: str
    seed: int


class Index(NamedTuple):
    folder: Path
    game: str
    entries: list[Entry]
    figures: list[dict[str, Any]]  # the other fields of each entry

    @property
    def files(self) -> set[str]:
        return {self.game, *(entry.file for entry in self.entries)}


def index_text(document: dict[str, Any]) -> bytes:
    return (json.dumps(document, indent=2) + "\n").encode()


def read_index(source: Path) -> Index:
    """Read and check a pack's index, given the pack's folder or the file itself."""
    path = source / INDEX if source.is_dir() else source
    with own_files():
        check_version(path, document := read_json(path), FORMAT)
    match document:
        case {"format": 1, "game": str(game), "levels": [_, *_] as entries}:
            checked = [_entry(path, number, entry) for number, entry in enumerate(entries, 1)]
            figures = [{k: v for k, v in e.items() if k not in Entry._fields} for e in entries]
            return Index(path.parent, _checked_name(path, game), checked, figures)
    raise InputError(f'{path} is not a pack\'s index, which has "format", "game" and "levels".')


def _entry(path: Path, number: int, entry: object) -> Entry:
    match entry:
        case {"file": str(file), "actions": str(actions), "seed": int(seed)}:
            if set(actions.upper()) <= set(ACTIONS) and 0 <= seed < 2**48:
                return Entry(_checked_name(path, file), actions.upper(), seed)
    raise InputError(f'{path}: entry {number} needs a "file", "actions" of UDLRSN and a "seed".')


def _checked_name(index: Path, name: str) -> str:
    if Path(name).anchor or ".." in Path(name).parts:
        raise InputError(f"{index} names {name!r:.80}, which is outside the pack's folder.")
    return name
