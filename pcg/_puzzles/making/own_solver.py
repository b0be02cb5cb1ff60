"""The solve of a type that has a solver of its own, in place of a model."""

import math
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from pcg._base.errors import InputError, user_errors
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.engine.tables import PARTS
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import Clues, checked_clues
from pcg._puzzles.making.aims import Aim, Path
from pcg._puzzles.modelling.places import Variable

HARDER = 20.0  # the least effort of a step of level 1


class OwnStep(NamedTuple):
    name: Any  # as a constraint's is
    values: dict[Variable, int]
    effort: float
    technique: str
    rung: int


class OwnSolve:
    def __init__(self, kind: Declaration, clues: Clues) -> None:
        self._kind, self._clues = kind, checked_clues(kind.fields, clues)
        grid = self._clues["givens"] if kind.fields.get("givens") == "grid" else []
        cells = (((r, c), value) for r, row in enumerate(grid) for c, value in enumerate(row))
        self.givens = {cell: value for cell, value in cells if value is not None}

    @cached_property
    def solutions(self) -> list[dict[Variable, int]]:
        """The first two."""
        with user_errors(f"The solutions of {self._kind.name}"):
            return [{**one, **self.givens} for one in islice(self._kind.solutions(self._clues), 2)]

    @cached_property
    def steps(self) -> list[OwnStep]:
        """The type's steps, each held against the solutions."""
        kind, known, steps = self._kind, set(self.givens), list[OwnStep]()
        ladder = enumerate(kind._ladder())
        named = {traits[0]: (t.name, rung) for rung, t in ladder for traits in t.traits}
        with user_errors(f"The steps of {kind.name}"):
            for name, values, effort in kind.steps(self._clues) if self.solutions else ():
                new = {v: value for v, value in values.items() if v not in known}
                if not (new and 0 < effort < math.inf):
                    raise InputError(
                        f"Each step of {kind.name} must find something new, with an effort "
                        f"above 0, unlike {name!r} in {self._id}."
                    )
                if not all(new.items() <= one.items() for one in self.solutions):
                    raise InputError(
                        f"The step {name!r} of {kind.name} does not hold in every solution "
                        f"of {self._id}."
                    )
                known.update(new)
                key = name if isinstance(name, str) else name[0]
                steps.append(OwnStep(name, new, effort, *named.get(key, (key, 0))))
        return steps

    @property
    def _id(self) -> str:
        return ids.id_of(self._kind._id_name, self._kind.fields, self._clues)

    def path(self, aim: Aim) -> tuple[Path | None, float]:
        """The path, if it finishes within the aim's limits, and the share that is done.

        A step costs its effort, times the share of the grid that is still open.
        """
        size = len(self.solutions[0]) if self.solutions else 0
        unknowns = left = size - len(self.givens)
        rating, top, efforts, harder = 0.0, 0, [0.0] * PARTS, []
        for step in self.steps:
            rating += step.effort * left / size
            if step.effort > aim.most_effort or rating > aim.high or step.rung > aim.ceiling:
                break
            done, top = (unknowns - left) / unknowns, max(top, step.rung)
            efforts[int(PARTS * done)] += step.effort
            harder += [(done, step)] * (step.effort >= HARDER)
            left -= len(step.values)
        if len(self.solutions) != 1 or left:
            return None, 1 - left / max(1, size)
        path = Path(rating, top, efforts)
        if harder:
            crux_at = max(harder, key=lambda pair: pair[1].effort)[0]
            variety = len({step.technique for _, step in harder})
            path = Path(rating, top, efforts, harder[0][0], crux_at, len(harder), variety)
        return path, 1.0
