"""A pencil puzzle whose type gives a model, which the engine counts, rates and explains."""

from array import array
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any

from pcg._base.errors import PcgError
from pcg._kernels.bits import Integers
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.engine.deduction import deduce, is_solved, set_limits, solutions_of
from pcg._puzzles.engine.identity import identity_of
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.engine.tables import NONE, Engine
from pcg._puzzles.examining import changes
from pcg._puzzles.examining.faults import Switchboard
from pcg._puzzles.examining.mending import Mender
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.examining.site_steps import SiteSteps, model_steps
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import PencilSolved
from pcg._puzzles.making.aims import Path
from pcg._puzzles.making.drafts import model_of, path_of
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Variable
from pcg._puzzles.telling.stepper import Stepper
from pcg._puzzles.telling.steps import Told, contradiction, told_steps
from pcg._puzzles.telling.words import Words
from pcg.grids import entries


@lru_cache(4)
def _model_of(puzzle: "ByModel") -> Model:
    return model_of(puzzle.kind, puzzle.clues)


@lru_cache(2)
def _engine_of(puzzle: "ByModel") -> Engine:
    return puzzle.model._engine(ladder_for(puzzle.kind._ladder()))


@cache
def _shared(variable: Variable) -> Variable:
    """One object for each cell or edge, however many puzzles have it."""
    return variable


class ByModel(Pencil):
    """It holds on to neither its model nor its engine, which for a large grid take megabytes."""

    def __init__(self, kind: Declaration, clues: Any) -> None:
        super().__init__(kind, clues)
        self.givens = self.model._given()

    @property
    def model(self) -> Model:
        return _model_of(self)

    @property
    def _engine(self) -> Engine:
        set_limits(engine := _engine_of(self))
        engine.is_stepping = False
        return engine

    @cached_property
    def _counted(self) -> tuple[int, Integers]:
        return solutions_of(self._engine)

    @property
    def solutions(self) -> int:
        return self._counted[0]

    @cached_property
    def _solution(self) -> tuple[tuple[Variable, ...], "array[int]"]:
        values = self.model._decided(self._counted[1]) if self.solutions else {}
        return tuple(map(_shared, values)), array("h", values.values())

    @property
    def values(self) -> dict[Variable, int]:
        return dict(zip(*self._solution, strict=True))

    @cached_property
    def identity(self) -> tuple[str, Hashable]:
        return self.kind._id_name, self.subject or identity_of(self._engine, self._counted[1])

    @cached_property
    def path(self) -> Path | None:
        if self.solutions != 1:
            return None
        deduce(engine := self._engine)
        if engine.failed != NONE or not (engine.domains[:-1] & self._counted[1]).all():
            raise PcgError(
                f"Deduction and backtracking disagree on {self.id}. An implied constraint or a "
                f"pattern of {self.kind.name} may not follow from its rules."
            )
        return path_of(engine) if is_solved(engine) else None

    @cached_property
    def techniques(self) -> dict[str, int]:
        return Stepper(self.model, self._engine).uses()

    def told(
        self, words: Words, known: Mapping[Variable, int] = {}, only: Collection[str] = ()
    ) -> Iterator[Told]:
        model, ladder = self.model.copy(), ladder_for(self.kind._ladder())
        for variable, value in known.items():
            model.give(variable, value)
        stepper = Stepper(model, model._engine(ladder))
        return told_steps(stepper, words, lambda move: not only or ladder.names[move.rung] in only)

    def checked(self, solved: PencilSolved, say: Phrases, *, repairs: bool) -> PencilSolved:
        board, clash = Switchboard(self.model, words := self.words(say)), []
        if not self.solutions:
            clash = board.clash()
            solved = replace(solved, clash=[clue.name for clue in clash])
        elif self.solutions == 1:
            solved = replace(solved, unneeded=[clue.name for clue in board.unneeded()])
        elif others := [self.kind.solution(self.clues, v) for v in board.others(self._counted[1])]:
            own = entries(self.solution or [])
            cells = [[r + 1, c + 1] for (r, c), v in own if any(o[r][c] != v for o in others)]
            solved = replace(solved, other_solution=others[0], in_doubt=cells)
        if not repairs:
            return solved
        suspects = [None] if self.solutions else [clue.place for clue in clash if clue.place]
        is_sound, listed = self.path and "trial" not in self.techniques, []
        for change in [] if is_sound else Mender(self.kind, self.clues).repairs(suspects):
            one = ByModel(self.kind, changes.changed(self.kind, self.clues, change))
            text = changes.told(change, self.clues, words)
            listed.append(
                {"text": text, "clues": one.clues, "difficulty": one.difficulty, "id": one.id}
            )
        return replace(solved, repairs=listed)

    def contradiction(self, words: Words) -> str | None:
        return contradiction(Stepper(self.model, self._engine), words)

    @property
    def choices(self) -> Sequence[int]:
        """An area may have any size, but a keypad need not."""
        values = self.model._values()
        is_endless = self.kind.is_outlined and not self.kind.value_names(self.clues)
        return [v for v in values if v <= max(9, *self.values.values())] if is_endless else values

    def names(self) -> list[Any]:
        return [constraint.name for constraint in self.model._constraints]

    def written_before(self, told: Told) -> Mapping[Variable, int]:
        return self.model._decided(told.domains)

    def site_steps(self, words: Words) -> SiteSteps:
        engine = self.model._engine(ladder_for(self.kind._ladder()))
        return model_steps(self.model, engine, self._counted[1].tolist(), self.givens, words)
