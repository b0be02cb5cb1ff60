"""The narrow interface between a kind of puzzle and the code that prints, solves and draws it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pcg._base import registry

if TYPE_CHECKING:
    from pcg._drawing.canvas import Drawing
    from pcg._puzzles.phrases import Phrases
    from pcg._search.searcher import Searcher
    from pcg._workers.workers import Workers

GRADES = ("easy", "medium", "hard", "expert")
UNGRADED = "ungraded"  # only a manifest can bring such a puzzle into a booklet

Source = str | os.PathLike[str] | Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """One puzzle of a booklet, as its manifest lists it."""

    number: int
    id: str
    grid: list[str]
    pieces: str
    solution: list[str]
    difficulty: str


@dataclass(frozen=True, kw_only=True)
class Step:
    """One piece placed, and the other ways that were struck out. See docs/formats.md."""

    rule: str
    level: int
    text: str
    placed: list[dict[str, Any]]
    struck: list[dict[str, Any]]
    focus: dict[str, Any] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Solved:
    """What `solve` learnt. See docs/formats.md for when a field is None."""

    id: str | None
    grid: list[str]
    solutions: int
    solution: list[str] | None
    level: int | None
    difficulty: str | None
    steps: list[Step]


@dataclass(frozen=True, kw_only=True)
class Request:
    count: int
    difficulty: str
    board: Source | Sequence[Source]
    hints: int | None
    exclude: Sequence[str]  # ids
    searcher: "Searcher"
    budget: int
    seed: int
    workers: "Workers"


class Batch(NamedTuple):
    puzzles: list[Puzzle]
    evaluations: int
    notes: list[str]


class Panel(NamedTuple):
    label: str
    picture: "Drawing"
    caption: str


class FrontMatter(NamedTuple):
    cover_art: "Drawing"
    rules: Sequence[str]
    pieces_heading: str
    pieces: Sequence["Drawing"]
    tips: Sequence[str]
    example: Sequence[Panel]


class Family(ABC):
    """A kind of puzzle. In its drawings, one unit is a cell that somebody writes in."""

    boards: Sequence[str]
    phrases: str  # its own, in English, as a phrase file

    @abstractmethod
    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        """Exactly the puzzles asked for, or a PcgError. Reports progress from 0 to 1."""

    @abstractmethod
    def puzzle(self, puzzle_id: str, number: int) -> Puzzle:
        """Solve and grade afresh. An InputError unless there is exactly one solution."""

    @abstractmethod
    def solve(self, source: Source, pieces: str | None = None) -> Solved: ...

    @abstractmethod
    def read(self, source: Source) -> tuple[str, list[str]]:
        """A name fit for a file, and the grid, of whatever `source` names."""

    @abstractmethod
    def check_id(self, text: str) -> str:
        """The id in its standard spelling. Anything else, a file's name too, is an InputError."""

    @abstractmethod
    def draw(self, grid: Sequence[str]) -> "Drawing": ...

    @abstractmethod
    def draw_blank(self, puzzle: Puzzle) -> "Drawing":
        """The puzzle's board with nothing on it, for working out."""

    @abstractmethod
    def draw_parts(self, puzzle: Puzzle) -> list["Drawing"]:
        """Icons, all of one height, of what the solver has to work with."""

    @abstractmethod
    def draw_cut_outs(self, puzzles: Sequence[Puzzle]) -> list["Drawing"]: ...

    @abstractmethod
    def walkthrough(self, source: Source, say: "Phrases") -> list[list[Panel]]:
        """The start's panels, then each step's."""

    @abstractmethod
    def nudge(self, puzzle: Puzzle, say: "Phrases") -> str: ...

    @abstractmethod
    def front_matter(self, puzzles: Sequence[Puzzle], seed: int, say: "Phrases") -> FrontMatter: ...


def puzzle_family() -> Family:
    family: Family = registry.build("puzzle", "pentominoes")
    return family
