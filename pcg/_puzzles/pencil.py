"""A pencil puzzle's own facts: its solutions, rating, grade and id."""

from functools import cached_property
from typing import Any

from pcg._base.errors import InputError, PcgError, user_errors
from pcg._puzzles import ids
from pcg._puzzles.clues import Grid, checked_clues
from pcg._puzzles.deduction import deduce, solutions_of
from pcg._puzzles.drafts import model_of
from pcg._puzzles.family import UNGRADED, PencilPuzzle
from pcg._puzzles.grades import grade_of
from pcg._puzzles.identity import identity_of
from pcg._puzzles.model import Variable
from pcg._puzzles.puzzle_type import PuzzleType


class Examined:
    """Clues that have been checked, counted by backtracking, and deduced."""

    def __init__(self, kind: PuzzleType, clues: Any) -> None:
        self.kind, self.clues = kind, checked_clues(kind.fields, clues)
        self.model = model_of(kind, self.clues)
        with user_errors(f"The shape of {kind.name}"):
            self.shape = kind.shape(self.clues)
        self._engine = self.model._engine()
        self.solutions, self._domains = solutions_of(self._engine)
        self.values: dict[Variable, int] = (
            self.model._decided(self._domains) if self.solutions else {}
        )

    @cached_property
    def id(self) -> str:
        return ids.id_of(self.kind.name, self.kind.fields, self.clues)

    @cached_property
    def identity(self) -> tuple[str, int]:
        return self.kind.name, identity_of(self._engine, self._domains)

    @property
    def solution(self) -> Grid | None:
        with user_errors(f"The solution of {self.kind.name}"):
            return self.kind.solution(self.clues, self.values) if self.solutions else None

    @cached_property
    def rating(self) -> float | None:
        if self.solutions != 1:
            return None
        result = deduce(self._engine)
        if result.is_broken or not (self._engine.domains & self._domains).all():
            raise PcgError(
                f"Deduction and backtracking disagree on {self.id}. An implied constraint of "
                f"{self.kind.name} may not follow from the others."
            )
        return result.rating

    @property
    def difficulty(self) -> str | None:
        return None if self.rating is None else grade_of(self.kind, self.shape, self.rating)

    def puzzle(self, number: int) -> PencilPuzzle:
        if self.solutions != 1:
            count = "no solution" if not self.solutions else "several solutions"
            raise InputError(f"{self.id} is not a puzzle: it has {count}.")
        return PencilPuzzle(
            number=number,
            id=self.id,
            type=self.kind.name,
            clues=self.clues,
            solution=self.solution or [],
            difficulty=self.difficulty or UNGRADED,
            rating=rounded(self.rating),
        )


def rounded(rating: float | None) -> float | None:
    return None if rating is None else round(rating, 3)
