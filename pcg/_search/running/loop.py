"""The one loop that spends fitness evaluations (FFEs) and records the population."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from pcg._base.errors import BadAnswerError, PcgError, what_it_did
from pcg._base.interrupts import deferred_interrupt
from pcg._base.memory import check_fits
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import Callback, bind
from pcg._kernels.random import generator
from pcg._search.domain import Domain, Fitness
from pcg._search.results.population import (
    Population,
    population_buffer,
    population_of,
)
from pcg._search.running.budget import check_budget
from pcg._search.running.evaluators import NO_SCORES, Evaluator, Scores, is_sound, local_evaluator
from pcg._search.running.loop_kernel import (
    BAD_DESCRIPTORS,
    BAD_SCORES,
    ENOUGH,
    STATUS,
    already_asked,
    ask_once,
    keep_nothing,
    no_descriptors,
    spend,
    stored_scores,
)
from pcg._search.running.noise import TALLY_BYTES, Resampler, review_points
from pcg._search.scores import LEAST_VALID, SCORES_RULE
from pcg._search.searcher import EXHAUSTED, FAILED, FULL, PROPOSED, WAITING, Searcher
from pcg._search.starts.steering import Steering, narrow_down, widen

_DESCRIPTORS_RULE = "{} numbers or a dict of them, each from 0 to 1 or in descriptor_ranges"

# Compiled code ignores Ctrl-C, so the loop runs in strides of about this long, and checks between.
_STRIDE_SECONDS = 0.05


@dataclass(eq=False)
class Batch:
    """Genomes on their way from `Loop.begin` to `Loop.finish`."""

    genomes: list[Words] = field(default_factory=list)  # that the searcher proposed
    answer: int = PROPOSED  # its last
    wanted: list[Words] = field(default_factory=list)
    results: list[Scores] = field(default_factory=list)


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
    stop_every: int = 1,
    observer: Observer | None = None,
    keeper: Keeper | None = None,
    steering: Steering | None = None,
    progress: Callable[[float], None] = lambda share: None,
    checkpoint: Callable[[Outcome], None] = lambda so_far: None,
) -> Outcome:
    """Search `domain` until `budget` FFEs are spent, or the searcher has nothing left to try.

    It ends sooner if `stop` returns true. That is asked every `stop_every` FFEs, or each batch.
    `checkpoint` is offered the run so far many times a second.
    """
    check_budget(domain.space, searcher, budget)
    loop = Loop(domain, searcher, budget, seed, evaluator, observer, keeper, steering)
    stride = stop_every if stop else 1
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


class Loop:
    """A run in progress. Making one compiles all that it needs, and evaluates nothing.

    A loop that `is_driven` has no fitness: its owner takes each batch from `begin`, through
    `supply` for as long as any genomes are wanted, to `finish`. Batches must finish in order.
    """

    def __init__(
        self,
        domain: Domain,
        searcher: Searcher,
        budget: int,
        seed: int,
        evaluator: Evaluator | None = None,
        observer: Observer | None = None,
        keeper: Keeper | None = None,
        steering: Steering | None = None,
        *,
        is_driven: bool = False,
    ) -> None:
        self._keeper, self._domain = keeper, domain
        self._space, self._searcher, self._budget = domain.space, searcher, budget
        steering = self._steering = steering or Steering(self._space, [], {})
        self.search = searcher.start(steering.space, budget, generator(seed))
        self._observer, self.scores, self._faults = observer, np.zeros(2), list[BaseException]()
        needs_one = (observer or domain.is_noisy) and not is_driven
        self._evaluator = evaluator or (local_evaluator(domain, 1) if needs_one else None)
        self._is_batched = is_driven or self._evaluator is not None
        stored = Fitness(stored_scores, self.scores, self._faults)
        self._fitness = stored if self._is_batched else domain.fitness()
        self._raw = np.zeros(int(bool(domain.raw))) if self._is_batched else self._fitness.raw
        is_described = self.search.descriptors is not None
        self._describer = domain.describer() if is_described else Fitness(no_descriptors, 0)
        capacity = self._space._at_most(budget)
        if domain.is_noisy:
            check_fits(capacity * (TALLY_BYTES + 16 * self._space._words), budget)
        self._buffer = population_buffer(
            self._space,
            capacity,
            may_repeat=searcher.may_repeat or len(self._space._sites) > 0,
            has_raws=len(self._raw) > 0,
        )
        self._noise = Resampler(domain.scoring(), self._buffer) if domain.is_noisy else None
        # A keeper would never hear of the review, so its run has none.
        is_reviewed = domain.is_noisy and not keeper
        self._review_at, self._confirm_at = review_points(budget) if is_reviewed else (budget,) * 2
        self._issued = 0  # the evaluations that batches have wanted
        self.genome = np.zeros(self._space._words, np.uint64)
        narrow = np.zeros(steering.space._words, np.uint64)
        self._asked = narrow if steering.is_locked else self.genome  # as the searcher sees it
        self._status = np.zeros(1, STATUS)
        self._status["least_valid"] = LEAST_VALID * domain.is_constrained
        if self.search.details:
            self.search.details.descriptors = self._latest_descriptors
        self._compile()
        self._seconds = 0.0
        self.answer = PROPOSED

    @property
    def spent(self) -> int:
        return int(self._status["spent"][0])

    @property
    def has_ended(self) -> bool:
        return self.answer in (EXHAUSTED, ENOUGH)

    @property
    def can_ask(self) -> bool:
        return self._issued < self._budget and not self.has_ended

    @property
    def _shares(self) -> Floats:
        """Where the searcher reads the descriptors. It is empty if it wants none."""
        return np.zeros(0) if self.search.descriptors is None else self.search.descriptors

    def outcome(self) -> Outcome:
        population = population_of(self._buffer, self._space)
        population = self._noise.reported(population) if self._noise else population
        return Outcome(population, self.spent, self._seconds, self.answer == EXHAUSTED)

    def advance(self, stop_at: int) -> float:
        """Spend FFEs until `stop_at` are spent in all, and return the seconds taken."""
        self._status["stop_at"] = stop_at
        return self.attempt(partial(self._evaluate, stop_at) if self._is_batched else self._spend)

    def attempt(self, action: Callable[[], int]) -> float:
        """Act on the answer that `action` returns, and return the seconds taken."""
        errors: list[BaseException] = []
        started = time.perf_counter()
        try:
            self.answer = action()
        except Exception as error:  # only a user's Numba code raises
            errors.append(error)
        elapsed = time.perf_counter() - started
        self._seconds += elapsed
        if self.answer == BAD_DESCRIPTORS:
            errors = list(self._describer.errors)
            rule = _DESCRIPTORS_RULE.format("two" if len(self._shares) == 2 else len(self._shares))
            self._stop(errors, self._reason("descriptors method", errors, rule))
        errors += self._fitness.errors
        if errors or self.answer == BAD_SCORES:
            self._stop(errors, self._reason("fitness", errors, SCORES_RULE))
        if self.search.errors or self.answer == FAILED:
            errors = list(self.search.errors)
            self._stop(errors, f"The searcher {what_it_did(errors)}.")
        if self.answer == FULL:
            self.search = self._searcher.enlarge(self.search)
            self._compile()
        return elapsed

    def begin(self, batch: Batch, size: int) -> int:
        """Fill a new batch with the searcher's genomes, or at the end with the noisy elite."""
        noise, is_last = self._noise, self._issued >= self._confirm_at
        size = min(size, (self._budget if is_last else self._confirm_at) - self._issued)
        if noise and self._issued >= self._review_at:
            batch.wanted = noise.to_confirm(size) if is_last else noise.to_review(size)
        while not batch.wanted and len(batch.genomes) < size and batch.answer == PROPOSED:
            batch.answer = self._ask()
            if batch.answer == PROPOSED:
                if self._steering.is_locked:
                    widen(self._steering.widener, self._asked, self.genome)
                batch.genomes.append(self.genome.copy())
        batch.wanted = batch.wanted or batch.genomes
        self._issued += len(batch.wanted)
        return PROPOSED

    def supply(self, batch: Batch, scores: list[Scores]) -> None:
        """Give the scores of all the wanted genomes. A noisy fitness may then want more."""
        sampled, batch.wanted, batch.results = batch.wanted, [], scores
        if not (noise := self._noise):
            return
        is_first = sampled is batch.genomes  # `_tell` counts one evaluation of each
        bad = noise.add_all(sampled, scores)
        self._status["spent"] += 0 if is_first else len(sampled) - len(bad) * (not batch.genomes)
        batch.genomes = batch.genomes or [g for g in sampled if g.tobytes() in bad]  # to be refused
        batch.results = [bad.get(g.tobytes()) or noise.mean_of(g) for g in batch.genomes]
        if batch.genomes and not bad:
            batch.wanted = noise.next_round(batch.genomes)[
                : max(0, self._confirm_at - self._issued)
            ]
            self._issued += len(batch.wanted)

    def finish(self, batch: Batch) -> int:
        """Tell the searcher of each genome, and return the loop's answer."""
        noise = self._noise
        for genome, scores in zip(batch.genomes, batch.results, strict=True):
            if noise and is_sound(scores):  # another batch may have sampled it since
                scores = noise.mean_of(genome)
            ending = self._tell(genome, scores)
            if noise:
                noise.settle(genome)
            if ending != PROPOSED:
                return ending
        has_members = self._buffer.genomes.size[0] > 0
        if batch.answer == EXHAUSTED and noise and not self._keeper and has_members:
            self._review_at = 0  # the rest of the budget can still settle the best
            return PROPOSED
        return PROPOSED if batch.answer == WAITING else batch.answer

    def scores_of_failure(self, genome: Words) -> Scores:
        """The worst scores, unless other trials of the genome have given it a mean."""
        return self._noise.mean_of(genome) if self._noise else NO_SCORES

    def _latest_descriptors(self) -> dict[str, float] | None:
        if self.search.descriptors is None or not self._status["is_valid"][0]:
            return None
        return self._domain.latest_descriptors(self._describer, self.search.descriptors)

    def _reason(self, method: str, errors: list[BaseException], wanted: str) -> str:
        scores = [float(self._status[name][0]) for name in ("first", "second")]
        if self.answer == BAD_DESCRIPTORS:
            scores += self._domain.further_shares[: len(self._shares) - 2].tolist()
        problem = what_it_did(errors) if errors else f"returned {tuple(scores)}"
        genome = self._space._unpack(self.genome).to01()
        return (
            f"The {method} {problem} for the genome {genome}, at evaluation {self.spent:,}. "
            f"It must return {wanted}."
        )

    def _stop(self, errors: list[BaseException], reason: str) -> None:
        cause = errors[0] if errors else None
        is_interrupt = isinstance(cause, KeyboardInterrupt)
        raise Stopped(self.outcome(), None if is_interrupt else reason) from cause

    def _compile(self) -> None:
        state, genome = self.search.state, self._asked
        if self._is_batched:
            self._ask = bind(ask_once, Callback(self.search.ask, (state, genome)), state, genome)
        asking = (already_asked, 0) if self._is_batched else (self.search.ask, state)
        self._spend = self._loop_with(*asking)

    def _evaluate(self, stop_at: int) -> int:
        """Score a batch with the evaluator. With noise, go on, since each `outcome` is a copy."""
        assert self._evaluator
        score, size = self._evaluator
        while True:
            self.begin(batch := Batch(), size)
            while wanted := batch.wanted:
                parts = (wanted[i : i + size] for i in range(0, len(wanted), size))
                self.supply(batch, [scores for part in parts for scores in score(part)])
            answer = self.finish(batch)
            if not self._noise or answer != PROPOSED or self.spent >= stop_at or self.search.errors:
                return answer

    def _tell(self, genome: Words, scores: Scores) -> int:
        """Have the compiled loop take one step, with these scores."""
        self.genome[:], self.scores[:], self._status["stop_at"] = genome, scores[:2], self.spent + 1
        if self._steering.is_locked:
            narrow_down(self._steering.widener, self.genome, self._asked)
        if len(self._raw):
            self._raw[0] = scores[2] if len(scores) == 4 else math.nan
        self._faults += [BadAnswerError(scores[-1])] if scores[-1] else []
        if self._observer:
            self._observer.before_tell(self)
        ending = self._spend()
        if self._observer and ending == PROPOSED:
            self._observer.after_tell(self)
        return ending

    def _loop_with(self, ask: Callable[[Any, Words], int], asker: Any) -> Callable[[], int]:
        search, genome = self.search, self.genome

        def called(function: Callable[..., Any], data: Any, *more: Any) -> tuple[Callback, Any]:
            return Callback(function, (data, genome, *more)), data

        return bind(
            spend,
            *called(ask, asker),
            *called(search.tell, search.state, 0.0),
            *called(*self._fitness[:2]),
            *called(*self._describer[:2]),
            *called(*(self._keeper or (keep_nothing, 0)), 0.0, 0.0),
            self._keeper is not None,
            self._shares,
            self._domain.further_shares,
            search.details.scores if search.details else np.zeros(0),
            self._raw,
            self._buffer,
            self._steering.is_locked,
            self._steering.widener,
            self._asked,
            genome,
            self._status,
        )
