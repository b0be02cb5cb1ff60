"""The files of a finished comparison: its tables, its plots and its report."""

from pcg._experiments.comparing.comparison import METRICS, Comparison, run_tables, table_of
from pcg._experiments.reports import heatmaps, plots
from pcg._experiments.reports.charts import file_names
from pcg._experiments.reports.report import REPORT, report_file, summary_file
from pcg._experiments.reports.verdicts import VERDICT_COLUMNS, ranked_tests, verdict_cells
from pcg._experiments.storage.folder import SUMMARY

FILES = ("runs.csv", "milestones.csv", "tests.csv", SUMMARY, REPORT, *file_names(plots.STEMS))

_TEST_COLUMNS = ("metric", "first", "second", "effect", *VERDICT_COLUMNS)


def comparison_files(comparison: Comparison) -> dict[str, bytes]:
    summary, tests = comparison.summary(), dict[str, list[list[str]]]()
    charts, pictures = plots.comparison_charts(comparison), dict[str, bytes]()
    for stem, chart in charts.items():
        pictures |= chart.files(stem)
    shown = {stem: (pictures[f"{stem}.png"], chart.title) for stem, chart in charts.items()}
    for name, metric in METRICS.items():
        some = [test for test in summary["tests"] if test["metric"] == name]
        for test in ranked_tests(some, comparison._ranking(name)) if some else ():
            pair, higher, p = verdict_cells(test, test["effect"] > 0.5, "runs")
            tests.setdefault(metric.title, []).append([pair, higher, f"{test['effect']:.2f}", p])
    report = report_file(
        "comparison.html",
        title=f"Searchers on {comparison.domain}",
        method=f"{comparison.budget:,} fitness evaluations a run · "
        f"runs of each searcher: {comparison.runs:,} · seed {comparison.seed}",
        tables=comparison._tables(),
        figure=METRICS[comparison._rank_by].words,
        archive=comparison._archive._words,
        has_census="regret" in comparison._metrics,
        conclusion=summary["conclusion"],
        caveats=summary["caveats"],
        plots=[picture for stem, picture in shown.items() if stem not in heatmaps.TITLES],
        heatmaps=[picture for stem, picture in shown.items() if stem in heatmaps.TITLES],
        names=[[name, spec] for spec, name in summary["labels"].items() if name != spec],
        results={label: comparison._results[label] for label in summary["ranking"]},
        tests=tests,
    )
    tables = run_tables([result for results in comparison._results.values() for result in results])
    tables["tests.csv"] = table_of(summary["tests"], _TEST_COLUMNS)
    return tables | summary_file(summary) | pictures | report
