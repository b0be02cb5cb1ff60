"""One number, raw figures, hard constraints, and what a user's searcher can hear."""

import json
import math
from pathlib import Path

import plugins
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

import pcg
from pcg._experiments.comparing.compare import SEARCHERS
from pcg._search.scores import read_scores, read_violations, scoring_of


class Cost:
    space, raw = pcg.Space.of_bits(24), pcg.Raw(worst=160, best=80)

    def evaluate(self, genome):
        return 10 * genome.count()


class Bounded(Cost):
    """Valid genomes start with 12 ones, and their typicality may be as low as 0."""

    raw = pcg.Raw(worst=480, best=0)

    def violations(self, genome):
        return 12 - genome[:12].count()

    def evaluate(self, genome):
        assert genome[:12].all()
        return genome[12:16].count() / 4, 10 * genome.count()

    def descriptors(self, genome):
        assert genome[:12].all()
        return {"a": genome[-1], "b": genome[-2], "c": genome[-3]}

    def text(self, genome):
        assert genome[:12].all()
        return genome.to01()


class FastBounded(Cost):
    raw = Bounded.raw
    violations = staticmethod(njit(lambda genes: 12 - genes[:12].sum()))
    evaluate = staticmethod(njit(lambda genes: (genes[12:16].sum() / 4, 10 * genes.sum())))


def spec(name):
    return f"{__file__}::{name}"


def test_one_number_is_a_quality():
    class One(plugins.Stripes):
        def evaluate(self, genome):
            return super().evaluate(genome)[1]

    one, two = (pcg.search(d, budget=99, seed=1).population for d in (One, plugins.Stripes))
    assert list(one) == list(two)


@pytest.mark.parametrize(("batch", "jobs"), [(1, 1), (8, 1), (8, 2)])
@pytest.mark.slow_unless("-1$")
def test_raw_figures_are_kept_exactly_even_beyond_their_range(batch, jobs, tmp_path, caplog):
    options = {"batch": batch, "jobs": jobs, "output": tmp_path / "r"}
    live = pcg.search(spec("Cost"), "mc", budget=300, seed=1, **options)
    costs = [10 * member.genome.count() for member in live.population]
    elite = [10 * member.genome.count() for member in live.population.elite()]
    beyond = sum(not 80 <= cost <= 160 for cost in costs)
    assert [m.quality for m in live.population] == [min(1, max(0, (160 - c) / 80)) for c in costs]
    for run in (live, pcg.load_run(tmp_path / "r")):
        assert run.table()["raw"].tolist() == costs
        summary = run.summary()
        assert summary["raw_beyond_range"] == beyond > 0
        expected = {"min": min(elite), "mean": sum(elite) / len(elite), "max": max(elite)}
        assert summary["raw_elite"] == pytest.approx(expected)
    assert f"{beyond} of the population's raw figures, from {min(costs)} to" in caplog.text


def test_an_infinite_figure_is_the_worst_and_nan_is_an_error():
    domain = Cost()
    domain.evaluate = lambda genome: math.inf
    run = pcg.search(domain, "mc", budget=9)
    assert run.population.fitness.max() == 0.5 and json.dumps(run.summary(), allow_nan=False)
    domain.evaluate = lambda genome: math.nan
    with pytest.raises(pcg.SearchError, match="nan"):
        pcg.search(domain, "mc", budget=9)


@pytest.mark.parametrize(("worst", "best"), [(1, 1), (0, math.inf), (math.nan, 0), ("0", 1)])
def test_a_bad_scale_is_refused(worst, best):
    with pytest.raises(pcg.InputError, match="two finite numbers"):
        pcg.Raw(worst=worst, best=best)


@settings(derandomize=True, max_examples=60)
@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1e6, exclude_min=True), st.floats(0.01, 1e6))
def test_any_valid_result_outranks_any_invalid_one(typicality, quality, few, more):
    valid = read_scores(scoring_of(None, is_constrained=True), (typicality, quality))
    near, far = read_violations(few), read_violations(few + more)
    assert sum(valid[:2]) > sum(near[:2]) > sum(far[:2]) >= 0
    assert valid[0] == typicality if typicality >= 0.75 else valid[0] <= 0.75


@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.slow_unless("^ga$")
def test_a_search_climbs_to_validity_and_keeps_nothing_invalid(searcher):
    run = pcg.search(Bounded, searcher, budget=3000, seed=1)
    assert run.population or searcher in ("mc", "uct", "ucg", "gp")  # these climb little
    assert all(m.genome[:12].all() and m.genome[12:16].count() >= 3 for m in run.population)


@pytest.mark.slow
def test_numba_and_python_give_the_same_constrained_raw_run():
    slow, fast = (pcg.search(d, "ga", budget=3000, seed=1) for d in (Bounded, FastBounded))
    assert list(slow.population) == list(fast.population)
    assert slow.table()["raw"].tolist() == fast.table()["raw"].tolist() != []
    mixed = Bounded()
    mixed.violations = FastBounded.violations
    with pytest.raises(pcg.InputError, match="both be Numba"):
        pcg.search(mixed, budget=9)


@pytest.mark.parametrize("answer", [-1, math.nan, None, ["no exit"], "1"])
def test_bad_violations_are_shown(answer):
    domain = Bounded()
    domain.violations = lambda genome: answer
    with pytest.raises(pcg.SearchError, match="from violations, not a number from 0 up"):
        pcg.search(domain, "mc", budget=9)


@pytest.mark.parametrize("batch", [1, 4])
def test_a_searcher_hears_what_it_names(batch):
    heard = []

    class Listener(plugins.BatchWalker):
        def tell(self, genome, fitness, descriptors, *, quality, typicality=None):
            heard.append((genome, fitness, typicality, quality, descriptors))
            super().tell(genome, fitness)

    run = pcg.search(Bounded, Listener, budget=400, seed=1, batch=batch, jobs=1)
    members = {member.genome.to01(): member for member in run.population}
    for genome, fitness, typicality, quality, descriptors in heard:
        is_valid = genome[:12].all()
        assert fitness == (typicality + quality) / 2 and (typicality >= 0.5) == is_valid
        assert descriptors == (Bounded().descriptors(genome) if is_valid else None)
        if member := members.get(genome.to01()):
            assert (typicality, quality) == member[1:3]
    assert members and len(heard) == 400


def test_a_second_parameter_named_quality_is_still_the_fitness():
    class Early(plugins.Walker):
        def tell(self, genome, quality, **more):
            assert not more
            super().tell(genome, quality)

    early, plain = (pcg.search(Cost, s, budget=50, seed=1) for s in (Early, plugins.Walker))
    assert list(early.population) == list(plain.population)


def test_the_command_shows_raw_figures(cli):
    printed = cli("search", spec("Cost"), "--budget", 99, "--seed", 1, "-o", "r").stdout
    assert f"Raw: min {pcg.load_run(Path('r')).summary()['raw_elite']['min']:g}," in printed


@pytest.mark.slow
def test_check_understands_constraints_and_raw_figures():
    class Narrow(Cost):
        raw = pcg.Raw(worst=1, best=0)

    assert not pcg.check(spec("Bounded"))[-1].problem
    assert "Widen the range" in pcg.check(Narrow)[-1].problem


@pytest.mark.slow
@pytest.mark.parametrize("first", [pcg.Real(-2, 2), 3])
def test_numba_receives_reals_and_permutations_as_python_does(first):
    class Mixed:
        space, raw = pcg.Space([first, pcg.Permutation(3), 5]), pcg.Raw(worst=-9, best=999)
        evaluate = staticmethod(njit(lambda g: g[0] + 10 * g[1] + 100 * g[3] + g[4]))

    run = pcg.search(Mixed, "mc", budget=50, seed=1)
    decoded = (Mixed.space.decode(member.genome) for member in run.population)
    expected = [x + 10 * order[0] + 100 * order[2] + last for x, order, last in decoded]
    assert run.table()["raw"].tolist() == pytest.approx(expected)
