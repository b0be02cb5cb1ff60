"""A pencil puzzle whose type has a solver of its own, in place of a model."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError, user_errors
from pcg._puzzles.declaring.encoding import Encoding, Genes
from pcg._puzzles.engine.deduction import PARTS, Deduction, evenness_of
from pcg._puzzles.engine.moves import IMPLIED, ONE_RULE, TECHNIQUES
from pcg._puzzles.engine.singles import IMPLIED_EFFORT
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms.records import Step
from pcg._puzzles.making.drafts import Aim, Draft
from pcg._puzzles.modelling.model import Variable
from pcg._puzzles.modelling.techniques import technique_of
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.telling.steps import Told, json_of
from pcg._puzzles.telling.words import Words


class _Step(NamedTuple):
    name: Any  # as a constraint's is
    values: dict[Variable, int]
    effort: float


class BySolver(Pencil):
    def __init__(self, kind: PuzzleType, clues: Any) -> None:
        super().__init__(kind, clues)
        grid = self.clues["givens"] if kind.fields.get("givens") == "grid" else []
        cells = (((r, c), value) for r, row in enumerate(grid) for c, value in enumerate(row))
        self.givens = {cell: value for cell, value in cells if value is not None}

    @cached_property
    def _found(self) -> list[dict[Variable, int]]:
        with user_errors(f"The solutions of {self.kind.name}"):
            return [{**one, **self.givens} for one in islice(self.kind.solutions(self.clues), 2)]

    @cached_property
    def _steps(self) -> list[_Step]:
        """The type's steps, each held against the solutions."""
        steps: list[_Step] = []
        known = set(self.givens)
        with user_errors(f"The steps of {self.kind.name}"):
            for name, values, effort in self.kind.steps(self.clues) if self._found else ():
                new = {v: value for v, value in values.items() if v not in known}
                if not (new and 0 < effort < math.inf):
                    raise InputError(
                        f"Each step of {self.kind.name} must find something new, with an effort "
                        f"above 0, unlike {name!r} in {self.id}."
                    )
                if not all(new.items() <= one.items() for one in self._found):
                    raise InputError(
                        f"The step {name!r} of {self.kind.name} does not hold in every solution "
                        f"of {self.id}."
                    )
                known.update(new)
                steps.append(_Step(name, new, effort))
        return steps

    @property
    def solutions(self) -> int:
        return len(self._found)

    @property
    def values(self) -> dict[Variable, int]:
        return self._found[0] if self._found else {}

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

    @property
    def rating(self) -> float | None:
        return self.deduced(math.inf, math.inf)[0].rating

    def deduced(self, limit: float, hardest: float) -> tuple[Deduction, float]:
        """The result within these limits on the rating and on a step, and the share that is done.

        A step costs its effort, times the share of the grid that is still open.
        """
        unknowns = left = len(self.values) - len(self.givens)
        rating, efforts = 0.0, [0.0] * PARTS
        for step in self._steps:
            rating += step.effort * left / len(self.values)
            if step.effort > hardest or rating > limit:
                break
            efforts[PARTS * (unknowns - left) // unknowns] += step.effort
            left -= len(step.values)
        is_done = self.solutions == 1 and not left
        result = Deduction(rating if is_done else None, not self.solutions, evenness_of(efforts))
        return result, 1 - left / max(1, len(self.values))

    def told(self, words: Words) -> Iterator[Told]:
        return self.told_from({}, words)

    def told_from(self, known: Mapping[Variable, int], words: Words) -> Iterator[Told]:
        for name, found, effort in self._steps:
            if not (values := {v: value for v, value in found.items() if v not in known}):
                continue
            slots = words.slots_for(name, list(found))
            reason = words.sentence(f"{slots['key']}-step", "one-rule", **slots)
            technique = ONE_RULE if effort < IMPLIED_EFFORT else IMPLIED
            step = Step(
                rule=TECHNIQUES[technique],
                level=int(technique == IMPLIED),
                technique=(own := technique_of(self.kind.techniques, [name])),
                text=words.named(
                    own, f"{reason} {words('gives', findings=words.findings(values))}"
                ),
                placed=[json_of(variable) | {"value": value} for variable, value in values.items()],
                struck=[],
                focus={"constraints": [slots["name"]]},
            )
            yield Told(step, technique, reason, slots["name"], [*values], values, {}, np.zeros(0))

    def _techniques(self) -> Iterable[str]:
        return (technique_of(self.kind.techniques, [step.name]) for step in self._steps)

    def names(self) -> list[Any]:
        return [step.name for step in self._steps]


class SolverDraft(Draft):
    def __init__(self, kind: PuzzleType, encoding: Encoding) -> None:
        self._kind, self.encoding, self._switches, self.merit = kind, encoding, None, 0.0

    def scores(self, genes: Genes, aim: Aim) -> tuple[float, float]:
        one = BySolver(self._kind, self.encoding.clues(genes))
        result, progress = one.deduced(aim.high, aim.most_effort)
        if result.rating is None:
            return (0.0 if result.is_broken else 0.1 + 0.6 * progress), 0.0
        return self._solved_scores(result.rating, result.evenness, aim, genes, one.clues)
