"""Searchers keep climbing where most moves change nothing."""

from itertools import pairwise

import numpy as np
import pytest

import pcg
from pcg._kernels.random import generator
from pcg._search.adapters.searcher import searcher_from

SPACE = pcg.Space.of_bits(60)


def started(searcher, budget):
    search = searcher_from(searcher).start(SPACE, budget, generator(1))
    return search, search.state, np.zeros(1, np.uint64)


@pytest.mark.parametrize(
    ("roughness", "gain", "is_kept"), [(0, 0.9, True), (1e-6, 0.9, False), (0, 1.0, False)]
)
def test_ucg_plus_stays_with_a_new_best_only_on_plateaus_below_the_top(roughness, gain, is_kept):
    (search, state, genome), noise = started("ucg-plus", 600), np.random.default_rng(0)
    for number in range(600):
        search.ask(state, genome)
        parent = state.vertices[number]["parent"]
        fitness = 0.3 + number / 1e4 if parent < 0 else state.vertices[parent]["fitness"]
        search.tell(state, genome, gain if number == 200 else fitness - roughness * noise.random())
    assert (len(set(state.vertices["saltation"][200:])) == 1) == is_kept


@pytest.mark.parametrize(("bits_that_count", "is_warmed"), [(8, False), (60, True)])
def test_anneal_warms_a_walk_that_is_stuck_but_not_one_that_drifts(bits_that_count, is_warmed):
    (search, state, genome), walk = started("anneal:heat=0.01", 3000), []
    for _ in range(3000):
        search.ask(state, genome)
        search.tell(state, genome, (int(genome[0]) % 2**bits_that_count).bit_count() / 60)
        walk.append(state.status[0]["fitness"])
    assert max(walk) == bits_that_count / 60
    assert any(after < before for before, after in pairwise(walk)) == is_warmed
