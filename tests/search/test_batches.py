import json

import pytest
from samples import plugin

import pcg
from pcg._search.running import batches
from pcg._search.running.evaluators import Evaluator

BATCHED = ["mc", "ga:population=40", "gp:population=40", "ucg", "ucg-plus", "map-elites"]


@pytest.mark.parametrize("searcher", [*BATCHED, plugin("BatchWalker")], ids=lambda s: s[-12:])
@pytest.mark.slow_unless("^mc|^ucg|BatchWalker")
def test_a_searcher_fills_its_batches_and_still_learns(searcher, monkeypatch):
    sizes, real = [], batches.local_evaluator

    def watched(domain, batch):
        score = real(domain, batch).score
        return Evaluator(lambda rows: sizes.append(len(rows)) or score(rows), batch)

    monkeypatch.setattr(batches, "local_evaluator", watched)
    run = pcg.search(plugin("Stripes:length=40"), searcher, budget=2003, seed=1, batch=8, jobs=1)
    assert sizes == [8] * 250 + [3] and (run.evaluations, run.batch) == (2003, 8)
    blind = pcg.search(plugin("Stripes:length=40"), "mc", budget=2003, seed=1).population
    gain = run.population.elite().fitness.mean() - blind.elite().fitness.mean()
    assert gain == 0 if searcher == "mc" else gain > 0.01
    for member in run.population[::50]:
        assert member.quality == (member.genome[1:] ^ member.genome[:-1]).count() / 39


@pytest.mark.parametrize("searcher", ["ucg", "ucg-plus"])
@pytest.mark.slow
def test_a_batch_of_a_graph_search_spans_its_saltations(searcher):
    run = pcg.search(plugin("Stripes:length=200"), searcher, budget=4000, seed=1, batch=8, jobs=1)
    batches = [run.population[start : start + 8] for start in range(3200, 4000, 8)]
    assert sum(batch.diversity() > 0.08 for batch in batches) > 60


@pytest.mark.parametrize("searcher", ["ucg", "ucg-plus"])
def test_a_batch_larger_than_the_space_ends(searcher):
    run = pcg.search(plugin("Stripes:length=6"), searcher, budget=999, seed=1, batch=50, jobs=1)
    assert (run.ending, run.evaluations, len(run.population)) == ("exhausted", 64, 64)


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_workers(cli):
    words = ["search", plugin("Chatty"), "--searcher", "ucg-plus", "--budget", 200, "--seed", 3]
    for jobs in (1, 2):
        printed = cli(*words, "--jobs", jobs, "-o", f"{jobs}.run", "--json").stdout
        assert json.loads(printed)["batch"] == 16
    assert list(pcg.load_run("1.run").population) == list(pcg.load_run("2.run").population)


def test_workers_share_the_evaluations():
    run = pcg.search(plugin("Homesick"), "mc", budget=3000, seed=1, batch=100, jobs=2)
    assert len(set(run.population.fitness.tolist())) == 2  # its quality comes from the process id


def test_a_searcher_that_cannot_batch_runs_as_ever_and_says_so(caplog):
    alone, batched = (pcg.search("biominoes", "hc", budget=99, seed=1, batch=n) for n in (1, 8))
    assert list(alone.population) == list(batched.population) and batched.batch == 1
    assert "one genome at a time" in caplog.text


@pytest.mark.parametrize(
    ("domain", "jobs", "message"),
    [
        ("Faulty", 2, r"raised KeyError: 'missing tile' \(plugins.py, line \d+\) for the genome"),
        ("Faulty:fault=high", 1, r"returned \(1.5, 0.5\) .* at evaluation 50"),
        ("Faulty:fault=none", 1, "returned None"),
        ("FastFaulty", 1, "six ones"),
        ("Fatal", 2, "killed a worker"),
    ],
)
def test_a_failure_in_a_batch_keeps_the_run(domain, jobs, message):
    with pytest.raises(pcg.SearchError, match=message) as stop:
        pcg.search(plugin(domain), "mc", budget=5000, seed=1, jobs=jobs)
    assert len(stop.value.run.population) == stop.value.run.evaluations - 1
