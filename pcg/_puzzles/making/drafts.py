"""A draft is one encoding of a type, ready for a search to score its genes."""

import math
from abc import ABC, abstractmethod
from collections import deque
from functools import cached_property
from itertools import compress
from random import Random

import numpy as np

from pcg._base.errors import InputError, PcgError, user_errors
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.encoding import Encoding, Genes, Hiding
from pcg._puzzles.declaring.packing import Packing
from pcg._puzzles.declaring.style import Style
from pcg._puzzles.engine.deduction import (
    QUICK_LIMIT,
    count,
    deduce,
    is_solved,
    set_limits,
    solutions_of,
)
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.engine.tables import NONE, Engine
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.making.aims import Aim, Path, broken_scores, solved_scores, unfinished_scores
from pcg._puzzles.making.own_solver import OwnSolve
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.telling.stepper import Stepper

_TRIES, _REMEMBERED = 1000, 2000
_COUNT_AT = 30.0  # the effort past which a search for a second solution is the quicker test
_HELPS = 0.1  # the share of what was left that a wanted technique must lead to
_TOO_EASY, _STUCK = 0.25, 0.4  # typicalities, in the search for such a technique

Scores = tuple[float, float]


class Draft(ABC):
    """Typicality rises as deduction gets further, and is 1 for a puzzle of the right grade."""

    def __init__(self, kind: Declaration, encoding: Encoding) -> None:
        self._kind, self.encoding = kind, encoding
        self.merit = self.rating = 0.0  # of the latest puzzle that was scored
        self.impasse: bytes | None = None  # where it stuck, if the search should look at others
        self.solves = 0

    @abstractmethod
    def scores(self, genes: Genes, aim: Aim) -> Scores: ...

    def start(self, aim: Aim, rng: Random, budget: int) -> tuple[Genes | None, int]:
        """Genes to search from, and the evaluations that they took.

        Where clues are hidden, it is one pass that hides each that the aim can do without.
        """
        if not isinstance(encoding := self.encoding, Hiding):
            return encoding.start, 0
        genes, shown, left, spent = [1] * len(encoding.sizes), 1.0, sum(encoding._counts), 1
        if not self._solves(genes, aim):
            return genes, spent
        order = [(rng.random() / weight, gene) for gene, weight in enumerate(encoding._weights)]
        for _, gene in sorted(order)[: max(0, budget - 2)]:
            fewer = shown - encoding._weights[gene], left - encoding._counts[gene]
            if fewer[0] >= aim.least_shown - 1e-9 and fewer[1] >= aim.fewest:
                genes[gene], spent = 0, spent + 1
                if self._solves(genes, aim):
                    shown, left = fewer
                else:
                    genes[gene] = 1
        return genes, spent

    def _solves(self, genes: Genes, aim: Aim) -> bool:
        return self.scores(genes, aim)[0] >= 0.75

    def _solved(self, path: Path, aim: Aim, genes: Genes, clues: Clues) -> Scores:
        self.merit, self.rating = self.encoding.merit(genes, clues), path.rating
        if isinstance(self.encoding, Hiding):
            shown = sum(compress(self.encoding._counts, genes))
            if 1 - self.merit < aim.least_shown - 1e-9:
                return unfinished_scores((1 - self.merit) / aim.least_shown)
            if shown < aim.fewest:
                return unfinished_scores(shown / aim.fewest)
            if shown > aim.most:
                return 0.75 * (1 + 0.01 * aim.most / shown), 0.0
        if faults := self.encoding.faults(clues):
            return 0.7 + 0.04 / (1 + faults), 0.0
        return solved_scores(aim, path, self.merit)


class SolverDraft(Draft):
    def scores(self, genes: Genes, aim: Aim) -> Scores:
        solve = OwnSolve(self._kind, clues := self.encoding.clues(genes))
        path, progress = solve.path(aim)
        if path:
            return self._solved(path, aim, genes, clues)
        return unfinished_scores(progress) if solve.solutions else (0.0, 0.0)


class ModelDraft(Draft):
    """Its engine is patched with each new model."""

    def __init__(self, kind: Declaration, encoding: Encoding) -> None:
        super().__init__(kind, encoding)
        self._ladder, self._known = ladder_for(kind._ladder()), dict[object, Scores]()
        self._engine: Engine | None = None
        self._aim: Aim | None = None  # whose limits the engine has

    def scores(self, genes: Genes, aim: Aim) -> Scores:
        clues = self.encoding.clues(genes)
        if (scores := self._known.get(key := (aim, repr(clues)))) is None:  # as other genes made
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            engine = self._engine = model_of(self._kind, clues)._engine(self._ladder, self._engine)
            self._limit(engine, aim, self._ladder.efforts[self._ladder.chain] - 1e-6)
            scores = self._known[key] = self._scores(engine, aim, genes, clues)
        return scores

    def _limit(self, engine: Engine, aim: Aim, count_at: float) -> None:
        count_at = count_at if count_at <= aim.most_effort else math.inf
        set_limits(engine, aim.high, min(aim.most_effort, 1e9), aim.most_chains, count_at)

    def _scores(self, engine: Engine, aim: Aim, genes: Genes, clues: Clues) -> Scores:
        spare, self.solves = deduce(engine), self.solves + 1
        if engine.failed != NONE or not engine.solutions:
            return broken_scores(engine.clashes)
        progress = 1 - spare / max(1, engine.model._variables.spare)
        is_found = is_solved(engine) and engine.top >= aim.floor
        if aim.is_named and aim.floor >= self._ladder.first_harder and not is_found:
            return self._scores_for_rare(engine, aim, spare, progress), 0.0
        if not is_solved(engine):
            return unfinished_scores(progress)
        path = path_of(engine)
        if 0 < aim.floor < self._ladder.first_harder or aim.ceiling < self._ladder.first_harder - 1:
            return self._stepped(engine, path, aim, genes, clues)
        return self._solved(path, aim, genes, clues)

    def _scores_for_rare(self, engine: Engine, aim: Aim, spare: int, progress: float) -> float:
        """A technique is likeliest to appear where a puzzle is sound but stuck. Once it does, and
        helps, what counts is how much follows from it."""
        gain = 1 - spare / max(1, engine.left_at_crux) if engine.top >= aim.floor else 0.0
        if gain > _HELPS:
            return 0.5 + 0.2 * gain
        if not engine.open:
            return _TOO_EASY + 0.1 * min(1.0, engine.rating / self._ladder.efforts[aim.floor])
        if count(engine, 2, QUICK_LIMIT) != 1:
            return 0.1 + 0.1 * progress
        self.impasse = engine.domains.tobytes()
        return _STUCK

    def _stepped(self, engine: Engine, path: Path, aim: Aim, genes: Genes, clues: Clues) -> Scores:
        """Rounds mix the techniques of level 0, so only steps can tell which of those it needs."""
        moves = Stepper(engine.model, engine).moves()
        is_too_hard = any(move.rung > aim.ceiling for move in moves)
        engine.is_stepping, self._aim = False, None
        if is_too_hard:
            return unfinished_scores(1 - engine.open / engine.shown_count)
        return self._solved(path._replace(top=engine.reached), aim, genes, clues)


class HidingDraft(ModelDraft):
    """One engine holds the full set of clues, and genes switch its rules and givens on."""

    def __init__(self, kind: Declaration, encoding: Hiding) -> None:
        super().__init__(kind, encoding)
        model = model_of(kind, encoding._full)
        engine = self.engine = model._engine(self._ladder)
        engine.truth[:] = model._masks_of(encoding._solution)  # which leads the count to it
        is_known = bool(encoding._solution) and count(engine, 1, QUICK_LIMIT) == 1
        found, solution = (1, engine.first[:-1]) if is_known else solutions_of(engine)
        if not found:
            raise InputError(f"The full set of clues that {kind.name} hides has no solution.")
        engine.truth[:] = solution  # whose values no chain need try
        always = len(encoding.sizes)
        genes: dict[object, int] = {
            clue: gene for gene, group in enumerate(encoding._groups) for clue in group
        }
        engine.gene_of_rule[:] = [genes.get(rule.clue, always) for rule in model._constraints]
        of_variables = [always] * len(solution)
        for variable, _, clue in model._givens:
            of_variables[variable] = genes.get(clue, always)
        engine.gene_of_variable[:], engine.genes = of_variables, np.ones(always + 1, np.bool_)
        self._genes = engine.genes.view(np.uint8).data[:always]
        # The latest sets of genes, a byte each, of which one must be shown, or else one hidden.
        self._unavoidable, self._too_easy = deque[int](maxlen=256), deque[int](maxlen=48)

    def scores(self, genes: Genes, aim: Aim) -> Scores:
        """It remembers what makes a solve needless, and most in the long search for a technique."""
        engine = self.switched(genes, aim)
        shown = int.from_bytes(self._genes)
        if not all(map(shown.__and__, self._unavoidable)):
            return 0.1, 0.0
        if not (aim.is_named and aim.floor >= self._ladder.first_harder):
            return self._scores(engine, aim, genes, {})
        if not all(map((~shown).__and__, self._too_easy)):
            return _TOO_EASY, 0.0
        scores = self._scores(engine, aim, genes, {})
        if engine.solutions == 2:
            self._unavoidable.appendleft(self._genes_at(engine.differs) & ~shown)
        elif not engine.open and engine.top < aim.floor:
            self._too_easy.appendleft(shown)
        return scores

    def _genes_at(self, variables: np.ndarray) -> int:
        """Those whose clues bear on any of these variables."""
        engine, genes = self.engine, np.zeros(len(self._genes) + 1, np.bool_)
        genes[engine.gene_of_variable[variables]] = True
        genes[self._gene_of_seat[variables[engine.scopes]]] = True
        return int.from_bytes(genes[:-1].tobytes())

    @cached_property
    def _gene_of_seat(self) -> np.ndarray:
        return np.repeat(self.engine.gene_of_rule, self.engine.rules["size"])

    def _solves(self, genes: Genes, aim: Aim) -> bool:
        if aim.ceiling < self._ladder.first_harder - 1:
            return super()._solves(genes, aim)
        deduce(engine := self.switched(genes, aim))
        self.solves += 1
        if not (solves := is_solved(engine)) and not aim.is_named:
            self._unavoidable.appendleft(~int.from_bytes(self._genes))
        return solves

    def switched(self, genes: Genes, aim: Aim) -> Engine:
        self._genes[:] = bytes(genes)
        if aim is not self._aim:
            self._aim = aim
            self._limit(self.engine, aim, math.inf if aim.is_named else _COUNT_AT)
        return self.engine


class PackingDraft(ModelDraft):
    """One engine holds every candidate, and a packing switches some of them on."""

    def __init__(self, kind: Declaration, encoding: Packing) -> None:
        super().__init__(kind, encoding)
        self._packing, self._all = (
            encoding,
            HidingDraft(kind, encoding._hiding(range(len(encoding.sizes)))),
        )

    def scores(self, genes: Genes, aim: Aim) -> Scores:
        shown = [0] * len(genes) + [1] * (len(self._all.encoding.sizes) - len(genes))
        for number in self._packing._chosen(genes):
            shown[number] = 1
        if (scores := self._known.get(key := (aim, bytes(shown)))) is None:
            self._all._genes[:] = bytes(shown)
            self._limit(self._all.engine, aim, _COUNT_AT)
            scores = self._known[key] = self._scores(self._all.engine, aim, genes, {})
        return scores


def path_of(engine: Engine) -> Path:
    record = engine.opening, engine.crux_at, engine.harder, engine.variety
    return Path(engine.rating, engine.top, engine.efforts.tolist(), *record)


def model_of(kind: Declaration, clues: Clues) -> Model:
    try:
        model = kind.model(clues)
    except Exception:
        with user_errors(f"The model of {kind.name}"):  # only now, since it is slow to enter
            raise
    if not isinstance(model, Model):
        raise InputError(f"The model of {kind.name} must return a pcg.Model, not {model!r:.40}.")
    return model


def draft_for(kind: Declaration, encoding: Encoding) -> Draft:
    if not kind._has("model"):
        return SolverDraft(kind, encoding)
    if isinstance(encoding, Packing):
        return PackingDraft(kind, encoding)
    return (
        HidingDraft(kind, encoding) if isinstance(encoding, Hiding) else ModelDraft(kind, encoding)
    )


def styled(kind: Declaration, encoding: Encoding | None) -> Encoding | None:
    """The encoding with the symmetry or the pattern that the user asked for, if it can have it."""
    if encoding is not None and not isinstance(encoding, Encoding):
        raise InputError(f"The encoding of {kind.name} must return a pcg.Encoding or Hiding.")
    if not encoding or encoding.then or (style := kind._style) == Style():
        return encoding
    if not isinstance(encoding, Hiding):
        raise InputError(f"{kind.name} hides no clues, so it takes no symmetry, clues or pattern.")
    offered = {clue[1:] for clue in encoding._offered() if len(clue) == 3}
    if (style.symmetry or style.cells) and not offered:
        raise InputError(
            f"{kind.name} hides no clues in its grid, so it has no symmetry or pattern."
        )
    if style.cells:
        return encoding.within(style.cells) if style.cells <= offered else None
    return encoding._with_symmetry(style.symmetry) if style.symmetry else encoding


def draft_of(kind: Declaration, rng: Random) -> Draft:
    with user_errors(f"The encoding of {kind.name}"):
        for _ in range(_TRIES):
            if encoding := styled(kind, kind.encoding(rng)):
                return draft_for(kind, encoding)
    advice = "Try another pattern." if kind._style.cells else "Try another size."
    raise PcgError(f"No solution of {kind.name} was found to begin from. {advice}")


def last_draft_of(kind: Declaration, rng: Random) -> Draft:
    """One that leads to no other, for a search that cannot move on."""
    for _ in range(_TRIES):
        if not (encoding := (draft := draft_of(kind, rng)).encoding).then:
            return draft
        if after := styled(kind, encoding.then(encoding.start or [0] * len(encoding.sizes))):
            return draft_for(kind, after)
    raise PcgError(f"No encoding of {kind.name} leads on from its start.")
