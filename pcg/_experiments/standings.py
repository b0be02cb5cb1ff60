"""A tournament's figures and its report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from scipy import stats

from pcg._base.statistics import ALPHA, Estimate, estimate, holm, share_interval
from pcg._base.tables import aligned, csv_of
from pcg._experiments import plots
from pcg._experiments.folder import FORMAT
from pcg._experiments.report import report_file, summary_file, verdict_cells


class Row(NamedTuple):
    agent: str
    game: str
    level: int
    seed: int
    won: bool
    score: int
    ticks: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament:
    """A finished tournament. A row is one episode's agent, game, level, seed, won, score, ticks."""

    seed: int
    rows: Sequence[Row]
    report: Path | None

    def summary(self) -> dict[str, Any]:
        """What `pcg tournament --json` prints. Intervals are 95%."""
        by_agent = _grouped(self.rows, "agent")
        agents = {
            agent: episode_statistics(rows)
            | {
                "games": {
                    name: episode_statistics(some) for name, some in _grouped(rows, "game").items()
                }
            }
            for agent, rows in by_agent.items()
        }
        return {"format": FORMAT, "seed": self.seed, "agents": agents, "tests": _tests(by_agent)}

    def __repr__(self) -> str:
        return "\n\n".join(map(aligned, _tables(self.summary())[:2]))


def episode_statistics(episodes: Sequence[Any]) -> dict[str, Any]:
    """Summary statistics of episodes, each a tuple that ends with (won, score, ticks)."""
    wins, scores, ticks = zip(*(episode[-3:] for episode in episodes), strict=True)
    return {
        "episodes": len(wins),
        "win_rate": fmean(wins),
        "win_rate_interval": share_interval(fmean(wins), len(wins)),
        "score_mean": fmean(scores),
        "score_margin": estimate(scores).margin,
        "ticks_mean": fmean(ticks),
    }


def wins_text(figures: dict[str, Any]) -> str:
    low, high = figures["win_rate_interval"]
    return f"{figures['win_rate']:.1%} ({100 * low:.0f} to {100 * high:.0f})"


def score_text(figures: dict[str, Any]) -> str:
    return Estimate(figures["score_mean"], figures["score_margin"]).text(1)


def _grouped(rows: Sequence[Row], field: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    return groups


def _tests(by_agent: dict[str, list[Row]]) -> list[dict[str, Any]]:
    """Pairwise sign tests. Seeds are shared, so only those that one agent won alone count."""
    tests = []
    for (first, ours), (second, theirs) in combinations(by_agent.items(), 2):
        gaps = [a.won - b.won for a, b in zip(ours, theirs, strict=True)]
        decided, gap = len(gaps) - gaps.count(0), estimate(gaps)
        p = float(stats.binomtest(gaps.count(1), decided).pvalue) if decided else 1.0
        tests.append(
            {"first": first, "second": second, "gap": gap.mean, "margin": gap.margin, "p": p}
        )
    for test, corrected in zip(tests, holm([test["p"] for test in tests]), strict=True):  # type: ignore[misc]
        test.update(p_holm=corrected, significant=corrected < ALPHA)
    return tests


def _tables(summary: dict[str, Any]) -> list[list[list[str]]]:
    agents = summary["agents"]
    games = next(iter(agents.values()))["games"]
    overall = [
        [agent, f"{f['episodes']:,}", wins_text(f), score_text(f), f"{f['ticks_mean']:,.0f}"]
        for agent, f in agents.items()
    ]
    by_game = (
        [[title, *agents], *([g, *(text(f["games"][g]) for f in agents.values())] for g in games)]
        for title, text in (("Wins", wins_text), ("Score", score_text))
    )
    return [[["Agent", "Episodes", "Wins", "Score", "Ticks"], *overall], *by_game]


def tournament_files(tournament: Tournament) -> dict[str, bytes]:
    summary, tests = tournament.summary(), []
    plot = plots.win_rates(summary["agents"])
    for test in summary["tests"]:
        pair, higher, p = verdict_cells(test, test["gap"] > 0)
        gap = Estimate(100 * test["gap"], test["margin"] and 100 * test["margin"])
        tests.append([pair, gap.text(1), higher, p])
    report = report_file(
        "tournament.html",
        title="Tournament",
        method=f"{len(tournament.rows):,} episodes · seed {tournament.seed}",
        tables=_tables(summary),
        wins_plot=plot,
        tests=tests,
    )
    episodes = csv_of([row._asdict() | {"won": int(row.won)} for row in tournament.rows])
    return {"episodes.csv": episodes, "wins.png": plot, **summary_file(summary), **report}
