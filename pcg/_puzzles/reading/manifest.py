"""The manifest: the JSON file beside a booklet that lists its puzzles. See docs/formats.md."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import check_version, read_json
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.reading.type_registry import TypeRegistry

FORMAT = 1

_ROW = re.compile(r"\[\n([\s\d,nul]+)\]")  # of numbers, which reads best on one line


class Manifest(NamedTuple):
    details: dict[str, Any]  # every field but `format`, `puzzles` and `checksum`
    entries: list[dict[str, Any]]  # each with a valid `id`

    @property
    def numbers(self) -> list[int]:
        """The puzzles' numbers as listed, or 1 upwards if any is missing, invalid or repeated."""
        given = [entry.get("number") for entry in self.entries]
        valid = [number for number in given if isinstance(number, int) and 0 <= number < 10**6]
        return valid if len(set(valid)) == len(given) else list(range(1, len(given) + 1))


def manifest_text(details: Mapping[str, Any], entries: Sequence[Mapping[str, Any]]) -> bytes:
    """Each entry is written by itself, since the encoder takes far more memory than its text."""
    head = json.dumps({"format": FORMAT, **details, "puzzles": []}, indent=2).removesuffix("]\n}")
    texts = (json.dumps(entry, indent=2).replace("\n", "\n    ") for entry in entries)
    rows = (_ROW.sub(lambda row: f"[{' '.join(row[1].split())}]", text) for text in texts)
    return (head + ",".join(f"\n    {row}" for row in rows) + "\n  ]\n}\n").encode()


def read_manifest(path: Path, types: TypeRegistry) -> Manifest:
    check_version(path, document := read_json(path), FORMAT)
    match document:
        case {"format": int(version), "puzzles": list(entries)} if version >= 1:
            if not entries:
                raise InputError(f"{path} lists no puzzles.")
            document.pop("checksum", None)  # which the ledger has replaced
            details = {k: v for k, v in document.items() if k not in ("format", "puzzles")}
            checked = [_checked(path, n, entry, types) for n, entry in enumerate(entries, 1)]
            return Manifest(details, checked)
    raise InputError(f'{path} is not a booklet\'s manifest, with "format": 1 and "puzzles".')


def _checked(path: Path, position: int, entry: object, types: TypeRegistry) -> dict[str, Any]:
    if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
        raise InputError(f'{path}: entry {position} needs an "id".')
    try:
        return {**entry, "id": types.of(entry["id"])._check_id(entry["id"])}
    except InputError as error:
        raise InputError(f"{path}, entry {position}: {error}") from None


def check_stated(puzzle: Examined, entry: Mapping[str, Any], place: str) -> None:
    """Refuse an entry whose grid or clues were edited, since its id would be printed instead."""
    field, value = puzzle.stated
    if entry.get(field, value) != value:
        verb = "are not those" if field == "clues" else "is not that"
        raise InputError(
            f"{place}: the {field} {verb} of its id. "
            f"To change a puzzle, give the id that `pcg solve` shows for it, and no {field}."
        )
