"""Searches for one puzzle of a grade, on one draft after another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError, user_errors
from pcg._kernels.bits import Words
from pcg._kernels.jit import kernel
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.encoding import Genes, Hiding
from pcg._puzzles.making.aims import Aim
from pcg._puzzles.making.drafts import Draft, Scores, draft_for, draft_of, styled
from pcg._search.adapters.kernels import python_fitness
from pcg._search.domain import Domain, Fitness
from pcg._search.running.loop import Keeper, Loop, Stopped
from pcg._search.searcher import Searcher
from pcg._search.spaces.space import Space
from pcg._search.starts.steering import Steering

SEARCHER = "ucg-plus:saltations=0.1,history=yes"  # for short searches, with one hill to climb

_TASTED = 6  # pictures that are tried as they are, before any is changed
_NOVELTY = 1e-5
_LEAST_PATIENCE = 75  # evaluations, which is about what a new draft costs


class Effort(NamedTuple):
    """When to stop, in evaluations for each gene."""

    polish: float = 0.5  # after the first puzzle of the right grade
    patience: float = 1.3  # without a gain, before another draft is tried


class Found(NamedTuple):
    draft: Draft
    genes: Genes
    typicality: float  # 1 if it is a puzzle of the right grade
    quality: float
    evaluations: int
    rating: float = 0.0
    solves: int = 0  # which are fewer, where a draft remembers


def find_puzzle(
    kind: Declaration,
    aim: Aim,
    searcher: Searcher,
    budget: int,
    rng: Random,
    effort: Effort,
) -> Found:
    """The first puzzle of the right grade, or else the best that the budget gives."""
    spent, solves, best = 0, 0, None
    while best is None or (spent < budget and best.typicality < 1):
        draft = draft_of(kind, rng)
        if then := draft.encoding.then:
            loose = aim._replace(low=0.0, floor=0, least_shown=0.0, is_named=False)
            first = search_draft(
                draft, loose, searcher, budget - spent, rng, effort._replace(polish=0)
            )
            spent, solves = spent + first.evaluations, solves + draft.solves
            with user_errors(f"The encoding of {kind.name}"):
                after = styled(kind, then(first.genes)) if first.typicality == 1 else None
            if not after:
                best = best or first._replace(typicality=0.0)
                continue
            draft = draft_for(kind, after)
        is_tasting = kind._has("subject") and spent < _TASTED
        found = search_draft(
            draft, aim, searcher, 1 if is_tasting else max(1, budget - spent), rng, effort
        )
        spent, solves = spent + found.evaluations, solves + found.draft.solves
        best = found if best is None or found.typicality > best.typicality else best
    return best._replace(evaluations=spent, solves=solves)


def search_draft(
    draft: Draft, aim: Aim, searcher: Searcher, budget: int, rng: Random, effort: Effort
) -> Found:
    """Begin from the draft's cheap answer, and spend the searcher on what that lacks."""
    watch = _Watch(draft, aim, effort)
    with user_errors("The puzzle type"):
        start, spent = draft.start(aim, rng, budget)
        if start:
            watch.score(start)
    is_hopeless = spent == 1 and watch.best.typicality < 0.75  # even with all its clues
    if watch.is_done[0] or is_hopeless or 0 < budget <= spent + watch.spent:
        return watch.best._replace(evaluations=spent + watch.spent)
    domain = _DraftDomain(draft.encoding.sizes, watch.score)
    most = 100 * watch.actions  # whatever the budget, so that a smaller one only cuts it short
    budget = min(budget - spent - watch.spent, most)
    start = start or [*map(rng.randrange, draft.encoding.sizes)]
    loop = domain.loop(searcher, start, most, rng.getrandbits(64), watch.is_done)
    try:
        while loop.spent < budget and not loop.has_ended:
            loop.advance(budget)  # in one stride, since entering the loop costs ten evaluations
    except Stopped as stop:
        if watch.error:
            with user_errors("The puzzle type"):
                raise watch.error from None
        raise stop.as_error() from stop.__cause__
    found = watch.best._replace(evaluations=max(1, spent + watch.spent))
    del watch.best  # a ctypes callback keeps the watch until a collection, but not the engine
    return found


def compile_loop(searcher: Searcher) -> None:
    """Compile the search before the engine, which on a first run the other core has in hand."""
    domain = _DraftDomain([2, 2], lambda genes: (0.0, 0.0))
    with suppress(InputError):  # a user's searcher may not take bits
        domain.loop(searcher, [0, 0], 1, 0, np.zeros(1, np.bool_))


@lru_cache(64)
def space_of(sizes: tuple[int, ...]) -> Space:
    return Space.of_bits(len(sizes)) if set(sizes) == {2} else Space(sizes)


class _DraftDomain(Domain):
    def __init__(self, sizes: Sequence[int], score: Callable[[Any], Scores]) -> None:
        self.space, self._score = space_of(tuple(sizes)), score

    def fitness(self) -> Fitness:
        return python_fitness(self._score, self.space)

    def loop(
        self, searcher: Searcher, start: Genes, budget: int, seed: int, is_done: np.ndarray
    ) -> Loop:
        steering, keeper = (
            Steering(self.space, [self.space.encode(start)], {}),
            Keeper(_is_done, is_done),
        )
        return Loop(self, searcher, budget, seed, keeper=keeper, steering=steering)


class _Watch:
    """Scores one draft's puzzles. It notes the best, and when the search has done enough."""

    def __init__(self, draft: Draft, aim: Aim, effort: Effort) -> None:
        sizes = draft.encoding.sizes
        self.actions = max(10, sum(sizes) - len(sizes))
        self.best, self.spent = Found(draft, [0] * len(sizes), 0.0, 0.0, 0), 0
        self.is_done = np.zeros(1, np.bool_)
        self._impasses: dict[bytes, int] = {}
        self.error: Exception | None = None
        # An encoding that builds a model for each evaluation costs ten times as much.
        self._aim, share = aim, 1 if isinstance(draft.encoding, Hiding) else 0.5
        self._polish = effort.polish * len(sizes)
        self._stop_at = self._patience = (
            effort.patience * share * max(_LEAST_PATIENCE, self.actions)
        )

    def score(self, decoded: Any) -> tuple[float, float]:
        genes, best = decoded if isinstance(decoded, list) else decoded.tolist(), self.best
        try:
            scores = best.draft.scores(genes, self._aim)
        except Exception as error:
            self.error = error
            raise
        self.spent += 1
        if impasse := best.draft.impasse:  # each new one is a little better, so the search moves on
            best.draft.impasse, seen = None, self._impasses
            scores = scores[0] + _NOVELTY * seen.setdefault(impasse, len(seen)), scores[1]
        if sum(scores) > best.typicality + best.quality:
            self.best = Found(best.draft, genes, *scores, 0, best.draft.rating)
            if best.typicality < 1:
                patience = max(self._patience, self.spent)  # a long climb is worth waiting on
                self._stop_at = self.spent + (self._polish if scores[0] == 1 else patience)
            if scores[0] == 1 and best.draft.merit == 1:  # so that nothing is left to polish
                self._stop_at = 0
        self.is_done[0] = self.spent >= self._stop_at
        return scores


@kernel
def _is_done(flag: np.ndarray, genome: Words, typicality: float, quality: float) -> bool:
    return bool(flag[0])
