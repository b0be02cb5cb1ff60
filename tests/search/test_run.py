from itertools import combinations

import numpy as np
import pytest
from toys import ones

from pcg import InputError
from pcg._search.adapters.domain import domain_from
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.loop import run
from pcg.searchers._ucg import UCG


@pytest.mark.parametrize("bits", [1, 2, 5, 11])
def test_a_space_smaller_than_the_budget_is_searched_whole(bits):
    result = run(ones(bits), UCG(), budget=2**bits + 1, seed=1)
    assert result.exhausted and result.evaluations == 2**bits
    typical = {f"{n:b}" for n in range(2 ** (bits - 1), 2**bits)}
    assert sorted(member.genome.to01() for member in result.population) == sorted(typical)


def test_a_seed_repeats_and_a_larger_budget_only_extends_it():
    short, again, long, other = (
        run(ones(12), UCG(), budget=budget, seed=seed).population
        for budget, seed in [(900, 4), (900, 4), (3000, 4), (900, 5)]
    )
    assert list(short) == list(again) != list(other)
    assert list(short) == list(long)[: len(short)]
    assert np.sum(long._scores["found_at"] <= 900) == len(short)


def test_the_elite_is_the_best_tenth_rounded_up():
    domain = ones(70)
    population = run(domain, UCG(), budget=1500, seed=2).population
    fitness = [sum(domain.evaluate(member.genome)) / 2 for member in population]
    assert population.fitness.tolist() == fitness
    assert len(population) % 10
    assert population.elite().fitness.tolist() == sorted(fitness)[::-1][: len(fitness) // 10 + 1]


def test_diversity_equals_its_pairwise_hamming_definition():
    elite = run(ones(70), UCG(), budget=1500, seed=2).population.elite()
    distance = sum((a.genome ^ b.genome).count() for a, b in combinations(elite, 2))
    assert elite.diversity() == pytest.approx(distance / len(elite) ** 2 / 70)


def test_an_empty_population_is_an_answer():
    populations = (run(ones(8), UCG(), budget=1, seed=seed).population for seed in range(20))
    elite = next(population for population in populations if not population).elite()
    assert len(elite) == 0 and elite.diversity() is None


def test_ucg_climbs_when_told_to_exploit():
    # The best of 20,000 random strings has about 48 of 64 ones.
    population = run(ones(64), UCG(c=0.005), budget=20_000, seed=0).population
    assert population._scores["quality"].max() == 1


@pytest.mark.parametrize("budget", [0, -1, 2.5, True, 10**12])
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(InputError, match="budget"):
        run(ones(8), UCG(), budget=budget, seed=1)


@pytest.mark.parametrize("name", ["mc", "ucg", "ucg-plus"])
def test_an_observer_and_a_stop_condition_see_each_evaluation_and_change_none(name):
    domain, searcher, seen = domain_from("biominoes:size=4"), searcher_from(name), []

    class Watcher:
        def before_tell(self, loop):
            seen.append((loop.spent, *loop.scores))

        def after_tell(self, loop):
            assert loop.spent == len(seen)
            assert seen[-1][1:] == domain.evaluate(domain.space._unpack(loop.genome))

    plain = list(run(domain, searcher, budget=90, seed=1).population)
    watched = run(
        domain, searcher, budget=500, seed=1, observer=Watcher(), stop=lambda: len(seen) == 90
    )
    answers = iter([False] * 90 + [True])
    stopped = run(domain, searcher, budget=500, seed=1, stop=lambda: next(answers))
    assert [spent for spent, *_ in seen] == list(range(90))
    assert watched.evaluations == stopped.evaluations == 90
    assert plain and plain == list(watched.population) == list(stopped.population)
