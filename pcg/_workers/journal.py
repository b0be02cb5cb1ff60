"""A file with a line for each finished task, so that a command can resume. See docs/formats.md."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pcg._base.errors import PcgError
from pcg._base.files import parsed, stored_text
from pcg._base.ledger import digest_of, text_digest
from pcg._base.outputs import copy_files
from pcg._base.shell import pasteable
from pcg._base.writing import unused_path, write_files
from pcg._kernels.random import choose_seed
from pcg._workers.plugins import Plugin, pcg_digest
from pcg._workers.workers import Workers

FORMAT, KEY_LENGTH = 1, 24

_warn = logging.getLogger("pcg").warning


class Journal(dict[str, list[Any]]):
    """Tasks' results, each a list of plain values, under a digest of all that decides it.

    In the file a key is followed by a checksum of its line. With no `path`, nothing is stored.
    """

    def __init__(self, path: Path | None, kind: str, seed: int) -> None:
        self.path, self.seed = path, seed
        self._header: dict[str, Any] | None = {"format": FORMAT, "kind": kind, "seed": seed}
        for line in map(parsed, stored_text(path).splitlines() if path else ()):
            match line:
                case [str(key), bool(), int(), int(ticks)] if len(key) == KEY_LENGTH and ticks >= 0:
                    self[key] = line[1:]  # an episode of the first release, which had no checksum
                case [str(key), *result] if key == _sealed(key[:-8], result):
                    self[key[:-8]] = result

    def add(self, key: str, result: Sequence[Any]) -> None:
        self[key] = list(result)
        if not self.path:
            return
        if self._header:  # written afresh, since an editor may have damaged or re-encoded it
            tasks = (line for line in stored_text(self.path).splitlines() if "[" in line)
            text = "\n".join([json.dumps(self._header), *tasks])
            write_files({self.path: text.encode("ascii", "replace")})
            self._header = None
        try:
            with self.path.open("a", encoding="utf-8") as file:  # a line cut short harms no other
                file.write(f"\n{json.dumps([_sealed(key, result), *result])}")
        except OSError as error:
            raise PcgError(f"Cannot write {self.path}: {error.strerror}.") from None

    def results(
        self, perform: Callable[[Any], Sequence[Any]], tasks: Mapping[str, Any], workers: Workers
    ) -> Iterator[tuple[str, list[Any]]]:
        """Each task's key and result: first the stored ones, and then the rest as they end."""
        yield from ((key, self[key]) for key in tasks if key in self)
        jobs = [(perform, key, task) for key, task in tasks.items() if key not in self]
        for key, result in workers.in_processes(_perform, jobs):
            self.add(key, result)
            yield key, self[key]


@contextmanager
def unfinished(
    output: Path, request: object, plugins: Sequence[Plugin], seed: int | None, resume: bool
) -> Iterator[Journal]:
    """The journal of a pack or a book that is not yet written. It outlasts only Ctrl-C or a kill.

    `output` begins its name. With no `seed`, it takes that of the same request's latest journal.
    """
    versions = [(plugin.name, plugin.files, plugin.more_files) for plugin in plugins]
    prefix = f"{output.name}-{digest_of([request, versions, pcg_digest()])}-"
    may_resume = resume or all(plugin.is_built_in for plugin in plugins)
    if seed is None and may_resume:
        found = (path for path in output.parent.glob("*.jsonl") if path.name.startswith(prefix))
        seeds = [
            p.stem.removeprefix(prefix) for p in sorted(found, key=lambda p: p.stat().st_mtime)
        ]
        seed = next((int(text) for text in reversed(seeds) if text.isdecimal()), None)
    seed = choose_seed(seed)
    if (path := output.with_name(f"{prefix}{seed}.jsonl")).exists() and not may_resume:
        folder = unused_path(str(output.parent / "kept"), "")
        copy_files({path: folder / path.name})
        path.unlink()
        message = "Your own plugin's searches are done again. To go on with the earlier ones, "
        _warn(message + "add --resume, and name the folder %s in -o.", pasteable(folder))
    if journal := Journal(path, "unfinished", seed):
        _warn("Resuming with seed %s. Searches already finished: %s.", seed, len(journal))
    try:
        yield journal
    except KeyboardInterrupt:
        if journal:
            how = "give the same command again" if may_resume else "add --resume to the command"
            _warn("The finished searches are kept in %s. To go on, %s.", path, how)
        raise
    except PcgError:
        _remove(path)
        raise
    _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _perform(job: tuple[Callable[[Any], Sequence[Any]], str, Any]) -> tuple[str, Sequence[Any]]:
    perform, key, task = job
    return key, perform(task)


def _sealed(key: str, result: Sequence[Any]) -> str:
    return key + text_digest(json.dumps([key, *result]))[:8]
