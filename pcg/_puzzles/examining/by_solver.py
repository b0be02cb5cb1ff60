"""A pencil puzzle whose type has a solver of its own, in place of a model."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms.records import Step
from pcg._puzzles.making.aims import Aim, Path
from pcg._puzzles.making.own_solver import HARDER, OwnSolve
from pcg._puzzles.modelling.places import Variable, json_of
from pcg._puzzles.telling.steps import Told
from pcg._puzzles.telling.words import Words


class BySolver(Pencil):
    def __init__(self, kind: Declaration, clues: Any) -> None:
        super().__init__(kind, clues)
        self._solve = OwnSolve(kind, self.clues)
        self.givens = self._solve.givens

    @property
    def solutions(self) -> int:
        return len(self._solve.solutions)

    @property
    def values(self) -> dict[Variable, int]:
        return self._solve.solutions[0] if self.solutions else {}

    @cached_property
    def identity(self) -> Hashable:
        """The solution and the places of the clues in its grid, however they are turned."""
        grids = [self.clues[name] for name, kind in self.kind.fields.items() if kind == "grid"]
        layers = [np.array(self.solution or [[]], str), *(np.equal(g, None) for g in grids)]  # type: ignore[call-overload]
        return self.kind.name, min(
            str([np.rot90(layer.T if is_flipped else layer, turns).tolist() for layer in layers])
            for is_flipped in (False, True)
            for turns in range(4)
        )

    @cached_property
    def path(self) -> Path | None:
        return self._solve.path(Aim(0.0, math.inf))[0]

    @cached_property
    def techniques(self) -> dict[str, int]:
        steps = sorted(self._solve.steps, key=lambda step: (step.rung, step.effort))
        return dict(Counter(step.technique for step in steps))

    def told(
        self, words: Words, known: Mapping[Variable, int] = {}, only: Collection[str] = ()
    ) -> Iterator[Told]:
        for name, found, effort, technique, _ in self._solve.steps:
            values = {v: value for v, value in found.items() if v not in known}
            if not values or (only and technique not in only):
                continue
            slots = words.slots_for(name, list(found))
            reason = words.sentence(f"{slots['key']}-step", "one-rule", **slots)
            step = Step(
                rule="implied" if effort >= HARDER else "one-rule",
                level=int(effort >= HARDER),
                technique=technique,
                text=words.named(technique, f"{reason} {words.conclusion(values, {}, {})}"),
                placed=[json_of(variable) | {"value": value} for variable, value in values.items()],
                struck=[],
                focus={"constraints": [slots["name"]]},
            )
            yield Told(step, [reason], slots["name"], [*values], values)

    def names(self) -> list[Any]:
        return [step.name for step in self._solve.steps]

    def written_before(self, told: Told) -> Mapping[Variable, int]:
        written: dict[Variable, int] = {}
        for step in takewhile(lambda step: step.values != told.placed, self._solve.steps):
            written |= step.values
        return written
