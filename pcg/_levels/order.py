"""What the user asked of a pack of levels."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcg._levels.pack_files import PackWriter
from pcg._workers.workers import Workers


@dataclass(frozen=True, kw_only=True)
class PackOrder:
    """The arguments of `pcg.levels`. None, or an empty list, stands for one that was not given."""

    game: Path
    count: int
    examples: list[str]
    starts: list[str]
    template: str | None
    width: int | None
    height: int | None
    border: str
    sprites: str
    length: int | None
    crates: int | None
    difficulty: str | None
    searcher: Any
    budget: int | None
    seed: int | None
    resume: bool
    workers: Workers
    writer: PackWriter
