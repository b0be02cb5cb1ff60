"""A tournament's figures and its report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from pcg._base.statistics import (
    Estimate,
    corrected,
    estimate,
    least_sign_p,
    share_interval,
    sign_test,
    size_to_decide,
)
from pcg._base.tables import aligned, csv_of
from pcg._experiments.reports import plots
from pcg._experiments.reports.report import REPORT, report_file, summary_file
from pcg._experiments.reports.verdicts import (
    lead_of,
    listed,
    ranked_tests,
    shortfall,
    verdict_cells,
)
from pcg._experiments.storage.folder import FORMAT, SUMMARY

FILES = ("episodes.csv", "wins.png", SUMMARY, REPORT)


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
    _caveats: Sequence[str] = ()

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
        tests = _tests(by_agent)
        too_few = too_few_episodes(len(self.rows) // len(agents), len(agents))
        return {
            "format": FORMAT,
            "seed": self.seed,
            "agents": agents,
            "tests": tests,
            "ranking": _ranking(agents),
            "conclusion": _conclusion(agents, tests),
            "caveats": [*filter(None, [too_few]), *self._caveats],
        }

    def __repr__(self) -> str:
        summary = self.summary()
        method = f"Seed {self.seed}. Means with 95% intervals."
        tables = map(aligned, _tables(summary)[:2])
        return "\n\n".join([summary["conclusion"], *summary["caveats"], method, *tables])


def too_few_episodes(episodes: int, agents: int) -> str | None:
    needed = size_to_decide(least_sign_p, agents)
    return shortfall(episodes, needed, "episode", f"{agents} agents")


def episode_statistics(episodes: Sequence[Any]) -> dict[str, Any]:
    """Summary statistics of episodes, each of which has `won`, `score` and `ticks`."""
    wins, scores, ticks = zip(*((e.won, e.score, e.ticks) for e in episodes), strict=True)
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
    tests: list[dict[str, Any]] = []
    for (first, ours), (second, theirs) in combinations(by_agent.items(), 2):
        gaps = [a.won - b.won for a, b in zip(ours, theirs, strict=True)]
        (gap, margin), p = estimate(gaps), sign_test(gaps)
        tests.append({"first": first, "second": second, "gap": gap, "margin": margin, "p": p})
    return corrected(tests, [least_sign_p(len(by_agent[test["first"]])) for test in tests])


def _ranking(agents: dict[str, Any]) -> list[str]:
    return sorted(agents, key=lambda a: (-agents[a]["win_rate"], -agents[a]["score_mean"]))


def _conclusion(agents: dict[str, Any], tests: list[dict[str, Any]]) -> str:
    best = max(figures["win_rate"] for figures in agents.values())
    leaders = [agent for agent in _ranking(agents) if agents[agent]["win_rate"] == best]
    if len(agents) == 1:
        return f"{leaders[0]} won {best:.1%} of its episodes."
    if not best:
        return "No agent won an episode."
    if leaders[1:]:
        return f"{listed(leaders)} tie for the most wins, with {best:.1%} of their episodes."
    lead = lead_of(leaders[0], [(test, test["gap"] > 0) for test in tests], "episodes")
    return f"{leaders[0]} won the most, {best:.1%} of its episodes{lead}"


def _tables(summary: dict[str, Any]) -> list[list[list[str]]]:
    agents = {agent: summary["agents"][agent] for agent in summary["ranking"]}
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
    plot = plots.win_rates({agent: summary["agents"][agent] for agent in summary["ranking"]})
    for test in ranked_tests(summary["tests"], summary["ranking"]):
        pair, higher, p = verdict_cells(test, test["gap"] > 0, "episodes")
        gap = Estimate(100 * test["gap"], test["margin"] and 100 * test["margin"])
        tests.append([pair, gap.text(1, -100, 100), higher, p])
    report = report_file(
        "tournament.html",
        title="Tournament",
        conclusion=summary["conclusion"],
        caveats=summary["caveats"],
        method=f"{len(tournament.rows):,} episodes · seed {tournament.seed}",
        tables=_tables(summary),
        wins_plot=plot,
        tests=tests,
    )
    episodes = csv_of([row._asdict() | {"won": int(row.won)} for row in tournament.rows])
    return {"episodes.csv": episodes, "wins.png": plot, **summary_file(summary), **report}
