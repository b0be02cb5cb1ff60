"""A comparison's folder: CSV, JSON, plots, and one HTML page that needs no other file."""

import base64
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from pcg._base.tables import csv_of
from pcg._experiments import plots
from pcg._experiments.comparison import METRICS, Comparison, run_tables

REPORT = "report.html"

_CENSUS = (
    "<p>Against the census: how far a run's best fell short of the true best, the share of the "
    "true top 1% that it found, and its distinct, fully deducible challenges. Turns and flips "
    "count as one.</p>"
)


def report_files(comparison: Comparison) -> dict[str, bytes]:
    summary = comparison.summary()
    pictures = {f"{kind}.png": plots.plot(comparison, kind) for kind in plots.TITLES}
    encoded = (base64.b64encode(picture).decode() for picture in pictures.values())
    figures = map(image, encoded, ["png"] * len(pictures), plots.TITLES.values())
    html = page(
        REPORT,
        domain=escape(comparison.domain),
        method=f"{comparison.budget:,} fitness evaluations a run · "
        f"runs of each searcher: {comparison.runs:,} · seed {comparison.seed}",
        tables="\n".join(map(table, comparison._tables())),
        census=_CENSUS * ("regret" in comparison._metrics),
        caveats="".join(f"<p>{escape(caveat)}</p>" for caveat in comparison._caveats()),
        plots="\n".join(figures),
        galleries="\n".join(_gallery(comparison, label) for label in comparison._results),
        tests=_tests(summary["tests"]),
    )
    return {
        **run_tables([result for results in comparison._results.values() for result in results]),
        "tests.csv": csv_of(summary["tests"]),
        "summary.json": json.dumps(summary, indent=2).encode(),
        **pictures,
        REPORT: html,
    }


def page(template: str, **parts: str) -> bytes:
    texts = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("head.html", template)
    )
    return Template("".join(texts) + "</html>\n").substitute(parts).encode()


def p_text(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 else "< 0.001"


def image(encoded: str, kind: str, description: str) -> str:
    return f'<img src="data:image/{kind};base64,{encoded}" alt="{escape(description)}">'


def table(rows: Sequence[Sequence[str]]) -> str:
    lines = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th"] + ["td"] * (len(rows) - 1), rows, strict=True)
    )
    return (
        '<div class="scroll"><table>' + "".join(f"<tr>{x}</tr>" for x in lines) + "</table></div>"
    )


def _gallery(comparison: Comparison, label: str) -> str:
    figures = "".join(
        f"<figure>{image(picture, 'svg+xml', 'A member of the elite')}"
        f"<figcaption>{fitness:.3f}</figcaption></figure>"
        for fitness, picture in comparison._results[label][0].gallery
    )
    return f'<h3>{escape(label)}</h3><div class="gallery">{figures or "Nothing typical."}</div>'


def _tests(tests: Sequence[dict[str, Any]]) -> str:
    sections: list[str] = []
    for name, metric in METRICS.items():
        rows = [_test_row(test) for test in tests if test["metric"] == name]
        if rows:
            shown = table([["Pair", "Higher", "Effect size A", "Corrected p"], *rows])
            opened = "" if sections else " open"
            sections.append(f"<details{opened}><summary>{metric.title}</summary>{shown}</details>")
    return "\n".join(sections) or "<p>There is no pair to test.</p>"


def _test_row(test: dict[str, Any]) -> list[str]:
    higher = test["first" if test["effect"] > 0.5 else "second"]
    return [
        f"{test['first']} against {test['second']}",
        higher if test["significant"] else "too close to call",
        f"{test['effect']:.2f}",
        p_text(test["p_holm"]),
    ]
