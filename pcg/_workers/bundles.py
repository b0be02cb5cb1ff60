"""Packs a plugin spec with the files that it needs, so that another machine can load it."""

import ast
import hashlib
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.files import read_bytes

_MAX_FILE = 100_000_000
_unpacking = threading.Lock()
_folders: dict[str, Path] = {}  # a module's name -> the folder that it was last unbundled in


class PluginBundle(NamedTuple):
    script: str  # the plugin's file, or "" for an installed one
    name: str
    settings: tuple[tuple[str, str, str], ...]  # key, value, and its file's name or ""
    files: tuple[tuple[str, bytes], ...]
    levels: tuple[tuple[str, bytes], ...]  # those of any game among the files

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.files, self.levels)).encode()).hexdigest()[:16]


def bundled(kind: str, spec: str) -> PluginBundle:
    """Bundle a spec with its file, the modules beside it that it imports, and files in options."""
    registry.resolve(kind, spec)  # refuses a bad one
    script, _, rest = spec.strip().rpartition("::")
    name, _, text = rest.partition(":")
    files: dict[str, Path] = {}
    levels: dict[str, Path] = {}
    settings: list[tuple[str, str, str]] = []
    if script:
        path = Path(script).expanduser().absolute()
        paths = _local_modules(path, path.parent)
        files = {p.relative_to(path.parent).as_posix(): p for p in paths}
    for key, _, value in (setting.partition("=") for setting in text.split(",") if setting.strip()):
        is_file = os.path.isfile(value := value.strip())  # noqa: PTH113  (never raises)
        file = f"option-{len(settings)}/{Path(value).name}" if is_file else ""
        settings.append((key, value, file))
        if is_file:
            files[file] = Path(value)
            levels |= {f"{Path(file).parent}/{p.name}": p for p in level_files(files[file])}
    return PluginBundle(Path(script).name, name, tuple(settings), _read(files), _read(levels))


def level_files(game: Path) -> list[Path]:
    """The files that go with this one if it is a video game, which are named GAME_lvlN."""
    pattern = re.compile(rf"{re.escape(game.stem)}_lvl\d+{re.escape(game.suffix)}", re.I)
    paths = game.parent.glob("*_[lL][vV][lL]*")
    return sorted(path for path in paths if pattern.fullmatch(path.name) and path.is_file())


def _read(files: dict[str, Path]) -> tuple[tuple[str, bytes], ...]:
    return tuple((name, read_bytes(files[name], limit=_MAX_FILE)) for name in sorted(files))


def unbundled(source: Any) -> Any:
    """Extract a bundle's files, and return a spec that names them. A non-bundle is unchanged."""
    if not isinstance(source, PluginBundle):
        return source
    with _unpacking:
        folder = _extract(source)
    options = ",".join(
        f"{key}={folder / file if file else value}" for key, value, file in source.settings
    )
    return f"{f'{folder / source.script}::' * bool(source.script)}{source.name}:{options}"


def _local_modules(script: Path, folder: Path) -> set[Path]:
    """The script, the modules and packages beside it that it imports, and theirs in turn."""
    found, waiting = set(), [script]
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            for name in set(_imported_by(path)) - {"pcg"}:
                waiting += [*folder.glob(f"{name}.py"), *(folder / name).rglob("*.py")]
    return found


def _imported_by(path: Path) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # then it is a file that nothing has run
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


@cache
def _temp() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="pcg-")


def _extract(bundle: PluginBundle) -> Path:
    folder = Path(_temp().name, bundle.digest)
    if not folder.exists():
        for name, data in (*bundle.files, *bundle.levels):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    modules = {Path(name).parts[0].removesuffix(".py") for name, _ in bundle.files}
    _unload_stale_modules(folder, modules)
    return folder


def _unload_stale_modules(folder: Path, names: set[str]) -> None:
    """Unload earlier bundles' modules of these names, as a worker outlives a comparison."""
    stale = {name for name in names if _folders.setdefault(name, folder) != folder}
    for older in {str(_folders[name]) for name in stale} & set(sys.path):
        sys.path.remove(older)
    for module in [module for module in sys.modules if module.partition(".")[0] in stale]:
        if Path(getattr(sys.modules[module], "__file__", None) or "").is_relative_to(_temp().name):
            del sys.modules[module]
    _folders.update(dict.fromkeys(names, folder))
