"""A comparison on several domains, and the ranking across them."""

import json
import re
import shutil
from itertools import chain, permutations, product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from places import STORED, SUPPORT
from samples import plugin
from scipy import stats

import pcg
from pcg._experiments.comparing import trials
from pcg._experiments.comparing.ranking import friedman_p
from pcg._experiments.comparing.ranking_report import subfolder_of

pytestmark = pytest.mark.usefixtures("cli", "no_plots")

DOMAINS = ["biominoes:size=3", "biominoes:size=4", "biominoes"]


def compared(domains=DOMAINS, searchers=("mc", "hc", "ga"), **options):
    return pcg.compare(domains, searchers, **{"budget": 99, "runs": 2, "jobs": 1} | options)


@pytest.fixture
def performed(monkeypatch):
    done, real = [], trials.result_of
    monkeypatch.setattr(trials, "result_of", lambda task: done.append(task) or real(task))
    return done


def test_friedmans_p_is_the_share_of_orders_with_so_high_a_statistic():
    domains = [(1, 2, 3), (1, 2.5, 2.5), (2, 1, 3)]

    def statistic(rows):
        return stats.friedmanchisquare(*np.transpose(rows)).statistic

    every = np.array([statistic(rows) for rows in product(*map(permutations, domains))])
    assert friedman_p(np.transpose(domains)) == pytest.approx(
        np.mean(every >= statistic(domains) - 1e-9)
    )


def test_friedmans_p_nears_the_usual_one_with_many_domains():
    scores = np.random.default_rng(1).random((4, 40)) + np.c_[[0, 0, 0.05, 0.1]]
    ranks = stats.rankdata(scores, axis=0)
    assert friedman_p(ranks) == friedman_p(ranks)
    assert friedman_p(ranks) == pytest.approx(stats.friedmanchisquare(*scores).pvalue, abs=0.02)


def test_each_domain_is_compared_as_if_alone_and_then_ranked(cli):
    words = "--searchers mc,hc,ga --budget 99 --runs 2 --seed 3 --jobs 1 -o out --json"
    printed = json.loads(cli("compare", *DOMAINS, *words.split()).stdout)
    assert printed == json.loads(Path("out/summary.json").read_text())
    alone = compared(DOMAINS[1], seed=3).summary()
    assert printed["domains"][DOMAINS[1]]["tests"] == alone["tests"]
    means = pd.read_csv("out/runs.csv").pivot_table("mean", "searcher", "domain").round(12)
    ranks = means.rank(ascending=False)
    assert {s: r["mean"] for s, r in printed["mean_ranks"].items()} == ranks.mean(axis=1).to_dict()
    table = pd.read_csv("out/ranks.csv").query("metric == 'mean'")
    assert table.pivot_table("rank", "searcher", "domain").equals(ranks)
    for test in pd.read_csv("out/tests.csv").query("metric == 'mean'").itertuples():
        assert test.wins == (means.loc[test.first] > means.loc[test.second]).sum()
    assert "takes at least 7 domains" in printed["caveats"][0]
    links = re.findall(r'href="(.*?)"', Path("out/report.html").read_text("utf-8"))
    assert len(links) == 3 and all(Path("out", link).exists() for link in links)


@pytest.mark.slow
def test_enough_domains_decide_and_a_barren_one_is_a_tie():
    domains = [plugin(f"Stripes:length={n}") for n in range(60, 66)] + [plugin("Barren")]
    summary = compared(domains, ["mc", plugin("Walker")], budget=150, runs=1, seed=1).summary()
    test = summary["tests"][0]
    assert (test["wins"], test["ties"], test["p"]) == (6, 1, pytest.approx(2 / 2**6))
    assert summary["conclusion"].endswith("on 7 domains, and is significantly ahead of mc.")
    assert summary["friedman"]["mean"] is None


@pytest.mark.slow
def test_more_domains_and_other_labels_cost_only_the_new_runs(performed):
    seed = compared(DOMAINS[2:], ["mc"], output="out").seed
    Path("out/summary.json").unlink()  # as if it had been interrupted
    ranking = compared(DOMAINS[1:], ["mc"], output="out", labels={"mc": "Random"})
    assert ranking.seed == seed and len(performed) == 4
    assert compared(DOMAINS[:1], ["mc"], output="out").seed == seed
    assert compared("biominoes", ["mc"], output="out/biominoes").seed == seed
    assert len(performed) == 6 and not list(Path("out").rglob("*edited*"))


@pytest.mark.parametrize(
    ("domains", "options", "message"),
    [
        ([], {}, "from 1 to 1,000 domains"),
        (["biominoes", "biominoes"], {}, "listed twice"),
        (["biominoes", "nope"], {}, "Unknown domain"),
        (["biominoes", "biominoes:size=99"], {}, "size"),
        (DOMAINS, {"census": "some.census"}, "belongs to one domain"),
        (DOMAINS, {"labels": {"ucg": "UCG"}}, "no 'ucg' to label"),
    ],
)
def test_bad_input_is_refused_before_any_run(performed, domains, options, message):
    with pytest.raises(pcg.InputError, match=message):
        compared(domains, output="out", **options)
    assert not performed and not Path("out").exists()


@pytest.mark.slow
def test_one_domain_and_several_do_not_share_a_folder(performed):
    shutil.copytree(STORED / "comparison-1", "one")
    with pytest.raises(pcg.InputError, match="on one domain, not several"):
        compared(output="one")
    compared(DOMAINS[2:], ["mc"], runs=1, output="several")
    with pytest.raises(pcg.InputError, match="on several domains, not one"):
        compared("biominoes", output="several")
    with pytest.raises(pcg.InputError, match="has budget 99, not 5"):
        compared(output="several", budget=5)
    assert len(performed) == 1


@given(
    st.text("aB1 ./\\:=,é\0", max_size=60)
    | st.sampled_from(["runs", "..", "../a.py::B", "report.html"])
)
def test_a_domains_folder_has_a_plain_name(spec):
    name = subfolder_of(spec)
    assert re.fullmatch(r"[a-z0-9_-]{1,80}", name) and name != "runs"
    assert name != subfolder_of(spec + "X")


@pytest.mark.parametrize("searchers", [["mc"], ["mc", 'é, "x".py::Walker:flips=2']])
@pytest.mark.slow_unless("0")
def test_pandas_reads_every_table_without_damage(searchers):
    shutil.copy(SUPPORT / "plugins.py", 'é, "x".py')
    domains = ["biominoes", 'é, "x".py::Barren']
    ranking = compared(domains, searchers, seed=2**63 - 1, output="out")
    tables = {path: pd.read_csv(path) for path in Path("out").rglob("*.csv")}
    assert len(tables) == 9
    for domain, comparison in ranking.comparisons.items():
        folder, results = comparison.report.parent, [*chain(*comparison._results.values())]
        keys = [dict(zip(("searcher", "run", "seed"), r.trial, strict=True)) for r in results]
        runs = [key | r.figures for key, r in zip(keys, results, strict=True)]
        rows = [key | row for key, r in zip(keys, results, strict=True) for row in r.milestones]
        together = tables[Path("out/runs.csv")]
        assert_same(together[together.domain == domain].drop(columns="domain"), runs)
        assert_same(tables[folder / "runs.csv"], runs)
        assert_same(tables[folder / "milestones.csv"], rows)
        assert_same(tables[folder / "tests.csv"], comparison.summary()["tests"])
    assert_same(tables[Path("out/tests.csv")], ranking.summary()["tests"])
    ranks = tables[Path("out/ranks.csv")]
    assert (set(ranks.domain), set(ranks.searcher)) == (set(domains), set(searchers))
    assert ranks.value.dtype == float and ranks.value.isna().any()


def assert_same(table, rows):
    for read, row in zip(table.to_dict("records"), rows, strict=True):
        assert list(read) == list(row)
        for name, value in row.items():
            if value is None:
                assert np.isnan(read[name])
            elif isinstance(value, float):
                assert read[name] == pytest.approx(value, rel=1e-12)
            else:
                assert (read[name], type(read[name])) == (value, type(value))
