"""The moves for reals and permutations, and how well each searcher does with them."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from manual import examples

import pcg
from pcg._kernels.jit import kernel
from pcg._kernels.random import generator
from pcg.searchers import _moves, _steps

CENTRE = np.random.default_rng(0).uniform(-4, 4, 8)
TOWNS = np.exp(2j * np.pi * np.random.default_rng(1).permutation(16) / 16)  # on a circle


class Sphere:
    space = pcg.Space([pcg.Real(-5, 5)] * len(CENTRE))

    def evaluate(self, point):
        return 1.0, 1 / (1 + ((point - CENTRE) ** 2).sum())


class Tour:
    space = pcg.Space([pcg.Permutation(len(TOWNS))])

    def evaluate(self, genome):
        towns = TOWNS[genome[0]]
        shortest = len(TOWNS) * 2 * np.sin(np.pi / len(TOWNS))
        return 1.0, shortest / abs(towns - np.roll(towns, 1)).sum()


def best_quality(domain, searcher, budget=3000):
    run = pcg.search(domain, searcher, budget=budget, seed=1, jobs=1)
    return max(member.quality for member in run.population)


def decisions_of(order):
    space = pcg.Space([pcg.Permutation(len(order))])
    return np.array(space._choices(space.encode([order])))


def order_of(decisions):
    space = pcg.Space([pcg.Permutation(len(decisions))])
    return space.decode(space._genome_of(decisions))[0]


def rearranged(order, move, source, target):
    order, left, right = list(order), min(source, target), max(source, target) + 1
    if move == _steps.INSERTION:
        order.insert(target, order.pop(source))
    elif move == _steps.SWAP:
        order[source], order[target] = order[target], order[source]
    else:
        order[left:right] = reversed(order[left:right])
    return order


@given(st.permutations(range(7)), st.integers(0, 2), st.integers(0, 6), st.integers(0, 6))
def test_a_rearrangement_matches_the_same_move_on_a_list(order, move, source, target):
    decisions = decisions_of(order)
    _steps.rearrange(decisions, move, source, target, np.zeros(7, np.int64))
    assert order_of(decisions) == rearranged(order, move, source, target)


@given(st.permutations(range(7)), st.permutations(range(7)), st.integers(0, 1000))
def test_order_crossover_keeps_a_stretch_and_the_donors_order(first, donor, seed):
    def crossed(start, stop):
        rest = [item for item in donor if item not in first[start:stop]]
        return rest[:start] + first[start:stop] + rest[start:]

    child = decisions_of(first)
    _steps.cross_orders(child, decisions_of(donor), np.zeros((2, 7), np.int64), generator(seed))
    assert order_of(child) in [crossed(a, b) for b in range(8) for a in range(b)]


@pytest.mark.slow
def test_the_actions_of_a_mixed_space_are_every_step_and_go_from_coarse_to_fine():
    space = pcg.Space([3, pcg.Real(0, 2**32 - 1), pcg.Permutation(4), pcg.Real(0, 2**32 - 1)])
    start, moves, take = [1, 2**31, [2, 0, 3, 1], 2**31], _moves.moves_in(space), kernel(_take)
    action, reached = 0, []
    for _ in range(moves.actions):
        genome = space._pack(space.encode(start))
        action = take(moves, genome, action)
        reached.append(space.decode(space._unpack(genome)))
    assert sorted(row[0] for row in reached if row[0] != 1) == [0, 2]
    assert {tuple(row[2]) for row in reached} == {
        tuple(rearranged(start[2], *move)) for move in product(range(3), range(4), range(4))
    }
    steps = [round(row[i] - 2**31) for row in reached for i in (1, 3)]
    expected = [min(sign << p, 2**31 - 1) for p in range(31, -1, -1) for sign in (1, -1, 1, -1)]
    assert [step for step in steps if step] == expected


def _take(moves, genome, action):
    return _moves.take_next_action(moves, genome, action)


@pytest.mark.parametrize(
    ("searcher", "error"),
    [
        ("cma", 1e-12),
        ("hc", 1e-12),
        ("es", 1e-9),
        ("anneal", 1e-9),
        # Seed 1 leaves 1.1e-6, and is a good one: seeds 1 to 20 leave from 7e-12 to 1.4e-3.
        ("ucg-plus", 1e-5),
        ("ga:population=20", 1e-2),
        ("gp:population=20", 1e-2),
        ("map-elites:bins=3", 0.1),
        # ucg and uct do not close in: over those seeds, ucg leaves 8.6 to 54, and uct 3.7 to 12.
    ],
)
@pytest.mark.slow
def test_a_searcher_closes_in_on_the_centre_of_a_sphere(searcher, error):
    assert 1 / best_quality(Sphere(), searcher) - 1 < error  # random sampling leaves about 12


@pytest.mark.parametrize("searcher", ["uct", "cma"])
@pytest.mark.slow_unless("cma")
def test_a_searcher_finds_a_point_in_a_square_far_better_than_chance(searcher):
    class Square:
        space = pcg.Space([pcg.Real(-5, 5)] * 2)

        def evaluate(self, point):
            return 1.0, 1 - abs(point - CENTRE[:2]).sum() / 20

    def elite_gap(name):
        run = pcg.search(Square(), name, budget=1000, seed=1, jobs=1)
        return 1 - run.population.elite().fitness.mean()

    assert elite_gap(searcher) < elite_gap("mc") / 2


@pytest.mark.parametrize(
    "searcher", ["hc", "es", "anneal", "ucg-plus", "ga:population=20", "gp:population=20"]
)
@pytest.mark.slow
def test_a_searcher_finds_the_shortest_tour(searcher):
    assert best_quality(Tour(), searcher, 6000) == pytest.approx(1)


@pytest.mark.slow
def test_cma_restarts_until_it_finds_the_higher_of_two_peaks():
    class Peaks:
        space = pcg.Space([pcg.Real(0, 1)])

        def evaluate(self, genome):
            # With sigma 0.05 and a budget of 6,000, 2 of 10 seeds miss a peak only 0.1 wide.
            return 1.0, max(0.5 - abs(genome[0] - 0.3), 1 - 3 * abs(genome[0] - 0.85))

    domain = Peaks()
    domain.space = Peaks.space._with_starts([Peaks.space.encode([0.3])])
    # Seeds 1 to 10 all get there with this budget. With half of it, one stays on the lower peak.
    assert best_quality(domain, "cma:sigma=0.02", 12_000) > 0.9999


@pytest.mark.slow
def test_the_patrol_of_the_page_on_spaces_is_the_shortest_and_takes_ten_seconds():
    exec("\n".join(examples("search.md", "Spaces")), names := {})
    assert names["run"].population.best(1)[0].quality == pytest.approx(1, abs=1e-4)
