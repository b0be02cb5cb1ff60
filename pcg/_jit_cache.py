"""Where compiled kernels are kept.

Numba notices a change to a kernel's own file, but not to a callee or a constant in another. So
the folder is named by a digest of every module that a kernel can see, and stale code never loads.
"""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

_PACKAGES = ("pcg", "pcg.domains", "pcg.searchers")
_IMPORT = re.compile(r"^(?:from|import) (pcg[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600


@cache
def cache_folder() -> Path | None:
    """The folder for this version of the kernels, or None where nothing can be written."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("pcg"))
    folder = root / f"pcg-kernels-{kernel_digest(dict(_sources()))}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    except OSError:
        return None
    for other in root.glob("pcg-kernels-*"):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder


def kernel_digest(sources: Mapping[str, str]) -> str:
    """Digest the modules that define kernels, and all that they import at the top level."""
    imports = {name: _imports(text) & sources.keys() for name, text in sources.items()}
    waiting = [name for name in sources if "pcg._jit" in imports[name]]
    seen: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name not in seen:
            seen.add(name)
            waiting += imports[name]
    text = "\0".join(f"{name}\0{sources[name]}" for name in sorted(seen))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _imports(source: str) -> set[str]:
    found = set()
    for module, names in _IMPORT.findall(source):
        found |= {module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))}
    return found


def _sources() -> Iterator[tuple[str, str]]:
    # In a checkout these packages lie side by side; installed, one holds the others.
    for package in _PACKAGES:
        spec = find_spec(package)
        assert spec is not None and spec.origin is not None
        folder = Path(spec.origin).parent
        for path in folder.rglob("*.py"):
            parts = path.relative_to(folder).with_suffix("").parts
            yield ".".join((package, *parts)), path.read_text(encoding="utf-8")
