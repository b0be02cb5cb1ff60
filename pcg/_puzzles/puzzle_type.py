"""`pcg.PuzzleType`: all that pcg needs to know of one kind of puzzle."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.files import FilePath, read_text
from pcg._base.options import option
from pcg._base.spreadsheets import is_workbook, workbook_text
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import GRIDS, KINDS, Clues, Grid
from pcg._puzzles.forms.phrases import Phrases, phrases_in
from pcg._puzzles.forms.records import GRADES, AnyPuzzle, Batch, FrontMatter, Request
from pcg._puzzles.modelling.techniques import name_of

if TYPE_CHECKING:  # these bring in the engine, which a list of types does not need
    from pcg._puzzles.declaring.encoding import Encoding
    from pcg._puzzles.declaring.sketch import Sketch
    from pcg._puzzles.examining.pencil import Pencil
    from pcg._puzzles.making.drafts import Draft
    from pcg._puzzles.modelling.model import Model, Variable
    from pcg._search.domain import Domain

MAX_FILE = 1_000_000

_SIZE = re.compile(r"([0-9]{1,4})(?:\s*[x×]\s*([0-9]{1,4}))?")


@dataclass(kw_only=True, eq=False)
class PuzzleType:
    """A kind of puzzle. docs/puzzle-types.md says what a subclass gives.

    Each annotated attribute of a subclass is an option. `rows` and `columns` are the size to make.
    """

    name: ClassVar[str]
    fields: ClassVar[Mapping[str, str]]
    phrases: ClassVar[str]
    sizes: ClassVar[Sequence[int]] = range(4, 16)
    usual_size: ClassVar[int] = 8
    example_size: ClassVar[int] = 0  # or else the least
    is_square: ClassVar[bool] = True
    blank: ClassVar[int | None] = None  # the value that leaves a cell or an edge empty
    cuts: ClassVar[Mapping[int, Sequence[float]]] = {}  # size -> the ratings that end each grade
    techniques: ClassVar[Mapping[str, str]] = {}  # a step's traits -> a title, easiest first

    size: str = ""
    difficulty: str = option("any", "any, or the grade to aim at")
    seed: int = option(0, "of the solutions that a domain draws on")

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        if "size" not in vars(cls):
            shape = "" if cls.is_square else ", or rows x columns"
            cls.__annotations__ = {"size": str, **vars(cls).get("__annotations__", {})}
            cls.size = option(str(cls.usual_size), f"{_sizes_text(cls.sizes)}{shape}")
        dataclass(kw_only=True, eq=False)(cls)

    def __post_init__(self) -> None:
        self._check_declarations()
        match = _SIZE.fullmatch(str(self.size).strip().lower())
        self.rows, self.columns = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        is_shaped = self.rows == self.columns or not self.is_square
        if not (is_shaped and self.rows in self.sizes and self.columns in self.sizes):
            square = ", and is square" * self.is_square
            raise InputError(
                f"The size of {self.name} is {_sizes_text(self.sizes)}{square}, so it cannot be "
                f"{self.size!r:.40}."
            )
        self.difficulty = one_of("difficulty", self.difficulty, ("any", *GRADES))
        whole_number("seed", self.seed, 0, 2**64 - 1)

    def model(self, clues: Clues) -> "Model":
        """The rules of the puzzle with these clues, whatever its size."""
        raise NotImplementedError

    def solutions(self, clues: Clues) -> Iterable[Mapping["Variable", int]]:
        """In place of a model: each solution in turn, as each variable's value. pcg takes two."""
        raise NotImplementedError

    def steps(self, clues: Clues) -> Iterable[tuple[Any, Mapping["Variable", int], float]]:
        """In place of a model: each step of reasoning, as its name, its findings and its effort."""
        raise NotImplementedError

    def encoding(self, rng: Random) -> "Encoding | None":
        """Genes for puzzles around one random solution, or None to be asked again."""
        raise NotImplementedError

    def draw(self, clues: Clues, sketch: "Sketch") -> None:
        """Draw the grid and the clues, other than the model's givens."""
        sketch.grid()

    def mark(self, variable: "Variable", value: int, sketch: "Sketch") -> None:
        """Draw one value, which is a given or part of a solution."""
        sketch.write(variable, value)

    def shape(self, clues: Clues) -> tuple[int, int]:
        """The rows and the columns."""
        grid = next(clues[field] for field, kind in self.fields.items() if kind in GRIDS)
        return len(grid), len(grid[0])

    def solution(self, clues: Clues, values: Mapping["Variable", int]) -> Grid:
        """The solution as a grid, from each variable's value."""
        rows, columns = self.shape(clues)
        return [[values.get((r, c), self.blank) for c in range(columns)] for r in range(rows)]

    def entered(self, clues: Clues, entries: Grid) -> "dict[Variable, int]":
        """The values that a reader knows, from a grid in the solution's form that has blanks."""
        cells = (((r, c), value) for r, row in enumerate(entries) for c, value in enumerate(row))
        return {cell: value for cell, value in cells if value is not None}

    def read(self, text: str) -> Clues | list[Clues] | None:
        """The clues of a typed puzzle, a list for several, or None if the text is meant as none."""
        return None

    def address(self, clues: Clues) -> str | None:
        """Where the puzzle can be played on the web."""
        return None

    def fixed_encodings(self) -> "list[Encoding]":
        """If the options decide the puzzles, as pictures do, an encoding for each of them."""
        return []

    @staticmethod
    def text_of(file: FilePath) -> str:
        """The text of a file or a workbook that a user names, however it was saved."""
        reader = workbook_text if is_workbook(Path(file)) else read_text
        return reader(Path(file), limit=MAX_FILE)

    # The library calls what follows. Pentominoes replace some of it, to keep their released forms.
    # The imports wait, so that they do not pay for the engine.

    _compiled_ahead = "deduction"

    @property
    def _title_phrase(self) -> str:
        return f"{self.name}-title"

    @property
    def _phrase_file(self) -> str:
        from pcg._puzzles.telling.words import own_phrases, shared_phrases

        return f"{shared_phrases()}\n{own_phrases(self)}"

    @cached_property
    def _english(self) -> Phrases:
        return Phrases(phrases_in(self._phrase_file))

    @property
    def _searcher(self) -> str:
        from pcg._puzzles.making.puzzle_search import SEARCHER

        return SEARCHER

    def _check_id(self, text: str) -> str:
        """The id in its standard spelling. Raises InputError for other text, even a file name."""
        return ids.id_of(self.name, self.fields, ids.clues_of(text, self.name, self.fields))

    def _examine(self, source: Any, pieces: str | None = None) -> Examined:
        """The puzzle that an id or some clues give."""
        if pieces is not None:
            raise InputError(f"--pieces is for pentominoes, and this is {self.name}.")
        is_id = isinstance(source, str)
        return self._pencil(ids.clues_of(source, self.name, self.fields) if is_id else source)

    def _pencil(self, clues: Any) -> "Pencil":
        from pcg._puzzles.examining.by_model import ByModel
        from pcg._puzzles.examining.by_solver import BySolver

        return (ByModel if self._has("model") else BySolver)(self, clues)

    def _draft(self, encoding: "Encoding") -> "Draft":
        from pcg._puzzles.declaring.encoding import Encoding
        from pcg._puzzles.examining.by_solver import SolverDraft
        from pcg._puzzles.making.drafts import Draft

        if not isinstance(encoding, Encoding):
            raise InputError(f"The encoding of {self.name} must return a pcg.Encoding or Hiding.")
        return (Draft if self._has("model") else SolverDraft)(self, encoding)

    def _has(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(PuzzleType, method)

    def _from_record(self, puzzle: AnyPuzzle) -> Examined | None:
        """The puzzle, if its record is quicker to read than its id."""
        return None

    def _completed(self, request: Request) -> Request:
        """The request with the type's own defaults."""
        return request

    def _batch(self, request: Request, progress: Callable[[float], None]) -> Batch:
        """Make the puzzles asked for, or raise PcgError. Reports progress from 0 to 1."""
        from pcg._puzzles.books.pencil_batch import find_batch

        used = {self._examine(earlier).identity for earlier in request.exclude}
        return find_batch(self, request, used, progress)

    def _front_matter(self, puzzles: Sequence[Any], seed: int, say: Phrases) -> FrontMatter:
        """The rules and the worked example for a book of these examined puzzles."""
        from pcg._puzzles.books.front_matter import front_matter

        return front_matter(puzzles, seed, say)

    def _use_colours(self, text: str) -> bool:
        """Draw the parts in the colours that the user names. False if it has no parts."""
        return False

    def _as_domain(self) -> "Domain":
        from pcg._puzzles.books.puzzle_domain import PuzzleDomain

        return PuzzleDomain(self)

    def _check_declarations(self) -> None:
        kind: Any = type(self)
        has_solver = not self._has("model") and (self._has("solutions") or self._has("steps"))
        for method in ("solutions", "steps", "encoding") if has_solver else ("model", "encoding"):
            if not self._has(method):
                raise InputError(f"The puzzle type {kind.__name__} needs a method `{method}`.")
        if not re.fullmatch("[a-z][a-z0-9-]{0,30}", self.name):
            raise InputError(f"A type's name is small letters, digits and -, not {self.name!r}.")
        if not isinstance(getattr(kind, "phrases", None), str):
            raise InputError(f"{kind.__name__} needs `phrases`, with a title and its rules.")
        if not (isinstance(getattr(kind, "fields", None), Mapping) and self.fields):
            raise InputError(f"{kind.__name__} needs `fields`, such as {{'givens': 'grid'}}.")
        for field_kind in self.fields.values():
            one_of("kind of field", field_kind, KINDS)
        if kind.shape is PuzzleType.shape and not set(self.fields.values()) & set(GRIDS):
            raise InputError(
                f"No field of {kind.__name__} is a grid, so it needs a method `shape`."
            )
        titles = self.techniques.items() if isinstance(self.techniques, Mapping) else [(0, 0)]
        if not all(type(key) is type(title) is str and name_of(title) for key, title in titles):
            raise InputError("techniques must give titles, as in {'only-place': 'Hidden single'}.")
        if not (isinstance(self.cuts, Mapping) and all(map(_are_cuts, self.cuts.values()))):
            raise InputError(
                "cuts must give four rising numbers by size, as in {9: (4, 9, 20, 80)}."
            )


def _are_cuts(cuts: Any) -> bool:
    if not (isinstance(cuts, Sequence) and all(isinstance(cut, int | float) for cut in cuts)):
        return False
    return len(cuts) == len(GRADES) and all(a < b for a, b in pairwise([0, *cuts]))


def _sizes_text(sizes: Sequence[int]) -> str:
    if isinstance(sizes, range):
        return f"{'an even number ' * (sizes.step == 2)}from {sizes[0]} to {sizes[-1]}"
    return f"one of {', '.join(map(str, sizes))}"
