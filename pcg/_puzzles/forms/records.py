"""The records that puzzle types share with books, `solve` and `render`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pcg._drawing.canvas import Drawing
    from pcg._search.searcher import Searcher
    from pcg._workers.journal import Journal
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
    rating: float | None = None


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
    techniques: dict[str, int]
    title: str | None = None
    author: str | None = None


AnyPuzzle = Puzzle | PencilPuzzle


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
    technique: str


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
    rating: float | None = None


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
    techniques: dict[str, int]
    steps: list[Step]
    title: str | None = None
    author: str | None = None
    other_solution: list[list[int | None]] | None = None
    in_doubt: list[list[int]] = field(default_factory=list)
    clash: list[str] = field(default_factory=list)
    unneeded: list[str] = field(default_factory=list)
    repairs: list[dict[str, Any]] | None = None
    duplicate_of: int | None = None


@dataclass(frozen=True, kw_only=True)
class Request:
    """The puzzles that a booklet asks a type for, and the means to search for them."""

    count: int
    grades: Sequence[str]  # easiest first
    board: Source | Sequence[Source]
    hints: int | None
    exclude: Sequence[str]  # the ids of earlier puzzles
    searcher: "Searcher"
    budget: int  # 0 if the type has no default, and none was given
    seed: int
    workers: "Workers"
    journal: "Journal"  # for searches that can resume
    keep: Callable[[str], None]  # is given each finished puzzle's id, in case of Ctrl-C
    rungs: tuple[int, int] | None = None  # of pentominoes' techniques, which bound the hardest
    may_repeat: bool = False  # whether it may have other forms of one puzzle, once all are used
    is_portable: bool = False  # whether other processes can load the type and the searcher
    # The type calls this before it searches. Each sample has a stand-in puzzle for each board,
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
    lessons_heading: str = ""
    lessons: Sequence[Panel] = ()  # one for each technique that the puzzles need
    parts_heading: str = ""
    parts: Sequence["Drawing"] = ()
    needs_trial: bool = False  # if so, the cover must not promise "no guessing"


class Nudge(NamedTuple):
    text: str
    picture: "Drawing | None" = None  # with no text in it
    key: str = ""  # what the marks in the picture mean, which is printed once


class CutOut(NamedTuple):
    picture: "Drawing"
    cells: tuple[tuple[int, int], ...]  # that it covers, each a row and a column
