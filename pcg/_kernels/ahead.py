"""Compiles on a second core the kernels that a command will need next."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread

from pcg._kernels.cache import cache_folder, is_writable

_wanted: list[str] = []


@contextmanager
def compiling_ahead(*parts: str) -> Iterator[None]:
    """If this block has to compile, a second process compiles these parts of `_compile` too."""
    _wanted[:] = parts
    try:
        yield
    finally:
        _wanted.clear()


def note_compile() -> None:
    if _wanted and (os.cpu_count() or 1) > 1:
        _compile_aside(_wanted)
    _wanted.clear()


def _compile_aside(parts: Sequence[str]) -> None:
    """Start a process that fills the cache. It ends with this one, and nothing depends on it."""
    if is_writable():
        command = [sys.executable, "-P", "-m", "pcg._compile", str(os.getpid()), *parts]
        settings = {**os.environ, "NUMBA_CACHE_DIR": str(cache_folder().parent)}
        null = subprocess.DEVNULL
        with suppress(OSError):
            process = subprocess.Popen(command, env=settings, stdin=null, stdout=null, stderr=null)
            Thread(target=process.wait, daemon=True).start()
