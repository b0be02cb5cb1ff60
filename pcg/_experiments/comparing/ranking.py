"""Comparisons on several domains, and the ranking of the searchers across them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats

from pcg._base.statistics import ALPHA, corrected, least_sign_p, sign_test, size_to_decide
from pcg._base.tables import aligned
from pcg._experiments.comparing.comparison import METRICS, Comparison
from pcg._experiments.reports.verdicts import Test, lead_of, listed, p_text
from pcg._experiments.storage.folder import FORMAT, RANKING

RANKED = ("mean", "max", "best_1000_mean", "diversity", "coverage", "qd_score")
SCOPE = (
    "Ranks ignore how large a lead is, and a gap that is only luck still counts as a win. They "
    "hold for this budget, and say nothing of other domains unless these are a fair sample of "
    "them. Variants of one domain are not independent evidence."
)

_FRIEDMAN_LEAST = 3  # domains, and searchers
_SHUFFLES = 9999


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranking:
    """The same searchers on several domains. `comparisons` has each domain's, by its spec."""

    comparisons: Mapping[str, Comparison]
    budget: int
    runs: int
    seed: int
    report: Path | None
    _names: Mapping[str, str] = field(repr=False)  # of the searchers and the domains
    _rank_by: str = field(repr=False)

    def summary(self) -> dict[str, Any]:
        """What `pcg compare --json` prints for several domains."""
        return {
            "format": FORMAT,
            "kind": RANKING,
            **{name: getattr(self, name) for name in ("budget", "runs", "seed")},
            "ranking": self._order,
            "rank_by": self._rank_by,
            "mean_ranks": {s: {m: self._mean_rank(s, m) for m in RANKED} for s in self._searchers},
            "friedman": dict(self._friedman),
            "tests": [dict(test) for test in self._tests],
            "conclusion": self._conclusion(),
            "caveats": self._caveats(),
            "domains": {domain: each.summary() for domain, each in self.comparisons.items()},
        }

    def __str__(self) -> str:
        """The conclusion, the mean ranks, and each domain's own conclusion."""
        method = (
            f"Seed {self.seed}: {self.runs:,} x {self.budget:,} evaluations on each domain. "
            f"Mean ranks, where 1 is best."
        )
        each = "\n".join(f"{name}: {c._conclusion()}" for name, c in self.comparisons.items())
        parts = [self._conclusion(), *self._caveats(), method, aligned(self._table()), each, SCOPE]
        return "\n\n".join(parts)

    @property
    def _searchers(self) -> list[str]:
        return list(next(iter(self.comparisons.values()))._results)

    @cached_property
    def _ranks(self) -> dict[str, dict[str, list[float]]]:
        """By metric and searcher, the rank on each domain. Equals share their ranks' mean."""
        ranks = {}
        for metric in RANKED:
            each = self.comparisons.values()
            means = [[c._estimate(s, metric).mean for c in each] for s in self._searchers]
            # A searcher with no figure comes last, and the error of a sum breaks no tie.
            scores = np.nan_to_num(np.array(means, float), nan=-1).round(12)
            rows = stats.rankdata(-scores, axis=0).tolist()
            ranks[metric] = dict(zip(self._searchers, rows, strict=True))
        return ranks

    def _mean_rank(self, searcher: str, metric: str = "") -> float:
        return float(np.mean(self._ranks[metric or self._rank_by][searcher]))

    @property
    def _order(self) -> list[str]:
        return sorted(self._searchers, key=self._mean_rank)

    @cached_property
    def _friedman(self) -> dict[str, float | None]:
        """Friedman's p-value for each metric, or None with too few domains or searchers."""
        if min(len(self.comparisons), len(self._searchers)) < _FRIEDMAN_LEAST:
            return dict.fromkeys(RANKED)
        return {metric: friedman_p(list(ranks.values())) for metric, ranks in self._ranks.items()}

    @cached_property
    def _tests(self) -> list[Test]:
        """Sign tests of each pair. Unlike mean ranks, they do not depend on the other searchers."""
        tests = []
        for metric, ranks in self._ranks.items():
            some = []
            for first, second in combinations(self._order, 2):
                gaps = np.sign(np.subtract(ranks[second], ranks[first])).astype(int).tolist()
                counts = {"wins": gaps.count(1), "ties": gaps.count(0), "losses": gaps.count(-1)}
                pair = {"metric": metric, "first": first, "second": second}
                some.append(pair | counts | {"p": sign_test(gaps)})
            tests += corrected(some, [least_sign_p(len(self.comparisons))] * len(some))
        return tests

    def _conclusion(self) -> str:
        order, count = self._order, len(self.comparisons)
        if len(order) == 1:
            return f"{order[0]} is the only searcher, so there is nothing to rank."
        best = self._mean_rank(order[0])
        leaders = [label for label in order if math.isclose(self._mean_rank(label), best)]
        words = METRICS[self._rank_by].words
        rank = f"the best mean rank by {words}, {best:.2f} on {count} domain{'s' * (count > 1)}"
        if leaders[1:]:
            return f"{listed(leaders)} tie for {rank}.{self._overall()}"
        tests = [(t, t["wins"] > t["losses"]) for t in self._tests if t["metric"] == self._rank_by]
        return f"{order[0]} has {rank}{lead_of(order[0], tests, 'domains')}{self._overall()}"

    def _overall(self) -> str:
        if (p := self._friedman[self._rank_by]) is None:
            return ""
        test = f"(Friedman's test, p = {p_text(p)})".replace("= <", "<")
        if p < ALPHA:
            return f" The domains agree on the order more than chance would explain {test}."
        return f" Chance could explain how far the domains agree on the order {test}."

    def _caveats(self) -> list[str]:
        caveats, sides = [], len(self._searchers)
        if len(self.comparisons) < (needed := size_to_decide(least_sign_p, sides)):
            caveats.append(
                f"To show that one of {sides} searchers beats another across domains takes at "
                f"least {needed} domains. With fewer, the ranking describes only these domains, "
                f"and each domain's own tests say which of its gaps are more than luck."
            )
        domains: dict[str, list[str]] = {}
        for domain, comparison in self.comparisons.items():
            for caveat in comparison._caveats():
                domains.setdefault(caveat, []).append(domain)
        return caveats + [f"On {listed(some)}: {caveat}" for caveat, some in domains.items()]

    def _table(self) -> list[list[str]]:
        rows = [[s, *(f"{self._mean_rank(s, m):.2f}" for m in RANKED)] for s in self._order]
        return [["Searcher", *(METRICS[metric].title for metric in RANKED)], *rows]


def friedman_p(ranks: list[list[float]]) -> float:
    """The p-value of Friedman's test, given each searcher's ranks on the domains.

    The usual chi-squared approximation is poor for a few domains, so this shuffles the ranks within
    each domain: in every way if there are few, and otherwise in a fixed sample of ways.
    """

    def spread(*samples: Any, axis: int) -> Any:  # it rises and falls with Friedman's statistic
        return sum(sample.sum(axis) ** 2 for sample in samples)

    with np.errstate(over="ignore"):  # in SciPy's count of the ways
        test = stats.permutation_test(
            ranks,
            spread,
            permutation_type="samples",
            vectorized=True,
            n_resamples=_SHUFFLES,
            batch=1000,
            alternative="greater",
            random_state=np.random.default_rng(0),
        )
    return float(test.pvalue)
