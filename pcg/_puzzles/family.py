"""What books, `solve` and `render` need of a kind of puzzle, and the records that they share."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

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
class PencilPuzzle:
    """One puzzle of any type but pentominoes, as a manifest lists it."""

    number: int
    id: str
    type: str
    clues: dict[str, Any]
    solution: list[list[int | None]]
    difficulty: str
    rating: float | None


AnyPuzzle = Puzzle | PencilPuzzle
_Puzzle = TypeVar("_Puzzle", bound=AnyPuzzle)


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of a solution: what it places and what it rules out. See docs/formats.md."""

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
class PencilSolved:
    """The result of `solve` for any type but pentominoes. `solutions` stops at 2."""

    id: str
    type: str
    clues: dict[str, Any]
    solutions: int
    solution: list[list[int | None]] | None
    difficulty: str | None
    rating: float | None
    address: str | None
    contradiction: str | None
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
    budget: int  # 0 if the family has no default, and none was given
    seed: int
    workers: "Workers"
    is_portable: bool = False  # whether other processes can load the family and the searcher
    # The family calls this before it searches. Each sample has a stand-in puzzle for each board,
    # and together they span what the search may find. It raises if none could be printed.
    check_printable: Callable[[Sequence[Sequence[AnyPuzzle]]], None]


class Batch(NamedTuple):
    puzzles: Sequence[AnyPuzzle]
    evaluations: int
    notes: list[str]


class Panel(NamedTuple):
    label: str
    picture: "Drawing"
    caption: str


class FrontMatter(NamedTuple):
    cover_art: "Drawing"
    rules: Sequence[str]
    tips: Sequence[str]
    example: Sequence[Panel]
    heading: str = ""  # which tells its pages from another type's
    parts_heading: str = ""
    parts: Sequence["Drawing"] = ()


class Family(ABC, Generic[_Puzzle]):
    """A kind of puzzle. In its drawings, one unit is a cell that somebody writes in."""

    name: str
    phrases: str  # in English, as the text of a phrase file
    title_phrase: str
    searcher: str  # the default
    is_written_in = True  # if its cells are only marked or shaded, they may be smaller

    @abstractmethod
    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        """Make the puzzles asked for, or raise PcgError. Reports progress from 0 to 1."""

    @abstractmethod
    def puzzle(self, puzzle_id: str, number: int) -> _Puzzle:
        """Solve and grade the puzzle with this id. Raises InputError unless it has one solution."""

    @abstractmethod
    def solve(self, source: Any, pieces: str | None = None, *, tells: bool = True) -> Any:
        """The public result. Unless it `tells`, it may leave out the steps."""

    @abstractmethod
    def picture(self, source: Any, *, solved: bool = False) -> tuple[str, "Drawing"]:
        """A name that is safe in a file name, and a picture of the puzzle or its solution."""

    @abstractmethod
    def identity(self, puzzle: _Puzzle) -> Hashable:
        """A value that two puzzles share if what is left to solve is the same."""

    @abstractmethod
    def check_id(self, text: str) -> str:
        """The id in its standard spelling. Raises InputError for other text, even a file name."""

    @abstractmethod
    def stated(self, puzzle_id: str) -> tuple[str, Any]:
        """The field of a manifest that spells out this id, and what it should hold."""

    @abstractmethod
    def draw(self, puzzle: _Puzzle) -> "Drawing": ...

    @abstractmethod
    def draw_answer(self, puzzle: _Puzzle) -> "Drawing": ...

    @abstractmethod
    def draw_blank(self, puzzle: _Puzzle) -> "Drawing":
        """A board for rough work."""

    @abstractmethod
    def walkthrough(self, source: Any, say: "Phrases") -> list[list[Panel]]:
        """An illustrated solution: a list of panels for the start, then one for each step."""

    @abstractmethod
    def nudge(self, puzzle: _Puzzle, say: "Phrases") -> str:
        """A printed tip that says where to start the puzzle, or where to look when stuck."""

    @abstractmethod
    def front_matter(
        self, puzzles: Sequence[_Puzzle], seed: int, say: "Phrases"
    ) -> FrontMatter: ...

    def default_budget(self, request: Request) -> int:
        return 0

    def check_source(self, source: Any) -> None:
        """Raise InputError unless the family can read this source by itself."""

    def draw_parts(self, puzzle: _Puzzle) -> list["Drawing"]:
        """Icons, all of one height, of any parts that the reader has to place."""
        return []

    def draw_cut_outs(self, puzzles: Sequence[_Puzzle]) -> list["Drawing"]:
        return []
