"""One search, for one level of a pack."""

from typing import Any, NamedTuple

from pcg._base import registry
from pcg._search.loop import Stopped, run
from pcg._search.population import fitness_of
from pcg._search.user_searcher import searcher_from

MOST_RANDOM_WINS = 0.04  # of 200, which a level with a true 10% passes once in 700 tries

_RANDOM_EPISODES, _STRONG_EPISODES = 200, 5
_SECONDS = 10  # of play, by the play-tests' model
_USUAL_BUDGET = 1500
_FINALISTS = 3


class LevelRequest(NamedTuple):
    options: dict[str, Any]  # of the domain
    searcher: str
    budget: int | None


class TestedLevel(NamedTuple):
    layout: str
    actions: str
    seed: int
    random_wins: float
    strong_wins: float

    @property
    def is_too_easy(self) -> bool:
        return self.random_wins > MOST_RANDOM_WINS

    @property
    def difficulty(self) -> float:
        """The length of its win, up to doubled as the strong agent fails to win again."""
        return round(len(self.actions) * (2 - self.strong_wins) * (1 - self.random_wins), 1)


def domain_with(options: dict[str, Any]) -> Any:
    return registry.resolve("domain", "levels")[0](**options)


def best_level(request: LevelRequest) -> TestedLevel | None:
    """The fittest that chance seldom wins, on new seeds; or failing that, any that was won."""
    judge, finds = _searched(request), list[TestedLevel]()
    fresh = range(judge.seed + 1000, judge.seed + 1000 + _RANDOM_EPISODES)
    won = [(layout, verdict) for layout, verdict in judge.verdicts.items() if verdict.win]
    for layout, verdict in sorted(won, key=lambda pair: -fitness_of(*pair[1][:2]))[:_FINALISTS]:
        random_wins = judge.playtest(layout).random_wins(fresh)
        finds.append(TestedLevel(layout, verdict.win, judge.seed, random_wins, 0.0))
        if not finds[-1].is_too_easy:
            break
    if not finds:
        return None
    find = min(finds, key=lambda find: find.random_wins)
    test = judge.playtest(find.layout)
    wins = sum(test.attempt(seed).is_won for seed in fresh[:_STRONG_EPISODES])
    return find._replace(strong_wins=int(wins) / _STRONG_EPISODES)


def _searched(request: LevelRequest) -> Any:
    domain, budget = domain_with(request.options), request.budget or _USUAL_BUDGET
    judge, searcher = domain._judge, searcher_from(request.searcher)
    stop = None if request.budget else lambda: judge.seconds > _SECONDS
    try:
        run(domain, searcher, budget=budget, seed=domain.seed, stop=stop)
    except Stopped as stopped:
        raise stopped.as_error() from stopped.__cause__
    return judge
