"""A comparison's folder: CSV, JSON, plots, and one HTML page that needs no other file."""

import base64
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from pcg._drawing.svg import to_svg
from pcg._experiments import plots
from pcg._experiments.comparison import METRICS, Comparison, csv_of, run_tables
from pcg._print.sheet import framed

REPORT = "report.html"


def report_files(comparison: Comparison) -> dict[str, bytes]:
    summary = comparison.summary()
    pictures = {f"{kind}.png": plots.plot(comparison, kind) for kind in plots.TITLES}
    figures = map(_image, pictures.values(), ["png"] * len(pictures), plots.TITLES.values())
    template = Template(files(__package__).joinpath(REPORT).read_text(encoding="utf-8"))
    page = template.substitute(
        domain=escape(comparison.domain),
        method=f"{comparison.budget:,} fitness evaluations a run · "
        f"runs of each searcher: {comparison.runs:,} · seed {comparison.seed}",
        table=_table(comparison._table(list(METRICS))),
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
        REPORT: page.encode(),
    }


def _image(data: bytes, kind: str, description: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img src="{source}" alt="{escape(description)}">'


def _table(rows: Sequence[Sequence[str]]) -> str:
    lines = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th"] + ["td"] * (len(rows) - 1), rows, strict=True)
    )
    return (
        '<div class="scroll"><table>' + "".join(f"<tr>{x}</tr>" for x in lines) + "</table></div>"
    )


def _gallery(comparison: Comparison, label: str) -> str:
    figures = "".join(
        f"<figure>{_image(to_svg(framed(drawing)), 'svg+xml', 'A member of the elite')}"
        f"<figcaption>{fitness:.3f}</figcaption></figure>"
        for fitness, drawing in comparison._results[label][0].gallery
    )
    return f'<h3>{escape(label)}</h3><div class="gallery">{figures or "Nothing typical."}</div>'


def _tests(tests: Sequence[dict[str, Any]]) -> str:
    sections: list[str] = []
    for name, metric in METRICS.items():
        rows = [_test_row(test) for test in tests if test["metric"] == name]
        if rows:
            table = _table([["Pair", "Higher", "Effect size A", "Corrected p"], *rows])
            opened = "" if sections else " open"
            sections.append(f"<details{opened}><summary>{metric.title}</summary>{table}</details>")
    return "\n".join(sections) or "<p>There is no pair to test.</p>"


def _test_row(test: dict[str, Any]) -> list[str]:
    higher = test["first" if test["effect"] > 0.5 else "second"]
    return [
        f"{test['first']} against {test['second']}",
        higher if test["significant"] else "too close to call",
        f"{test['effect']:.2f}",
        f"{test['p_holm']:.3f}" if test["p_holm"] >= 0.001 else "< 0.001",
    ]
