"""Keeps a command from writing over a file that it reads, whichever it names first."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import WRAPPER_ASSIGNMENTS, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from pcg._base.errors import InputError

_P = ParamSpec("_P")
_T = TypeVar("_T")

# The present command's files, by whether each is read and by its inode.
_files: ContextVar[dict[tuple[bool, int], Path] | None] = ContextVar("files", default=None)


def protects_inputs(command: Callable[_P, _T]) -> Callable[_P, _T]:
    """Mark a public function that writes files. It then refuses an output that is also an input."""

    @wraps(command, (*WRAPPER_ASSIGNMENTS, "__kwdefaults__"))
    def protected(*arguments: _P.args, **options: _P.kwargs) -> _T:
        token = _files.set(dict(_files.get() or {}))  # with those of any command around it
        try:
            return command(*arguments, **options)
        finally:
            _files.reset(token)

    return protected


@contextmanager
def own_files() -> Iterator[None]:
    """Files read in this block are the command's earlier results, which it may replace."""
    token = _files.set(None)
    try:
        yield
    finally:
        _files.reset(token)


def note_input(path: str | Path) -> None:
    _note(Path(path), is_read=True)


def note_output(path: Path) -> None:
    _note(path, is_read=False)


def _note(path: Path, *, is_read: bool) -> None:
    files, is_both = _files.get(), False
    if files is not None and os.path.isfile(path):  # noqa: PTH113  (never raises)
        with suppress(OSError):
            inode = path.stat().st_ino
            files[is_read, inode] = path.absolute()
            is_both = (not is_read, inode) in files and files[not is_read, inode].samefile(path)
    if is_both:
        raise InputError(f"{path} is one of this command's inputs. Give the output another name.")
