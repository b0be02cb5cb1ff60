"""The narrow interface between a kind of puzzle and the code that prints, solves and draws it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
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
    """One step of a solution: the piece placed and the moves ruled out. See docs/formats.md."""

    rule: str
    level: int
    text: str
    placed: list[dict[str, Any]]
    struck: list[dict[str, Any]]
    focus: dict[str, Any] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Solved:
    """The result of `solve`. See docs/formats.md for when a field is None."""

    id: str | None
    grid: list[str]
    solutions: int
    solution: list[str] | None
    level: int | None
    difficulty: str | None
    steps: list[Step]


@dataclass(frozen=True, kw_only=True)
class Request:
    """The puzzles that a booklet asks a family for, and the means to search for them."""

    count: int
    grades: Sequence[str]  # easiest first
    board: Source | Sequence[Source]
    hints: int | None
    exclude: Sequence[str]  # the ids of earlier puzzles
    searcher: "Searcher"
    budget: int
    seed: int
    workers: "Workers"
    # The family calls this before it searches. Each sample has a stand-in puzzle for each board,
    # and together they span what the search may find. It raises if none could be printed.
    check_printable: Callable[[Sequence[Sequence[Puzzle]]], None]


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
    phrases: str  # the family's English phrases, as the text of a phrase file

    @abstractmethod
    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        """Make exactly the puzzles asked for, or raise PcgError. Reports progress from 0 to 1."""

    @abstractmethod
    def puzzle(self, puzzle_id: str, number: int) -> Puzzle:
        """Solve and grade the puzzle with this id. Raises InputError unless it has one solution."""

    @abstractmethod
    def solve(self, source: Source, pieces: str | None = None) -> Solved: ...

    @abstractmethod
    def picture(self, source: Source) -> tuple[str, "Drawing"]:
        """A name that is safe in a file name, and a picture of all that a solver needs."""

    @abstractmethod
    def identity(self, puzzle: Puzzle) -> Hashable:
        """A value that two puzzles share if what is left to solve is the same."""

    @abstractmethod
    def check_id(self, text: str) -> str:
        """The id in its standard spelling. Raises InputError for other text, even a file name."""

    @abstractmethod
    def grid_of(self, puzzle_id: str) -> list[str]: ...

    @abstractmethod
    def draw(self, grid: Sequence[str]) -> "Drawing": ...

    @abstractmethod
    def draw_blank(self, puzzle: Puzzle) -> "Drawing":
        """The puzzle's board with nothing on it, for rough work."""

    @abstractmethod
    def draw_parts(self, puzzle: Puzzle) -> list["Drawing"]:
        """Icons, all of one height, of the parts that the reader has to place."""

    @abstractmethod
    def draw_cut_outs(self, puzzles: Sequence[Puzzle]) -> list["Drawing"]: ...

    @abstractmethod
    def walkthrough(self, source: Source, say: "Phrases") -> list[list[Panel]]:
        """An illustrated solution: a list of panels for the start, then one for each step."""

    @abstractmethod
    def nudge(self, puzzle: Puzzle, say: "Phrases") -> str:
        """A printed tip that says where to start the puzzle, or where to look when stuck."""

    @abstractmethod
    def front_matter(self, puzzles: Sequence[Puzzle], seed: int, say: "Phrases") -> FrontMatter: ...


def puzzle_family() -> Family:
    family: Family = registry.build("puzzle", "pentominoes")
    return family
