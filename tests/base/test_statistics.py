"""Tests of significance against brute force, and intervals against what is possible."""

import random
from itertools import combinations, product

import pytest
from scipy import stats

from pcg._base import statistics
from pcg._base.statistics import Estimate, pairwise_tests, score_test, sign_test, wins_test


def by_enumeration(first, second):
    def u(chosen):
        rest = [y for i, y in enumerate(pooled) if i not in chosen]
        return sum((pooled[i] > y) + (pooled[i] == y) / 2 for i in chosen for y in rest)

    pooled = [*first, *second]
    us = [u(chosen) for chosen in combinations(range(len(pooled)), len(first))]
    return min(1, 2 * min(sum(x <= us[0] for x in us), sum(x >= us[0] for x in us)) / len(us))


def test_three_wins_against_three_losses_are_not_significant():
    assert score_test([1, 1, 1], [0, 0, 0]) == pytest.approx(0.1)
    assert wins_test([True] * 3, [False] * 3) == pytest.approx(0.1)
    assert sign_test([1, 1, 1, 0]) == pytest.approx(0.25)


def test_mann_whitney_agrees_with_enumeration_whatever_the_ties():
    rng = random.Random(1)
    for _ in range(150):
        values = rng.choice([1, 2, 3, 5, 1000])
        a, b = ([rng.randrange(values) for _ in range(rng.randint(1, 5))] for _ in range(2))
        assert score_test(a, b) == pytest.approx(by_enumeration(a, b)), (a, b)
        assert score_test(a, b) >= statistics.least_score_p(len(a), len(b)) - 1e-12


def test_mann_whitney_is_exact_for_samples_of_50():
    rng = random.Random(2)
    a, b = ([rng.gauss(shift, 1) for _ in range(50)] for shift in (0, 0.7))
    assert score_test(a, b) == pytest.approx(stats.mannwhitneyu(a, b, method="exact").pvalue)
    tied = [0, 0, *range(1, 49)], [*range(50, 100)]
    assert score_test(*tied) == pytest.approx(statistics.least_score_p(50), abs=0, rel=1e-9)


@pytest.mark.parametrize(("size", "ours", "theirs"), [(100, 5, 0), (100, 60, 45), (2000, 9, 2)])
def test_two_values_give_fishers_p_at_any_size(size, ours, theirs):
    a, b = ([True] * wins + [False] * (size - wins) for wins in (ours, theirs))
    assert score_test(a, b) == pytest.approx(wins_test(a, b))


def test_large_samples_get_the_normal_approximation():
    rng = random.Random(3)
    a, b = ([rng.randrange(40) + shift for _ in range(2000)] for shift in (0, 1))
    assert score_test(a, b) == stats.mannwhitneyu(a, b).pvalue


def test_the_sign_test_agrees_with_enumeration():
    for gaps in product((-1, 0, 1), repeat=4):
        flips = [abs(sum(signs)) for signs in product(*((gap, -gap) for gap in gaps))]
        assert sign_test(gaps) == pytest.approx(sum(f >= abs(sum(gaps)) for f in flips) / 16)


@pytest.mark.parametrize(("sides", "needed"), [(2, 4), (3, 5), (8, 7)])
def test_the_size_that_can_decide_is_the_least_at_which_a_clean_sweep_passes(sides, needed):
    assert statistics.size_to_decide(statistics.least_score_p, sides) == needed
    for size in (needed - 1, needed):
        tests = pairwise_tests("mean", {str(side): [side] * size for side in range(sides)})
        assert {(t["significant"], t["decidable"]) for t in tests} == {(size == needed,) * 2}


def test_an_interval_is_cut_to_what_is_possible():
    assert Estimate(0.2, 0.04).text(2, 0, 0.25) == "0.20 ± 0.04"
    assert Estimate(0.2, 0.1).text(2, 0, 0.25) == "0.20 (0.10 to 0.25)"
    assert Estimate(0.2, 0.4).ends(0, 0.25) == (0, 0.25)
    assert Estimate(0.2, None).text(1, 0, 1) == "0.2"
