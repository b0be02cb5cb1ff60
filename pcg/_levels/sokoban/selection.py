"""Selects a Sokoban pack's levels, with a search for each, and more for any that is rejected."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from pcg._games.sokoban.level import FREE, Level, distance
from pcg._games.sokoban.pulls import FEW_PUSHES
from pcg._games.sokoban.solver import SokobanSolved, solved
from pcg._games.vgdl.engine.records import LAST_TICK
from pcg._levels.order import DEFAULT_SEARCHER, PackOrder
from pcg._levels.sokoban.plans import KEPT_SHARE, Plan
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.budget import check_budget
from pcg._search.sets.find_set import SetSearch
from pcg._search.starts.steering import Steering
from pcg._workers.journal import Journal

_LENGTHS = 0.7, 1.3  # factors within which a solution's moves meet the length asked for
_BARELY = 0.001  # as a distance
_SPARES = 5


class Chosen(NamedTuple):
    level: Level
    solved: SokobanSolved
    plan: Plan


class _Task(NamedTuple):
    number: int
    plan: Plan
    searcher: Any
    seed: int
    wanted: int
    min_distance: float


def select_levels(
    order: PackOrder, plans: list[Plan], journal: Journal, progress: Callable[[float], None]
) -> list[Chosen]:
    """Up to a level for each plan, easiest first. The best rejects make up any shortfall."""
    rng, chosen, waiting = Random(journal.seed), list[Chosen](), dict(enumerate(plans))
    rejects: dict[int, list[Chosen]] = {number: [] for number in waiting}
    searcher = searcher_of(order)
    check_budget(plans[-1].domain().space, searcher_from(searcher), plans[-1].budget)
    _search(_Task(0, plans[0]._replace(budget=1), searcher, 0, 1, 1.0))  # compiles here, once
    # Later rounds bring more candidates. The last brings any that differ, for a cramped template.
    for wanted, share in ((1, 1.0), (_SPARES, 1.0), (len(plans) + _SPARES, 0.0)):
        tasks = [  # the slowest first, so that the cores finish together
            _Task(number, plan, searcher, rng.getrandbits(31), wanted, share * plan.min_distance)
            for number, plan in reversed(waiting.items())
        ]
        keyed, found = {f"{t.number} {t.seed}": t for t in tasks}, dict[int, list[Level]]()
        for key, levels in journal.results(_search, keyed, order.workers):
            found[keyed[key].number] = [Level(tuple(rows)) for rows in levels]
            progress((len(chosen) + len(found)) / len(plans))
        for number, levels in sorted(found.items(), reverse=True):
            for candidate in _rated(levels, plans[number]):
                if _gap(candidate, chosen) >= 1 and not any(misses_of(candidate, order)):
                    chosen.append(candidate)
                    del waiting[number]
                    break
                rejects[number].append(candidate)

    def merit(entry: Chosen) -> tuple[int, float, float]:
        error = abs((entry.solved.rating or 0) - entry.plan.options["rating"])
        return -len(list(misses_of(entry, order))), min(1.0, _gap(entry, chosen)), -error

    for number in waiting:
        if different := [entry for entry in rejects[number] if _gap(entry, chosen) > 0]:
            chosen.append(max(different, key=merit))
    return sorted(chosen, key=lambda entry: (entry.solved.rating, entry.solved.pushes))


def searcher_of(order: PackOrder) -> Any:
    """The usual default spreads these long searches over too many saltations."""
    return "ucg-plus" if order.searcher is DEFAULT_SEARCHER else order.searcher


def misses_of(entry: Chosen, order: PackOrder) -> Iterator[tuple[str, str]]:
    """Yield each way in which a level falls short of the order, with the level's own figure."""
    result, length = entry.solved, order.length
    if order.difficulty and result.difficulty != order.difficulty.strip().lower():
        yield f"these levels are not {order.difficulty}", f"{result.difficulty}"
    if length and not _LENGTHS[0] * length <= (result.moves or 0) <= _LENGTHS[1] * length:
        kind = f"the wins of these levels are far from the length of {length}"
        yield kind, f"{result.moves} moves"
    if not length and (result.pushes or 0) < FEW_PUSHES:
        yield f"these levels need fewer than {FEW_PUSHES} pushes", f"{result.pushes}"


def _search(task: _Task) -> list[list[str]]:
    """The rows of the best levels of a search, best first."""
    plan, domain, steering = task.plan, task.plan.domain(), None
    if plan.start:
        cells = range(len(domain._frame.template.cells(FREE)))
        kept = Random(task.seed).sample(cells, int(KEPT_SHARE * len(cells)))
        steering = Steering(domain.space, [domain.genome_of(plan.start.rows)], dict.fromkeys(kept))
    search = SetSearch(domain, task.wanted, None, max(_BARELY, task.min_distance), steering)
    found = search.run(searcher_from(task.searcher), plan.budget, task.seed)
    if found.stopped:
        raise found.stopped
    return [list(domain._level(one.genome).rows) for one in found.results]


def _rated(levels: list[Level], plan: Plan) -> Iterator[Chosen]:
    """Yield each level with its best solution, if the video game leaves time for that."""
    for level in levels if plan.keeps_size else map(Level.cropped, levels):
        if (result := solved(level)).solution and len(result.solution) < LAST_TICK:
            yield Chosen(level, result, plan)


def _gap(entry: Chosen, others: list[Chosen]) -> float:
    """The distance to the nearest other level, where 1 is what the level's plan asks for."""
    gaps = (distance(entry.level, other.level) for other in others)
    return min(gaps, default=float("inf")) / entry.plan.min_distance


def alike_levels(chosen: list[Chosen]) -> list[int]:
    """The places of the levels that are too like a harder one."""
    return [n for n, entry in enumerate(chosen) if _gap(entry, chosen[n + 1 :]) < 1]
