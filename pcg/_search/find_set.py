"""The one way from a search to a set of good results that differ."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pcg._base.errors import what_it_did
from pcg._search.distance import gene_measure
from pcg._search.domain import Domain
from pcg._search.loop import Keeper, Stopped, run
from pcg._search.population import Population
from pcg._search.result_set import SetSearcher, best_of, empty_set, offer
from pcg._search.searcher import Searcher


class FoundSet(NamedTuple):
    results: Population
    evaluations: int
    distance_calls: int


def find_set(domain, searcher, count, budget, seed):
    measure = domain.measure() or gene_measure(domain.space)
    results = empty_set(domain.space, count, measure.data, 0.75, domain.min_quality)
    if isinstance(searcher, SetSearcher):
        searcher = searcher.toward(results)
    o = run(domain, searcher, budget=budget, seed=seed, keeper=Keeper(offer, results))
    assert not measure.errors, measure.errors
    return FoundSet(
        best_of(results, domain.space), o.evaluations, int(results.status["distance_calls"][0])
    )
