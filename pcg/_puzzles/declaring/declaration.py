"""What a puzzle type declares. `pcg.PuzzleType` adds what the library does with it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.files import FilePath, read_text
from pcg._base.options import option
from pcg._base.spreadsheets import is_workbook, workbook_text
from pcg._puzzles.declaring.style import SYMMETRIES, Style, cells_drawn, style_of
from pcg._puzzles.declaring.variants import variant_of
from pcg._puzzles.exchange import puzzlink
from pcg._puzzles.exchange.entries import Entry
from pcg._puzzles.forms.clues import GRIDS, KINDS, Clues, Grid
from pcg._puzzles.forms.phrases import Phrases, phrases_in
from pcg._puzzles.forms.records import GRADES
from pcg._puzzles.forms.techniques import MOST_TECHNIQUES, Technique, ladder_of
from pcg._puzzles.forms.typed import typed_clues

if TYPE_CHECKING:  # these bring in the engine, which a list of types does not need
    from pcg._puzzles.declaring.encoding import Encoding
    from pcg._puzzles.declaring.rule import Rule
    from pcg._puzzles.declaring.sketch import Sketch
    from pcg._puzzles.modelling.model import Model
    from pcg._puzzles.modelling.places import Variable

MAX_FILE = 1_000_000

_STYLE_OPTIONS = "symmetry", "clues", "pattern"
_SIZE = re.compile(r"([0-9]{1,4})(?:\s*[x×]\s*([0-9]{1,4}))?")


class Grade(NamedTuple):
    """The techniques between which a grade's hardest lies, and the least share of clues shown."""

    needs: str = ""
    allows: str = ""
    shows: float = 0.0


class Subject(NamedTuple):
    """What a solution shows, and any sentence that must be printed with it."""

    title: str
    credit: str = ""


@dataclass(kw_only=True, eq=False)
class Declaration:
    name: ClassVar[str]
    fields: ClassVar[Mapping[str, str]]
    phrases: ClassVar[str]
    sizes: ClassVar[Sequence[int]] = range(4, 16)
    usual_size: ClassVar[int] = 8
    example_size: ClassVar[int] = 0  # or else the least
    is_square: ClassVar[bool] = True
    is_outlined: ClassVar[bool] = False  # whether a line parts cells whose values differ
    hides_clues: ClassVar[bool] = True  # or else it lacks the options for those
    blank: ClassVar[int | None] = None  # the value that leaves a cell or an edge empty
    cuts: ClassVar[Mapping[int, Sequence[float]]] = {}  # size -> the ratings that end each grade
    grades: ClassVar[Mapping[str, Grade]] = {}
    techniques: ClassVar[Sequence[Technique]] = ()
    variants: ClassVar[Mapping[str, "Rule"]] = {}  # the rules that its option `rules` may add
    for_variants: ClassVar[Mapping[str, Any]] = {}  # members that differ once any is added
    _rules: ClassVar[tuple["Rule", ...]] = ()
    _variants: ClassVar[tuple[str, ...]] = ()
    _base: ClassVar[Any] = None
    _style = Style()
    _is_rare = False  # whether a book of mixed grades takes those that come
    _why_easy = ""  # if its options leave no other grade

    size: str = ""
    difficulty: str = option("any", "any, or the grade to aim at")
    needs: str = option("", "a technique that must be the hardest one needed")
    allows: str = option("", "the hardest technique that may be needed")
    symmetry: str = option("", f"of the clues: {', '.join(SYMMETRIES)}")
    clues: str = option("", "the least and the most, as in 24-30")
    pattern: str = option("", "a file with x for each clue and . for none")
    seed: int = option(0, "of the solutions that a domain draws on")

    def __init_subclass__(cls, rules: Iterable["Rule"] = ()) -> None:
        if rules := tuple(rules):
            if not all(hasattr(rule, "frame") and not isinstance(rule, type) for rule in rules):
                raise InputError(f"The rules of {cls.__name__} must be objects of a pcg.Rule.")
            cls._rules = rules
            cls.fields = {name: kind for rule in rules for name, kind in rule.fields.items()}
        if "name" not in vars(cls):
            cls.name = re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        if "size" not in vars(cls):
            shape = "" if cls.is_square else ", or rows x columns"
            cls.__annotations__ = {"size": str, **vars(cls).get("__annotations__", {})}
            cls.size = option(str(cls.usual_size), f"{_sizes_text(cls.sizes)}{shape}")
        if not cls.hides_clues:
            absent = dict.fromkeys(_STYLE_OPTIONS, ClassVar[str])
            cls.__annotations__ = absent | vars(cls).get("__annotations__", {})
        dataclass(kw_only=True, eq=False)(cls)

    def __new__(cls, **options: Any) -> Self:
        names = cls.variants and (
            options.get("rules") or (not cls._base and getattr(cls, "rules", ""))
        )
        return super().__new__(variant_of(cls, str(names).split("+")) if names else cls)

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
        self._check_techniques()
        self._style = self._read_style()

    def model(self, clues: Clues) -> "Model":
        """The rules of the puzzle with these clues, whatever its size."""
        from pcg._puzzles.declaring.rule import model_from

        return model_from(self._rules, self.shape(clues), clues)

    def solutions(self, clues: Clues) -> Iterable[Mapping["Variable", int]]:
        """In place of a model: each solution in turn, as each variable's value. pcg takes two."""
        raise NotImplementedError

    def steps(self, clues: Clues) -> Iterable[tuple[Any, Mapping["Variable", int], float]]:
        """In place of a model: each step of reasoning, as its name, its findings and its effort."""
        raise NotImplementedError

    def encoding(self, rng: Random) -> "Encoding | None":
        """Genes for puzzles around one random solution, or None to be asked again."""
        from pcg._puzzles.declaring.rule import encoding_from

        return encoding_from(self._rules, (self.rows, self.columns), rng)

    def draw(self, clues: Clues, sketch: "Sketch") -> None:
        """Draw the grid and the clues, other than the model's givens."""
        if not self._rules:
            sketch.grid()
        for rule in self._rules:
            rule.draw(clues, sketch)

    def mark(self, variable: "Variable", value: int, sketch: "Sketch") -> None:
        """Draw one value, which is a given or part of a solution."""
        sketch.write(variable, value)

    def value_names(self, clues: Clues) -> Mapping[int, Any]:
        """Names, such as constraints have, for values that stand for clues."""
        return {}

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

    def subject(self, solution: Grid) -> Subject | None:
        """What the solution is a picture of. No two puzzles of a book or a series share one."""
        return None

    def read(self, text: str) -> Clues | list[Clues] | None:
        """The clues of a typed puzzle, a list for several, or None if the text is meant as none."""
        return typed_clues(text, self.fields, self.read_cell)

    def read_cell(self, sign: str) -> Mapping[str, int | None] | None:
        """The clues, by field, that a sign in a typed grid stands for. None for a plain number."""
        return None

    def nearby(self, clues: Clues) -> Iterable[Clues]:
        """Clues that are one small change away, to mend these if adding or moving one will not."""
        return ()

    def address(self, clues: Clues) -> str | None:
        """Where the puzzle can be played on the web. A built-in type's is at puzz.link."""
        with suppress(InputError):
            if self._is_built_in:
                return puzzlink.write(Entry(self.name, clues, self.shape(clues)))
        return None

    def fixed_encodings(self) -> "list[Encoding]":
        """If the options decide the puzzles, as pictures do, an encoding for each of them."""
        return []

    @staticmethod
    def text_of(file: FilePath) -> str:
        """The text of a file or a workbook that a user names, however it was saved."""
        reader = workbook_text if is_workbook(Path(file)) else read_text
        return reader(Path(file), limit=MAX_FILE)

    @classmethod
    @cache
    def _declared(cls) -> tuple[Technique, ...]:
        return (*dict.fromkeys(t for rule in cls._rules for t in rule.techniques), *cls.techniques)

    @classmethod
    @cache
    def _ladder(cls) -> tuple[Technique, ...]:
        """Its techniques, easiest first. One that is not made of rules has the general ones too."""
        if not cls._has("model"):
            return cls._declared()
        return tuple(ladder_of(cls._declared(), with_general=not cls._rules))

    @classmethod
    def _technique_names(cls) -> list[str]:
        return list(dict.fromkeys(technique.name for technique in cls._ladder()))

    @classmethod
    def _has(cls, method: str) -> bool:
        is_ruled = bool(cls._rules) and method in ("model", "encoding")
        return is_ruled or getattr(cls, method) is not getattr(Declaration, method)

    @property
    def _is_built_in(self) -> bool:
        return type(self).__module__.startswith("pcg.")

    @property
    def _id_name(self) -> str:
        return "-".join([self.name, *self._variants])

    @property
    def _title_phrase(self) -> str:
        return f"{self.name}-title"

    @cached_property
    def _own_phrases(self) -> dict[str, str]:
        return self._phrases_with(())

    def _phrases_with(self, others: Iterable["Rule"]) -> dict[str, str]:
        """A line that does not begin `name =` carries on the one before."""
        rules = [*self._rules, *others]
        text = "\n".join([*(rule.phrases for rule in rules), self.phrases])
        techniques = [*(t for rule in rules for t in rule.techniques), *self.techniques]
        own = phrases_in(re.sub(r"\n\s*+(?![\w-]+ *=|#)", " ", text))
        return {name: words for t in techniques for name, words in t.phrases.items()} | own

    @property
    def _phrase_file(self) -> str:
        """The shared phrases, and then those of all its variants, each after the type's name."""
        shared = files(__package__).joinpath("step_phrases.txt").read_text("utf-8")
        own = self._phrases_with(self.variants.values())
        lines = (f"{self.name}-{name} = {words}\n" for name, words in own.items())
        return f"{shared}\n# {own.get('title', self.name)}\n{''.join(lines)}"

    @cached_property
    def _english(self) -> Phrases:
        return Phrases(phrases_in(self._phrase_file))

    def _read_style(self) -> Style:
        """A type may have a member of its own by one of these names, which is then no wish."""
        owners = type(self).__mro__[: type(self).__mro__.index(Declaration)]
        symmetry, clues, file = (
            "" if any(name in vars(owner) for owner in owners) else str(getattr(self, name))
            for name in _STYLE_OPTIONS
        )
        cells = cells_drawn(self.text_of(file), file, self.rows, self.columns) if file else None
        return style_of(symmetry, clues, cells, self.rows == self.columns)

    def _check_techniques(self) -> None:
        names = self._technique_names()
        if (self.needs or self.allows) and not names:
            raise InputError(f"{self.name} names no techniques, so it takes no needs= or allows=.")
        self.needs = self.needs and one_of("technique", self.needs, names)
        self.allows = self.allows and one_of("technique", self.allows, names)
        if self.needs and self.allows and names.index(self.needs) > names.index(self.allows):
            raise InputError(
                f"{self.needs} is harder than {self.allows}, which is all that allows."
            )
        if self.needs == "trial":
            raise InputError("pcg makes no puzzle that needs a trial. The hardest is needs=chain.")
        for name, grade in self.grades.items():
            one_of("grade", name, GRADES)
            for technique in filter(None, grade[:2]):
                one_of(f"technique of the grade {name}", technique, names)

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
        if kind.shape is Declaration.shape and not set(self.fields.values()) & set(GRIDS):
            raise InputError(
                f"No field of {kind.__name__} is a grid, so it needs a method `shape`."
            )
        declared = self.techniques if isinstance(self.techniques, list | tuple) else [None]
        if not all(isinstance(technique, Technique) for technique in declared):
            raise InputError("techniques must be a list of pcg.Technique and pcg.Pattern.")
        if len(self._declared()) > MOST_TECHNIQUES:
            raise InputError(f"A type may have at most {MOST_TECHNIQUES} techniques.")
        for technique in self._declared() * self._has("model"):
            technique.check()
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
