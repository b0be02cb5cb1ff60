"""The narrow interface between a kind of puzzle and the code that prints, solves and draws it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pcg._drawing.canvas import Drawing
    from pcg._searcher import Searcher

GRADES = ("easy", "medium", "hard", "expert")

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
    """One deduction: what it placed or struck out, each as a `piece` and its `cells`."""

    rule: str
    level: int
    text: str
    placed: list[dict[str, Any]]
    struck: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Solved:
    """What `solve` learnt. `level` and `difficulty` are None unless deduction fills the board."""

    id: str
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
    board: Source
    hints: int
    searcher: "Searcher"
    budget: int
    seed: int
    jobs: int | None


class Batch(NamedTuple):
    puzzles: list[Puzzle]
    evaluations: int
    notes: list[str]


class FrontMatter(NamedTuple):
    cover_art: "Drawing"  # for a dark ground
    rules: Sequence[str]
    figures: Mapping[str, "Drawing"]  # by their titles
    tips: Sequence[str]


class Family(ABC):
    """A kind of puzzle. In its drawings, one unit is a cell that somebody writes in."""

    boards: Sequence[str]

    @abstractmethod
    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        """Exactly the puzzles asked for, or a PcgError. Reports progress from 0 to 1."""

    @abstractmethod
    def solve(self, source: Source) -> Solved: ...

    @abstractmethod
    def read(self, source: Source) -> tuple[str, list[str]]:
        """The durable id and the grid of whatever `source` names."""

    @abstractmethod
    def check_id(self, text: str) -> str:
        """The id in its standard spelling. Anything else, a file's name too, is an InputError."""

    @abstractmethod
    def draw(self, grid: Sequence[str]) -> "Drawing": ...

    @abstractmethod
    def draw_parts(self, puzzle: Puzzle) -> "Drawing":
        """A wide, low strip of what the solver has to work with."""

    @abstractmethod
    def front_matter(self, puzzles: list[Puzzle], seed: int) -> FrontMatter: ...
