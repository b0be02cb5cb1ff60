"""Writes files whole or not at all, and refuses beforehand those that it must not write."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from pcg._base.errors import InputError, PcgError
from pcg._base.files import FilePath
from pcg._base.inputs import note_output
from pcg._base.interrupts import deferred_interrupt

# A file's bytes, or a function that writes them, where they may not fit in memory at once.
Content = bytes | Callable[[BinaryIO], object]

_DRAFT = re.compile(r"\.pcg-(?:([0-9]{1,9})-)?[0-9a-f]+\.tmp")


def unused_path(stem: str, suffix: str, first: int = 1) -> Path:
    paths = (Path(f"{stem}-{number}{suffix}") for number in count(first))
    return next(path for path in paths if not os.path.lexists(path))


def check_writable(path: Path) -> None:
    """Refuse a path that cannot or must not be written, so that no work is wasted on it."""
    note_output(path)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        if _is_device(path):
            return
        if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError(f"{path} is read-only. Make it writable, or give another name.")
        folder = next(parent for parent in target_of(path).parents if parent.exists())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that you may write in.")


def check_distinct(outputs: Iterable[FilePath | None], what: str) -> None:
    """Refuse output paths that cannot be written or that name the same file. None is skipped."""
    paths = [Path(path) for path in outputs if path is not None]
    for path in paths:
        check_writable(path)
    if len(set(map(target_of, paths))) < len(paths):
        raise InputError(f"{what} cannot share one file. Give each its own name.")


def write_files(contents: Mapping[Path, Content]) -> None:
    """Replace pcg's own working files. What a user may want goes through `write_outputs`."""
    with drafted(contents):
        pass


@contextmanager
def drafted(contents: Mapping[Path, Content]) -> Iterator[dict[Path, Path]]:
    """Write every file to the disk under a temporary name, and after the block put all in place.

    It yields each path's draft. A link is written through, and a replaced file keeps its mode.
    """
    for path in contents:
        check_writable(path)
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if _is_device(path):
                _write(path, content)
                continue
            name = f".pcg-{os.getpid()}-{secrets.token_hex(8)}.tmp"
            drafts[path] = draft = target_of(path).with_name(name)
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.touch()
            with suppress(OSError):  # there may be no earlier file, or no modes on this disk
                shutil.copymode(path, draft)
            _write(draft, content)
            with draft.open("r+b") as file:
                os.fsync(file)
        yield drafts
        with deferred_interrupt() as interrupted:  # files that belong together change together
            for path, draft in drafts.items():
                draft.replace(target_of(path))
        if interrupted.is_set():
            raise KeyboardInterrupt
    except OSError as error:
        raise PcgError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def remove_dead_drafts(folder: Path) -> None:
    """Remove the temporary files of commands that were killed while they wrote."""
    for draft in folder.glob(".pcg-*.tmp"):
        if (match := _DRAFT.fullmatch(draft.name)) and not (match[1] and _is_running(match[1])):
            with suppress(OSError):
                draft.unlink()


def _is_running(process: str) -> bool:
    import psutil

    try:
        return bool(psutil.Process(int(process)).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)


def _write(path: Path, content: Content) -> None:
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with path.open("wb") as file:
            content(file)


def target_of(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_device(path: Path) -> bool:
    """Whether the path is a pipe or the like of /dev/null, which is written but never replaced."""
    return path.exists() and not stat.S_ISREG(path.stat().st_mode)
