"""A file with a line for each finished episode, so that a tournament or an evolution can resume."""

import json
from collections.abc import Sequence
from typing import Any

from pcg._base.errors import PcgError
from pcg._base.ledger import text_digest
from pcg._experiments.folder import FORMAT, JOURNAL, Folder, parsed

KEY_LENGTH = 24


class Journal(dict[str, Sequence[Any]]):
    """Episodes' results, keyed by a digest of game, level, agent and seed, so edits play afresh.

    In the file a key is followed by a checksum of its line. The first release wrote none.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder, self.seed = folder, folder.seed
        # A journal is written again before it grows if its header is lost, or if it is re-encoded.
        is_plain = folder.read_bytes(JOURNAL).startswith(b'{"')
        self._has_header = is_plain and {"kind", "seed"} <= folder.read(JOURNAL).keys()
        for line in map(parsed, folder.read_text(JOURNAL).splitlines()):
            match line:
                case [str(key), bool(), int(), int(ticks), *marks] if ticks >= 0:
                    is_bare = len(key) == KEY_LENGTH and not marks
                    if is_bare or key == _sealed(key[:KEY_LENGTH], line[1:]):
                        self[key[:KEY_LENGTH]] = line[1:]

    def add(self, key: str, result: Sequence[Any]) -> None:
        self[key] = result
        if not self.folder.path:
            return
        if not self._has_header:
            header = {"format": FORMAT, "kind": self.folder.kind, "seed": self.seed}
            episodes = (x for x in self.folder.read_text(JOURNAL).splitlines() if "[" in x)
            lines = [json.dumps(header), *episodes]
            self.folder.write({JOURNAL: "\n".join(lines).encode("ascii", "replace")})
            self._has_header = True
        path, line = self.folder.path / JOURNAL, json.dumps([_sealed(key, result), *result])
        try:
            with path.open("a", encoding="utf-8") as file:
                file.write(f"\n{line}")  # a line cut short harms no other
        except OSError as error:
            raise PcgError(f"Cannot write {path}: {error.strerror}.") from None


def _sealed(key: str, result: Sequence[Any]) -> str:
    return key + text_digest(json.dumps([key, *result]))[:8]
