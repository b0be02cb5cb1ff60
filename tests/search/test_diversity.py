"""Diversity and spread, held against sums over pairs of decoded genomes."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcg
from pcg._search.results.metrics import far_apart
from pcg._search.results.population import SCORES

MIXED = pcg.Space([2, 5, 1, pcg.Real(-3, 5), pcg.Permutation(3), pcg.Dependent(0, [3, 2])])
OPTIONS = [2, 5, None, 3, 3, 3, 3]  # of the genes that can vary, with None for the real
TREES = pcg.Space.of_trees({"x": 0, "y": 0, "neg": 1, "add": 2}, max_nodes=7)


def population(space, genomes):
    rows = np.array([space._pack(genome) for genome in genomes])
    return pcg.Population(space, rows, np.zeros(len(rows), SCORES))


def flat(genome):
    bit, five, _, real, order, dependent = MIXED.decode(genome)
    return [bit, five, (real + 3) / 8, *order, dependent]


@given(st.lists(st.integers(0, 10**6).map(MIXED.sample), min_size=1, max_size=12))
def test_diversity_is_the_mean_difference_of_two_members(genomes):
    gaps = [
        (a - b) ** 2 / 2 if k is None else (a != b) * k / (k - 1) / 4
        for first, second in product(map(flat, genomes), repeat=2)
        for a, b, k in zip(first, second, OPTIONS, strict=True)
    ]
    assert population(MIXED, genomes).diversity() == pytest.approx(np.mean(gaps))


def test_the_spread_keeps_those_an_eighth_apart():
    genomes, kept = [MIXED.sample(seed) for seed in range(400)], []
    for rank, genes in enumerate(rows := list(map(flat, genomes))):
        pairs = (zip(genes, rows[other], OPTIONS, strict=True) for other in kept)
        if all(sum(a != b if k else 3 * abs(a - b) for a, b, k in p) >= 7 / 8 for p in pairs):
            kept.append(rank)
    assert far_apart(population(MIXED, genomes), 1000).tolist() == kept and len(kept) < 400


def test_a_tree_counts_only_the_nodes_that_are_used():
    trees = population(TREES, map(TREES.encode, [("neg", "x"), ("neg", "y")]))
    assert trees.diversity() == pytest.approx((0 + 0.5 * 5 / 4 / 4) / 2)
    assert len(far_apart(trees, 9)) == 2


class Sphere:
    space = pcg.Space([pcg.Real(-5, 5)] * 20)

    def evaluate(self, x):
        return 1 / (1 + sum(v * v for v in x))


def test_an_elite_at_one_point_has_no_diversity():
    summary = pcg.search(Sphere, "cma", budget=3000, seed=1).summary()
    assert summary["elite"]["diversity"] < 1e-6 and summary["spread"] == 1


@pytest.mark.parametrize("space", [MIXED, TREES, pcg.Space([2] * 9)])
def test_a_saved_run_keeps_its_measure(tmp_path, space):
    domain = type("Level", (), {"space": space, "evaluate": lambda self, decoded: 0.5})
    run = pcg.search(domain, "mc", budget=200, seed=1, output=tmp_path / "a.run")
    assert pcg.load_run(tmp_path / "a.run").summary() == run.summary()
