"""Keeps compiled kernels on disk. Whatever is wrong with the cache costs a compile, and no more."""

import hashlib
import os
import secrets
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

_CHECKSUM_BYTES = 32
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_LONGEST_COMPILE_SECONDS = 120

_claims: dict[str, Any] = {}  # a lock for each file that this process is compiling, or awaits


def load(name: str) -> bytes | None:
    """The bytes that were saved under this name, or None if they are missing or damaged."""
    with suppress(OSError):
        stored = (cache_folder() / name).read_bytes()
        if stored[:_CHECKSUM_BYTES] == _checksum(name, data := stored[_CHECKSUM_BYTES:]):
            with suppress(OSError):
                os.utime(cache_folder() / name)
            return data
    return None


def save(name: str, data: bytes) -> None:
    """Keep the bytes if the disk allows. A file is replaced at once, so readers need no lock."""
    draft = cache_folder() / f"{secrets.token_hex(8)}.tmp"
    with suppress(OSError):
        try:
            draft.write_bytes(_checksum(name, data) + data)
            draft.replace(cache_folder() / name)
        finally:
            draft.unlink(missing_ok=True)
    _remove_unused()


def claim(name: str) -> None:
    """Wait for any process that is compiling this file, and have others wait for this one."""
    from filelock import FileLock

    release(name)  # in case Ctrl-C broke into an earlier try
    _claims[name] = lock = FileLock(cache_folder() / f"{name}.lock", thread_local=False)
    with suppress(OSError, NotImplementedError):  # then the work is merely done twice
        lock.acquire(_LONGEST_COMPILE_SECONDS)


def release(*names: str) -> None:
    """Give up these claims, or else all of them."""
    for name in names or list(_claims):
        if lock := _claims.pop(name, None):
            with suppress(OSError):
                Path(lock.lock_file).unlink()
            lock.release()


def is_compiling() -> bool:
    return bool(_claims)


def is_writable() -> bool:
    with suppress(OSError), tempfile.TemporaryFile(dir=cache_folder()):
        return True
    return False


@cache
def cache_folder() -> Path:
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("pcg"))
    with suppress(OSError):
        (root / "pcg-kernels").mkdir(parents=True, exist_ok=True)
    return root.absolute() / "pcg-kernels"


@cache  # once in a process
def _remove_unused() -> None:
    folder, oldest = cache_folder(), time.time() - _KEEP_UNUSED_SECONDS
    with suppress(OSError):
        for path in (*folder.iterdir(), *folder.parent.glob("pcg-kernels-*")):
            if path.stat().st_mtime < oldest:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)


def _checksum(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()
