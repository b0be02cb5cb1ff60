"""The manifest: the JSON file beside a booklet that lists its puzzles. See docs/formats.md."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pcg._errors import InputError
from pcg._files import read_text
from pcg._puzzles import Puzzle

FORMAT = 1


def manifest_text(seed: int, details: Mapping[str, Any], puzzles: Sequence[Puzzle]) -> str:
    document = {"format": FORMAT, "seed": seed, **details, "puzzles": list(map(asdict, puzzles))}
    return json.dumps(document, indent=2) + "\n"


def read_ids(path: Path) -> dict[int, str]:
    """Each puzzle's id, by its number. The ids alone rebuild the puzzles."""
    text = read_text(path, limit=50_000_000)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):  # nested too deeply, or an endless number
        document = None
    match document:
        case {"format": int(version), "puzzles": list(entries)} if 1 <= version <= FORMAT:
            return _ids(path, entries)
        case {"format": int(version), "puzzles": _} if version > FORMAT:
            raise InputError(f"{path} has format {version}, from a later pcg. Upgrade pcg.")
    raise InputError(f'{path} is not a booklet\'s manifest, which has "format" and "puzzles".')


def _ids(path: Path, entries: list[Any]) -> dict[int, str]:
    ids = {}
    for position, entry in enumerate(entries, 1):
        match entry:
            case {"number": int(number), "id": str(puzzle_id)} if (
                0 <= number < 10**6 and number not in ids
            ):
                ids[number] = puzzle_id
            case _:
                raise InputError(f'{path}: entry {position} needs an "id" and its own "number".')
    if not ids:
        raise InputError(f"{path} lists no puzzles.")
    return ids
