"""Finds plugins by name. Built-in ones use the same entry points as any other.

A spec is `NAME` or `NAME:key=value,...`, where NAME may be `file.py::name`.
"""

import hashlib
import inspect
import sys
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from pcg._base.errors import InputError, describe, one_of, user_errors
from pcg._base.inputs import note_input
from pcg._base.options import options_of, parse_options

_helpers: set[str] = set()  # the modules that plugins' files have imported from beside them
_folders: list[str] = []  # those that were put on the path for them


def names(kind: str) -> list[str]:
    return sorted(_points(kind, *sys.path).names)


@cache  # by the path too, since that decides what is installed
def _points(kind: str, *path: str) -> EntryPoints:
    return entry_points(group=f"pcg.{kind}s")


def label_of(plugin: Any) -> str:
    """A plugin's name in reports: its spec as it was given, or else the name of its class."""
    return plugin if isinstance(plugin, str) else getattr(plugin, "__name__", type(plugin).__name__)


def is_file_spec(spec: str) -> bool:
    return "::" in spec


def is_installed(kind: str, spec: str) -> bool:
    name = spec.partition(":")[0].strip().lower()
    return not is_file_spec(spec) and name in map(str.lower, names(kind))


def resolve(kind: str, spec: str) -> tuple[Any, dict[str, Any]]:
    """The class or object that a spec names, and the options that it sets."""
    file, _, rest = spec.strip().rpartition("::")
    name, _, settings = rest.partition(":")
    plugin = _from_file(file, name) if is_file_spec(spec) else _installed(kind, name)
    options = parse_options(name, plugin, settings)
    for value in options.values():
        if isinstance(value, str):
            note_input(value)  # it may name a file
    return plugin, options


def build(kind: str, source: Any) -> Any:
    """Make a plugin object from a spec, a class or a function. Anything else is returned as is."""
    plugin, options = resolve(kind, source) if isinstance(source, str) else (source, {})
    if inspect.isclass(plugin) or inspect.isfunction(plugin):
        with user_errors(f"Making the {kind} {plugin.__name__}"):
            return plugin(**options)
    return plugin


def catalogue(kind: str) -> dict[str, dict[str, Any]]:
    """Every installed plugin of this kind, by name, with its summary and options."""
    entries: dict[str, dict[str, Any]] = {}
    for name in names(kind):
        try:
            plugin = _installed(kind, name)
        except InputError as error:  # somebody's broken package must not hide the rest
            entries[name] = {"summary": str(error), "options": {}}
        else:
            summary = (inspect.getdoc(plugin) or "").partition("\n")[0]
            entries[name] = {"summary": summary, "options": options_of(plugin)}
    return entries


def _installed(kind: str, name: str) -> Any:
    if name.endswith(".py"):
        raise InputError(f"Say which {kind} in the file you mean, as in {name}::ClassName.")
    points = {point.name.lower(): point for point in _points(kind, *sys.path)}
    point = points[one_of(kind, name, sorted(points))]
    try:
        return point.load()
    except Exception as error:
        raise InputError(f"The {kind} {name} cannot be loaded: {describe(error)}") from error


def _from_file(file: str, name: str) -> Any:
    path = Path(file).expanduser().absolute()
    try:
        module = _import_file(path, path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    for file_read in (str(path), *_modules_beside(path).values()):
        note_input(file_read)
    if not hasattr(module, name):
        members = vars(module).items()
        own = [n for n, v in members if getattr(v, "__module__", "") == module.__name__]
        raise InputError(f"{file} has no {name!r}. It defines: {', '.join(own) or 'nothing'}.")
    return getattr(module, name)


@cache  # keyed on the source too, so that a notebook or a worker sees an edit
def _import_file(path: Path, source: bytes) -> ModuleType:
    name = f"_pcg_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for its own helpers; last, so that it hides nothing
        _folders.append(str(path.parent))
    before, writes_no_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # which would hide a helper's quick edit, of the same length
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{path.name} cannot be loaded: {describe(error)}") from error
    finally:
        sys.dont_write_bytecode = writes_no_bytecode
        _helpers.update(_modules_beside(path).keys() - before)
    return module


def _modules_beside(path: Path) -> dict[str, str]:
    """The files of the loaded modules that lie in a plugin's folder, by the modules' names."""
    modules = {n: m for n, m in list(sys.modules.items()) if type(m) is ModuleType}
    files = {name: str(vars(module).get("__file__")) for name, module in modules.items()}
    return {
        name: file
        for name, file in files.items()
        if file.startswith(str(path.parent)) and "site-packages" not in file
        if name.partition(".")[0] != "pcg"
    }


def forget_files() -> None:
    """Have plugins' files and their helpers run afresh when next named, as in a new process."""
    _import_file.cache_clear()
    while _helpers:
        sys.modules.pop(_helpers.pop(), None)
    sys.path[:] = [folder for folder in sys.path if folder not in _folders]
    _folders.clear()
