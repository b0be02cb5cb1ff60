"""The one loop that spends fitness evaluations (FFEs) and records the population."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from pcg._base.errors import BadAnswerError, PcgError, what_it_did, whole_number
from pcg._base.interrupts import deferred_interrupt
from pcg._base.memory import check_fits, projected_bytes
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import Callback, bind, kernel
from pcg._kernels.random import generator
from pcg._search.domain import Domain, Fitness, without_rounding
from pcg._search.evaluators import Evaluator, local_evaluator
from pcg._search.population import (
    Population,
    PopulationBuffer,
    fitness_of,
    population_buffer,
    population_of,
    record,
)
from pcg._search.searcher import EXHAUSTED, FAILED, FULL, PROPOSED, WAITING, Searcher
from pcg._search.space import Space

MAX_BUDGET = 10**9  # genomes are numbered in 32 bits

_BAD_SCORES, _BAD_DESCRIPTORS, _ENOUGH = -1, -2, -3  # the loop's answers, beside those of `ask`
_ANALYSIS_BYTES = 48  # per member, for a pair of descriptors and for finding the elite
_OVERHEAD_BYTES = 200_000_000  # for compiling and saving, which a large run must leave room for

_SCORES_RULE = "(typicality, quality), each from 0 to 1"
_DESCRIPTORS_RULE = "two numbers or a dict of them, each from 0 to 1 or in descriptor_ranges"

# Compiled code ignores Ctrl-C, so the loop runs in strides of about this long, and checks between.
_STRIDE_SECONDS = 0.05

_STATUS = np.dtype(
    [
        ("spent", np.int64),
        ("stop_at", np.int64),
        ("first", np.float64),  # of the two scores or descriptors that were out of range
        ("second", np.float64),
    ]
)


class Outcome(NamedTuple):
    population: Population
    evaluations: int
    seconds: float
    exhausted: bool  # the searcher had nothing left to try


class Stopped(Exception):  # noqa: N818
    """Raised when a run ends early, with all that it found. No `reason` means Ctrl-C."""

    def __init__(self, outcome: Outcome, reason: str | None) -> None:
        super().__init__(reason)
        self.outcome, self.reason = outcome, reason

    def as_error(self) -> BaseException:
        """The exception to raise instead, for a caller that has no use for the unfinished run."""
        return PcgError(self.reason) if self.reason else KeyboardInterrupt()


class Keeper(NamedTuple):
    """A kernel that is offered `(data, genome, typicality, quality)` before each `tell`.

    It returns true to end the run.
    """

    offer: Callable[[Any, Words, float, float], bool]
    data: Any


class Observer(Protocol):
    """Watches each evaluation of a run, and may read the loop's `search`, `genome` and `scores`."""

    def before_tell(self, loop: "Loop") -> None: ...
    def after_tell(self, loop: "Loop") -> None: ...


def run(
    domain: Domain,
    searcher: Searcher,
    *,
    budget: int,
    seed: int,
    evaluator: Evaluator | None = None,
    stop: Callable[[], bool] | None = None,
    observer: Observer | None = None,
    keeper: Keeper | None = None,
    progress: Callable[[float], None] = lambda share: None,
    checkpoint: Callable[[Outcome], None] = lambda so_far: None,
) -> Outcome:
    """Search `domain` until `budget` FFEs are spent, or the searcher has nothing left to try.

    It ends sooner if `stop` returns true. That is asked before each evaluation, or each batch.
    `checkpoint` is offered the run so far many times a second.
    """
    check_budget(domain.space, searcher, budget)
    loop, stride = Loop(domain, searcher, budget, seed, evaluator, observer, keeper), 1
    with deferred_interrupt() as interrupted:
        while loop.spent < budget and not loop.has_ended and not interrupted.is_set():
            if stop and stop():
                break
            elapsed = loop.advance(min(budget, loop.spent + stride))
            growth = 1 if stop else _STRIDE_SECONDS / max(elapsed, _STRIDE_SECONDS / 8)
            stride = min(budget, math.ceil(stride * growth))
            progress(loop.spent / budget)
            checkpoint(loop.outcome())
    if interrupted.is_set():
        raise Stopped(loop.outcome(), None)
    return loop.outcome()


def check_budget(space: Space, searcher: Searcher, budget: int) -> int:
    """Refuse a budget that cannot be run. Returns the most bytes that it should take."""
    budget = whole_number("budget", budget, 1, 10**18)
    members = space._at_most(budget)
    needed = projected_bytes(lambda count: population_buffer(space, count), members)
    needed += members * _ANALYSIS_BYTES + searcher.memory(space, budget)
    needed += min(needed, _OVERHEAD_BYTES)
    check_fits(needed, budget)
    whole_number("budget", budget, 1, MAX_BUDGET)
    return needed


class Loop:
    """A run in progress. Making one compiles all that it needs, and evaluates nothing."""

    def __init__(
        self,
        domain: Domain,
        searcher: Searcher,
        budget: int,
        seed: int,
        evaluator: Evaluator | None = None,
        observer: Observer | None = None,
        keeper: Keeper | None = None,
    ) -> None:
        self._keeper = keeper
        self._space, self._searcher, self._budget = domain.space, searcher, budget
        self.search = searcher.start(self._space, budget, generator(seed))
        self._observer, self.scores, self._faults = observer, np.zeros(2), list[BaseException]()
        self._evaluator = evaluator or (local_evaluator(domain, 1) if observer else None)
        stored = Fitness(_stored_scores, self.scores, self._faults)
        self._fitness = stored if self._evaluator else domain.fitness()
        is_described = self.search.descriptors is not None
        self._describer = domain.describer() if is_described else Fitness(_no_descriptors, 0)
        capacity = self._space._at_most(budget)
        self._buffer = population_buffer(self._space, capacity, may_repeat=searcher.may_repeat)
        self.genome = np.zeros(self._space._words, np.uint64)
        self._status = np.zeros(1, _STATUS)
        self._spend = self._compile()
        self._seconds = 0.0
        self.answer = PROPOSED

    @property
    def spent(self) -> int:
        return int(self._status["spent"][0])

    @property
    def has_ended(self) -> bool:
        return self.answer in (EXHAUSTED, _ENOUGH)

    def outcome(self) -> Outcome:
        population = population_of(self._buffer, self._space)
        return Outcome(population, self.spent, self._seconds, self.answer == EXHAUSTED)

    def advance(self, stop_at: int) -> float:
        """Spend FFEs until `stop_at` are spent in all, and return the seconds taken."""
        self._status["stop_at"] = stop_at
        errors: list[BaseException] = []
        started = time.perf_counter()
        try:
            self.answer = self._spend()
        except Exception as error:  # only a user's Numba code raises
            errors.append(error)
        elapsed = time.perf_counter() - started
        self._seconds += elapsed
        if self.answer == _BAD_DESCRIPTORS:
            errors = list(self._describer.errors)
            self._stop(errors, self._reason("descriptors method", errors, _DESCRIPTORS_RULE))
        errors += self._fitness.errors
        if errors or self.answer == _BAD_SCORES:
            self._stop(errors, self._reason("fitness", errors, _SCORES_RULE))
        if self.search.errors or self.answer == FAILED:
            errors = list(self.search.errors)
            self._stop(errors, f"The searcher {what_it_did(errors)}.")
        if self.answer == FULL:
            self.search = self._searcher.enlarge(self.search)
            self._spend = self._compile()
        return elapsed

    def _reason(self, method: str, errors: list[BaseException], wanted: str) -> str:
        scores = float(self._status["first"][0]), float(self._status["second"][0])
        problem = what_it_did(errors) if errors else f"returned {scores}"
        genome = self._space._unpack(self.genome).to01()
        return (
            f"The {method} {problem} for the genome {genome}, at evaluation {self.spent:,}. "
            f"It must return {wanted}."
        )

    def _stop(self, errors: list[BaseException], reason: str) -> None:
        cause = errors[0] if errors else None
        is_interrupt = isinstance(cause, KeyboardInterrupt)
        raise Stopped(self.outcome(), None if is_interrupt else reason) from cause

    def _compile(self) -> Callable[[], int]:
        state, genome = self.search.state, self.genome
        if not self._evaluator:
            return self._loop_with(self.search.ask, state)
        ask = bind(_ask_once, Callback(self.search.ask, (state, genome)), state, genome)
        return partial(self._spend_batch, self._evaluator, ask, self._loop_with(_already_asked, 0))

    def _spend_batch(
        self, evaluator: Evaluator, ask: Callable[[], int], tell: Callable[[], int]
    ) -> int:
        """Ask for a batch and evaluate it in Python. `tell`, the compiled loop, records each."""
        answer, genomes = PROPOSED, list[Words]()
        size = min(evaluator.batch, self._budget - self.spent)
        while len(genomes) < size and (answer := ask()) == PROPOSED:
            genomes.append(self.genome.copy())
        for genome, (*scores, fault) in zip(genomes, evaluator.score(genomes), strict=True):
            self.genome[:], self.scores[:], self._status["stop_at"] = genome, scores, self.spent + 1
            self._faults += [BadAnswerError(fault)] if fault else []
            if self._observer:
                self._observer.before_tell(self)
            if (ending := tell()) != PROPOSED:
                return ending
            if self._observer:
                self._observer.after_tell(self)
        return PROPOSED if answer == WAITING else answer

    def _loop_with(self, ask: Callable[[Any, Words], int], asker: Any) -> Callable[[], int]:
        search, genome = self.search, self.genome

        def called(function: Callable[..., Any], data: Any, *more: Any) -> tuple[Callback, Any]:
            return Callback(function, (data, genome, *more)), data

        return bind(
            _spend,
            *called(ask, asker),
            *called(search.tell, search.state, 0.0),
            *called(*self._fitness[:2]),
            *called(*self._describer[:2]),
            *called(*(self._keeper or (_keep_nothing, 0)), 0.0, 0.0),
            self._keeper is not None,
            np.zeros(0) if search.descriptors is None else search.descriptors,
            self._buffer,
            genome,
            self._status,
        )


def _spend(
    ask: Callable[[Any, Words], int],
    asker: Any,
    tell: Callable[[Any, Words, float], None],
    state: Any,
    evaluate: Callable[[Any, Words], tuple[float, float]],
    data: Any,
    describe: Callable[[Any, Words], tuple[float, float]],
    describer: Any,
    offer: Callable[[Any, Words, float, float], bool],
    keeper: Any,
    has_keeper: bool,
    descriptors: Floats,
    population: PopulationBuffer,
    genome: Words,
    status: np.ndarray,
) -> int:
    now = status[0]
    while now["spent"] < now["stop_at"]:
        answer = ask(asker, genome)
        if answer != PROPOSED:
            return answer
        now["spent"] += 1
        typicality, quality = evaluate(data, genome)
        if not (0 <= typicality <= 1 and 0 <= quality <= 1):
            typicality, quality = without_rounding(typicality), without_rounding(quality)
            if not (0 <= typicality <= 1 and 0 <= quality <= 1):
                now["first"], now["second"] = typicality, quality
                return _BAD_SCORES
        record(population, genome, typicality, quality, now["spent"])
        if len(descriptors):
            first, second = describe(describer, genome)
            descriptors[0], descriptors[1] = without_rounding(first), without_rounding(second)
            if not (0 <= descriptors[0] <= 1 and 0 <= descriptors[1] <= 1):
                now["first"], now["second"] = descriptors[0], descriptors[1]
                return _BAD_DESCRIPTORS
        if has_keeper and offer(keeper, genome, typicality, quality):
            return _ENOUGH
        tell(state, genome, fitness_of(typicality, quality))
    return PROPOSED


@kernel
def _no_descriptors(nothing: int, genome: Words) -> tuple[float, float]:
    return 0.0, 0.0


@kernel
def _keep_nothing(nothing: int, genome: Words, typicality: float, quality: float) -> bool:
    return False


def _ask_once(ask: Callable[[Any, Words], int], state: Any, genome: Words) -> int:
    return ask(state, genome)


@kernel
def _already_asked(nothing: int, genome: Words) -> int:
    return PROPOSED


@kernel
def _stored_scores(scores: Floats, genome: Words) -> tuple[float, float]:
    return scores[0], scores[1]
