"""A folder that holds one work, such as a pack, a site or a set of results."""

from collections.abc import Collection, Mapping
from pathlib import Path

from pcg._base.ledger import Ledger
from pcg._base.outputs import write_outputs


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.ledger = path, Ledger(path)

    def work_of(self, file: str, default: str) -> str:
        return self.ledger[file].work if file in self.ledger else default

    def write(self, files: Mapping[str, bytes], work: str, stale: Collection[str] = ()) -> None:
        contents = {self.path / file: data for file, data in files.items()}
        write_outputs(contents, work, [self.path / file for file in stale], folder=self.path)
