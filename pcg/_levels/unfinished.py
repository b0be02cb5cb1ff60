"""The finished searches of a pack that is not yet written, so that the same command can resume."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import read_json
from pcg._base.inputs import own_files
from pcg._base.ledger import digest_of
from pcg._base.outputs import copy_files
from pcg._base.writing import unused_path, write_files
from pcg._kernels.random import choose_seed
from pcg._levels.index import FORMAT
from pcg._levels.level_search import LevelRequest, TestedLevel

_PATHS = "game", "level", "template"


class Unfinished:
    """Searches' results, in a file named by the seed and by all else that decides the pack.

    With no `seed`, it takes that of the latest such file, or else a new one. Unless it
    `may_resume`, an earlier file is not read.
    """

    def __init__(self, folder: Path, identity: object, seed: int | None, may_resume: bool) -> None:
        prefix = f"unfinished-{digest_of(identity)}-"
        if seed is None and may_resume:
            earlier = sorted(folder.glob(f"{prefix}*.json"), key=lambda path: path.stat().st_mtime)
            seeds = [path.stem.removeprefix(prefix) for path in earlier]
            seed = next((int(text) for text in reversed(seeds) if text.isdecimal()), None)
        self.seed = choose_seed(seed)
        self._path = folder / f"{prefix}{self.seed}.json"
        self._results = dict[str, TestedLevel | None]()
        if self._path.exists() and not may_resume:
            copy = unused_path(str(folder / "kept"), "") / self._path.name
            copy_files({self._path: copy})
            logging.getLogger("pcg").warning(
                "The searches of your own searcher are done again. To go on with the earlier ones, "
                "add --resume -o %s",
                copy.parent,
            )
            return
        with own_files(), suppress(InputError):  # what is damaged is searched for again
            match read_json(self._path):
                case {"format": 1, "searches": dict(searches)}:
                    for key, result in searches.items():
                        self._load(key, result)

    def __len__(self) -> int:
        return len(self._results)

    def __contains__(self, request: LevelRequest) -> bool:
        return _key_of(request) in self._results

    def __getitem__(self, request: LevelRequest) -> TestedLevel | None:
        return self._results[_key_of(request)]

    def __setitem__(self, request: LevelRequest, level: TestedLevel | None) -> None:
        self._results[_key_of(request)] = level
        document = {"format": FORMAT, "searches": self._results}
        write_files({self._path: json.dumps(document).encode()})

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)

    def _load(self, key: str, result: Any) -> None:
        match result:
            case [str(), str(), int(), float(), float(), float(), float()]:
                self._results[key] = TestedLevel(*result)
            case None:
                self._results[key] = None


def _key_of(request: LevelRequest) -> str:
    """A search's name. Paths are left out, as the same files can be named in many ways."""
    return digest_of({k: v for k, v in request.options.items() if k not in _PATHS})
