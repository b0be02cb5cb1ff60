"""Finds and digests the data files that a plugin's options or code name."""

import ast
import hashlib
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pcg._experiments.folder import LOCK
from pcg._workers.bundles import level_files

_MAX_FILES = 10_000
_READS = re.compile(r"(open|read|load|genfromtxt)\w*$")
_WRITES = re.compile(rb"""write|save|dump|logging|touch|to_csv|file=|["'][wax][bt+]*["']""")


class CannotTellError(Exception):
    """Something that a plugin depends on cannot be read, so its results cannot be reused."""


def files_named(value: str | os.PathLike[str], *, has_folders: bool = False) -> list[Path]:
    """The file that a value names, with its levels if it is a game, or the files in its folder."""
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(value).expanduser()
        if path.is_file():
            return [path, *level_files(path)]
        if has_folders and path.name and path.is_dir():
            return _files_in(path)
    return []


def files_read_by(module: Path) -> list[Path]:
    """The files whose names a module spells out. If it writes too, only those that it reads."""
    places = (Path(), module.parent)
    texts = _texts_in(module.read_bytes())
    return [file for text in texts for place in places for file in files_named(place / text)]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@lru_cache(maxsize=256)
def _texts_in(source: bytes) -> list[str]:
    with suppress(SyntaxError, ValueError, RecursionError):
        tree = ast.parse(source)
        parts = _reading_parts(tree) if _WRITES.search(source) else [tree]
        values = (n.value for part in parts for n in ast.walk(part) if isinstance(n, ast.Constant))
        return [value for value in values if isinstance(value, str) and "." in value]
    return []


def _reading_parts(tree: ast.AST) -> list[ast.AST]:
    """The calls that read a file, and the assignments to the variables that those use."""
    calls: list[ast.AST] = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and _READS.search(ast.unparse(node.func))
        and not _WRITES.search(ast.unparse(node).encode())
    ]
    names = {n.id for call in calls for n in ast.walk(call) if isinstance(n, ast.Name)}
    assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
    return calls + [node for node in assignments if ast.unparse(node.targets[0]) in names]


def _files_in(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, children, names in os.walk(folder):
        if LOCK in names or Path(parent).name == "__pycache__":  # results are not data
            children.clear()
        else:
            files += filter(Path.is_file, (Path(parent, name) for name in names))
        if len(files) > _MAX_FILES:
            raise CannotTellError
    return sorted(files)
