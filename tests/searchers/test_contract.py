"""What every searcher promises, on every kind of domain."""

from functools import cache
from itertools import cycle, product
from typing import NamedTuple

import numpy as np
import pytest
from numba import njit
from samples import plugin

import pcg
from pcg._base import registry
from pcg._search.adapters.domain import domain_from
from pcg._search.domain import Domain, Fitness

SEARCHERS = [*registry.names("searcher"), plugin("Walker")]
# Each pair is compiled afresh, so the searchers take turns at the compiled domains.
COMPILED = ["biominoes:size=9x11", "pentominoes", plugin("FastStripes")]
PAIRS = [
    *product(map(plugin, ["Stripes", "Menu", "Sums"]), SEARCHERS),
    *zip(cycle(COMPILED), SEARCHERS),
]


def short(spec):
    return spec.rpartition("::")[2]


class Tally(NamedTuple):
    calls: np.ndarray
    data: tuple


@cache
def counting(evaluate):
    @njit
    def evaluate_and_count(tally, genome):
        tally.calls[0] += 1
        return evaluate(tally.data, genome)

    return evaluate_and_count


class Counted(Domain):
    """Any domain, with a counter of its own inside the compiled fitness."""

    def __init__(self, spec):
        self.inner = domain_from(spec)
        self.space, self.calls = self.inner.space, np.zeros(1, np.int64)

    def fitness(self):
        evaluate, data, errors = self.inner.fitness()
        return Fitness(counting(evaluate), Tally(self.calls, data), errors)


@pytest.mark.parametrize(("spec", "searcher"), PAIRS, ids=short)
@pytest.mark.slow_unless("^Stripes-|Sums-gp")
def test_the_contract(searcher, spec):
    def search(budget, seed):
        domain = Counted(spec)
        run = pcg.search(domain, searcher, budget=budget, seed=seed)
        assert run.evaluations == domain.calls[0] == budget
        return list(run.population)

    assert len(search(1, seed=0)) <= 1
    members = search(1300, seed=1)
    assert members == search(1300, seed=1)
    assert not members or members != search(1300, seed=2)
    assert len({member.genome.to01() for member in members}) == len(members)
    domain = domain_from(spec)
    for member in members[:: 1 + len(members) // 20]:
        assert member.typicality >= 0.75
        assert domain.evaluate(member.genome) == (member.typicality, member.quality)


@pytest.mark.parametrize("searcher", SEARCHERS, ids=short)
@pytest.mark.parametrize("bits", [1, 3, 7])
def test_a_space_smaller_than_the_budget_ends(searcher, bits):
    domain = Counted(plugin(f"Stripes:length={bits}"))
    run = pcg.search(domain, searcher, budget=3000, seed=0)
    assert run.evaluations == domain.calls[0] <= 3000
    assert run.population.fitness.max() > 0.7 or bits == 1
    if run.ending == "exhausted":
        assert len(run.population) == 2**bits
    else:
        assert run.evaluations == 3000
