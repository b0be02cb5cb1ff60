"""The plots of the experiments' reports."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from pcg._experiments.comparing.comparison import Comparison
from pcg._experiments.reports.charts import COLOURS, Chart, add_legend, name_rows, pens_for
from pcg._experiments.reports.curves import AXES, Series, curves, has_figure, spans
from pcg._experiments.reports.heatmaps import TITLES, heatmaps
from pcg._experiments.reports.short_names import short_names

# The plots of a comparison, by the stems of their files. A curve's stem comes with its figure.
_CURVES = {
    "raw-best": "raw_best",
    "raw-mean": "raw_mean",
    "fitness": "mean",
    "best": "max",
    "diversity": "diversity",
    "coverage": "coverage",
    "qd-score": "qd_score",
}
STEMS = (*_CURVES, "quality-diversity", "time", *TITLES)


def comparison_charts(comparison: Comparison) -> dict[str, Chart]:
    """The plots that a comparison has the figures for, by the stems of their files."""
    series = series_of(comparison, comparison._results)
    charts = {
        stem: curves(series, metric)
        for stem, metric in _CURVES.items()
        if any(has_figure(run, metric) for each in series for run in each.runs)
    }
    charts["quality-diversity"] = Chart(
        "Quality against diversity: a mark for each run", partial(_scatter, series)
    )
    charts["time"] = Chart("Time per evaluation, with 95% intervals", partial(_times, comparison))
    firsts = {label: comparison._results[label][0] for label in comparison._order}
    archives = {comparison._names[s]: first.archive for s, first in firsts.items() if first.archive}
    return charts | {kind: heatmaps(archives, kind) for kind in TITLES if archives}


def series_of(comparison: Comparison, labels: Collection[str]) -> list[Series]:
    """The runs of these searchers, with the best searcher first."""
    results, pens = comparison._results, pens_for(comparison._results)
    return [
        Series(comparison._names[label], pens[label], [each.milestones for each in results[label]])
        for label in comparison._order
        if label in labels
    ]


def mean_ranks(ranks: Mapping[str, Sequence[float]], metric: str) -> Chart:
    """Plot each searcher's ranks on the domains, given by its name with the best first."""

    def draw(figure: Any) -> None:
        axes, means = figure.subplots(), [np.mean(each) for each in ranks.values()]
        for row, each in enumerate(ranks.values()):
            rows = row + np.linspace(-0.3, 0.3, len(each) + 2)[1:-1]  # so that equal ranks show
            dots = axes.scatter(each, rows, s=12, color=COLOURS[6], linewidths=0)
        marks = axes.scatter(means, range(len(means)), s=260, marker="|", color="black")
        add_legend(figure, {"Mean rank": marks, "Rank on one domain": dots})
        name_rows(axes, list(ranks))
        axes.grid(True)
        axes.set(xlabel=f"Rank by {metric} (1 is best)", xlim=(0.5, len(ranks) + 0.5))
        axes.locator_params("x", integer=True, min_n_ticks=1, nbins=12)

    return Chart("Ranks across the domains", draw)


def win_rates(agents: dict[str, dict[str, Any]]) -> bytes:
    rates = 100 * np.array([figures["win_rate"] for figures in agents.values()])
    ends = 100 * np.array([figures["win_rate_interval"] for figures in agents.values()]).T

    def draw(figure: Any) -> None:
        axes, names = figure.subplots(), list(short_names(agents).values())
        _draw_bars(axes, names, rates, np.abs(ends - rates), "{:.1f}%")
        axes.set_xlabel("Per cent")
        axes.set(xlim=(0, 122), xticks=range(0, 101, 20))  # with room for a label
        axes.spines.bottom.set_bounds(0, 100)

    return Chart("Episodes won, with 95% intervals", draw).encoded("png")["png"]


def generations(history: Sequence[dict[str, float]]) -> bytes:
    def draw(figure: Any) -> None:
        axes, numbers = figure.subplots(), range(1, len(history) + 1)
        for name, colour, marker in zip(("best", "mean"), COLOURS[3:], "os", strict=False):
            values = [row[name] for row in history]
            axes.plot(numbers, values, color=colour, marker=marker, label=name)
        axes.set(xlabel="Generation", ylabel="1000 × win ratio + mean score")
        axes.locator_params("x", integer=True)
        axes.legend(frameon=False)

    return Chart("Fitness on the episodes that the search sees", draw).encoded("png")["png"]


def _scatter(series: Sequence[Series], figure: Any) -> None:
    axes, marks = figure.subplots(), {}
    axes.set(xlabel=AXES["diversity"], ylabel=AXES["mean"])
    axes.locator_params("x", nbins=5)
    for name, pen, runs in series:
        points = np.array([(run[-1]["diversity"], run[-1]["mean"]) for run in runs], float)
        [marks[name]] = axes.plot(*points.T, ms=5.5, alpha=0.85, mew=0, **pen | {"linestyle": ""})
    add_legend(figure, marks)


def _times(comparison: Comparison, figure: Any) -> None:
    axes, metric = figure.subplots(), "microseconds_per_ffe"
    labels = comparison._ranking(metric)[::-1]
    low, means, high = spans([comparison._estimate(label, metric) for label in labels], metric)
    errors, names = np.nan_to_num([means - low, high - means]), comparison._names
    _draw_bars(axes, [names[label] for label in labels], means, errors, "{:,.2f}")
    axes.set_xlabel("Microseconds per FFE, all told")


def _draw_bars(axes: Any, names: list[str], means: Any, errors: Any, style: str) -> None:
    bars = axes.barh(range(len(names)), means, 0.6, xerr=errors, color=COLOURS[6], capsize=2)
    axes.bar_label(bars, [*map(style.format, means)], padding=4)
    name_rows(axes, names)
    axes.margins(x=0.2)
