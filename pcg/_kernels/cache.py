"""Keeps compiled kernels on disk. Whatever is wrong with the cache costs a compile, and no more.

Numba notices a change to a kernel's own file, but not to a callee or a constant in another. So
the folder is named by a digest of every module that a kernel can see, and stale code never loads.
"""

import hashlib
import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

import platformdirs

_PACKAGES = ("pcg", "pcg.domains", "pcg.searchers")
_IMPORT = re.compile(r"\n *(?:from ([\w.]+) )?import (\([^)]*\)|.*)")
_GENERIC = re.compile(r"@generic\n(def \w+\()")
# Marks of a module with compiled code. None names a package, so that moving one changes nothing.
_MARKS = ("jit import", "import jit", "@kernel", "@inlined", "@subroutine", "bind(", "compiled(")
_CHECKSUM_BYTES = 32
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600


def load(name: str) -> bytes | None:
    """The bytes that were saved under this name, or None if they are missing or damaged."""
    with suppress(OSError):
        stored = (cache_folder() / name).read_bytes()
        if stored[:_CHECKSUM_BYTES] == _checksum(name, data := stored[_CHECKSUM_BYTES:]):
            return data
    return None


def save(name: str, data: bytes) -> None:
    """Keep the bytes if the disk allows. A file is replaced at once, so processes need no lock."""
    folder = cache_folder()
    draft = folder / f"{secrets.token_hex(8)}.tmp"
    with suppress(OSError):
        try:
            if folder.name == _folder_name():  # or else the source has changed under this process
                draft.write_bytes(_checksum(name, data) + data)
                draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)


def is_writable() -> bool:
    with suppress(OSError), tempfile.TemporaryFile(dir=cache_folder()):
        return True
    return False


@cache
def cache_folder() -> Path:
    """The folder for this version of the kernels. Making it also removes those long unused."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("pcg"))
    folder = root.absolute() / _folder_name()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for other in root.glob("pcg-kernels-*"):
            if time.time() - other.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)
    return folder


def _folder_name() -> str:
    return f"pcg-kernels-{kernel_digest(dict(_sources()))}"


def _checksum(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()


def kernel_digest(sources: Mapping[str, str]) -> str:
    """Hash the modules that hold compiled code, and all that they import, directly or not.

    `sources` has each file's text by its dotted path, so a package's own file is `NAME.__init__`.
    """
    # A method that overrides a generic operation is compiled too, though it has no decorator.
    marks = [*_MARKS, *(start for text in sources.values() for start in _GENERIC.findall(text))]
    waiting = [name for name, text in sources.items() if any(mark in text for mark in marks)]
    seen: set[str] = set()
    while waiting:
        if (name := waiting.pop()) in sources and name not in seen:
            seen.add(name)
            waiting += _imports(name, sources[name])
    text = "\0".join(f"{name}\0{sources[name]}" for name in sorted(seen))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _imports(importer: str, source: str) -> Iterator[str]:
    """Each file that an import may mean: a module, or a package that re-exports the name."""
    for origin, names in _IMPORT.findall(f"\n{source}"):
        base = resolve_name(origin, importer.rpartition(".")[0])
        for name in ["", *re.findall(r"[\w.]+", names)]:
            module = f"{base}.{name}".strip(".")
            yield from (module, f"{module}.__init__")


def _sources() -> Iterator[tuple[str, str]]:
    # In a checkout these packages lie side by side; installed, one holds the others.
    for package in _PACKAGES:
        spec = find_spec(package)
        assert spec is not None and spec.origin is not None
        folder = Path(spec.origin).parent
        for path in [*folder.rglob("*.py"), *folder.glob("*.pyi")]:  # the stub has the re-exports
            parts = path.relative_to(folder).with_suffix("").parts
            yield ".".join((package, *parts)), path.read_text(encoding="utf-8")
