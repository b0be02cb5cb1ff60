"""An experiment's plots, as PNG."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from pcg._base.statistics import Estimate, estimate
from pcg._experiments.comparison import METRICS, Comparison

# Mostly Okabe and Ito's colours, with a marker each so that none rests on colour alone.
_COLOURS = ("#555555", "#e69f00", "#009e73", "#0072b2", "#cc79a7", "#d55e00", "#56b4e9", "#6a3d9a")
_MARKERS = "osD^vPX*"
_STYLE: Any = {
    "text.parse_math": False,  # a searcher's name is text, dollar signs and all
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ef",
    "font.size": 10,
}

TITLES = {
    "fitness": "Elite fitness: the mean, with whiskers to the minimum and maximum",
    "diversity": "Elite diversity, with 95% intervals",
    "quality-diversity": "Quality against diversity: a mark a run, at the full budget",
    "time": "Time per evaluation, with 95% intervals",
}


def plot(comparison: Comparison, kind: str, labels: Sequence[str] | None = None) -> bytes:
    """The PNG of a plot, whose `kind` is a key of TITLES, for these searchers or all of them."""
    pens = zip(comparison._results, cycle(_COLOURS), cycle(_MARKERS), strict=False)
    styles = {s: {"color": c, "marker": m} for s, c, m in pens if labels is None or s in labels}
    styles = {label: styles[label] for label in comparison._ranking("mean") if label in styles}
    file = io.BytesIO()
    with _plotting(TITLES[kind], file) as axes:
        draw = {"quality-diversity": _scatter, "time": _bars}.get(kind, _curves)
        if handles := draw(axes, comparison, kind, styles):
            names = list(map(_shortened, styles))
            columns = max(1, min(4, 56 // (8 + max(map(len, names)))))
            placeholders = ["x"] * len(names)
            legend = axes.figure.legend(
                handles, placeholders, loc="outside lower center", ncols=columns, frameon=False
            )
            for text, name in zip(legend.get_texts(), names, strict=True):
                text.set_text(name)  # given directly, a leading underscore would hide it
    return file.getvalue()


def win_rates(agents: dict[str, dict[str, Any]]) -> bytes:
    file = io.BytesIO()
    rates = 100 * np.array([figures["win_rate"] for figures in agents.values()])
    ends = 100 * np.array([figures["win_rate_interval"] for figures in agents.values()]).T
    with _plotting("Episodes won, with 95% intervals", file) as axes:
        _draw_bars(axes, list(agents), rates, np.abs(ends - rates), "{:.1f}%")
        axes.set_xlabel("Per cent")
        axes.set(xlim=(0, 122), xticks=range(0, 101, 20))  # with room for a label
        axes.spines.bottom.set_bounds(0, 100)
    return file.getvalue()


def generations(history: Sequence[dict[str, float]]) -> bytes:
    file, numbers = io.BytesIO(), range(1, len(history) + 1)
    with _plotting("Fitness on the episodes that the search sees", file) as axes:
        for name, colour, marker in zip(("best", "mean"), _COLOURS[3:], _MARKERS, strict=False):
            values = [row[name] for row in history]
            axes.plot(numbers, values, color=colour, marker=marker, label=name)
        axes.set(xlabel="Generation", ylabel="1000 × win ratio + mean score")
        axes.locator_params("x", integer=True)
        axes.legend(frameon=False)
    return file.getvalue()


@contextmanager
def _plotting(title: str, file: io.BytesIO) -> Iterator[Any]:
    with matplotlib.rc_context(_STYLE):
        # A small figure has large lettering, which can still be read at a phone's width.
        figure = Figure(figsize=(5.2, 4.2), dpi=200, layout="constrained")
        axes = figure.subplots()
        figure.suptitle(textwrap.fill(title, 56), x=0.01, ha="left", fontsize=11)
        yield axes
        figure.savefig(file, format="png")


def _curves(axes: Any, comparison: Comparison, kind: str, styles: dict[str, Any]) -> list[Any]:
    handles = []
    for i, (label, style) in enumerate(styles.items()):
        by_run = (result.milestones for result in comparison._results[label])
        by_milestone = list(zip(*by_run, strict=True))
        evaluations = np.array([rows[0]["evaluations"] for rows in by_milestone])
        low, mean, high = (
            np.array([_at_milestone(rows, name).mean for rows in by_milestone], float)
            for name in ("min", "mean", "max")
        )
        if kind == "diversity":
            low, mean, high = _spans([_at_milestone(rows, kind) for rows in by_milestone], kind)
        error = np.abs([mean - low, high - mean])
        offset = evaluations * 2 ** (0.5 * (i - (len(styles) - 1) / 2) / len(styles))
        handles.append(
            axes.errorbar(offset, mean, error, ms=4, lw=1.6, elinewidth=0.7, capsize=2, **style)
        )
    axes.set_xscale("log", base=2)
    axes.set_xlim(evaluations[0] / 1.5, evaluations[-1] * 1.5)
    ticks = evaluations[:: -2 if evaluations[-1] < 10**6 else -3]
    axes.set_xticks(ticks, [f"{n:,}" for n in ticks])
    axes.minorticks_off()
    axes.set(xlabel="Fitness evaluations (FFEs)", ylabel=kind.capitalize())
    return handles


def _spans(estimates: Sequence[Estimate], metric: str) -> Any:
    """Three arrays: the estimates' low ends, means and high ends, within what is possible."""
    ends = [each.ends(0, METRICS[metric].most) for each in estimates]
    rows = [(low, each.mean, high) for each, (low, high) in zip(estimates, ends, strict=True)]
    return np.array(rows, float).T


def _at_milestone(rows: Sequence[dict[str, Any]], name: str) -> Estimate:
    """Estimate a figure across runs. It is empty until half have one, lest a lucky few bias it."""
    values = [row[name] for row in rows]
    return estimate(values if 2 * values.count(None) <= len(values) else [])


def _scatter(axes: Any, comparison: Comparison, _: str, styles: dict[str, Any]) -> list[Any]:
    axes.set(xlabel="Elite diversity", ylabel="Elite mean fitness")
    axes.locator_params("x", nbins=5)
    return [
        axes.scatter(
            *(np.array(comparison._sample(label, name), float) for name in ("diversity", "mean")),
            s=26,
            alpha=0.7,
            linewidths=0,
            **style,
        )
        for label, style in styles.items()
    ]


def _bars(axes: Any, comparison: Comparison, _: str, styles: dict[str, Any]) -> list[Any]:
    metric = "microseconds_per_ffe"
    labels = sorted(styles, key=lambda label: comparison._estimate(label, metric).mean or 0)
    low, means, high = _spans([comparison._estimate(label, metric) for label in labels], metric)
    errors = np.nan_to_num([means - low, high - means])
    _draw_bars(axes, labels, means, errors, "{:,.2f}", [styles[s]["color"] for s in labels])
    axes.set_xlabel("Microseconds per FFE, all told")
    return []


def _draw_bars(
    axes: Any, names: list[str], means: Any, errors: Any, style: str, colours: Any = _COLOURS[6]
) -> None:
    bars = axes.barh(range(len(names)), means, 0.6, xerr=errors, color=colours, capsize=2)
    axes.bar_label(bars, [*map(style.format, means)], padding=4)
    axes.set_yticks(range(len(names)), list(map(_shortened, names)))
    axes.invert_yaxis()
    axes.margins(x=0.2)
    axes.grid(False, axis="y")


def _shortened(label: str) -> str:
    """The label cut to 28 characters. Its end is kept, since options there tell specs apart."""
    return label if len(label) <= 28 else f"…{label[-27:]}"
