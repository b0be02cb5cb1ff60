"""A finished comparison, and the tables that come from it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.statistics import Estimate, estimate, least_score_p, pairwise_tests, size_to_decide
from pcg._base.tables import aligned, csv_of
from pcg._experiments.comparing.trials import TrialResult
from pcg._experiments.reports.verdicts import lead_of, listed, shortfall
from pcg._experiments.storage.folder import FORMAT
from pcg._search.archive import Archive


class Metric(NamedTuple):
    title: str
    digits: int | None  # None suits them to the figure's size
    is_tested: bool  # for significant differences between searchers
    most: float = 1  # the highest possible value
    least: float = 0

    @property
    def words(self) -> str:
        """The title as part of a sentence."""
        return self.title if self.title[1].isupper() else self.title.lower()


METRICS = {
    "min": Metric("Elite min", 3, False),
    "mean": Metric("Elite mean", 3, True),
    "max": Metric("Best", 3, True),
    "diversity": Metric("Diversity", 3, True, 0.25),
    "population": Metric("Population", 0, False, math.inf),
    "best_1000_mean": Metric("Best 1,000", 3, True),
    "spread": Metric("Spread", 0, True, 1000),
    "coverage": Metric("Coverage", 3, True),
    "qd_score": Metric("QD-score", 1, True, math.inf),
    "raw_best": Metric("Raw best", None, False, math.inf, -math.inf),
    "raw_mean": Metric("Raw elite mean", None, False, math.inf, -math.inf),
    "regret": Metric("Short of true best", 4, True),
    "top_share": Metric("Share of top 1%", 4, True),
    "deducible": Metric("Distinct deducible", 1, True, math.inf),
    "microseconds_per_ffe": Metric("µs per FFE", 2, False, math.inf),
}
_TABLES = (
    ("raw_best", "raw_mean"),
    ("min", "mean", "max", "diversity"),
    ("population", "best_1000_mean", "spread", "microseconds_per_ffe"),
    ("coverage", "qd_score"),
    ("regret", "top_share", "deducible"),  # these need a census
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Comparison:
    """Seeded runs of several searchers on one domain. `report` is None unless one was written."""

    domain: str
    budget: int
    runs: int
    seed: int
    report: Path | None
    _results: Mapping[str, Sequence[TrialResult]] = field(repr=False)
    _names: Mapping[str, str] = field(repr=False)  # each searcher's short name
    _archive: Archive = field(repr=False)
    _rank_by: str = field(repr=False)
    _version_caveats: Sequence[str] = field(default=(), repr=False)

    def summary(self) -> dict[str, Any]:
        """What `pcg compare --json` prints."""
        searchers = {}
        for label in self._results:
            estimates = {metric: self._estimate(label, metric) for metric in self._metrics}
            searchers[label] = {
                **{metric: mean for metric, (mean, _) in estimates.items()},
                "margins": {metric: margin for metric, (_, margin) in estimates.items()},
                "empty_runs": self._empty_runs(label),
            }
        details = {name: getattr(self, name) for name in ("domain", "budget", "runs", "seed")}
        return {
            "format": FORMAT,
            **details,
            "searchers": searchers,
            "tests": [dict(test) for test in self._tests],
            "ranking": self._order,
            "rank_by": self._rank_by,
            "conclusion": self._conclusion(),
            "caveats": self._caveats(),
            "labels": {label: self._names[label] for label in self._results},
        }

    def __str__(self) -> str:
        """The conclusion, and the tables of means with their 95% intervals."""
        method = (
            f"{self.domain}, seed {self.seed}: {self.runs:,} x {self.budget:,} evaluations. "
            f"Means with 95% intervals."
        )
        tables = map(aligned, self._tables())
        return "\n\n".join([self._conclusion(), *self._caveats(), method, *tables])

    def _ranking(self, metric: str) -> list[str]:
        """The searchers, best first. One with no figure comes last."""
        means = {label: self._estimate(label, metric).mean for label in self._results}
        sign = 1 if metric == "regret" else -1
        return sorted(means, key=lambda s: (means[s] is None, sign * (means[s] or 0)))

    @property
    def _order(self) -> list[str]:
        return self._ranking(self._rank_by)

    def _conclusion(self) -> str:
        name, metric = self._rank_by, METRICS[self._rank_by]
        means = {label: self._estimate(label, name).mean for label in self._order}
        if all(self._empty_runs(label) == self.runs for label in means):
            return "No searcher found anything typical."
        if (best := next(iter(means.values()))) is None:
            return f"No searcher has a {metric.words}."
        leaders = [label for label, mean in means.items() if math.isclose(mean or 0, best)]
        words, figure = metric.words + " fitness" * (name == "max"), f"{best:,.{metric.digits}f}"
        if (raw := {"mean": "raw_mean", "max": "raw_best"}.get(name)) in self._metrics:
            figure += f" (raw {self._estimate(leaders[0], raw)._replace(margin=None).text(None)})"
        if len(means) == 1:
            return f"{leaders[0]} has {'an' if name == 'mean' else 'a'} {words} of {figure}."
        if leaders[1:]:
            return f"{listed(leaders)} tie for the highest {words}, {figure}."
        tests = [(test, test["effect"] > 0.5) for test in self._tests if test["metric"] == name]
        lead = lead_of(leaders[0], tests, "runs")
        return f"{leaders[0]} has the highest {words}, {figure}{lead}"

    @property
    def _metrics(self) -> list[str]:
        runs = [run for results in self._results.values() for run in results]
        return [metric for metric in METRICS if all(metric in run.figures for run in runs)]

    def _tables(self) -> list[list[list[str]]]:
        return [self._table(metrics) for metrics in _TABLES if metrics[0] in self._metrics]

    def _sample(self, label: str, metric: str) -> list[float | None]:
        return [result.figures[metric] for result in self._results[label]]

    def _estimate(self, label: str, metric: str) -> Estimate:
        return estimate(self._sample(label, metric))

    def _empty_runs(self, label: str) -> int:
        return self._sample(label, "mean").count(None)

    def _caveats(self) -> list[str]:
        noises = (result.noise for results in self._results.values() for result in results)
        warnings = too_few_runs(self.runs, len(self._results)), next(filter(None, noises), None)
        empties = [
            f"{label} found nothing typical in {empty} of its {self.runs} runs, which its fitness "
            f"and diversity leave out."
            for label in self._results
            if (empty := self._empty_runs(label))
        ]
        return [*filter(None, warnings), *self._version_caveats, *self._gaps(), *empties]

    def _gaps(self) -> list[str]:
        """Say what the runs of an earlier pcg lack."""
        counts = {
            label: sum("coverage" not in result.milestones[-1] for result in results)
            for label, results in self._results.items()
        }
        if not (some := [f"{s} ({n:,} of {self.runs:,})" for s, n in counts.items() if n]):
            return []
        return [
            f"These stored runs have no archive, and no coverage or QD-score at their milestones, "
            f"so those plots and cells leave them out: {', '.join(some)}."
        ]

    def _table(self, metrics: Sequence[str]) -> list[list[str]]:
        rows = [
            [label, *(self._cell(label, metric) for metric in metrics)] for label in self._order
        ]
        return [["Searcher", *(METRICS[metric].title for metric in metrics)], *rows]

    def _cell(self, label: str, name: str) -> str:
        metric = METRICS[name]
        is_count = metric.digits is not None and name != "microseconds_per_ffe"
        most = min(metric.most, self.budget if is_count else math.inf)  # FFEs bound all but these
        most = min(most, self._archive.cells) if name == "qd_score" else most
        return self._estimate(label, name).text(metric.digits, metric.least, most)

    @cached_property
    def _tests(self) -> list[dict[str, Any]]:
        return [
            test
            for name in self._metrics
            if METRICS[name].is_tested
            for test in pairwise_tests(name, {s: self._sample(s, name) for s in self._results})
        ]


def too_few_runs(runs: int, searchers: int) -> str | None:
    needed = size_to_decide(least_score_p, searchers)
    return shortfall(runs, needed, "run", f"{searchers} searchers")


def run_tables(results: Sequence[TrialResult]) -> dict[str, bytes]:
    """Two CSV files, by name: one has a row for each run, and one for each milestone of a run."""
    milestones = [_key_of(result) | row for result in results for row in result.milestones]
    return {"runs.csv": table_of(run_rows(results)), "milestones.csv": table_of(milestones)}


def run_rows(results: Sequence[TrialResult]) -> list[dict[str, Any]]:
    return [_key_of(result) | result.figures for result in results]


def table_of(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> bytes:
    """A CSV file with these columns and all that any row has, since older runs have fewer."""
    empty = dict.fromkeys([*columns, *(name for row in rows for name in row)])
    return csv_of([{**empty, **row} for row in rows]) or f"{','.join(columns)}\n".encode()


def _key_of(result: TrialResult) -> dict[str, Any]:
    return dict(zip(("searcher", "run", "seed"), result.trial, strict=True))
