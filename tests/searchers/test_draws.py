"""Every searcher's random draws give each option of a choice the same chance."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from numba import njit
from scipy.stats import chisquare

import pcg
from pcg._base import registry
from pcg._kernels.random import generator
from pcg._search.adapters.searcher import searcher_from
from pcg._search.searcher import PROPOSED
from pcg.searchers import _moves
from pcg.searchers._sampler import sampler_of

SEARCHERS = registry.names("searcher")
ARITIES = {"x": 0, "y": 0, "z": 0, "neg": 1, "+": 2}
SIZES = [3, 1, 6]
named = cache(searcher_from)


def trees(unfilled, room):
    """Each way to fill these arguments, and its chance if the symbols that fit share equally."""
    if not unfilled:
        yield (0,) * room, 1.0
        return
    fitting = [arity for arity in ARITIES.values() if unfilled + arity <= room]
    for symbol, arity in enumerate(fitting):
        for rest, chance in trees(unfilled + arity - 1, room - 1):
            yield (symbol, *rest), chance / len(fitting)


# Each a space, and the chance of each row of choices.
SPACES = {
    "choices": (pcg.Space([5, 3]), dict.fromkeys(product(range(5), range(3)), 1 / 15)),
    "dependent": (
        pcg.Space([3, pcg.Dependent(0, SIZES)]),
        {(a, b): 1 / 3 / size for a, size in enumerate(SIZES) for b in range(size)},
    ),
    "trees": (pcg.Space.of_trees(ARITIES, max_nodes=3), dict(trees(1, 3))),
}


class Flat:
    def __init__(self, space):
        self.space, self.seen = space, []

    def evaluate(self, genome):
        self.seen.append(genome)
        return 1.0, 0.5


def choices(space, genome):
    return tuple(space._choices(space._unpack(genome)))


def proposals(searcher, space, count, seed=0):
    search = named(searcher).start(space, count + 1000, generator(seed))
    genome = np.zeros(space._words, np.uint64)
    for _ in range(count):
        assert search.ask(search.state, genome) == PROPOSED
        yield choices(space, genome)
        search.tell(search.state, genome, 0.5)


def assert_drawn_with(chances, draws):
    counts = Counter(draws)
    assert counts.keys() == chances.keys()
    expected = [chance * counts.total() for chance in chances.values()]
    assert chisquare([counts[each] for each in chances], expected).pvalue > 0.001


@pytest.mark.parametrize("searcher", [*SEARCHERS, "ucg-plus:genes=no"])
@pytest.mark.slow_unless("^(?!ucg-set|cma)")
def test_a_first_genome_has_five_options_in_equal_shares(searcher):
    space = pcg.Space([5] * 50)
    genomes = (next(proposals(searcher, space, 1, seed)) for seed in range(40))
    assert_drawn_with(dict.fromkeys(range(5), 0.2), (value for row in genomes for value in row))


@pytest.mark.parametrize("name", ["dependent", "trees"])
@pytest.mark.parametrize("searcher", [name for name in SEARCHERS if name != "cma"])
@pytest.mark.slow_unless("^(mc|ucg)-(dependent|trees)")
def test_a_first_genome_is_fair_where_options_depend_on_earlier_choices(searcher, name):
    space, chances = SPACES[name]
    assert_drawn_with(chances, (next(proposals(searcher, space, 1, seed)) for seed in range(1000)))


@pytest.mark.parametrize("name", SPACES)
@pytest.mark.parametrize("searcher", ["mc", "ga", "gp", "map-elites:initial=1000"])
def test_a_first_population_is_fair(searcher, name):
    space, chances = SPACES[name]
    assert_drawn_with(chances, proposals(searcher, space, 1000))


@pytest.mark.parametrize("name", SPACES)
@pytest.mark.parametrize(("searcher", "jumps_apart"), [("hc", 1), ("hc:jump=0.7", 3)])
@pytest.mark.slow_unless("choices")
def test_hc_restarts_and_jumps_fairly(searcher, jumps_apart, name):
    space, chances = SPACES[name]
    step = jumps_apart * (1 + space.bits)  # on a plateau, each point is a local maximum
    assert_drawn_with(chances, list(proposals(searcher, space, 800 * step))[::step])


def test_a_short_jump_redraws_that_share_of_the_genes():
    space = pcg.Space([5] * 50)
    points = np.array(list(proposals("hc:jump=0.2", space, 151 * 30))[::151])
    assert (points[1:] != points[:-1]).mean() == pytest.approx(0.2 * 4 / 5, abs=0.03)


@pytest.mark.parametrize("name", ["dependent", "trees"])
def test_a_redraw_of_ucg_plus_is_fair(name):
    space, chances = SPACES[name]
    moves, sampler, rng = _moves.moves_in(space), sampler_of(space), generator(0)
    genome = np.zeros(1, np.uint64)

    def draws():
        for _ in range(1000):
            redraw_often(moves, sampler, genome, rng)
            yield choices(space, genome)

    assert_drawn_with(chances, draws())


@njit
def redraw_often(moves, sampler, genome, rng):
    for _ in range(30):
        _moves.redraw(moves, sampler, genome, rng)
        _moves.canonicalise(moves, genome)


@pytest.mark.parametrize("sizes", [[1], [3], [5, 3], [3, pcg.Dependent(0, SIZES)]], ids=str)
@pytest.mark.parametrize(
    ("searcher", "batch"),
    [
        *product([*SEARCHERS, "ucg-plus:genes=no", "hc:jump=0.5"], [1]),
        *product(["ga", "ucg", "ucg-plus", "ucg-set"], [7]),
    ],
)
@pytest.mark.slow_unless("^ucg-1-")
def test_a_search_of_a_tiny_space_meets_every_state_and_ends(searcher, batch, sizes):
    domain = Flat(space := pcg.Space(sizes))
    run = pcg.search(domain, searcher, budget=1200, seed=1, batch=batch, jobs=1)
    bitstrings = np.arange(2**space.bits, dtype=np.uint64)[:, None]
    assert set(map(tuple, domain.seen)) == {choices(space, genome) for genome in bitstrings}
    if searcher.startswith("uc"):
        assert run.ending == "exhausted" and run.evaluations <= 2 ** (space.bits + 1)
    if searcher.startswith("ucg"):  # a booklet counts on this to prove that no puzzle is left
        assert run.evaluations <= 2**space.bits
