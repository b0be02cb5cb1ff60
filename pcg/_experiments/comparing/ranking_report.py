"""The files that sum up a comparison on several domains, beside each domain's own folder."""

import re

from pcg._base.ledger import text_digest
from pcg._base.tables import csv_of
from pcg._experiments.comparing.comparison import METRICS, run_rows, table_of
from pcg._experiments.comparing.ranking import RANKED, SCOPE, Ranking
from pcg._experiments.reports import plots
from pcg._experiments.reports.charts import file_names
from pcg._experiments.reports.report import REPORT, report_file, summary_file
from pcg._experiments.reports.short_names import short_names
from pcg._experiments.reports.verdicts import VERDICT_COLUMNS, p_text, verdict_cells
from pcg._experiments.storage.folder import RUNS, SUMMARY

FILES = ("ranks.csv", "runs.csv", "tests.csv", SUMMARY, REPORT, *file_names(["ranks"]))

_TEST_COLUMNS = ("metric", "first", "second", "wins", "ties", "losses", *VERDICT_COLUMNS)


def subfolder_of(domain: str) -> str:
    """The name of a domain's folder. It depends on no other domain, so that more can be added."""
    if re.fullmatch(r"[a-z0-9_-]{1,40}", domain) and domain != RUNS:
        return domain
    words = re.findall(r"[a-z0-9]+", short_names([domain])[domain].lower())
    return "-".join([*words, text_digest(domain)[:8]])


def ranking_files(ranking: Ranking) -> dict[str, bytes]:
    summary, names, ranks = ranking.summary(), ranking._names, ranking._ranks[ranking._rank_by]
    words = METRICS[ranking._rank_by].words
    chart = plots.mean_ranks({names[label]: ranks[label] for label in ranking._order}, words)
    pictures = chart.files("ranks")
    friedman = {METRICS[m].title: p_text(p) for m, p in ranking._friedman.items() if p is not None}
    report = report_file(
        "ranking.html",
        title="Searchers across domains",
        method=f"{ranking.budget:,} fitness evaluations a run · "
        f"runs of each searcher on each domain: {ranking.runs:,} · seed {ranking.seed}",
        conclusion=summary["conclusion"],
        caveats=summary["caveats"],
        scope=SCOPE,
        figure=words,
        mean_ranks=ranking._table(),
        by_domain=_by_domain(ranking),
        picture=(pictures["ranks.png"], chart.title),
        names=[[name, spec] for spec, name in names.items() if name != spec],
        domains=[
            (domain, f"{subfolder_of(domain)}/{REPORT}", each["conclusion"])
            for domain, each in summary["domains"].items()
        ],
        friedman=friedman,
        tests=_test_tables(ranking),
    )
    return _tables(ranking) | summary_file(summary) | pictures | report


def _tables(ranking: Ranking) -> dict[str, bytes]:
    ranks, runs = [], []
    for place, (domain, comparison) in enumerate(ranking.comparisons.items()):
        for label, results in comparison._results.items():
            runs += [{"domain": domain} | row for row in run_rows(results)]
            for metric in RANKED:
                value, margin = comparison._estimate(label, metric)
                key = {"domain": domain, "searcher": label, "metric": metric}
                rank = ranking._ranks[metric][label][place]
                ranks.append(key | {"value": value, "margin": margin, "rank": rank})
    tests = table_of(ranking._tests, _TEST_COLUMNS)
    return {"ranks.csv": csv_of(ranks), "runs.csv": table_of(runs), "tests.csv": tests}


def _by_domain(ranking: Ranking) -> list[list[str]]:
    rows = [["Searcher", *(ranking._names[domain] for domain in ranking.comparisons)]]
    metric = ranking._rank_by
    for label in ranking._order:
        pairs = zip(ranking.comparisons.values(), ranking._ranks[metric][label], strict=True)
        rows.append([label, *(f"{each._cell(label, metric)} [{rank:g}]" for each, rank in pairs)])
    return rows


def _test_tables(ranking: Ranking) -> dict[str, list[list[str]]]:
    tables: dict[str, list[list[str]]] = {}
    for test in ranking._tests:
        pair, higher, p = verdict_cells(test, test["wins"] > test["losses"], "domains")
        score = "{wins}, {ties}, {losses}".format(**test)
        tables.setdefault(METRICS[test["metric"]].title, []).append([pair, higher, score, p])
    return tables
