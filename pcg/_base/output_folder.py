"""A folder of results that a command may replace, keeping whatever in it was edited by hand."""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from pcg._base.errors import InputError, PcgError
from pcg._base.files import read_bytes, read_json
from pcg._base.inputs import own_files
from pcg._base.writing import keep_aside, write_files

DIGESTS = ".digests.json"  # of the files as they were written
MAX_BYTES = 500_000_000


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.digests: dict[str, str] = {}
        with own_files(), suppress(InputError):
            if isinstance(digests := read_json(path / DIGESTS), dict):
                self.digests = digests

    def write(self, files: Mapping[str, bytes], stale: Collection[str]) -> None:
        """Write these files and remove the stale ones, after copying aside any that was edited."""
        for file in (file for file in (*files, *stale) if (self.path / file).is_file()):
            with own_files():
                data = read_bytes(self.path / file, limit=MAX_BYTES)
                is_safe = data == files.get(file) or self._is_as_written(file, data)
            if not is_safe:
                why = "was edited" if file in self.digests else "may have been edited"
                keep_aside(self.path / file, why)
        # The digests go first and keep the stale names, so that a kill leaves no file unknown.
        digests = self.digests | {file: _digest(data) for file, data in files.items()}
        self._write(digests, files)
        for file in stale:
            try:
                (self.path / file).unlink(missing_ok=True)
            except OSError as error:
                raise PcgError(f"Cannot remove {self.path / file}: {error.strerror}.") from None
        if stale:
            self._write({file: digests[file] for file in digests if file not in stale}, {})

    def _is_as_written(self, file: str, data: bytes) -> bool:
        return self.digests.get(file) == _digest(data)

    def _write(self, digests: dict[str, str], files: Mapping[str, bytes]) -> None:
        files = {DIGESTS: (json.dumps(digests, indent=2) + "\n").encode(), **files}
        write_files({self.path / file: data for file, data in files.items()})


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
