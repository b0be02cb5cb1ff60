"""The one way from a search to a set of good results that differ."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, what_it_did, whole_number
from pcg._search.domain import Domain
from pcg._search.results.population import Population
from pcg._search.running.evaluators import Evaluator
from pcg._search.running.loop import Keeper, Stopped, run
from pcg._search.searcher import Searcher
from pcg._search.sets.distance import gene_measure, with_keys
from pcg._search.sets.result_set import MAX_COUNT, SetSearcher, best_of, empty_set, offer
from pcg._search.starts.steering import Steering


class FoundSet(NamedTuple):
    results: Population  # best first
    population: Population  # all that was typical, however poor or alike
    evaluations: int
    distance_calls: int
    seconds: float
    exhausted: bool
    stopped: BaseException | None  # why it ended early: Ctrl-C, or a fault in a plugin


class SetSearch:
    """A search for `count` results. Making one checks the request, and evaluates nothing."""

    def __init__(
        self,
        domain: Domain,
        count: int,
        min_quality: float | None = None,
        min_distance: float = 1.0,
        steering: Steering | None = None,
    ) -> None:
        self.count = whole_number("count", count, 1, MAX_COUNT)
        self.min_quality = domain.min_quality if min_quality is None else min_quality
        number_within("min_quality", self.min_quality, 0, 1)
        number_within("min_distance", min_distance, 0.001, 1000)
        self._domain, self._steering = domain, steering
        if (measure := domain.measure()) is None:
            measure = gene_measure(domain.space)
            if domain.has_canonical:
                measure = with_keys(measure, domain.space, domain.canonical)
        if steering and measure.counts_genes:
            min_distance *= steering.free_share
        limits = domain.min_typicality, self.min_quality, min_distance
        self._results = empty_set(domain.space, self.count, measure.data, *limits)
        self._errors = measure.errors

    def run(
        self,
        searcher: Searcher,
        budget: int,
        seed: int,
        evaluator: Evaluator | None = None,
        progress: Callable[[float], None] = lambda share: None,
        stop: Callable[[], bool] | None = None,
        stop_every: int = 1,
    ) -> FoundSet:
        results, stopped = self._results, None
        try:
            outcome = run(
                self._domain,
                searcher.toward(results) if isinstance(searcher, SetSearcher) else searcher,
                budget=budget,
                seed=seed,
                evaluator=evaluator,
                stop=stop,
                stop_every=stop_every,
                keeper=Keeper(offer, results),
                steering=self._steering,
                progress=progress,
            )
        except Stopped as early:
            outcome, stopped = early.outcome, early.as_error()
        if self._errors:
            stopped = Stopped(outcome, self._fault(outcome.evaluations)).as_error()
            stopped.__cause__ = self._errors[0]
        return FoundSet(
            results=_with_raws(best_of(results, self._domain.space), outcome.population),
            population=outcome.population,
            evaluations=outcome.evaluations,
            distance_calls=int(results.status["distance_calls"][0]),
            seconds=outcome.seconds,
            exhausted=outcome.exhausted,
            stopped=stopped,
        )

    def _fault(self, evaluations: int) -> str | None:
        if isinstance(self._errors[0], KeyboardInterrupt):
            return None
        return (
            f"Measuring a distance {what_it_did(self._errors)}, at evaluation {evaluations:,}. "
            f"The domain's distance(a, b) must return a number, 0 or more."
        )


def _with_raws(results: Population, population: Population) -> Population:
    """The results with the raw figures that their run recorded, if it has any."""
    if "raw" not in population._extras:
        return results
    raws = dict(zip(map(bytes, population._rows), population._extras["raw"], strict=True))
    return results._with(raw=np.array([raws.get(bytes(row), np.nan) for row in results._rows]))
