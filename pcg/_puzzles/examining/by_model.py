"""A pencil puzzle whose type gives a model, which the engine counts, rates and explains."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from pcg._base.errors import PcgError
from pcg._kernels.bits import Integers
from pcg._puzzles.engine.deduction import deduce, solutions_of
from pcg._puzzles.engine.identity import identity_of
from pcg._puzzles.engine.tables import Engine
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.making.drafts import model_of
from pcg._puzzles.modelling.model import Model, Variable
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.telling.steps import StepExplainer, Told
from pcg._puzzles.telling.words import Words


@lru_cache(4)
def _model_of(puzzle: "ByModel") -> Model:
    return model_of(puzzle.kind, puzzle.clues)


@lru_cache(2)
def _engine_of(puzzle: "ByModel") -> Engine:
    return puzzle.model._engine()


@cache
def _shared(variable: Variable) -> Variable:
    """One object for each cell or edge, however many puzzles have it."""
    return variable


class ByModel(Pencil):
    """It holds on to neither its model nor its engine, which for a large grid take megabytes."""

    def __init__(self, kind: PuzzleType, clues: Any) -> None:
        super().__init__(kind, clues)
        variables = self._variables = tuple(map(_shared, self.model._variables))
        self.givens = {variables[given.variable]: given.value for given in self.model._givens}

    @property
    def model(self) -> Model:
        return _model_of(self)

    @property
    def _engine(self) -> Engine:
        return _engine_of(self)

    @cached_property
    def _counted(self) -> tuple[int, Integers]:
        return solutions_of(self._engine)

    @property
    def solutions(self) -> int:
        return self._counted[0]

    @property
    def values(self) -> dict[Variable, int]:
        values = (domain.bit_length() - 1 for domain in self._counted[1].tolist())
        return dict(zip(self._variables, values, strict=True)) if self.solutions else {}

    @cached_property
    def identity(self) -> tuple[str, int]:
        return self.kind.name, identity_of(self._engine, self._counted[1])

    @cached_property
    def rating(self) -> float | None:
        if self.solutions != 1:
            return None
        result = deduce(self._engine)
        if result.is_broken or not (self._engine.domains & self._counted[1]).all():
            raise PcgError(
                f"Deduction and backtracking disagree on {self.id}. An implied constraint of "
                f"{self.kind.name} may not follow from the others."
            )
        return result.rating

    def told(self, words: Words) -> Iterator[Told]:
        return StepExplainer(self.model, words).steps()

    def _techniques(self) -> Iterable[str]:
        return StepExplainer(self.model, self.words(self.kind._english)).techniques()

    def told_from(self, known: Mapping[Variable, int], words: Words) -> Iterator[Told]:
        model = self.model.copy()
        for variable, value in known.items():
            model.give(variable, value)
        return StepExplainer(model, words).steps()

    def contradiction(self, words: Words) -> str | None:
        explainer = StepExplainer(self.model, words)
        list(explainer.techniques())  # which makes the steps without wording them
        return explainer.contradiction()

    @property
    def choices(self) -> Sequence[int]:
        return sorted(self.model._values)

    def names(self) -> list[Any]:
        return self.model._names

    def unsaid(self, told: Told) -> Mapping[Variable, int]:
        """A number that is the last one left is not written in until a step says so."""
        return {} if self.kind.blank is None else self.model._decided(told.domains)
