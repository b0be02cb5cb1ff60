"""A draft is one encoding of a type, ready for a search to score its genes."""

from random import Random
from typing import NamedTuple

import numpy as np

from pcg._base.errors import InputError, PcgError, user_errors
from pcg._puzzles.declaring.encoding import Encoding, Genes, Hiding
from pcg._puzzles.engine.deduction import deduce, progress_of, solutions_of
from pcg._puzzles.engine.tables import Engine
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.puzzle_type import PuzzleType

_TRIES, _REMEMBERED = 1000, 2000
_MERIT_SHARE = 0.75  # of a puzzle's quality; the rest is how evenly its effort is spread


class Aim(NamedTuple):
    """The ratings that are wanted, and the hardest move that is allowed."""

    low: float
    high: float
    most_effort: float
    merit_share: float = _MERIT_SHARE


class Draft:
    def __init__(self, kind: PuzzleType, encoding: Encoding) -> None:
        self._kind, self.encoding = kind, encoding
        self._switches = _Switches(kind, encoding) if isinstance(encoding, Hiding) else None
        self.merit = 0.0  # of the latest puzzle that was scored
        self._latest: tuple[Model, Engine] | None = None
        self._known: dict[object, tuple[float, float]] = {}

    def scores(self, genes: Genes, aim: Aim) -> tuple[float, float]:
        """Typicality rises as deduction gets further, and is 1 for a puzzle of the right grade."""
        if self._switches:
            return self._scores(self._switches.set(genes), aim, genes, {})
        clues = self.encoding.clues(genes)
        if (key := (aim, repr(clues))) not in self._known:  # other genes may make the same clues
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            self._known[key] = self._scores(self._engine_for(clues), aim, genes, clues)
        return self._known[key]

    def _engine_for(self, clues: Clues) -> Engine:
        model = model_of(self._kind, clues)
        if self._latest and model._has_rules_of(self._latest[0]):
            self._latest[1].start[:] = model._start()
        else:
            self._latest = model, model._engine()
        return self._latest[1]

    def _scores(self, engine: Engine, aim: Aim, genes: Genes, clues: Clues) -> tuple[float, float]:
        result = deduce(engine, aim.high, aim.most_effort)
        if result.is_broken:
            return 0.1 / (2 + int(engine.status[0]["clashes"])), 0.0
        if result.rating is None:
            return 0.1 + 0.6 * progress_of(engine), 0.0
        return self._solved_scores(result.rating, result.evenness, aim, genes, clues)

    def _solved_scores(
        self, rating: float, evenness: float, aim: Aim, genes: Genes, clues: Clues
    ) -> tuple[float, float]:
        merit = self.merit = self.encoding.merit(genes, clues)
        if rating < aim.low:
            nearness = rating / aim.low
            return 0.75 + 0.2 * nearness, (nearness + merit) / 4
        elegance = aim.merit_share * merit + (1 - aim.merit_share) * evenness
        return 1.0, (1 + elegance) / 2


def model_of(kind: PuzzleType, clues: Clues) -> Model:
    try:
        model = kind.model(clues)
    except Exception:
        with user_errors(f"The model of {kind.name}"):  # only now, since it is slow to enter
            raise
    if not isinstance(model, Model):
        raise InputError(f"The model of {kind.name} must return a pcg.Model, not {model!r:.40}.")
    return model


def draft_of(kind: PuzzleType, rng: Random) -> Draft:
    with user_errors(f"The encoding of {kind.name}"):
        for _ in range(_TRIES):
            if encoding := kind.encoding(rng):
                return kind._draft(encoding)
    raise PcgError(f"No solution of {kind.name} was found to begin from. Try another size.")


class _Switches:
    """The engine for a full set of clues, in which genes switch rules and givens on."""

    def __init__(self, kind: PuzzleType, encoding: Hiding) -> None:
        model = model_of(kind, encoding._full)
        self._engine, self._all = model._engine(), model._all
        self._full = self._engine.start.copy()
        count, solution = solutions_of(self._engine)
        if not count:
            raise InputError(f"The full set of clues that {kind.name} hides has no solution.")
        self._engine.truth[:] = solution  # whose values no chain need try
        genes = {clue: gene for gene, group in enumerate(encoding._groups) for clue in group}
        self._of_rule = np.array([genes.get(clue or (), -1) for clue in model._clues], np.int64)
        self._of_variable = np.full(len(self._full), -1)  # which is always shown
        for variable, _, clue in model._givens:
            self._of_variable[variable] = genes.get(clue or (), -1)

    def set(self, genes: Genes) -> Engine:
        engine, shown = self._engine, np.frombuffer(bytes(genes) + b"\1", np.bool_)
        shown.take(self._of_rule, out=engine.on, mode="wrap")
        engine.start.fill(self._all)
        np.copyto(engine.start, self._full, where=shown[self._of_variable])
        return self._engine
