"""One test, at least, for each part of the published algorithm."""

import math
import random
from collections import Counter
from functools import reduce
from itertools import pairwise
from operator import or_
from statistics import NormalDist

import numpy as np
import pytest
from numba import njit

from pcg._kernels.random import generator
from pcg._search.searcher import FULL, PROPOSED
from pcg._search.spaces.space import Space
from pcg.searchers import _ucg
from pcg.searchers._ucg import UCG

choose_root, traverse, penalise, action_count = map(
    njit, (_ucg.choose_root, _ucg.traverse, _ucg.penalise, _ucg.action_count)
)


class Stepper:
    """Drives a search by hand. Genomes are integers, and fitness is noise."""

    def __init__(self, bits, seed=0, budget=5000, **options):
        self.search = UCG(**options).start(Space.of_bits(bits), budget, generator(seed))
        self.genome = np.zeros(1, np.uint64)
        self.noise = random.Random(seed)

    @property
    def state(self):
        return self.search.state

    @property
    def path(self):
        return self.state.path[: self.state.status[0]["depth"]].tolist()

    @property
    def roots(self):
        return self.state.roots[: self.state.status[0]["roots"]].tolist()

    def genome_of(self, vertex):
        return int(self.state.vertices.rows[vertex, 0])

    def untried(self, vertex):
        return int(self.state.untried[vertex, 0])

    def neighbours(self, vertex):
        start, degree = self.state.edges.blocks[vertex]
        return self.state.edges.pool[start : start + degree].tolist()

    def ask(self):
        while (answer := self.search.ask(self.state, self.genome)) == FULL:
            self.search = UCG().enlarge(self.search)
        assert answer == PROPOSED
        return int(self.genome[0])

    def step(self, count=1):
        for _ in range(count):
            self.ask()
            self.search.tell(self.state, self.genome, self.noise.random())
        return self


def test_the_defaults_are_the_papers():
    assert (UCG().c, UCG().tournament) == (0.125, 4)


def test_saltations_come_with_probability_one_over_vertices_plus_one():
    # An iteration that saltates goes on to expand, so the vertex after a saltation never is one.
    expected = [1.0]
    for vertices in range(1, 40):
        expected.append((1 - expected[-1]) / (vertices + 1))
    runs = 1500
    steppers = (Stepper(64, seed, 200) for seed in range(runs))
    seen = Counter(n for stepper in steppers for n in range(40) if len(stepper.step().path) == 1)
    for vertex, p in enumerate(expected):
        assert abs(seen[vertex] / runs - p) <= 4 * math.sqrt(p * (1 - p) / runs)
    assert seen.total() / runs == pytest.approx(sum(expected), rel=0.03)


def test_a_roomy_space_gets_no_forced_saltations():
    stepper = Stepper(39)
    for _ in range(4000):
        assert stepper.step().state.status[0]["patience"] > _ucg.MAX_PATIENCE / 2
    assert len(stepper.roots) < 20


def test_the_root_wins_a_tournament_of_four():
    state = Stepper(64).state
    state.roots[:5], state.status["roots"] = range(5), 5
    state.stats["value"][:5] = [0.1, 0.2, 0.3, 0.4, 0.5]
    wins = Counter(choose_root(state) for _ in range(20_000))
    expected = [((rank + 1) / 5) ** 4 - (rank / 5) ** 4 for rank in range(5)]
    assert [wins[root] / 20_000 for root in range(5)] == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize("backup", ["max", "mean"])
@pytest.mark.parametrize("bits", [13, 20])  # the smaller space has many edges between branches
def test_traversal_follows_ucb1_to_the_first_vertex_with_an_untried_action(bits, backup):
    stepper, steps = Stepper(bits, seed=3, backup=backup), 0
    for _ in range(1500):
        stats = stepper.step(2).state.stats
        end = traverse(stepper.state, stepper.roots[0])
        path = stepper.path
        assert end == path[-1] and stepper.untried(end)
        for depth, (vertex, onward) in enumerate(pairwise(path)):
            assert not stepper.untried(vertex)
            scores = {
                child: stats["value"][child]
                + 0.125 * math.sqrt(2 * math.log(stats["visits"][vertex]) / stats["visits"][child])
                for child in stepper.neighbours(vertex)
                if child not in path[:depth]
            }
            assert scores[onward] == pytest.approx(max(scores.values()), abs=1e-12)
            steps += 1
    assert steps > 100


def test_visited_marks_keep_a_traversal_from_crossing_itself():
    stepper, longest = Stepper(10), 0
    for _ in range(900):
        path = stepper.step().path
        assert len(set(path)) == len(path)
        longest = max(longest, len(path))
    assert longest > 10


def test_expansion_is_systematic():
    """A vertex spends each action once, and all of them before a traversal goes beyond it."""
    stepper, passed = Stepper(64), set()
    for _ in range(2000):
        untried = stepper.state.untried[:, 0].tolist()
        path = stepper.step().path
        if len(path) > 1:
            action = stepper.genome_of(path[-1]) ^ stepper.genome_of(path[-2])
            assert action & untried[path[-2]] == action
            assert not action & stepper.untried(path[-2])
            passed.update(path[:-2])
    assert len(passed) > 10
    for vertex in passed:
        flips = [
            stepper.genome_of(vertex) ^ stepper.genome_of(n) for n in stepper.neighbours(vertex)
        ]
        assert reduce(or_, flips) == 2**64 - 1


def test_actions_combine_by_equation_four():
    normal = NormalDist(0, math.sqrt(64) / 4)
    expected = [2 * (normal.cdf(n) - normal.cdf(n - 1)) for n in range(1, 7)]
    rng = generator(1)
    drawn = Counter(action_count(rng, 64) for _ in range(20_000))
    assert min(drawn) == 1
    assert [drawn[n] / 20_000 for n in range(1, 7)] == pytest.approx(expected, abs=0.012)
    stepper, flipped = Stepper(64), Counter()
    for _ in range(4000):
        if len(path := stepper.step().path) > 1:
            flipped[(stepper.genome_of(path[-1]) ^ stepper.genome_of(path[-2])).bit_count()] += 1
    assert [flipped[n] / 4000 for n in range(1, 7)] == pytest.approx(expected, abs=0.04)


def test_the_return_action_is_removed():
    stepper = Stepper(39)
    for _ in range(500):
        path = stepper.step().path
        way_back = stepper.genome_of(path[-1]) ^ stepper.genome_of(path[-2]) if path[1:] else 0
        assert stepper.untried(path[-1]) == 2**39 - 1 - way_back


def test_the_best_reward_is_backed_up_along_the_path_alone():
    stepper = Stepper(39).step(500)
    for reward in (0.0, 0.6, 1.0, 0.3):
        stepper.ask()
        expected = stepper.state.stats.copy()
        stepper.search.tell(stepper.state, stepper.genome, reward)
        expected["value"][stepper.path] = np.maximum(expected["value"][stepper.path], reward)
        expected["visits"][stepper.path] += 1
        assert np.array_equal(
            stepper.state.stats[["value", "visits"]], expected[["value", "visits"]]
        )


def test_a_dead_end_loses_a_small_random_amount():
    stepper, losses = Stepper(8).step(60), set()
    stepper.state.untried[:] = 0
    for _ in range(20):
        assert traverse(stepper.state, 0) == -1
        assert set(stepper.neighbours(stepper.path[-1])) <= set(stepper.path)
        before = stepper.state.stats["value"].copy()
        penalise(stepper.state)
        lost = before - stepper.state.stats["value"]
        assert np.flatnonzero(lost).tolist() == stepper.path[-1:]
        losses.add(lost.max())
    assert len(losses) == 20 and max(losses) < 0.01


def test_a_search_that_meets_only_dead_ends_penalises_them_and_jumps():
    stepper = Stepper(8).step(60)
    stepper.state.untried[:] = 0
    stepper.state.status["saltated"] = True
    before, roots = stepper.state.stats["value"].sum(), stepper.roots
    stepper.ask()
    assert stepper.state.stats["value"].sum() < before
    assert stepper.roots == [*roots, *stepper.path]


def test_a_known_state_gains_an_edge_and_costs_no_evaluation():
    stepper = Stepper(9).step(400)
    known = stepper.state.vertices
    vertices = [(slot & known.number_mask) - 1 for slot in known.slots.tolist() if slot]
    assert len(set(map(stepper.genome_of, vertices))) == 400
    edges = {frozenset((a, b)) for a in vertices for b in stepper.neighbours(a)}
    assert len(edges) > 400
    assert 2 * len(edges) == sum(len(stepper.neighbours(vertex)) for vertex in vertices)


def test_the_root_can_be_chosen_at_random_or_by_ucb():
    def choices(root):
        state = Stepper(64, root=root).state
        state.roots[:3], state.status["roots"], state.status["iteration"] = range(3), 3, 200
        state.stats["value"][:3], state.stats["inverse_root_visits"][:3] = (
            [0.7, 0.6, 0.2],
            [0.1, 0.5, 1],
        )
        return Counter(choose_root(state) for _ in range(3000))

    assert choices("ucb") == {1: 3000}
    assert all(900 < count < 1100 for count in choices("random").values())


def test_the_backup_can_be_the_mean():
    stepper = Stepper(64, backup="mean")
    for reward in (0.9, 0.3):
        stepper.ask()
        stepper.search.tell(stepper.state, stepper.genome, reward)
    assert stepper.state.stats["value"][stepper.path].tolist() == pytest.approx([0.6, 0.3])
