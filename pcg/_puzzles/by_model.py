"""A pencil puzzle whose type gives a model, which the engine counts, rates and explains."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pcg._base.errors import PcgError
from pcg._kernels.bits import Integers
from pcg._puzzles.deduction import deduce, solutions_of
from pcg._puzzles.drafts import model_of
from pcg._puzzles.engine.tables import Engine
from pcg._puzzles.identity import identity_of
from pcg._puzzles.model import Variable
from pcg._puzzles.pencil import Pencil
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.steps import Teller, Told
from pcg._puzzles.words import Words


class ByModel(Pencil):
    def __init__(self, kind: PuzzleType, clues: Any) -> None:
        super().__init__(kind, clues)
        model = self.model = model_of(kind, self.clues)
        self.givens = {model._variables[given.variable]: given.value for given in model._givens}

    @cached_property
    def _engine(self) -> Engine:
        return self.model._engine()

    @cached_property
    def _counted(self) -> tuple[int, Integers]:
        return solutions_of(self._engine)

    @property
    def solutions(self) -> int:
        return self._counted[0]

    @cached_property
    def values(self) -> dict[Variable, int]:
        return self.model._decided(self._counted[1]) if self.solutions else {}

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
        return Teller(self.model, words).steps()

    def contradiction(self, words: Words) -> str | None:
        teller = Teller(self.model, words)
        list(teller.steps())
        return teller.contradiction()

    @property
    def choices(self) -> Sequence[int]:
        return sorted(self.model._values)

    def names(self) -> list[Any]:
        return self.model._names

    def unsaid(self, told: Told) -> Mapping[Variable, int]:
        """A number that is the last one left is not written in until a step says so."""
        return {} if self.kind.blank is None else self.model._decided(told.domains)
