"""Selects a Sokoban pack's levels: what to ask of each search, and what to accept."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from pcg._games.sokoban.level import FREE, Level, distance
from pcg._games.sokoban.pulls import FEW_PUSHES
from pcg._games.sokoban.solver import SokobanSolved, solved
from pcg._games.vgdl.engine.records import LAST_TICK
from pcg._levels.order import PackOrder
from pcg._levels.sokoban.plans import KEPT_SHARE, LESSON, Plan
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.budget import check_budget
from pcg._search.sets.find_set import SetSearch
from pcg._search.sets.selection import Selection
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
    wanted: int = 1
    spacing: float = 1.0  # the share of the plan's least distance among them


def select_levels(
    order: PackOrder, plans: list[Plan], journal: Journal, progress: Callable[[float], None]
) -> list[Chosen]:
    """Up to a level for each plan, easiest first. The best rejects make up any shortfall."""
    searcher = searcher_of(order)
    check_budget(plans[-1].domain().space, searcher_from(searcher), plans[-1].budget)
    _search(_Task(0, plans[0]._replace(budget=1), searcher, 0))  # compiles here, once
    selection = _Levels(order, len(plans), journal, progress)
    tasks = [  # the slowest first, so that the cores finish together
        _Task(number, plan, searcher, selection.rng.getrandbits(31))
        for number, plan in reversed(list(enumerate(plans)))
    ]
    chosen = selection.fill(tasks)
    return sorted(chosen, key=lambda entry: (entry.solved.rating, entry.solved.pushes))


class _Levels(Selection[_Task, Chosen]):
    def __init__(
        self, order: PackOrder, count: int, journal: Journal, progress: Callable[[float], None]
    ) -> None:
        super().__init__(_search, count, journal, order.workers, progress)
        self._order = order

    def key(self, task: _Task) -> str:
        return f"{task.number} {task.seed}"

    def candidates(self, task: _Task, result: list[Any]) -> Iterator[Chosen]:
        """Yield each level with its best solution, if the video game leaves time for that."""
        levels = (Level(tuple(rows)) for rows in result)
        for level in levels if task.plan.keeps_size else map(Level.cropped, levels):
            if (best := solved(level)).solution and len(best.solution) < LAST_TICK:
                yield Chosen(level, best, task.plan)

    def accepts(self, task: _Task, found: Chosen) -> bool:
        return _gap(found, self.chosen) >= 1 and not any(misses_of(found, self._order))

    def retry(self, task: _Task, result: list[Any]) -> _Task | None:
        """The second search brings spares, and the last any that differ, for a cramped template."""
        if not task.spacing:
            return None
        wanted, spacing = (_SPARES, 1.0) if task.wanted == 1 else (self._count + _SPARES, 0.0)
        return task._replace(seed=self.rng.getrandbits(31), wanted=wanted, spacing=spacing)

    def merit(self, task: _Task, reject: Chosen) -> tuple[int, float, float] | None:
        if reject.plan is not task.plan or not (gap := _gap(reject, self.chosen)):
            return None
        error = abs((reject.solved.rating or 0) - task.plan.options["rating"])
        return -len(list(misses_of(reject, self._order))), min(1.0, gap), -error


def searcher_of(order: PackOrder) -> Any:
    return "ucg-plus" if order.searcher is None else order.searcher


def misses_of(entry: Chosen, order: PackOrder) -> Iterator[tuple[str, str]]:
    """Yield each way in which a level falls short of the order, with the level's own figure."""
    result, length = entry.solved, order.length
    if order.difficulty and result.difficulty != order.difficulty.strip().lower():
        yield f"these levels are not {order.difficulty}", f"{result.difficulty}"
    if length and not _LENGTHS[0] * length <= (result.moves or 0) <= _LENGTHS[1] * length:
        kind = f"the wins of these levels are far from the length of {length}"
        yield kind, f"{result.moves} moves"
    if not length and entry.plan.options["rating"] != LESSON and (result.pushes or 0) < FEW_PUSHES:
        yield f"these levels need fewer than {FEW_PUSHES} pushes", f"{result.pushes}"


def _search(task: _Task) -> list[list[str]]:
    """The rows of the best levels of a search, best first."""
    plan, domain, steering = task.plan, task.plan.domain(), None
    if plan.start:
        cells = range(len(domain._frame.template.cells(FREE)))
        kept = Random(task.seed).sample(cells, int(KEPT_SHARE * len(cells)))
        steering = Steering(domain.space, [domain.genome_of(plan.start.rows)], dict.fromkeys(kept))
    apart = max(_BARELY, task.spacing * plan.min_distance)
    search = SetSearch(domain, task.wanted, None, apart, steering)
    found = search.run(searcher_from(task.searcher), plan.budget, task.seed)
    if found.stopped:
        raise found.stopped
    return [list(domain._level(one.genome).rows) for one in found.results]


def _gap(entry: Chosen, others: list[Chosen]) -> float:
    """The distance to the nearest other level, where 1 is what the level's plan asks for."""
    gaps = (distance(entry.level, other.level) for other in others)
    return min(gaps, default=float("inf")) / entry.plan.min_distance


def alike_levels(chosen: list[Chosen]) -> list[int]:
    """The places of the levels that are too like a harder one."""
    return [n for n, entry in enumerate(chosen) if _gap(entry, chosen[n + 1 :]) < 1]
