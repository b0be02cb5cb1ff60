"""A file with a line for each finished episode, so that a tournament or an evolution can resume."""

import json
from collections.abc import Sequence
from typing import Any

from pcg._base.errors import PcgError
from pcg._base.files import read_text
from pcg._base.inputs import own_files
from pcg._experiments.folder import FORMAT, JOURNAL, MAX_BYTES, Folder, parsed


class Journal(dict[str, Sequence[Any]]):
    """Episodes' results, keyed by a digest of game, level, agent and seed, so edits play afresh."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self.seed = folder, folder.seed
        self._path = folder.path and folder.path / JOURNAL
        if self._path and folder.header:
            with own_files():
                text = read_text(self._path, limit=MAX_BYTES)
            for line in map(parsed, text.splitlines()):
                match line:
                    case [str(key), bool(), int(), int()]:
                        self[key] = line[1:]

    def add(self, key: str, result: Sequence[Any]) -> None:
        self[key] = result
        if not self._path:
            return
        if not self._path.exists():
            header = {"format": FORMAT, "kind": self._folder.kind, "seed": self.seed}
            self._folder.write({JOURNAL: json.dumps(header).encode()})
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, *result]))  # a line cut short harms no other
        except OSError as error:
            raise PcgError(f"Cannot write {self._path}: {error.strerror}.") from None
