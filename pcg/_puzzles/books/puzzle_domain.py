"""A puzzle type as a domain, so that `search`, `compare` and `generate` run on it."""

from functools import lru_cache
from random import Random
from typing import Any

from bitarray import bitarray

from pcg._drawing.canvas import Drawing
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.encoding import Genes
from pcg._puzzles.examining.choice import pencil_of
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import Clues, checked_clues
from pcg._puzzles.forms.text import grids_text
from pcg._puzzles.making.drafts import Draft, last_draft_of
from pcg._puzzles.making.grades import aim_at
from pcg._search.adapters.kernels import python_fitness
from pcg._search.domain import Domain, Fitness
from pcg._search.sets.distance import Measure, python_measure
from pcg._search.spaces.space import Space

_DRAFT_GENES, _OPTIONS = 2, 32  # which together number the drafts
_ENOUGH = 0.25  # of the solution


class PuzzleDomain(Domain):
    """The first genes choose a solution, and the others are its encoding's.

    Where an encoding has more genes than the first one has, they are used round again.
    """

    min_typicality = 1.0
    ffes_per_result = 2000

    def __init__(self, kind: Declaration) -> None:
        self._kind, self._aim = kind, aim_at(kind, kind.difficulty)
        self._draft = lru_cache(256)(self._new_draft)
        self.space = Space([_OPTIONS] * _DRAFT_GENES + self._draft(0).encoding.sizes)

    def fitness(self) -> Fitness:
        def scores(choices: list[int]) -> tuple[float, float]:
            draft, genes = self._read(choices)
            return draft.scores(genes, self._aim)

        return python_fitness(scores, self.space)

    def content(self, genome: bitarray) -> dict[str, Any]:
        return {"type": self._kind.name, "clues": self._clues(genome)}

    def canonical(self, genome: bitarray) -> str:
        return ids.id_of(self._kind._id_name, self._kind.fields, self._clues(genome))

    def text(self, genome: bitarray) -> str:
        return f"{grids_text(self._clues(genome))}\n{self.canonical(genome)}"

    def draw(self, genome: bitarray) -> Drawing:
        return pencil_of(self._kind, self._clues(genome)).board()

    def measure(self) -> Measure:
        """Puzzles differ as much as their solutions do, unless one is the other in disguise."""

        def distance(first: Pencil, second: Pencil) -> float:
            if not (first.solutions and second.solutions) or first.identity == second.identity:
                return float(not (first.solutions and second.solutions))
            mine, other = (
                {mark for mark in one.values.items() if mark[1] != self._kind.blank}
                for one in (first, second)
            )
            differing = {variable for variable, _ in mine ^ other}
            return len(differing) / (_ENOUGH * max(1, len(mine) + len(other)))

        return python_measure(self.space, lambda g: pencil_of(self._kind, self._clues(g)), distance)

    def _new_draft(self, number: int) -> Draft:
        return last_draft_of(self._kind, Random(f"{self._kind.seed} {number}"))

    def _read(self, choices: list[int]) -> tuple[Draft, Genes]:
        """The genes count from the encoding's start, so that zeros are the best guess."""
        draft, rest = self._draft(choices[0] * _OPTIONS + choices[1]), choices[_DRAFT_GENES:]
        sizes, start = draft.encoding.sizes, draft.encoding.start or [0] * len(draft.encoding.sizes)
        return draft, [(start[i] + rest[i % len(rest)]) % size for i, size in enumerate(sizes)]

    def _clues(self, genome: bitarray) -> Clues:
        draft, genes = self._read(self.space.decode(genome))
        return checked_clues(self._kind.fields, draft.encoding.clues(genes))
