"""The one rule for every output: a command loses nothing that it cannot make again.

Each output belongs to a `work`, such as one book, or the run of one seed. A file is simply replaced
only if pcg wrote it for the same work, and nobody has changed it since. Any other is first copied.
"""

import logging
import shutil
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import BinaryIO

from pcg._base.errors import PcgError
from pcg._base.inputs import own_files
from pcg._base.ledger import Entry, Ledger, file_digest
from pcg._base.writing import (
    Content,
    drafted,
    remove_dead_drafts,
    target_of,
    unused_path,
    write_files,
)

PICTURES = "pictures"  # the work of any drawing that its source can give again

_warn = logging.getLogger("pcg").warning


def write_outputs(
    contents: Mapping[Path, Content],
    work: str,
    stale: Collection[Path] = (),
    *,
    folder: Path | None = None,
) -> None:
    """Write these files of a work, and remove the stale ones, which would pass for part of it.

    If the work has a `folder` to itself, an earlier one is kept in a subfolder of that.
    """
    ledger_of = cache(Ledger)
    with drafted(contents) as drafts:
        digests = {target_of(path): file_digest(draft) for path, draft in drafts.items()}
        edited, others, is_lost = [], [], False
        for path in filter(Path.is_file, (*drafts, *stale)):
            target = target_of(path)
            entry, digest = ledger_of(target.parent).get(target.name), file_digest(path)
            if entry and entry.digest != digest != digests.get(target):
                edited.append(path)
            elif not (entry and entry.work == work):
                others.append(path)
                is_lost |= digest != digests.get(target)
        if is_lost:  # a work is kept whole, unless the new one has all of it
            _keep_others(others, folder)
        for path in edited:
            copy = unused_path(f"{path.with_suffix('')}-edited", path.suffix)
            copy_files({path: copy})
            _warn("%s was edited, so it is kept as %s.", path, copy)
        for target, digest in digests.items():
            ledger_of(target.parent)[target.name] = Entry(digest, work)
        for parent in {target.parent for target in digests}:
            remove_dead_drafts(parent)
            ledger_of(parent).save()  # first, so that a kill leaves no file of ours unknown
    remove_outputs(stale)


def discard(path: Path, work: str) -> None:
    """Remove a file that has served its turn, if it is still as pcg wrote it for this work."""
    if (entry := Ledger(path.parent).get(path.name)) and entry == (file_digest(path), work):
        remove_outputs([path])


def remove_outputs(paths: Collection[Path]) -> None:
    """Remove files that nobody needs, with their entries."""
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise PcgError(f"Cannot remove {path}: {error.strerror}.") from None
    for parent in {path.parent for path in paths}:
        Ledger(parent).save()


def _keep_others(paths: list[Path], folder: Path | None) -> None:
    """Copy the files under one number, so that those which belong together still do."""

    def place(number: int, path: Path) -> Path:
        if folder:
            return folder / f"kept-{number}" / path.name
        return path.with_stem(f"{path.stem}-kept-{number}")

    def is_free(number: int) -> bool:
        taken = [folder / f"kept-{number}"] if folder else [place(number, p) for p in paths]
        return not any(map(lexists, taken))

    copy_of: Callable[[Path], Path] = partial(place, next(filter(is_free, count(1))))
    copy_files({path: copy_of(path) for path in paths})
    _warn(
        "%s may hold other work, so a copy is kept as %s.",
        _listed(paths),
        _listed(list(map(copy_of, paths))),
    )


def copy_files(copies: Mapping[Path, Path]) -> None:
    def copy(path: Path, file: BinaryIO) -> None:
        with path.open("rb") as source:
            shutil.copyfileobj(source, file)

    with own_files():
        write_files({new: partial(copy, old) for old, new in copies.items()})
    for old, new in copies.items():
        with suppress(OSError):  # a disk may have no modes
            shutil.copymode(old, new)


def _listed(paths: list[Path]) -> str:
    if len(paths) > 2:
        return f"{paths[0]} and {len(paths) - 1:,} more files"
    return " and ".join(map(str, paths))
