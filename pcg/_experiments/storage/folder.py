"""The folder in which an experiment keeps its work, so that the same command can resume it."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from pcg._base.errors import InputError
from pcg._base.files import FilePath, check_version, parsed, stored_text
from pcg._base.ledger import LEDGER, Ledger, digest_of
from pcg._base.output_folder import OutputFolder
from pcg._base.outputs import copy_files
from pcg._base.shell import pasteable
from pcg._base.writing import Content, check_writable, remove_dead_drafts, unused_path, write_files
from pcg._kernels.random import choose_seed
from pcg._workers.journal import Journal

FORMAT = 1
SETTINGS, JOURNAL, SUMMARY, RUNS = "experiment.json", "journal.jsonl", "summary.json", "runs"
VERSIONS, LOCK = "versions.json", ".lock"
_DYING_SECONDS = 2  # a command that was just killed holds its lock a moment longer
RANKING = "ranking"  # the kind of folder that holds a comparison for each of several domains

RESUMING = "To go on, add --resume to the same command."

_EPISODE = re.compile(r'^\["[0-9a-f]{24,}", (true|false), ', re.MULTILINE)

_warn = logging.getLogger("pcg").warning


class Folder(NamedTuple):
    """An experiment's folder. With no `path`, nothing is read or kept."""

    path: Path | None
    kind: str  # the command that it belongs to
    seed: int
    header: dict[str, Any]  # the settings that an earlier start recorded, if there was one

    def journal(self) -> Journal:
        return Journal(self.path and self.path / JOURNAL, self.kind, self.seed)

    def read(self, name: str) -> dict[str, Any]:
        """A stored JSON object. It is empty if the file is missing or damaged."""
        return _document_of(self.path / name) if self.path else {}

    def write(self, files: Mapping[str, Content]) -> None:
        if self.path:
            write_files({self.path / name: data for name, data in files.items()})

    def publish(self, files: Mapping[str, bytes], subject: object = None) -> None:
        """Write an experiment's reports. The stored work can give any earlier ones again."""
        if self.path:
            OutputFolder(self.path).write(files, f"{self.kind} {digest_of((self.seed, subject))}")

    def keep_copy(self) -> None:
        """Copy the folder's work to a new subfolder, in which it can still be resumed."""
        if not self.path:
            return
        copy = unused_path(str(self.path / "kept"), "")
        names = {SETTINGS, JOURNAL, VERSIONS, LEDGER, *Ledger(self.path)}
        files = [*(self.path / name for name in names), *self.path.glob(f"{RUNS}/*.json")]
        copy_files({f: copy / f.relative_to(self.path) for f in files if f.is_file()})
        _warn(
            "The earlier results are kept in %s. To go on with those, add --resume -o %s",
            copy,
            pasteable(copy),
        )

    def refusal(self, difference: str) -> InputError:
        return InputError(
            f"{self.path} has {difference}. "
            f"Give the same settings to resume or extend it, or name another folder."
        )


@contextmanager
def open_folder(
    output: FilePath | None, kind: str, seed: int | None, outputs: Iterable[str] = ()
) -> Iterator[Folder]:
    """Lock the folder, and check that it is new or this command's own. An old one keeps its seed.

    `outputs` names the files that the command will write there, to refuse now any that it cannot.
    """
    path = None if output is None else Path(output)
    with ExitStack() as stack:
        if path:
            stack.enter_context(locked(path))
            for name in (*outputs, LEDGER):
                check_writable(path / name)
        header = _header_in(path, kind) if path and kind != "paper" else {}
        chosen_seed = choose_seed(header.get("seed") if seed is None else seed)
        folder = Folder(path, kind, chosen_seed, header)
        if header.get("seed", folder.seed) != folder.seed:
            raise folder.refusal(f"seed {header['seed']}, not {seed}")
        try:
            yield folder
        except KeyboardInterrupt:
            if not path:
                _warn("Without -o nothing is stored. --seed %s gives the same again.", folder.seed)
            raise


@contextmanager
def explaining_interrupts(output: FilePath | None) -> Iterator[None]:
    """At Ctrl-C, say what became of the finished work."""
    try:
        yield
    except KeyboardInterrupt as stop:
        if output and not hasattr(stop, "is_explained"):  # one experiment may be part of another
            stop.is_explained = True  # type: ignore[attr-defined]
            _warn("The finished work is kept in %s. %s", output, RESUMING)
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a folder for this process alone, or refuse if another holds it."""
    check_writable(path / LOCK)
    is_new, lock = not path.exists(), FileLock(path / LOCK, timeout=_DYING_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another pcg is working in {path}. Wait, or name another folder."
        ) from None
    except (OSError, NotImplementedError):  # as on some network disks
        _warn("%s cannot be locked, so take care that no other pcg works in it meanwhile.", path)
    for folder in (path, path / RUNS):
        remove_dead_drafts(folder)
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            if is_new and {file.name for file in path.iterdir()} <= {LOCK}:  # a start that failed
                (path / LOCK).unlink(missing_ok=True)
                path.rmdir()


def _header_in(folder: Path, kind: str) -> dict[str, Any]:
    """The folder's settings, from the first file that still has them. Another's is refused."""
    first, second = (SETTINGS, JOURNAL) if kind == "compare" else (JOURNAL, SETTINGS)
    header = _own_header(folder / first, kind) or _own_header(folder / second, kind)
    for path in () if header else sorted((folder / RUNS).glob("*.json")):
        if header := _own_header(path, kind):
            break
    summary = _own_header(folder / SUMMARY, kind)
    if header or summary:
        return header or summary
    if kind != "compare" and _EPISODE.search(stored_text(folder / JOURNAL)):
        return {"kind": kind}  # its first line is damaged, but each episode identifies itself
    for name in (first, second, SUMMARY):
        if stored_text(folder / name).strip("\0"):
            raise _foreign(folder / name, kind, "damaged, or ")
    return {}


def _own_header(path: Path, kind: str) -> dict[str, Any]:
    """The settings in a file of this command's. It is empty if the file is missing or damaged."""
    match document := _document_of(path):
        case {"settings": {"seed": int(), "domain": _} as settings, "checksum": _}:
            found, document = "compare", dict(settings)
        case {"format": int(), "seed": int(), "kind": "tournament" | "evolve" | "ranking" as found}:
            pass
        case {"format": int(), "seed": int(), "domain": _}:
            found = "compare"
        case {"format": int(), "seed": int(), "agents": _}:
            found = "tournament"
        case {"format": int(), "seed": int(), "formula": _}:
            found = "evolve"
        case _:
            return {}
    if {found, kind} == {"compare", RANKING}:
        held = "several domains, not one" if found == RANKING else "one domain, not several"
        raise InputError(f"{path} is from pcg compare on {held}. Name another folder.")
    if found != kind:
        raise _foreign(path, kind)
    return document


def _foreign(path: Path, kind: str, doubt: str = "") -> InputError:
    command = "compare" if kind == RANKING else kind
    return InputError(f"{path} is {doubt}not from pcg {command}. Move it, or name another folder.")


def _document_of(path: Path) -> dict[str, Any]:
    text = stored_text(path)
    document = parsed(text.lstrip().partition("\n")[0] if path.name == JOURNAL else text)
    if path.parent.name != RUNS or path.name in (SETTINGS, JOURNAL, SUMMARY):
        check_version(path, document, FORMAT)
    return document if isinstance(document, dict) else {}
