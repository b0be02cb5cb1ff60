"""A run whose searcher proposes several genomes at a time, for worker processes to evaluate.

The result depends on the size of the batch, and never on the number of workers.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np

from pcg._base.errors import BadAnswerError, what_it_did
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import Callback, bind, kernel
from pcg._search.domain import Domain, Fitness
from pcg._search.loop import Loop
from pcg._search.searcher import PROPOSED, WAITING, Searcher
from pcg._search.user_domain import domain_from
from pcg._workers.local import prepared_pool

Scores = tuple[float, float, str | None]  # typicality, quality, and what went wrong
Scorer = Callable[[list[Words]], list[Scores]]

_workers_fitness: list[Fitness] = []


class BatchLoop(Loop):
    """Asks and evaluates outside the one loop, which still counts, records and tells."""

    def __init__(
        self,
        domain: Domain,
        searcher: Searcher,
        budget: int,
        seed: int,
        *,
        size: int,
        score: Scorer,
    ) -> None:
        self._size, self._score, self._budget = size, score, budget
        self._scores, self._errors = np.zeros(2), list[BaseException]()
        super().__init__(
            domain, searcher, budget, seed, Fitness(_recall, self._scores, self._errors)
        )

    def _compile(self) -> Callable[[], int]:
        state, genome = self._search.state, self._genome
        ask = bind(_ask_once, Callback(self._search.ask, (state, genome)), state, genome)
        absorb = self._loop_with(_already_asked, 0)

        def spend() -> int:
            answer, genomes = PROPOSED, list[Words]()
            size = min(self._size, self._budget - self.spent)
            while len(genomes) < size and (answer := ask()) == PROPOSED:
                genomes.append(genome.copy())
            for row, (*scores, fault) in zip(genomes, self._score(genomes), strict=True):
                genome[:], self._scores[:] = row, scores
                self._errors += [BadAnswerError(fault)] if fault else []
                self._clock["stop_at"] = self.spent + 1
                if (outcome := absorb()) != PROPOSED:
                    return outcome
            return PROPOSED if answer == WAITING else answer

        return spend


@contextmanager
def scorer(source: Any, domain: Domain, workers: int) -> Iterator[Scorer]:
    """Each worker makes its own domain from `source`."""
    if workers == 1:
        fitness = domain.fitness()
        yield lambda genomes: [_scores_of(fitness, genome) for genome in genomes]
        return

    def score(genomes: list[Words]) -> list[Scores]:
        share = max(1, len(genomes) // (2 * workers))  # few messages, yet room to even out
        try:
            return list(pool.map(_score_in_worker, genomes, chunksize=share))
        except BrokenExecutor:
            return [(math.nan, math.nan, "killed a worker, in the batch")] * len(genomes)

    with prepared_pool(workers, _start_worker, source) as pool:
        yield score


def _start_worker(source: Any) -> None:
    domain = domain_from(source)
    _workers_fitness[:] = [domain.fitness()]
    _workers_fitness[0].of_each(np.zeros((0, domain.space._words), np.uint64))  # loads its kernels


def _score_in_worker(genome: Words) -> Scores:
    return _scores_of(_workers_fitness[0], genome)


def _scores_of(fitness: Fitness, genome: Words) -> Scores:
    known = len(fitness.errors)
    try:
        scores = fitness.evaluate(fitness.data, genome)
        errors = fitness.errors[known:]
    except Exception as error:  # only a user's Numba fitness raises
        errors = [error]
    if not errors:
        return *scores, None
    if isinstance(errors[0], KeyboardInterrupt):
        raise errors[0]
    return math.nan, math.nan, what_it_did(errors)


def _ask_once(ask: Callable[[Any, Words], int], state: Any, genome: Words) -> int:
    return ask(state, genome)


@kernel
def _already_asked(nothing: int, genome: Words) -> int:
    return PROPOSED


@kernel
def _recall(scores: Floats, genome: Words) -> tuple[float, float]:
    return scores[0], scores[1]
