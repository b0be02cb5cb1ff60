"""Writes pencil puzzles in another program's format."""

from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.outputs import write_outputs
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.exchange.entries import Entry
from pcg._puzzles.exchange.formats import FORMATS
from pcg._puzzles.reading.sources import Meant, meant_by, placed
from pcg._puzzles.reading.type_registry import TypeRegistry

MOST_FILES = 10_000


def export_puzzles(source: Any, output: FilePath | None, name: str, type: Any) -> list[Path]:
    """Nothing is written unless the format holds them all."""
    each, meant = FORMATS[name], meant_by(source, TypeRegistry(type))
    listed = [meant] if isinstance(meant, Meant) else meant
    path = Path(f"puzzles{each.suffix}" if output is None else output).expanduser()
    if each.is_single and len(listed) > MOST_FILES:
        raise InputError(f"Each puzzle is a file in this format, and the limit is {MOST_FILES:,}.")
    texts = []
    for one in listed:
        with placed(one):
            texts.append(each.write(_entry_of(one, is_own=name == "json")))
    if each.is_single and listed[1:]:
        width = len(str(len(listed)))
        files = {
            path.with_stem(f"{path.stem}-{n:0{width}}"): text for n, text in enumerate(texts, 1)
        }
    elif name == "json" and listed[1:] and path.suffix.lower() != ".jsonl":
        files = {path: '{"puzzles": [\n' + ",\n".join(texts) + "\n]}"}
    else:
        files = {path: "\n".join(texts)}
    write_outputs({name: f"{text}\n".encode() for name, text in files.items()}, "exported puzzles")
    return list(files)


def _entry_of(meant: Meant, *, is_own: bool) -> Entry:
    one = meant.kind._examine(meant.source)
    if not (isinstance(one, Pencil) and (is_own or one.kind._is_built_in)):
        raise InputError(f"The format has no {one.kind.name}.")
    title = meant.title or (one.subject and one.subject.title)
    solution = one.solution if one.solutions == 1 else None
    return Entry(one.kind.name, one.clues, one.shape, solution, title, meant.author)
