"""Evaluators score genomes in Python, a batch at a time, in this process or in workers.

A run's result depends on the size of the batch, and never on the number of workers.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import what_it_did
from pcg._kernels.bits import Words
from pcg._search.adapters.domain import domain_from
from pcg._search.domain import Domain, Fitness
from pcg._search.scores import are_shares
from pcg._workers.local import prepared_pool

# Typicality, quality, the raw figure if there is one, and what went wrong.
Scores = tuple[float, float, str | None] | tuple[float, float, float, str | None]

NO_SCORES: Scores = 0.0, 0.0, math.nan, None

_workers_fitness: list[Fitness] = []


class Evaluator(NamedTuple):
    """Takes the place of a domain's compiled fitness. `score` gets up to `batch` genomes."""

    score: Callable[[list[Words]], list[Scores]]
    batch: int


def is_sound(scores: Scores) -> bool:
    return not scores[-1] and are_shares(*scores[:2])


def local_evaluator(domain: Domain, batch: int) -> Evaluator:
    fitness = domain.fitness()
    return Evaluator(lambda genomes: [_scores_of(fitness, genome) for genome in genomes], batch)


@contextmanager
def worker_evaluator(source: Any, batch: int, workers: int) -> Iterator[Evaluator]:
    """An evaluator whose worker processes each make their own domain from `source`."""

    def score(genomes: list[Words]) -> list[Scores]:
        chunk = max(1, len(genomes) // (2 * workers))  # few messages, yet a balanced load
        try:
            return list(pool.map(_score_in_worker, genomes, chunksize=chunk))
        except BrokenExecutor:
            return [(math.nan, math.nan, "killed a worker, in the batch")] * len(genomes)

    with prepared_pool(workers, _start_worker, source) as pool:
        yield Evaluator(score, batch)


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
        return (*scores, float(fitness.raw[0]), None) if len(fitness.raw) else (*scores, None)
    if isinstance(errors[0], KeyboardInterrupt):
        raise errors[0]
    return math.nan, math.nan, what_it_did(errors)
