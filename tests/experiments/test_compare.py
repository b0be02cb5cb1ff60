import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from places import SUPPORT
from samples import plugin
from scipy import stats

import pcg
from pcg._base.statistics import estimate, holm, pairwise_tests
from pcg._base.tables import csv_of


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def without_times(comparison):
    summary = comparison.summary()
    for figures in summary["searchers"].values():
        del figures["microseconds_per_ffe"], figures["margins"]["microseconds_per_ffe"]
    return summary


def test_an_interval_is_students():
    sample = [0.3, 0.9, None, 0.4, 0.7]
    low, high = stats.ttest_1samp([0.3, 0.9, 0.4, 0.7], 0).confidence_interval()
    assert estimate(sample) == pytest.approx(((low + high) / 2, (high - low) / 2))
    assert estimate([0.3]) == (0.3, None) and estimate([None]) == (None, None)


def test_holms_correction():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


def test_tests_count_pairs_of_runs_and_correct_for_pairs_of_searchers():
    samples = {"a": [5, 6, 7, 8], "b": [1, 2, 3, 4], "c": [2, 6, 6, 9], "none": [None]}
    tests = {(test["first"], test["second"]): test for test in pairwise_tests("mean", samples)}
    assert len(tests) == 3
    for (first, second), test in tests.items():
        wins = [(x > y) + (x == y) / 2 for x in samples[first] for y in samples[second]]
        assert test["effect"] == np.mean(wins)
    assert (tests["a", "b"]["p"], tests["a", "b"]["p_holm"]) == pytest.approx((2 / 70, 6 / 70))
    assert not tests["a", "b"]["significant"]
    assert pairwise_tests("mean", {"a": [1, 1], "b": [1, 1]})[0]["p"] == 1


@pytest.mark.slow
def test_results_depend_on_neither_the_workers_nor_the_company():
    def compared(searchers, jobs):
        domain = plugin("Stripes:length=40")
        return without_times(pcg.compare(domain, searchers, budget=500, runs=3, seed=4, jobs=jobs))

    searchers = ["ucg", "gp", plugin("Walker")]
    together = compared(searchers, jobs=2)
    assert together == compared(searchers, jobs=1)
    assert together["searchers"]["gp"] == compared(["gp"], jobs=1)["searchers"]["gp"]


def test_the_command_writes_a_report_whose_runs_can_be_repeated(cli, no_plots):
    words = "compare biominoes --searchers mc,hc --searcher ucg:c=0.01,backup=mean --budget 4096"
    words += " --seed 1"
    printed = json.loads(
        cli(*words.split(), "--runs", 5, "--jobs", 1, "-o", "out", "--json").stdout
    )
    assert list(printed["searchers"]) == ["mc", "hc", "ucg:c=0.01,backup=mean"]
    assert printed == json.loads(Path("out/summary.json").read_text())
    runs = rows_of("out/runs.csv")
    assert (
        len({row["seed"] for row in runs}) == 15 and len(rows_of("out/milestones.csv")) == 15 * 11
    )
    for label, figures in printed["searchers"].items():
        seeds = [int(row["seed"]) for row in runs if row["searcher"] == label]
        elites = [
            pcg.search("biominoes", label, budget=4096, seed=s).summary()["elite"] for s in seeds
        ]
        for name in ("mean", "max", "diversity"):
            assert figures[name] == pytest.approx(np.mean([elite[name] for elite in elites]))
    assert rows_of("out/tests.csv")[0]["significant"] == "True"
    page = Path("out/report.html").read_text("utf-8")
    assert page.count("data:image/png") == len(list(Path("out").glob("*.png"))) == 9
    assert page.count("data:image/svg") == 36
    assert not re.search(r'(src|href)="(?!data:)|<script|url\(', page)
    assert re.search(r"hc +0\.\d+ ± 0\.\d+", cli(*words.split(), "--runs", 2, "--jobs", 1).stdout)


def test_a_name_stays_text_in_the_page_and_the_csv(cli, no_plots):
    name = "=<b>$\\bad{$.py"
    Path(name).write_text((SUPPORT / "plugins.py").read_text())
    pcg.compare(f"{name}::Stripes", ["mc", f"{name}::Walker"], budget=9, runs=2, jobs=1, output="o")
    assert "<b>" not in Path("o/report.html").read_text("utf-8")
    assert rows_of("o/runs.csv")[-1]["searcher"] == f"'{name}::Walker"
    assert csv_of([{"number": -1}]) == b"number\n-1\n"


def test_empty_populations_and_single_runs_are_reported(tmp_path, no_plots):
    comparison = pcg.compare(
        plugin("Barren"), ["mc", "hc"], budget=1, runs=1, jobs=1, output=tmp_path
    )
    figures = comparison.summary()["searchers"]["mc"]
    assert (figures["mean"], figures["empty_runs"]) == (None, 1)
    assert "nothing typical in 1 of its 1 runs" in str(comparison)


def test_a_failure_in_a_worker_shows_its_genome_and_keeps_the_run(cli):
    result = cli(
        "compare", plugin("Faulty"), "--searchers", "mc", "--budget", 99, "--jobs", 2, "-o", "o"
    )
    assert result.exit_code == 1 and re.search(
        r"of mc, seed \d+: .* genome [01]{24}", result.stderr
    )
    assert pcg.load_run("o/unfinished.run").evaluations == 50


def test_runs_that_finished_before_a_failure_are_kept(tmp_path):
    with pytest.raises(pcg.SearchError):
        pcg.compare("biominoes", ["mc", plugin("Short")], budget=9, jobs=1, output=tmp_path)
    assert [row["searcher"] for row in rows_of(tmp_path / "unfinished-runs.csv")] == ["mc"]


def test_the_paper_gives_its_table_and_figures(cli, no_plots):
    result = cli("paper", "--scale", 0.002, "--seed", 1, "--jobs", 1, "-o", "p", "--json")
    assert json.loads(result.stdout)["biominoes"]["budget"] == 2048
    assert {f.name for f in Path("p").glob("*.png")} == {
        f"figure-{n}.png" for n in (8, 9, 12, 13, 15, 16)
    }
    assert len(rows_of("p/table-3.csv")) == 20


def test_too_few_runs_are_said_to_be_so_before_and_after(cli, caplog, no_plots):
    words = "compare biominoes --searchers mc,hc --searchers mc,ga --budget 500 --seed 1 --jobs 1"
    printed = cli(*words.split(), "--runs", 4, "-o", "out").stdout
    page = Path("out/report.html").read_text("utf-8")
    for text in (caplog.text, printed, page):
        assert "4 runs each cannot decide between 3 searchers" in text and "least 5 runs" in text
    assert "too close to call" not in page and "too few runs to decide" in page


def test_a_report_opens_with_its_conclusion_and_sorts_its_rows():
    options = {"budget": 2000, "runs": 6, "seed": 1, "jobs": 1}
    comparison = pcg.compare(plugin("FastStripes"), ["mc", plugin("Walker")], **options)
    summary, lines = comparison.summary(), str(comparison).splitlines()
    assert list(summary["searchers"])[::-1] == summary["ranking"] and not summary["caveats"]
    assert re.fullmatch(r".*Walker has the highest elite mean, .* ahead of mc\.", lines[0])
    assert lines[5].startswith(plugin("Walker")) and lines[6].startswith("mc")


def test_no_interval_is_printed_past_what_is_possible():
    comparison = pcg.compare("biominoes", ["mc", "hc"], budget=200, runs=2, seed=1, jobs=1)
    for table in comparison._tables():
        for cell in (cell.replace(",", "") for row in table[1:] for cell in row[1:]):
            mean, _, margin = cell.partition(" ± ")
            assert "-" not in cell and (not margin or float(mean) >= float(margin))
    assert re.search(r"\(0\.?0* to ", str(comparison))


def test_an_interval_of_time_is_not_cut_at_the_budget():
    comparison = pcg.compare("biominoes", ["mc"], budget=5, runs=2, seed=1, jobs=1)
    for result, time in zip(comparison._results["mc"], (10, 30), strict=True):
        result.figures["microseconds_per_ffe"] = time
    assert "20.00 (0.00 to 147.06)" in str(comparison)  # Student's t is 12.706 for two runs
