"""Makes this process load a plugin's helpers again once they have been edited."""

import importlib
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from pcg._base import registry
from pcg._experiments.data_files import file_digest

_CLOCK_SLACK_SECONDS = 2  # a process's start is known only roughly
_digests: dict[Path, str] = {}  # of each file, when it was last known to be loaded as it is
_unloading = threading.Lock()
_path = cache(Path)  # a process has thousands of modules, and this runs for each task


class FreshModules(NamedTuple):
    """Goes ahead of a pickled object, so that a worker drops stale modules before it loads that."""

    files: Collection[Path]

    def __reduce__(self) -> tuple[Any, ...]:
        modules = {name: file for name, file in _loaded_files().items() if file in self.files}
        return _follow, (self.files, modules)


def _follow(files: Collection[Path], modules: dict[str, Path]) -> None:
    """Make a worker find these modules where its client did, if they are on this machine."""
    loaded = _loaded_files() if modules else {}
    for name, file in modules.items():
        if loaded.get(name) != file and file.exists():
            sys.modules.pop(name, None)
            folder = str(file.parents[name.count(".") + (file.stem == "__init__")])
            sys.path[:] = [folder, *(other for other in sys.path if other != folder)]
    unload_edited(files)


def unload_edited(files: Collection[Path], script: Path | None = None) -> None:
    """Unload all of these modules if any may be out of date. `script` is the file they serve."""
    helpers = {file for file in files if file.suffix == ".py" and file.is_file()} - {script}
    if not helpers:
        return
    with _unloading:
        digests, loaded = {file: file_digest(file) for file in helpers}, _loaded_files()
        ours = {name: file for name, file in loaded.items() if file in helpers}
        namesakes = _namesakes(helpers, script.parent, loaded) if script else []
        if namesakes or any(_may_be_stale(file, digests[file]) for file in ours.values()):
            for name in [*ours, *namesakes]:
                del sys.modules[name]
            for file in helpers:  # Python's own cache misses two edits of one length in a second
                with suppress(OSError):
                    Path(cache_from_source(str(file))).unlink()
            importlib.invalidate_caches()
            registry._import_file.cache_clear()
        _digests.update(digests)


def _may_be_stale(file: Path, digest: str) -> bool:
    if file in _digests:
        return _digests[file] != digest
    status = file.stat()
    started: float = psutil.Process().create_time()
    return max(status.st_mtime, status.st_ctime) > started - _CLOCK_SLACK_SECONDS


def _namesakes(helpers: Collection[Path], folder: Path, loaded: dict[str, Path]) -> list[str]:
    """Modules that another plugin's folder gave the same names. That folder is put last."""
    tops = {h.relative_to(folder).parts[0] for h in helpers if h.is_relative_to(folder)}
    names = {top.removesuffix(".py") for top in tops}
    others = {file.parent for name, file in loaded.items() if name.startswith("_pcg_plugin_")}
    rivals = [o for o in others - {folder} if any((o / top).exists() for top in tops)]
    if rivals and str(folder) not in sys.path:
        sys.path.append(str(folder))
    for rival in set(map(str, rivals)) & set(sys.path):
        sys.path.remove(rival)
        sys.path.append(rival)
    return [
        name
        for name, file in loaded.items()
        if name.partition(".")[0] in names
        and file not in helpers
        and any(file.is_relative_to(rival / top) for rival in rivals for top in tops)
    ]


def _loaded_files() -> dict[str, Path]:
    # `vars`, since a lazy module would import something to answer `getattr`.
    files = {
        name: vars(module).get("__file__")
        for name, module in list(sys.modules.items())
        if type(module) is type(sys) and name != "__main__"
    }
    return {name: _path(file) for name, file in files.items() if isinstance(file, str)}
