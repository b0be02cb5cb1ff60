"""Curves of a figure through a search, averaged over the runs of each searcher."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pcg._base.statistics import Estimate, estimate
from pcg._experiments.comparing.comparison import METRICS
from pcg._experiments.reports.charts import Chart, Pen, add_legend

Milestones = Sequence[Mapping[str, Any]]

# The figures that have curves, with their axes' labels.
AXES = {
    "mean": "Elite mean fitness",
    "max": "Best fitness",
    "diversity": "Elite diversity",
    "coverage": "Coverage",
    "qd_score": "QD-score",
    "raw_best": "Best raw figure",
    "raw_mean": "Elite mean raw figure",
}


class Series(NamedTuple):
    """The runs behind one curve. They all have the same milestones."""

    name: str
    pen: Pen
    runs: Sequence[Milestones]

    @property
    def evaluations(self) -> Any:
        return np.array([row["evaluations"] for row in self.runs[0]])

    def spans(self, metric: str) -> Any:
        """The low ends, means and high ends of a figure at the milestones."""
        return spans([_across(rows, metric) for rows in zip(*self.runs, strict=True)], metric)


def curves(series: Sequence[Series], metric: str) -> Chart:
    """The means with 95% bands, from the runs that recorded this figure. At least one must have."""
    kept = (s._replace(runs=[r for r in s.runs if has_figure(r, metric)]) for s in series)
    drawn = [each for each in kept if each.runs]
    has_bands = any(each.runs[1:] for each in drawn)
    title = AXES[metric] + ": the mean over runs, with 95% bands" * has_bands
    return Chart(title, partial(_draw_bands, drawn, metric))


def whiskers(series: Sequence[Series]) -> Chart:
    """The elite's fitness as the UCG paper draws it."""
    title = "Elite fitness: the mean, with whiskers to the minimum and maximum"
    return Chart(title, partial(_draw_whiskers, series))


def has_figure(run: Milestones, metric: str) -> bool:
    """Whether a run recorded a figure. The elite's are None only while there is no elite."""
    return metric in ("mean", "max", "diversity") or run[-1].get(metric) is not None


def spans(estimates: Sequence[Estimate], metric: str) -> Any:
    """Three arrays: the estimates' low ends, means and high ends, within what is possible."""
    ends = [each.ends(METRICS[metric].least, METRICS[metric].most) for each in estimates]
    rows = [(low, each.mean, high) for each, (low, high) in zip(estimates, ends, strict=True)]
    return np.array(rows, float).T


def _across(rows: Milestones, metric: str) -> Estimate:
    """Estimate a figure across runs. It is empty until half have one, lest a lucky few bias it."""
    values = [row[metric] for row in rows]
    return estimate(values if 2 * values.count(None) <= len(values) else [])


def _draw_bands(series: Sequence[Series], metric: str, figure: Any) -> None:
    axes, lines = figure.subplots(), {}
    pairs = [(each, each.spans(metric)) for each in series]
    for each, (low, mean, high) in pairs:
        [lines[each.name]] = axes.plot(each.evaluations, mean, ms=4.5, lw=1.3, **each.pen)
        axes.update_datalim([(each.evaluations[-1], end[-1]) for end in (low, high)])
    # An early band may rest on two runs, and would flatten every curve if it had to fit.
    axes.set_ylim(axes.get_ylim())
    for each, (low, _, high) in pairs:
        axes.fill_between(each.evaluations, low, high, color=each.pen["color"], alpha=0.13, lw=0)
    _finish(axes, series, AXES[metric], lines)


def _draw_whiskers(series: Sequence[Series], figure: Any) -> None:
    axes, lines = figure.subplots(), {}
    for place, each in enumerate(series):
        low, mean, high = (each.spans(metric)[1] for metric in ("min", "mean", "max"))
        apart = each.evaluations * 2 ** (0.5 * (place - (len(series) - 1) / 2) / len(series))
        error = np.abs([mean - low, high - mean])
        bars = axes.errorbar(apart, mean, error, ms=4.5, lw=1.3, elinewidth=0.7, **each.pen)
        lines[each.name] = bars.lines[0]
    _finish(axes, series, "Elite fitness", lines)


def _finish(axes: Any, series: Sequence[Series], label: str, lines: dict[str, Any]) -> None:
    first = min(each.evaluations[0] for each in series)
    last = max(int(each.evaluations[-1]) for each in series)
    doublings = [last >> n for n in range(last.bit_length()) if last >> n >= first]
    ticks = doublings[:: 1 + len(doublings) // (6 if last < 10**6 else 4)]
    axes.set_xscale("log", base=2)
    axes.set_xlim(first / 1.3, last * 1.3)
    axes.set_xticks(ticks, [f"{n:,}" for n in ticks])
    axes.minorticks_off()
    axes.set(xlabel="Fitness evaluations (FFEs)", ylabel=label)
    add_legend(axes.figure, lines)
