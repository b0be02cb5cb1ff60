"""Its parts against plain versions, and its promises as seen from the fitness function."""

import heapq
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

import pcg
from pcg.searchers import _frontiers, _moves

SPACES = {
    "bits": pcg.Space.of_bits(9),
    "choices": pcg.Space([5, 1, 3, 6]),
    "dependent": pcg.Space([3, pcg.Dependent(0, [2, 9, 5]), 7]),
    "trees": pcg.Space.of_trees({"x": 0, "y": 0, "neg": 1, "+": 2}, max_nodes=5),
    "one state": pcg.Space([1]),
}
# Trees of 1 to 5 nodes over two leaves, a unary and a binary symbol: 2 + 2 + 6 + 14 + 42.
STATES = {"bits": 512, "choices": 90, "dependent": 16 * 7, "trees": 66, "one state": 1}


class Logged:
    def __init__(self, space, quality):
        self.space, self.quality, self.seen = space, quality, []

    def evaluate(self, genome):
        self.seen.append(genome)
        return 1.0, self.quality(genome)


@given(st.lists(st.one_of(st.none(), st.floats(0, 1)), max_size=80))
def test_a_frontier_gives_up_its_vertices_best_first(steps):
    vertices, top, heap = np.zeros(len(steps), _frontiers.LINKS), _frontiers.EMPTY, []
    for vertex, priority in enumerate(steps):
        if priority is not None:
            vertices[vertex]["priority"] = priority
            top = _frontiers.push(vertices, top, vertex)
            heapq.heappush(heap, -priority)
        elif heap:
            assert vertices[top]["priority"] == -heapq.heappop(heap)
            top = _frontiers.pop(vertices, top)
    assert (top == _frontiers.EMPTY) == (not heap)


@pytest.mark.parametrize("sizes", [[2] * 70, [5, 1, 2, 3, 2, 17], [1, 2, 2]])
def test_the_actions_give_each_gene_each_other_value_once(sizes):
    space, take = pcg.Space(sizes), njit(lambda *given: _moves.take_next_action(*given))
    moves, start = _moves.moves_in(space), [size // 2 for size in sizes]
    reached, action = [], 0
    for _ in range(moves.actions):
        [genome] = space._pack_choices(np.array([start]))
        action = take(moves, genome, action)
        reached.append(space.decode(space._unpack(genome)))
    others = [(g, v) for g, size in enumerate(sizes) for v in range(size) if v != start[g]]
    assert sorted(reached) == sorted([*start[:g], v, *start[g + 1 :]] for g, v in others)


@pytest.mark.parametrize(("name", "batch"), list(product(SPACES, [1, 7])))
@pytest.mark.parametrize("quality", [lambda genome: 0.0, lambda genome: len(str(genome)) % 5 / 5])
def test_it_pays_once_for_every_state_and_then_stops(name, batch, quality):
    domain = Logged(SPACES[name], quality)
    run = pcg.search(domain, "ucg-plus", budget=1000, seed=1, batch=batch, jobs=1)
    assert len(domain.seen) == len(set(map(str, domain.seen))) == STATES[name]
    assert run.ending == "exhausted"


def test_replay_crosses_the_valleys_between_symmetric_creatures():
    def far_apart(searcher):
        return pcg.search("biominoes", searcher, budget=300_000, seed=1).summary()["spread"]

    assert far_apart("ucg-plus") > 1.2 * far_apart("ucg-plus:replay=no")


def test_borrowing_spreads_a_good_value_among_like_genes():
    def best(searcher):
        domain = Logged(pcg.Space([200] * 30), lambda values: values.count(7) / 30)
        return pcg.search(domain, searcher, budget=4000, seed=1).population.fitness.max()

    assert best("ucg-plus") > best("ucg-plus:borrow=no") + 0.1


@pytest.mark.slow
def test_it_leads_on_biominoes_without_shrinking_its_population():
    names = ["ucg-plus", "ucg-plus:saltations=0", "ga", "hc", "ucg"]
    ours, single, *others = (
        pcg.compare("biominoes", names, budget=64_000, runs=5, seed=5, jobs=1)
        .summary()["searchers"]
        .values()
    )
    assert all(
        ours[m] > other[m] for other in others for m in ("mean", "population", "best_1000_mean")
    )
    assert ours["diversity"] > 0.2 > single["diversity"]


def test_with_a_history_it_still_pays_once_for_every_state():
    domain = Logged(SPACES["bits"], lambda genome: genome.count() % 5 / 5)
    run = pcg.search(domain, "ucg-plus:history=yes", budget=1000, seed=1, jobs=1)
    assert len(domain.seen) == len(set(map(str, domain.seen))) == STATES["bits"]
    assert run.ending == "exhausted"


def test_a_history_learns_which_value_pays():
    """A sweep needs an evaluation for each of the 100 bits, but only half of them are wrong."""
    for seed in range(3):
        domain = Logged(pcg.Space.of_bits(100), lambda genome: genome.count() / 100)
        pcg.search(
            domain, "ucg-plus:saltations=0,history=yes", budget=75, seed=seed, batch=1, jobs=1
        )
        assert any(genome.all() for genome in domain.seen)
