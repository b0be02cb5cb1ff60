"""Confidence intervals and significance tests. None in a sample is a run with no fitness."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

ALPHA = 0.05

Sample = Sequence[float | None]


class Estimate(NamedTuple):
    mean: float | None
    margin: float | None  # half of the 95% interval; None with fewer than two values

    def text(self, digits: int) -> str:
        if self.mean is None:
            return "none"
        margin = "" if self.margin is None else f" ± {self.margin:,.{digits}f}"
        return f"{self.mean:,.{digits}f}{margin}"


def estimate(sample: Iterable[float | None]) -> Estimate:
    """The mean, and its 95% interval by Student's t."""
    values = _present(sample)
    if len(values) < 2:
        return Estimate(float(values[0]) if values else None, None)
    critical = stats.t.ppf(1 - ALPHA / 2, len(values) - 1)
    margin = critical * np.std(values, ddof=1) / np.sqrt(len(values))
    return Estimate(float(np.mean(values)), float(margin))


def share_interval(share: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion. It errs wide if draws count as half a win."""
    ratio = stats.norm.ppf(1 - ALPHA / 2) ** 2 / count
    margin = np.sqrt(ratio * (share * (1 - share) + ratio / 4))
    low, high = (share + ratio / 2 + np.array([-margin, margin])) / (1 + ratio)
    return max(0.0, round(float(low), 12)), min(1.0, round(float(high), 12))


def pairwise_tests(metric: str, samples: Mapping[str, Sample]) -> list[dict[str, Any]]:
    """Two-sided Mann-Whitney tests of every pair, with Holm's correction for their number.

    `effect` is Vargha and Delaney's A: the chance that a run of `first` scores above one of
    `second`, a tie counting half.
    """
    present = {label: values for label, s in samples.items() if (values := _present(s))}
    tests: list[dict[str, Any]] = []
    for (first, a), (second, b) in combinations(present.items(), 2):
        result = stats.mannwhitneyu(a, b)
        p = 1.0 if np.isnan(result.pvalue) else float(result.pvalue)  # every value is the same
        effect = float(result.statistic) / (len(a) * len(b))
        tests.append({"metric": metric, "first": first, "second": second, "effect": effect, "p": p})
    for test, corrected in zip(tests, holm([test["p"] for test in tests]), strict=True):
        test.update(p_holm=corrected, significant=corrected < ALPHA)
    return tests


def score_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p-value of the Mann-Whitney test between two samples of scores."""
    p = float(stats.mannwhitneyu(first, second).pvalue)
    return 1.0 if np.isnan(p) else p


def wins_test(first: Sequence[bool], second: Sequence[bool]) -> float:
    """The p-value of a chi-squared test between two win rates, with Yates's correction."""
    counts = np.array([[sum(side), len(side) - sum(side)] for side in (first, second)])
    return float(stats.chi2_contingency(counts).pvalue) if counts.sum(axis=0).all() else 1.0


def holm(ps: Sequence[float]) -> list[float]:
    order = np.argsort(ps)
    corrected = np.maximum.accumulate(np.take(ps, order) * np.arange(len(ps), 0, -1))
    return [min(1.0, float(p)) for p in corrected[np.argsort(order)]]


def _present(sample: Iterable[float | None]) -> list[float]:
    return [value for value in sample if value is not None]
