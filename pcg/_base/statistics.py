"""Confidence intervals and significance tests. None in a sample is a run with no fitness."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, count
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

ALPHA = 0.05

Sample = Sequence[float | None]

_MAX_EXACT_STEPS = 50_000_000  # enough for any two samples of 50, in about 10 ms


class Estimate(NamedTuple):
    mean: float | None
    margin: float | None  # half of the 95% interval; None with fewer than two values

    def ends(self, least: float = -math.inf, most: float = math.inf) -> tuple[float, float]:
        """The ends of the interval, cut to what is possible. They are NaN if there is none."""
        if self.mean is None or self.margin is None:
            return math.nan, math.nan
        low, high = max(least, self.mean - self.margin), min(most, self.mean + self.margin)
        return min(low, self.mean), max(high, self.mean)

    def text(self, digits: int | None, least: float = -math.inf, most: float = math.inf) -> str:
        """The mean with its margin, or with both ends where one of them had to be cut.

        Without `digits` after the point, it has four significant ones.
        """
        if self.mean is None:
            return "none"
        form = f",.{digits}f" if digits is not None else ",.0f" if abs(self.mean) > 999 else ".4g"
        mean, (low, high) = f"{self.mean:{form}}", self.ends(least, most)
        if self.margin is None:
            return mean
        if (low, high) == self.ends():
            return f"{mean} ± {self.margin:{form.replace('4g', '3g')}}"
        return f"{mean} ({low:{form}} to {high:{form}})"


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
    tests, least_ps = list[dict[str, Any]](), []
    for (first, a), (second, b) in combinations(present.items(), 2):
        wins = float(stats.rankdata([*a, *b])[: len(a)].sum()) - math.comb(len(a) + 1, 2)
        effect, p = wins / (len(a) * len(b)), score_test(a, b)
        tests.append({"metric": metric, "first": first, "second": second, "effect": effect, "p": p})
        least_ps.append(least_score_p(len(a), len(b)))
    return corrected(tests, least_ps)


def corrected(tests: list[dict[str, Any]], least_ps: Sequence[float]) -> list[dict[str, Any]]:
    """Add each test's verdict. It is `decidable` if the least possible p-values would pass."""
    ps = holm([test["p"] for test in tests])
    return [
        test | {"p_holm": p, "significant": p < ALPHA, "decidable": min(p, least) < ALPHA}
        for test, p, least in zip(tests, ps, holm(least_ps), strict=True)
    ]


def size_to_decide(least_p: Callable[[int], float], sides: int) -> int:
    """The smallest sample at which a test among all pairs of `sides` can be significant."""
    return next(size for size in count(1) if least_p(size) * math.comb(sides, 2) < ALPHA)


def score_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p-value of the Mann-Whitney test: twice its smaller tail.

    It is exact, ties included, for samples of up to 50, and for larger ones that are mostly tied.
    Beyond that it is the normal approximation, with the correction for ties.
    """
    fewer, more = sorted((first, second), key=len)
    ranks = (2 * stats.rankdata([*fewer, *more])).astype(np.int64)  # a tie's rank may be a half
    ranks -= np.bincount(ranks).argmax()  # the largest tie then adds nothing to a sum
    if not ranks.any():
        return 1.0
    ranks //= np.gcd.reduce(ranks)
    ways = _ways_to_sum(tuple(np.sort(ranks).tolist()), len(fewer))
    if ways is None:
        return float(stats.mannwhitneyu(first, second, method="asymptotic").pvalue)
    sums, counts = ways
    observed = ranks[: len(fewer)].sum()
    tail = min(counts[sums <= observed].sum(), counts[sums >= observed].sum())
    return min(1.0, float(2 * tail / counts.sum()))


@lru_cache(maxsize=32)  # samples of one size with no ties all have the same ranks
def _ways_to_sum(ranks: tuple[int, ...], size: int) -> tuple[Any, Any] | None:
    """The sums of `size` of these sorted ranks, and how common each is. None if that is slow."""
    others = [rank for rank in ranks if rank]
    zeros, most, floor = len(ranks) - len(others), min(size, len(others)), min(0, others[0])
    steps = [rank - floor for rank in others]
    width = sum(steps[-most:]) + 1
    if len(steps) * most * width > _MAX_EXACT_STEPS:
        return None
    ways = np.zeros((most + 1, width))  # by how many of the others are chosen, and by their sum
    ways[0, 0] = 1
    for seen, step in enumerate(steps):
        rows = min(seen + 1, most)
        reach = sum(steps[seen - rows + 1 : seen]) + 1
        ways[1 : rows + 1, step : step + reach] += ways[:rows, :reach].copy()
    chosen = np.arange(most + 1)[:, None]
    fillings = [math.comb(zeros, size - number) for number in range(most + 1)]
    largest = max(fillings)
    ways *= np.array([filling / largest for filling in fillings])[:, None]
    sums = np.arange(width) + chosen * floor
    counts = np.bincount((sums - most * floor).ravel(), ways.ravel())
    return np.arange(len(counts)) + most * floor, counts


def least_score_p(first: int, second: int | None = None) -> float:
    """The least p-value that `score_test` can give for samples of these sizes."""
    return min(1.0, 2 / math.comb(first + (second or first), first))


def wins_test(first: Sequence[bool], second: Sequence[bool]) -> float:
    """The two-sided p-value of Fisher's exact test between two win rates."""
    counts = [[sum(side), len(side) - sum(side)] for side in (first, second)]
    return float(stats.fisher_exact(counts).pvalue)


def sign_test(gaps: Sequence[int]) -> float:
    """The exact two-sided p-value for paired results, each of which is -1, 0 or 1."""
    decided = len(gaps) - gaps.count(0)
    return float(stats.binomtest(gaps.count(1), decided).pvalue) if decided else 1.0


def least_sign_p(pairs: int) -> float:
    return min(1.0, 2 * 0.5**pairs)


def holm(ps: Sequence[float]) -> list[float]:
    order = np.argsort(ps)
    raised = np.maximum.accumulate(np.take(ps, order) * np.arange(len(ps), 0, -1))
    return [min(1.0, float(p)) for p in raised[np.argsort(order)]]


def _present(sample: Iterable[float | None]) -> list[float]:
    return [value for value in sample if value is not None]
