"""A file of finished episodes, a line each, so that a tournament or an evolution can resume."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError
from pcg._base.files import check_writable, read_text, write_files
from pcg._kernels.random import choose_seed

FORMAT = 1
NAME = "journal.jsonl"

_MAX_BYTES = 2_000_000_000


class Journal(dict[str, Sequence[Any]]):
    """Its keys are digests of the game, level, agent and seed, so an edit is played afresh."""

    def __init__(self, folder: Path | None, kind: str, seed: int | None) -> None:
        self._path, self._has_file = folder and folder / NAME, False
        if self._path:
            check_writable(self._path)
            if self._path.exists():
                seed = self._read(self._path, kind, seed)
            elif (self._path.parent / "summary.json").exists():
                raise InputError(f"{folder} holds another experiment. Name another folder.")
        self.seed = choose_seed(seed)
        self._header = {"format": FORMAT, "kind": kind, "seed": self.seed}

    def add(self, key: str, outcome: Sequence[Any]) -> None:
        self[key] = outcome
        if not self._path:
            return
        if not self._has_file:
            write_files({self._path: json.dumps(self._header).encode()})
            self._has_file = True
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, *outcome]))  # a line cut short harms no other
        except OSError as error:
            raise PcgError(f"Cannot write {self._path}: {error.strerror}.") from None

    def _read(self, path: Path, kind: str, seed: int | None) -> int:
        header, *lines = map(_parsed, read_text(path, limit=_MAX_BYTES).splitlines() or [""])
        match header:
            case {"format": int(version)} if version > FORMAT:
                raise InputError(f"{path} has format {version}, from a later pcg. Upgrade pcg.")
            case {"format": int(), "kind": str(found), "seed": int(earlier)} if found == kind:
                pass
            case _:
                raise InputError(f"{path} is not from pcg {kind}. Move it, or name another folder.")
        if seed not in (None, earlier):
            raise InputError(
                f"{path.parent} has seed {earlier}. Leave out --seed, or name another folder."
            )
        for line in lines:
            match line:
                case [str(key), bool(), int(), int()]:
                    self[key] = line[1:]
        self._has_file = True
        return earlier


def _parsed(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None
