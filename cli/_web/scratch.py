"""Temporary folders for the studio's files, which do not pile up even if a studio is killed."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from filelock import FileLock

_PREFIX, _LOCK = "pcg-studio-", "in-use.lock"


class Scratch:
    """A private folder. Making one removes those of any studio that ended without doing so."""

    def __init__(self) -> None:
        for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_LOCK}"):
            with suppress(OSError):  # the lock is held, or is another user's
                with FileLock(lock, timeout=0):
                    pass
                shutil.rmtree(lock.parent)
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        self._lock = FileLock(self.path / _LOCK, thread_local=False)
        self._lock.acquire()

    def remove(self) -> None:
        self._lock.release()
        shutil.rmtree(self.path, ignore_errors=True)


def zip_folder(folder: Path) -> str:
    """Write a zip file beside a folder, of all but its ledger, and return the file's name."""
    with ZipFile(path := folder.with_suffix(".zip"), "w", ZIP_DEFLATED) as archive:
        for file in sorted(folder.rglob("[!.]*")):
            archive.write(file, file.relative_to(folder))
    return path.name
