"""A noisy fitness, whose true value is known."""

import random
from collections import defaultdict
from statistics import fmean

import numpy as np
import pytest

import pcg
from pcg._experiments.comparing.compare import SEARCHERS


class Blurred:
    """The true figure is the number of ones."""

    space, raw = pcg.Space.of_bits(60), pcg.Raw(worst=-30, best=90)

    def __init__(self, noisy=True, seed=0):
        self.noisy, self.rng, self.draws = noisy, random.Random(seed), defaultdict(list)

    def evaluate(self, genome):
        self.draws[genome.to01()].append(figure := self.rng.gauss(genome.count(), 5))
        return figure


def truth_and_error(searcher, noisy, batch=1, seed=1):
    run = pcg.search(Blurred(noisy, seed), searcher, budget=4000, seed=seed, batch=batch, jobs=1)
    truth = fmean(member.genome.count() for member in run.population.elite())
    return truth, abs(run.summary()["raw_elite"]["mean"] - truth)


@pytest.mark.parametrize(("searcher", "batch"), [*((s, 1) for s in SEARCHERS), ("ucg-plus", 16)])
@pytest.mark.slow_unless("^mc")
def test_the_elite_is_truly_better_and_its_reported_figure_closer(searcher, batch):
    truth, error = truth_and_error(searcher, True, batch)
    plain_truth, plain_error = truth_and_error(searcher, False, batch)
    assert error < plain_error / 3
    # A large population is seldom misled by luck, and so only loses the trials that are repeated.
    assert truth > plain_truth - 3 * (searcher in ("ga", "gp", "map-elites"))


@pytest.mark.parametrize(("budget", "batch"), [(1, 1), (7, 4), (501, 1), (501, 16)])
def test_every_call_counts_and_a_score_is_the_mean_of_its_calls(budget, batch, tmp_path, caplog):
    domain = Blurred()
    pcg.search(domain, "ga:population=20", budget=budget, seed=1, batch=batch, jobs=1).save(
        tmp_path / "r"
    )
    run = pcg.load_run(tmp_path / "r")
    assert run.evaluations == sum(map(len, domain.draws.values())) == budget
    draws, table = [domain.draws[member.genome.to01()] for member in run.population], run.table()
    best = run.population.fitness.argmax()
    draws[best] = draws[best][-(budget // 20) :]  # its fresh trials, if there were any
    means = np.array(list(map(fmean, draws)))
    assert table["samples"].tolist() == list(map(len, draws))
    assert table["raw"] == pytest.approx(np.minimum(means, means[best]))
    assert table["quality"] == pytest.approx((table["raw"] + 30) / 120)
    assert "does not repeat" not in caplog.text
    if budget > 500:
        assert min(len(domain.draws[m.genome.to01()]) for m in run.population.elite()) >= 4
        assert table["samples"][table["quality"].argmin()] == 1


def test_a_member_whose_typicality_was_luck_leaves_the_population():
    class Flattering(Blurred):
        def evaluate(self, genome):
            return genome[0] or genome.to01() not in self.draws, super().evaluate(genome)

    domain = Flattering()
    run = pcg.search(domain, "mc", budget=200, seed=1)
    kept = [genome for genome, draws in domain.draws.items() if genome[0] == "1" or len(draws) == 1]
    assert [member.genome.to01() for member in run.population] == kept != list(domain.draws)


def test_an_exhausted_searcher_leaves_the_rest_of_the_budget_to_the_best():
    domain = Blurred()
    domain.space = pcg.Space.of_bits(2)
    run = pcg.search(domain, "ucg", budget=2000, seed=1)
    assert run.evaluations == 2000 and run.population.best(1)[0].genome.to01() == "11"


@pytest.mark.parametrize("call", [1, 2, 50, 95])
def test_a_bad_sample_stops_the_run_rather_than_joining_a_mean(call):
    class Failing(Blurred):
        def evaluate(self, genome):
            figure = super().evaluate(genome)
            return (1.5, figure) if sum(map(len, self.draws.values())) == call else figure

    with pytest.raises(pcg.SearchError, match=rf"returned \(1.5, .* evaluation {call}\b"):
        pcg.search(Failing, "mc", budget=100, seed=1)


def test_undeclared_noise_is_pointed_to_the_declaration(caplog):
    pcg.search(Blurred(noisy=False), "mc", budget=50)
    assert "Set noisy = True" in caplog.text
    assert "noisy = True" in pcg.check(Blurred(noisy=False))[-1].problem


@pytest.mark.slow
def test_check_accepts_declared_noise():
    assert pcg.check(f"{__file__}::Blurred")[-1] == ("runs in workers", None)


@pytest.mark.parametrize("batch", [1, 64])
def test_the_best_is_scored_on_fresh_trials_and_so_is_not_lucky(batch):
    class Coin:
        """Every genome is as good as any other."""

        space, noisy, rng = pcg.Space.of_bits(30), True, np.random.default_rng(0)

        def evaluate(self, genome):
            return self.rng.random()

    runs = [pcg.search(Coin, "mc", budget=2000, seed=seed, batch=batch) for seed in range(8)]
    bests = [run.population.best(1) for run in runs]
    assert {int(best._extras["samples"][0]) for best in bests} == {100}
    assert abs(np.mean([best[0].quality for best in bests]) - 0.5) < 0.03  # three deviations
    assert [run.summary()["elite"]["max"] for run in runs] == [best[0].fitness for best in bests]
