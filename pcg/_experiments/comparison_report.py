"""The files of a finished comparison: its tables, its plots and its report."""

from pcg._base.tables import csv_of
from pcg._experiments import plots
from pcg._experiments.comparison import METRICS, Comparison, run_tables
from pcg._experiments.report import report_file, summary_file, verdict_cells


def comparison_files(comparison: Comparison) -> dict[str, bytes]:
    summary, tests = comparison.summary(), dict[str, list[list[str]]]()
    pictures = {f"{kind}.png": plots.plot(comparison, kind) for kind in plots.TITLES}
    for test in summary["tests"]:
        pair, higher, p = verdict_cells(test, test["effect"] > 0.5)
        rows = tests.setdefault(METRICS[test["metric"]].title, [])
        rows.append([pair, higher, f"{test['effect']:.2f}", p])
    report = report_file(
        "comparison.html",
        title=f"Searchers on {comparison.domain}",
        method=f"{comparison.budget:,} fitness evaluations a run · "
        f"runs of each searcher: {comparison.runs:,} · seed {comparison.seed}",
        tables=comparison._tables(),
        has_census="regret" in comparison._metrics,
        caveats=comparison._caveats(),
        plots=zip(pictures.values(), plots.TITLES.values(), strict=True),
        results=comparison._results,
        tests=tests,
    )
    tables = run_tables([result for results in comparison._results.values() for result in results])
    tables["tests.csv"] = csv_of(summary["tests"])
    return tables | summary_file(summary) | pictures | report
