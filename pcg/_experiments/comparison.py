"""A finished comparison, and the tables that come from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.statistics import Estimate, estimate, pairwise_tests
from pcg._base.tables import aligned, csv_of
from pcg._experiments.folder import FORMAT
from pcg._experiments.trials import TrialResult


class Metric(NamedTuple):
    title: str
    digits: int
    is_tested: bool  # for significant differences between searchers


METRICS = {
    "min": Metric("Elite min", 3, False),
    "mean": Metric("Elite mean", 3, True),
    "max": Metric("Best", 3, True),
    "diversity": Metric("Diversity", 3, True),
    "population": Metric("Population", 0, False),
    "best_1000_mean": Metric("Best 1,000", 3, True),
    "spread": Metric("Spread", 0, True),
    "coverage": Metric("Coverage", 3, True),
    "qd_score": Metric("QD-score", 1, True),
    "regret": Metric("Short of true best", 4, True),
    "top_share": Metric("Share of top 1%", 4, True),
    "deducible": Metric("Distinct deducible", 1, True),
    "microseconds_per_ffe": Metric("µs per FFE", 2, False),
}
_TABLES = (
    ("min", "mean", "max", "diversity"),
    ("population", "best_1000_mean", "spread", "microseconds_per_ffe"),
    ("coverage", "qd_score", "regret", "top_share", "deducible"),  # the last three need a census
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
        return {"format": FORMAT, **details, "searchers": searchers, "tests": self._tests()}

    def __str__(self) -> str:
        """The table of means, with their 95% intervals."""
        return "\n\n".join([*map(aligned, self._tables()), *self._caveats()])

    @property
    def _metrics(self) -> list[str]:
        figures = next(iter(self._results.values()))[0].figures
        return [metric for metric in METRICS if metric in figures]

    def _tables(self) -> list[list[list[str]]]:
        return [self._table([m for m in metrics if m in self._metrics]) for metrics in _TABLES]

    def _sample(self, label: str, metric: str) -> list[float | None]:
        return [result.figures[metric] for result in self._results[label]]

    def _estimate(self, label: str, metric: str) -> Estimate:
        return estimate(self._sample(label, metric))

    def _empty_runs(self, label: str) -> int:
        return self._sample(label, "mean").count(None)

    def _caveats(self) -> list[str]:
        return [
            f"{label} found nothing typical in {empty} of its {self.runs} runs, which its fitness "
            f"and diversity leave out."
            for label in self._results
            if (empty := self._empty_runs(label))
        ]

    def _table(self, metrics: Sequence[str]) -> list[list[str]]:
        rows = [
            [label, *(self._estimate(label, m).text(METRICS[m].digits) for m in metrics)]
            for label in self._results
        ]
        return [["Searcher", *(METRICS[metric].title for metric in metrics)], *rows]

    def _tests(self) -> list[dict[str, Any]]:
        return [
            test
            for name in self._metrics
            if METRICS[name].is_tested
            for test in pairwise_tests(name, {s: self._sample(s, name) for s in self._results})
        ]


def run_tables(results: Sequence[TrialResult]) -> dict[str, bytes]:
    """Two CSV files, by name: one has a row for each run, and one for each milestone of a run."""
    keys = [dict(zip(("searcher", "run", "seed"), r.trial, strict=True)) for r in results]
    pairs = list(zip(keys, results, strict=True))
    return {
        "runs.csv": csv_of([key | result.figures for key, result in pairs]),
        "milestones.csv": csv_of([key | row for key, result in pairs for row in result.milestones]),
    }
