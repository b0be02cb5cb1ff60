"""Runs the search for one level of a pack, and retests its best levels."""

from typing import Any, NamedTuple

from pcg._base import registry
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._levels.builder import Draft
from pcg._levels.judge import FINAL, Judge, Verdict
from pcg._search.find_set import SetSearch
from pcg._search.steering import steer
from pcg._search.user_searcher import searcher_from

MAX_RANDOM_WINS = 0.04  # share of 200 episodes; a level with a true 10% passes once in 700

_STRONG_EPISODES, _SLIPS = 5, 16
_SECONDS = 6  # of modelled play-testing, after which a search with no budget stops
_DEFAULT_BUDGET = 100_000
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
    for draft in _finalists(domain, request):
        hope = judge.verdict(draft).fitness
        if not any(v.fitness >= hope and v.random_wins <= MAX_RANDOM_WINS for v, _ in tested):
            verdict = judge.tested(draft, FINAL)
            tested += [(verdict, draft.text)] * (len(verdict.win) > 0)
    if not tested:
        return None
    verdict, layout = min(
        tested, key=lambda t: (max(MAX_RANDOM_WINS, t[0].random_wins), -t[0].fitness)
    )
    test, first = tester.playtest(layout), tester.seed + FINAL.first_seed
    wins = sum(len(test.played(first + number).win) > 0 for number in range(_STRONG_EPISODES))
    return TestedLevel(
        layout=layout,
        actions="".join(ACTIONS[action] for action in verdict.win),
        seed=tester.seed,
        random_wins=verdict.random_wins,
        strong_wins=wins / _STRONG_EPISODES,
        danger=round(test.replayer.danger(verdict.win, tester.seed, _SLIPS), 3),
        quality=round(float(verdict.quality), 3),
    )


def _finalists(domain: Any, request: LevelRequest) -> list[Draft]:
    """The search's best levels that differ from each other, and from a start, the best first."""
    judge, start = domain._judge, domain._start
    judge.is_lazy = True
    steering = steer(domain, start, None)
    found = SetSearch(domain, _FINALISTS, 0, _FINALISTS_APART, steering).run(
        searcher_from(request.searcher),
        request.budget or _DEFAULT_BUDGET,
        domain.seed,
        stop=None if request.budget else lambda: judge.tester.seconds > _SECONDS,
    )
    if found.stopped:
        raise found.stopped
    drafts = [domain._draft(member.genome) for member in found.results]
    return [d for d in drafts if start is None or d.text != domain._draft(start).text]
