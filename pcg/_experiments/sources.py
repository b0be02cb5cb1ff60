"""Finds the code that a plugin can reach through imports: its own, pcg's and libraries'."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib import metadata
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from pcg._experiments.data_files import CannotTellError

# These parts of pcg draw results or carry them about, and change none.
_INERT = ("pcg._booklets", "pcg._drawing", "pcg._render", "pcg._workers", "pcg.cli")
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_MAX_FILES = 2000


class Reach(NamedTuple):
    files: set[Path]  # the user's own, or those of an installed plugin's package
    libraries: set[str]  # other top-level packages
    pcg: set[str]  # dotted names in pcg


def reach_of(scripts: Iterable[Path], package: str = "") -> Reach:
    """All that these files import, directly or not. `package` is read even if it is installed."""
    reach, waiting = Reach(set(), set(), set()), [*scripts]
    folders = [str(script.parent) for script in waiting]
    waiting += _files_of(package, []) if package else []
    tops = {"", "pcg", "__main__", package}
    while waiting:
        if (path := waiting.pop()) in reach.files:
            continue
        reach.files.add(path)
        if len(reach.files) + len(waiting) > _MAX_FILES:
            raise CannotTellError
        names = _imports_in(path.read_bytes()) if path.suffix == ".py" else []
        reach.pcg.update(name for name in names if name.partition(".")[0] == "pcg")
        for top in {name.partition(".")[0] for name in names} - tops:
            tops.add(top)
            if is_library(top):
                reach.libraries.add(top)
            else:
                waiting += (file for file in _files_of(top, folders) if file.suffix == ".py")
    return reach


def is_library(module: str) -> bool:
    """Whether a module belongs to Python or to an installed package, and so has a version."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names:
        return True
    places = [] if top == "__main__" else _places_of(top, [])
    return any(_holds_libraries(place.parent) for place in places)


@cache
def _holds_libraries(folder: Path) -> bool:
    return bool(_LIBRARY_FOLDERS & set(folder.parts)) or any(folder.glob("numpy-*.dist-info"))


def version_of(library: str) -> str:
    """The library's name, with the version that is installed."""
    if library in sys.stdlib_module_names:
        return library
    stamps = tuple(place.stat().st_ctime_ns for place in _places_of(library, []))
    return _version_of(library, stamps)


@cache  # by the stamps too, so that an upgrade is seen
def _version_of(library: str, stamps: tuple[int, ...]) -> str:
    with suppress(metadata.PackageNotFoundError):
        return f"{library} {metadata.version(library)}"
    names = sorted(set(metadata.packages_distributions().get(library, [])))
    return f"{library} {[*map(metadata.version, names)] or stamps}"


@cache
def pcg_digest(names: frozenset[str]) -> str:
    """A digest of these modules of pcg and of all that they import, as this process first saw."""
    sources, seen, waiting = _pcg_sources(), set(), [*names]
    while waiting:
        name = waiting.pop()
        if name in seen or name.startswith(_INERT):
            continue
        seen.add(name)
        if name in sources:
            found = _imports_in(sources[name])
            package = name if f"{name}.__init__" in sources else name.rpartition(".")[0]
            absolute = (resolve_name(n, package) for n in found)
            waiting += (n for n in absolute if n.startswith("pcg"))  # pcg_benchmark too
        waiting += _public_names().get(name, ())
        if name == "pcg._agents.user":  # which loads any agent by its name
            waiting += (other for other in sources if other.startswith("pcg._agents."))
    texts = [(name, sources[name]) for name in sorted(seen) if name in sources]
    others = sorted({name.partition(".")[0] for name in seen} - {"pcg"})
    return digest([texts, *map(version_of, others)])


def digest(value: Any) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


@cache
def _pcg_sources() -> dict[str, bytes]:
    sources = {}
    for package in ("pcg", "pcg.domains", "pcg.searchers"):  # side by side in a checkout
        [folder] = _places_of(package, [])
        for path in folder.rglob("*.py"):
            name = ".".join((package, *path.relative_to(folder).with_suffix("").parts))
            text = path.read_bytes().replace(b"\r\n", b"\n")
            sources[name] = sources[name.removesuffix(".__init__")] = text
    return sources


@cache
def _public_names() -> dict[str, list[str]]:
    """For a name such as `pcg.Space`, the module that defines it."""
    stub = Path(__file__).parents[1] / "__init__.pyi"
    names = (resolve_name(name, "pcg") for name in _imports_in(stub.read_bytes()))
    return {f"pcg.{name.rpartition('.')[2]}": [name.rpartition(".")[0]] for name in names}


@lru_cache(maxsize=1024)
def _imports_in(source: bytes) -> list[str]:
    with suppress(SyntaxError, ValueError, RecursionError):  # then nothing has run this file
        return [name for node in ast.walk(ast.parse(source)) for name in _imported_by(node)]
    return []


def _imported_by(node: ast.AST) -> Iterator[str]:
    """Each dotted name that a piece of code may import. A relative one keeps its dots."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module, names, level):
            yield (base := "." * level + (module or ""))
            yield from (f"{base}{'.' * bool(module)}{alias.name}" for alias in names)
        case ast.Attribute(ast.Name("pcg"), name):
            yield f"pcg.{name}"
        case ast.Call(
            ast.Name("import_module" | "__import__") | ast.Attribute(_, "import_module"),
            [ast.Constant(str(name)), *_],
        ):
            yield name


def _files_of(name: str, folders: list[str]) -> list[Path]:
    places = _places_of(name, folders)
    files = [*places, *(file for place in places for file in place.rglob("*"))]
    return [file for file in files if file.is_file() and file.suffix != ".pyc"]


def _places_of(name: str, folders: list[str]) -> list[Path]:
    """The file or the folders of a module, looked for in `folders` first."""
    with suppress(ImportError, ValueError):
        if spec := PathFinder.find_spec(name, folders) or find_spec(name):
            places = spec.submodule_search_locations or [spec.origin or ""] * spec.has_location
            return [place for place in map(Path, places) if place.exists()]
    return []
