"""NumPy archives of plain arrays and one JSON header. Nothing in them is pickled."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from pcg._base.errors import InputError
from pcg._base.files import check_version
from pcg._base.inputs import note_input
from pcg._base.memory import free_bytes

_T = TypeVar("_T")
_CORRUPTION_ERRORS = (
    ValueError,
    TypeError,
    LookupError,
    OverflowError,
    EOFError,
    MemoryError,
    zipfile.BadZipFile,
    zlib.error,
)


def write_archive(header: Mapping[str, Any], arrays: Mapping[str, Any], file: BinaryIO) -> None:
    np.savez(file, header=np.array(json.dumps(header)), **arrays)


def read_archive(path: Path, what: str, latest: int, build: Callable[[Any, Any], _T]) -> _T:
    """Return `build(header, arrays)` for an archive. `build` may assume that it is undamaged."""
    note_input(path)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > free_bytes() / 2:
                raise InputError(f"{path} is too large to open in the memory that is free.")
        with np.load(path, allow_pickle=False) as arrays:
            header = json.loads(str(arrays["header"]))
            check_version(path, {"format": int(header["format"])}, latest)
            return build(header, arrays)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    except InputError:
        raise
    except _CORRUPTION_ERRORS:
        raise InputError(f"{path} is not a whole {what}.") from None
