"""Runs the search for one level of a pack, and retests its best levels."""

from typing import Any, NamedTuple

from pcg._base import registry
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._levels.builder import Draft
from pcg._levels.judge import FINAL, Judge, Verdict
from pcg._search.adapters.searcher import searcher_from
from pcg._search.results.population import Population
from pcg._search.sets.find_set import SetSearch
from pcg._search.starts.steering import steer

MAX_RANDOM_WINS = 0.04  # share of 200 episodes; a level with a true 10% passes once in 700
PLAYED_SEARCHER = "ucg-plus:saltations=20"  # the default where an agent does the testing
PLANNED_SEARCHER = "ucg-plus:saltations=0"  # the default where a planner allows long climbs

_STRONG_EPISODES, _STRONG_TICKS = 3, 1000  # few and brief, as they are reported but decide nothing
_SLIPS = 16
_SECONDS = 4.4  # of modelled play-testing, after which a search with no budget stops
_LOOKS_SECONDS = 0.8
_STRIDE = 64  # FFEs between looks at the time, each of which costs as much as a planned level
_CLIMBS, _STALLED = 8, 1000  # the most climbs, and the new levels without a gain that end one
_DEFAULT_BUDGET = 50_000
_FINALISTS, _FINALISTS_APART = 4, 0.15


class LevelRequest(NamedTuple):
    options: dict[str, Any]  # of the domain
    searcher: str
    budget: int | None


class TestedLevel(NamedTuple):
    layout: str
    actions: str  # a win, when played with `seed`
    seed: int
    random_wins: float  # the share of new episodes that random play won
    strong_wins: float  # the share that the strong agent won
    danger: float  # the share of slips from the win that lose
    quality: float

    @property
    def is_too_easy(self) -> bool:
        return self.random_wins > MAX_RANDOM_WINS

    @property
    def difficulty(self) -> float:
        """The win's length, up to tripled by its danger, and cut by random wins."""
        return round(len(self.actions) * (1 + 2 * self.danger) * (1 - self.random_wins), 1)


def domain_with(options: dict[str, Any]) -> Any:
    return registry.resolve("domain", "levels")[0](**options)


def best_level(request: LevelRequest) -> TestedLevel | None:
    """The best level that random play seldom wins on new seeds, or else any that was won."""
    domain = domain_with(request.options)
    judge: Judge = domain._judge
    tester, tested = judge.tester, list[tuple[Verdict, str]]()
    for hope, draft in finalists(domain, request)[:_FINALISTS]:
        if not any(v.fitness >= hope and v.random_wins <= MAX_RANDOM_WINS for v, _ in tested):
            verdict = judge.tested(draft, FINAL)
            tested += [(verdict, draft.text)] * (len(verdict.win) > 0)
    if not tested:
        return None
    verdict, layout = min(
        tested, key=lambda t: (max(MAX_RANDOM_WINS, t[0].random_wins), -t[0].fitness)
    )
    test, first = tester.playtest(layout), tester.seed + FINAL.first_seed
    seeds = range(first, first + _STRONG_EPISODES)
    wins = sum(len(test.played(seed, _STRONG_TICKS).win) > 0 for seed in seeds)
    return TestedLevel(
        layout=layout,
        actions="".join(ACTIONS[action] for action in verdict.win),
        seed=tester.seed,
        random_wins=verdict.random_wins,
        strong_wins=round(wins / _STRONG_EPISODES, 3),
        danger=round(test.replayer.danger(verdict.win, tester.seed, _SLIPS), 3),
        quality=round(float(verdict.quality), 3),
    )


def finalists(domain: Any, request: LevelRequest) -> list[tuple[float, Draft]]:
    """The best few levels of each climb, but for any start, each after its fitness, the best first.

    With no budget, a climb that has stalled gives way to another, for as long as time is left.
    Where plans are quick, each begins from the best level of a climb by looks alone.
    """
    tester, ranked = domain._judge.tester, list[tuple[float, Draft]]()
    for seed in range(domain.seed, domain.seed + (1 if request.budget else _CLIMBS)):
        start = domain._start
        if start is None and tester.breadth and not request.budget:
            until = tester.seconds + _LOOKS_SECONDS
            start = [m.genome for m in _climb(domain, request, seed, None, until, plays=False)[:1]]
        found = _climb(domain, request, seed, start, _SECONDS, plays=True)
        ranked += [(member.fitness, domain._draft(member.genome)) for member in found]
        if tester.seconds > _SECONDS - _LOOKS_SECONDS:
            break
    given = domain._start and domain._draft(domain._start).text
    return sorted((pair for pair in ranked if pair[1].text != given), key=lambda pair: -pair[0])


def _climb(
    domain: Any, request: LevelRequest, seed: int, start: Any, until: float, *, plays: bool
) -> Population:
    """Search for a set of finalists, within the budget or else until this modelled time."""
    judge: Judge = domain._judge
    judge.begin_climb(plays=plays)

    def is_over() -> bool:
        return judge.stale > _STALLED or judge.tester.seconds > until

    found = SetSearch(domain, _FINALISTS, 0, _FINALISTS_APART, steer(domain, start, None)).run(
        searcher_from(request.searcher),
        request.budget or _DEFAULT_BUDGET,
        seed,
        stop=None if request.budget else is_over,
        stop_every=_STRIDE if judge.tester.breadth else 1,
    )
    if found.stopped:
        raise found.stopped
    return found.results
