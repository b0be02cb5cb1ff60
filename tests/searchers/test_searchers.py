"""What sets each searcher apart, seen from the genomes that it proposes."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from bitarray.util import ba2int
from plugins import Menu, Stripes, Sums
from scipy.stats import binom

import pcg


def proposals(searcher, space, budget, quality):
    seen = []

    class Watched:
        def evaluate(self, genome):
            seen.append(genome)
            return 1.0, quality(genome)

    Watched.space = space
    pcg.search(Watched, searcher, budget=budget, seed=3)
    return seen


def share_of_ones(genome):
    return genome.count() / len(genome)


def test_mc_is_uniform():
    counts = Counter(map(ba2int, proposals("mc", pcg.Space.of_bits(4), 16_000, share_of_ones)))
    assert len(counts) == 16 and all(870 < count < 1130 for count in counts.values())


def test_hc_takes_the_steepest_step_and_restarts_at_the_summit():
    seen = proposals("hc", pcg.Space.of_bits(20), 2000, lambda genome: ba2int(genome) / 2**20)
    point, position, width = seen[0], 1, 20
    while True:
        sweep = seen[position : position + width]
        assert len({n.to01() for n in sweep if (n ^ point).count() == 1}) == width
        position += width
        if point.all():
            break
        point, width = max(sweep, key=ba2int), 19  # it does not look back
    assert 3 < seen[position].count() < 17


def test_hc_can_jump_a_short_way():
    seen = proposals("hc:jump=0.2", pcg.Space.of_bits(50), 51 * 200, lambda genome: 0.5)
    distances = [(a ^ b).count() for a, b in pairwise(seen[::51])]
    assert np.mean(distances) == pytest.approx(5, abs=0.5)


def test_ga_flips_each_bit_with_chance_one_over_b_and_at_least_one():
    qualities = iter([1.0])  # the first individual is never replaced
    space = pcg.Space.of_bits(70)
    parent, *children = proposals("ga:population=1", space, 10_001, lambda _: next(qualities, 0))
    flips = Counter((parent ^ child).count() for child in children)
    expected = [0, binom.cdf(1, 70, 1 / 70), *binom.pmf([2, 3], 70, 1 / 70)]
    assert [flips[n] / 10_000 for n in range(4)] == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("crossover", [0, 0.5, 1])
def test_ga_crosses_over_as_often_as_asked(crossover):
    qualities = iter([1.0] * 20)
    searcher = f"ga:population=20,crossover={crossover}"
    seen = proposals(searcher, pcg.Space.of_bits(200), 2020, lambda _: next(qualities, 0))
    mixed = [min((child ^ parent).count() for parent in seen[:20]) > 12 for child in seen[20:]]
    assert np.mean(mixed) == pytest.approx(crossover * 19 / 20, abs=0.04)


def test_gp_crosses_whole_genes_with_their_dependents():
    qualities = iter([1.0] * 2)
    gene = pcg.Dependent(0, [1000] * 1000), pcg.Dependent(2, [1000] * 1000)
    space = pcg.Space([1000, gene[0], 1000, gene[1]])
    searcher = "gp:population=2,crossover=1"
    a, b, *children = proposals(searcher, space, 500, lambda _: next(qualities, 0))
    assert a[:2] + b[2:] in children and b[:2] + a[2:] in children
    for child in children:
        assert child[:2] not in ([a[0], b[1]], [b[0], a[1]])
        assert child[:2] in (a[:2], b[:2]) or child[2:] in (a[2:], b[2:])


def test_gp_grafts_subtrees_within_the_size_limit():
    def subtrees(tree):
        parts = tree[1:] if isinstance(tree, tuple) else ()
        return [tree, *(subtree for part in parts for subtree in subtrees(part))]

    def grafts(tree, donors):
        """Every tree that replacing one subtree can give."""
        yield from donors
        for i in range(1, len(tree) * isinstance(tree, tuple)):
            yield from ((*tree[:i], new, *tree[i + 1 :]) for new in grafts(tree[i], donors))

    space = pcg.Space.of_trees(
        {**dict.fromkeys("abc", 0), **dict.fromkeys("uvwxyz", 2)}, max_nodes=15
    )
    qualities = iter([1.0] * 6)
    seen = proposals("gp:population=6,crossover=1", space, 600, lambda _: next(qualities, 0))
    donors = [part for parent in seen[:6] for part in subtrees(parent)]
    possible = {child for parent in seen[:6] for child in grafts(parent, donors)}
    assert max(len(subtrees(tree)) for tree in seen) == 15
    # The rest are mutants, made where crossover only gave back a parent.
    assert sum(child in possible for child in seen[6:]) > 0.7 * len(seen[6:])


def test_uct_tries_every_option_before_any_twice_then_follows_ucb1():
    seen = proposals("uct", pcg.Space([30, 10**6]), 600, lambda choices: choices[0] / 29)
    assert sorted(first for first, _ in seen[:30]) == list(range(30))
    visits = np.ones(30)
    for total, (first, _) in enumerate(seen[30:], 30):
        scores = (1 + np.arange(30) / 29) / 2 + 0.125 * np.sqrt(2 * np.log(total) / visits)
        assert scores[first] == pytest.approx(scores.max())
        visits[first] += 1
    assert len({second for _, second in seen[:30]}) == 30  # completed at random


def test_uct_exhausts_a_small_space_of_dependent_choices_or_trees():
    space = pcg.Space([3, pcg.Dependent(0, [1, 4, 2]), 1])
    seen = proposals("uct", space, 1000, lambda _: 0.5)
    assert len(set(map(tuple, seen))) == 7 and len(seen) < 12
    seen = proposals("uct", pcg.Space.of_trees({"x": 0, "+": 2}, max_nodes=9), 1000, lambda _: 0.5)
    assert len(set(seen)) == 1 + 1 + 2 + 5 + 14  # the Catalan numbers
    assert len(seen) < 100


@pytest.mark.parametrize("searcher", ["hc", "ga:population=50", "gp:population=50", "uct:c=0.02"])
def test_those_that_learn_beat_chance(searcher):
    def best(name):
        return pcg.search(Stripes(60), name, budget=6000, seed=0).population.fitness.max()

    assert best(searcher) > best("mc")


@pytest.mark.parametrize(("domain", "best"), [(Sums, 1), (Menu, (1 + 1047 / 1100) / 2)])
def test_gp_solves_small_problems(domain, best):
    run = pcg.search(domain, "gp:population=50", budget=12_000, seed=0)
    assert run.population.fitness.max() == pytest.approx(best)
