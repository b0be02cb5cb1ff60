"""The one loop that spends fitness evaluations (FFEs) and records the population."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcg._bits import Words
from pcg._domain import Domain, Fitness
from pcg._errors import whole_number
from pcg._jit import Callback, bind
from pcg._population import Ledger, Population, fitness_of, ledger, population_of, record
from pcg._random import generator
from pcg._searcher import EXHAUSTED, FULL, PROPOSED, Search, Searcher

MAX_BUDGET = 10**9  # genomes are numbered in 32 bits

# Compiled code is deaf to Ctrl-C, so the loop comes back to Python about this often.
_STRIDE_SECONDS = 0.05

_CLOCK = np.dtype([("spent", np.int64), ("stop_at", np.int64)])


@dataclass(frozen=True)
class Run:
    population: Population
    evaluations: int
    seconds: float
    exhausted: bool  # the searcher tried every genome of the space


def run(domain: Domain, searcher: Searcher, *, budget: int, seed: int) -> Run:
    """Search `domain` until `budget` FFEs are spent, or the searcher has nothing left to try."""
    budget = whole_number("budget", budget, 1, MAX_BUDGET)
    space = domain.space
    search = searcher.start(space, budget, generator(seed))
    fitness, book = domain.fitness(), ledger(space, budget)
    genome, clock = np.zeros(space.words, np.uint64), np.zeros(1, _CLOCK)
    spend = _compile(search, fitness, book, genome, clock)
    spent, stride, seconds, answer = 0, 1, 0.0, PROPOSED
    while spent < budget and answer != EXHAUSTED:
        clock["stop_at"] = min(budget, spent + stride)
        started = time.perf_counter()
        answer = spend()
        elapsed = time.perf_counter() - started
        seconds += elapsed
        spent = int(clock["spent"][0])
        stride = 2 * stride if elapsed < _STRIDE_SECONDS else max(1, stride // 2)
        if answer == FULL:
            search = searcher.enlarge(search)
            spend = _compile(search, fitness, book, genome, clock)
    return Run(population_of(book, space), spent, seconds, answer == EXHAUSTED)


def _compile(
    search: Search, fitness: Fitness, book: Ledger, genome: Words, clock: np.ndarray
) -> Callable[[], int]:
    ask = Callback(search.ask, (search.state, genome))
    tell = Callback(search.tell, (search.state, genome, 0.0))
    evaluate = Callback(fitness.evaluate, (fitness.data, genome))
    return bind(_spend, ask, tell, search.state, evaluate, fitness.data, book, genome, clock)


def _spend(
    ask: Callable[[Any, Words], int],
    tell: Callable[[Any, Words, float], None],
    state: Any,
    evaluate: Callable[[Any, Words], tuple[float, float]],
    data: Any,
    book: Ledger,
    genome: Words,
    clock: np.ndarray,
) -> int:
    now = clock[0]
    while now["spent"] < now["stop_at"]:
        answer = ask(state, genome)
        if answer != PROPOSED:
            return answer
        typicality, quality = evaluate(data, genome)
        now["spent"] += 1
        record(book, genome, typicality, quality, now["spent"])
        tell(state, genome, fitness_of(typicality, quality))
    return PROPOSED
