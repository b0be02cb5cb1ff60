"""The folder in which an experiment keeps its work, so that the same command can resume it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from pcg._base.errors import InputError
from pcg._base.files import FilePath, check_version, read_text
from pcg._base.inputs import own_files
from pcg._base.writing import check_writable, write_files
from pcg._kernels.random import choose_seed

FORMAT = 1
SETTINGS, JOURNAL, SUMMARY = "experiment.json", "journal.jsonl", "summary.json"
MAX_BYTES = 2_000_000_000

_LOCK = ".lock"


class Folder(NamedTuple):
    """An experiment's folder. With no `path`, nothing is read or kept."""

    path: Path | None
    kind: str  # the command that it belongs to
    seed: int
    header: dict[str, Any]  # the settings that an earlier start recorded, if there was one

    def write(self, files: Mapping[str, bytes]) -> None:
        if self.path:
            write_files({self.path / name: data for name, data in files.items()})

    def refusal(self, difference: str) -> InputError:
        return InputError(
            f"{self.path} has {difference}. "
            f"Give the same settings to resume or extend it, or name another folder."
        )


@contextmanager
def open_folder(output: FilePath | None, kind: str, seed: int | None) -> Iterator[Folder]:
    """Lock the folder and check that it is new or this command's own. An old one keeps its seed."""
    path = None if output is None else Path(output)
    with ExitStack() as stack:
        if path:
            stack.enter_context(_locked(path))
        header = _header_in(path, kind) if path else {}
        chosen_seed = choose_seed(header.get("seed") if seed is None else seed)
        folder = Folder(path, kind, chosen_seed, header)
        if header and header["seed"] != folder.seed:
            raise folder.refusal(f"seed {header['seed']}, not {seed}")
        yield folder


def parsed(text: str) -> Any:
    """The JSON value of a stored text, or None if the text is damaged."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    check_writable(path / _LOCK)
    is_new, lock = not path.exists(), FileLock(path / _LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another pcg is working in {path}. Wait, or name another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
        if is_new and {file.name for file in path.iterdir()} <= {_LOCK}:  # a start that failed
            (path / _LOCK).unlink(missing_ok=True)
            path.rmdir()


def _header_in(folder: Path, kind: str) -> dict[str, Any]:
    # A comparison's summary can stand in for its settings.
    names = (SETTINGS, JOURNAL, SUMMARY) if kind == "compare" else (JOURNAL, SETTINGS, SUMMARY)
    path = next((folder / name for name in names if (folder / name).exists()), None)
    if path is None:
        return {}
    with own_files():
        text = read_text(path, limit=MAX_BYTES)
    header = parsed(text.partition("\n")[0] if path.name == JOURNAL else text)
    check_version(path, header, FORMAT)
    match header:
        case {"format": int(), "seed": int(), "kind": found} if found == kind:
            return dict(header)
        case {"format": int(), "seed": int(), "domain": _} if kind == "compare":
            return dict(header)
    raise InputError(f"{path} is not from pcg {kind}. Move it, or name another folder.")
