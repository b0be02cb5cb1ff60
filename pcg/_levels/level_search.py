"""Runs the search for one level of a pack, and retests its best levels."""

from typing import Any, NamedTuple

from pcg._base import registry
from pcg._search.loop import Stopped, run
from pcg._search.population import fitness_of
from pcg._search.user_searcher import searcher_from

MAX_RANDOM_WINS = 0.04  # share of 200 episodes; a level with a true 10% passes once in 700

_RANDOM_EPISODES, _STRONG_EPISODES = 200, 5
_SECONDS = 10  # of modelled play-testing, after which a search with no budget stops
_DEFAULT_BUDGET = 1500
_FINALISTS = 3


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

    @property
    def is_too_easy(self) -> bool:
        return self.random_wins > MAX_RANDOM_WINS

    @property
    def difficulty(self) -> float:
        """The win's length, up to doubled by the strong agent's losses, and cut by random wins."""
        return round(len(self.actions) * (2 - self.strong_wins) * (1 - self.random_wins), 1)


def domain_with(options: dict[str, Any]) -> Any:
    return registry.resolve("domain", "levels")[0](**options)


def best_level(request: LevelRequest) -> TestedLevel | None:
    """The fittest level that random play seldom wins on new seeds, or else any that was won."""
    judge, finalists = _run_search(request), list[TestedLevel]()
    fresh = range(judge.seed + 1000, judge.seed + 1000 + _RANDOM_EPISODES)
    won = [(layout, verdict) for layout, verdict in judge.verdicts.items() if verdict.win]
    for layout, verdict in sorted(won, key=lambda pair: -fitness_of(*pair[1][:2]))[:_FINALISTS]:
        random_wins = (test := judge.playtest(layout)).random_wins(fresh)
        if test.is_cut_short:
            continue
        finalists.append(TestedLevel(layout, verdict.win, judge.seed, random_wins, 0.0))
        if not finalists[-1].is_too_easy:
            break
    if not finalists:
        return None
    level = min(finalists, key=lambda level: level.random_wins)
    test = judge.playtest(level.layout)
    wins = sum(test.attempt(seed).is_won for seed in fresh[:_STRONG_EPISODES])
    return level._replace(strong_wins=int(wins) / _STRONG_EPISODES)


def _run_search(request: LevelRequest) -> Any:
    """Run the search, and return the domain's judge, which holds the verdicts."""
    domain, budget = domain_with(request.options), request.budget or _DEFAULT_BUDGET
    judge, searcher = domain._judge, searcher_from(request.searcher)
    stop = None if request.budget else lambda: judge.seconds > _SECONDS
    try:
        run(domain, searcher, budget=budget, seed=domain.seed, stop=stop)
    except Stopped as stopped:
        raise stopped.as_error() from stopped.__cause__
    return judge
