"""`pcg.AskTell`: a search that a user's own loop drives, with no domain."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, overload

import numpy as np
from bitarray import bitarray

from pcg._base.errors import BadAnswerError, InputError, whole_number
from pcg._base.interrupts import deferred_interrupt
from pcg._base.registry import label_of
from pcg._kernels.bits import Floats, Words
from pcg._kernels.random import choose_seed
from pcg._search.adapters.descriptors import DescriptorNames
from pcg._search.adapters.kernels import python_fitness
from pcg._search.adapters.searcher import searcher_from
from pcg._search.descriptors import HALVES, Descriptors, Range
from pcg._search.domain import Domain, Fitness
from pcg._search.running.budget import check_budget
from pcg._search.running.evaluators import Scores
from pcg._search.running.loop import Loop, Outcome, Stopped
from pcg._search.scores import Raw, are_shares, read_scores, read_violations
from pcg._search.search import Run, error_of
from pcg._search.searcher import MAX_BATCH
from pcg._search.spaces.space import Space
from pcg._search.starts.steering import steer

_warn = logging.getLogger("pcg").warning


class AskTell:
    """A search of `space` in which you `ask` for genomes, score them and `tell` the scores.

    `searcher`, `budget`, `seed`, `start` and `lock` are as for `search`. `raw`, `noisy` and
    `descriptor_ranges` mean what they do on a domain, and `constrained` lets you tell violations.
    """

    def __init__(
        self,
        space: Space,
        searcher: Any = "ucg",
        *,
        budget: int,
        seed: int | None = None,
        raw: Raw | None = None,
        constrained: bool = False,
        noisy: bool = False,
        descriptor_ranges: Mapping[str, Range] | None = None,
        start: Any = None,
        lock: Any = None,
    ) -> None:
        if not isinstance(space, Space):
            raise InputError(
                f"AskTell takes a space, such as Space.of_bits(32), not {space!r:.99}."
            )
        if not isinstance(raw, Raw | None):
            raise InputError(f"raw must be like pcg.Raw(worst=500, best=0), not {raw!r:.99}.")
        domain = self._domain = _ToldDomain(space, DescriptorNames(descriptor_ranges))
        domain.raw, domain.is_constrained, domain.is_noisy = raw, bool(constrained), bool(noisy)
        self._searcher, self._label = searcher_from(searcher), label_of(searcher)
        check_budget(space, self._searcher, budget)
        self._budget, self._seed, self._batch = int(budget), choose_seed(seed), 1
        self._loop = Loop(
            domain,
            self._searcher,
            self._budget,
            self._seed,
            steering=steer(domain, start, lock),
            is_driven=True,
        )
        self._scores: list[Scores | None] = []  # for each of `loop.wanted` that has been asked for
        self._untold: dict[int, Any] = {}  # a place in those -> what `ask` returned for it
        self._has_failed = self._has_warned = False

    @overload
    def ask(self) -> Any: ...
    @overload
    def ask(self, count: int) -> list[Any]: ...
    def ask(self, count: int | None = None) -> Any:
        """The next genome to score, as `evaluate` would receive it, or None once the search ends.

        Given a `count`, it returns a list of up to that many, which is empty at the end.
        """
        size = 1 if count is None else whole_number("count", count, 1, MAX_BATCH)
        if self._untold:
            raise InputError(
                f"Tell the scores of what you have asked for first: {len(self._untold):,} still "
                f"to go. To score several genomes at once, use ask(count)."
            )
        if size > 1 and not self._searcher.takes_batches:
            self._warn_once("proposes one genome at a time, so each batch has one")
            size = 1
        self._batch = max(self._batch, size)
        while not self._loop.wanted and not self._is_over:
            self._attempt(partial(self._loop.begin_batch, size))
        start = len(self._scores)
        places = range(start, min(start + size, len(self._loop.wanted)))
        if 0 < len(places) < size and self._loop.spent + start + size <= self._budget:
            self._warn_once("sometimes needs scores before it can go on, so a batch may be short")
        self._untold = {place: self._content(place) for place in places}
        self._scores += [None] * len(places)
        genomes = list(self._untold.values())
        return genomes if count is not None else next(iter(genomes), None)

    def tell(
        self, genome: Any, score: Any = None, *, descriptors: Any = None, violations: Any = None
    ) -> None:
        """Give the score of a genome from `ask`, in any form that `evaluate` may return.

        A genome with violations needs no score. After an InputError, nothing has changed.
        """
        place = self._place_of(genome)
        if violations is not None and not self._domain.is_constrained:
            raise InputError("To tell violations, make the AskTell with constrained=True.")
        try:
            invalid = None if violations is None else read_violations(violations)
        except BadAnswerError:
            raise InputError(f"violations must be 0 or more, not {violations!r:.99}.") from None
        scores = invalid or self._checked(score)
        if not invalid:
            self._domain.note(self._loop.wanted[place], descriptors)
        self._scores[place] = (*scores, None)
        del self._untold[place]
        if not self._untold and len(self._scores) == len(self._loop.wanted):
            told, self._scores = [scores for scores in self._scores if scores], []
            self._attempt(partial(self._loop.supply, told))

    def run(self) -> Run:
        """The run so far. A batch joins it once all of the batch has been told."""
        if waiting := sum(map(bool, self._scores)):
            _warn("The run lacks %d scores, since the rest of their batch is untold.", waiting)
        outcome = self._loop.outcome()
        ending = "budget" if self._is_over else "interrupted"
        ending = "failed" if self._has_failed else "exhausted" if outcome.exhausted else ending
        run = self._record(outcome, ending)
        if warning := run._range_warning():
            _warn("Warning: %s", warning)
        return run

    @property
    def _is_over(self) -> bool:
        return self._has_failed or self._loop.has_ended or self._loop.spent >= self._budget

    def _warn_once(self, habit: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            _warn("%s %s.", self._label, habit)

    def _content(self, place: int) -> Any:
        space = self._domain.space
        return space.decode(space._unpack(self._loop.wanted[place]))

    def _place_of(self, genome: Any) -> int:
        for place, given in self._untold.items():
            if given is genome:
                return place
        wanted = _plain(genome)
        for place in self._untold:
            if _plain(self._content(place)) == wanted:
                return place
        raise InputError(
            f"{genome!r:.200} is not waiting for a score. Tell each genome from ask once, by "
            f"itself and as you got it."
        )

    def _checked(self, score: Any) -> tuple[float, float, float]:
        try:
            scores = read_scores(self._domain.scoring(), score)
            if are_shares(*scores[:2]):
                return scores
        except BadAnswerError:
            pass
        raise InputError(
            f"A score is a quality or (typicality, quality), each from 0 to 1, not {score!r:.99}. "
            f"For a figure on another scale, give AskTell raw=pcg.Raw(worst=..., best=...)."
        )

    def _attempt(self, action: Callable[[], int]) -> None:
        try:
            with deferred_interrupt() as interrupted:  # so that no batch is left half told
                self._loop.attempt(action)
        except Stopped as stop:
            self._has_failed = True
            raise error_of(stop, self._record) from stop.__cause__
        if interrupted.is_set():
            raise KeyboardInterrupt

    def _record(self, outcome: Outcome, ending: str) -> Run:
        return Run(
            domain="ask-tell",
            searcher=self._label,
            seed=self._seed,
            budget=self._budget,
            evaluations=outcome.evaluations,
            seconds=outcome.seconds,
            ending=ending,
            population=outcome.population,
            batch=self._batch,
            _live_domain=self._domain,
        )


def _plain(content: Any) -> Any:
    """Content as it would come back from JSON, so that a copy is known for what it is."""
    content = content.tolist() if hasattr(content, "tolist") else content
    return list(map(_plain, content)) if isinstance(content, list | tuple) else content


class _ToldDomain(Domain):
    """Stands in for a domain, and remembers the descriptors that were told."""

    def __init__(self, space: Space, names: DescriptorNames) -> None:
        self.space, self._names = space, names
        self._rows: dict[bytes, list[float]] = {}
        self._is_described = True if names.declared else None  # the first `tell` decides

    def note(self, genome: Words, descriptors: Any) -> None:
        if self._is_described not in (None, descriptors is not None):
            raise InputError("Tell descriptors with every valid genome, or with none.")
        if descriptors is not None:
            names = self._names if self._rows else DescriptorNames(self._names.declared)
            try:
                row = names.row_of(descriptors)
            except BadAnswerError:
                row = []
            if not (row and are_shares(*names.pair_of(row))):
                raise InputError(
                    f"descriptors must be the same named numbers each time, from 0 to 1 unless "
                    f"they are in descriptor_ranges, not {descriptors!r:.200}."
                )
            self._names, self._rows[genome.tobytes()] = names, row
        self._is_described = descriptors is not None

    def fitness(self) -> Fitness:
        raise InputError("A run from AskTell has no fitness function. Give a domain.")

    def describer(self) -> Fitness:
        default = super().describer()

        def pair_of(genome: bitarray) -> tuple[float, float]:
            words = self.space._pack(genome)
            if not self._rows:
                return default.evaluate(default.data, words)
            self._names.latest = self._rows[words.tobytes()]
            return self._names.pair_of(self._names.latest)

        return python_fitness(pair_of, Space.of_bits(self.space.bits))

    def describe(self, genomes: Words) -> Descriptors:
        if not self._rows:
            return Descriptors(HALVES, super().describer().of_each(genomes))
        table = np.array([self._rows[genome.tobytes()] for genome in genomes])
        names = self._names
        return Descriptors(names.names, table.reshape(-1, len(names.names)), names.declared)

    def latest_descriptors(self, describer: Fitness, pair: Floats) -> dict[str, float]:
        if not self._rows:
            return dict(zip(HALVES, pair.tolist(), strict=True))
        return dict(zip(self._names.names, self._names.latest, strict=True))
