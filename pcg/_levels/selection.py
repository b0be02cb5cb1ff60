"""Selects a video game's levels: what to ask of each search, and what to accept."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._base.ledger import digest_of
from pcg._levels.distance import between_layouts
from pcg._levels.level_search import LevelRequest, TestedLevel, best_level, domain_with
from pcg._search.sets.selection import Selection
from pcg._workers.journal import Journal
from pcg._workers.workers import Workers

LEEWAY = 0.3  # the share by which a win's length may differ from the one asked for

_LENGTHS = 0.85, 1.2  # factors for the pack's first and last levels
_VARIATIONS_APART = 0.25  # the least distance among levels that share a start
_CROWDS = 0.9, 1.2  # likewise
_ROUNDS = 3
_PATHS = "game", "level", "template"
_SHRINK_FACTOR = 0.7


class Selected(NamedTuple):
    level: TestedLevel
    options: dict[str, Any]  # of the domain that made it
    planned: dict[str, Any]  # those of the first search for its place in the pack


def planned_options(count: int, base: dict[str, Any], examples: list[str]) -> list[dict[str, Any]]:
    """The domain's options for each level's first search. The examples take turns."""
    shares = np.linspace(0, 1, count) if count > 1 else [0.5]
    return [
        _scaled_options(base | {"level": examples[number * len(examples) // count]}, share)
        for number, share in enumerate(shares)
    ]


def select_levels(
    plans: list[dict[str, Any]],
    base: LevelRequest,
    journal: Journal,
    workers: Workers,
    progress: Callable[[float], None],
) -> list[Selected]:
    """Up to a level for each plan, easiest first. The best rejects make up any shortfall."""
    selection = _Levels(base.options, len(plans), journal, workers, progress)
    chosen = selection.fill(
        [_Task(_seeded(base, plan, selection.rng), plan, plan) for plan in plans]
    )
    return sorted(chosen, key=lambda entry: entry.level.difficulty)


class _Task(NamedTuple):
    request: LevelRequest
    options: dict[str, Any]
    planned: dict[str, Any]
    tries: int = 1


class _Levels(Selection[_Task, Selected]):
    def __init__(
        self,
        asked: dict[str, Any],
        count: int,
        journal: Journal,
        workers: Workers,
        progress: Callable[[float], None],
    ) -> None:
        super().__init__(_search_task, count, journal, workers, progress)
        self._asked = asked  # the user's options

    def key(self, task: _Task) -> str:
        """Paths are left out, as the same files can be named in many ways."""
        return digest_of({k: v for k, v in task.request.options.items() if k not in _PATHS})

    def candidates(self, task: _Task, result: list[Any]) -> list[Selected]:
        return [Selected(TestedLevel(*result), task.options, task.planned)] if result else []

    def accepts(self, task: _Task, found: Selected) -> bool:
        return not found.level.is_too_easy and separation(found, self.chosen) >= 1

    def retry(self, task: _Task, result: list[Any]) -> _Task | None:
        if task.tries == _ROUNDS:
            return None
        options = _retry_options(task.options, self._asked, was_won=bool(result))
        request = _seeded(task.request, options, self.rng)
        return _Task(request, options, task.planned, task.tries + 1)

    def merit(self, task: _Task, reject: Selected) -> float | None:
        gap = separation(reject, self.chosen)
        return gap - reject.level.random_wins if gap else None


def separation(entry: Selected, others: list[Selected]) -> float:
    """A level's distance from the nearest of the others, up to 1, which is far enough."""
    distance = between_layouts(domain_with(entry.options)._builder.is_free)
    enough = _VARIATIONS_APART if _has_start(entry.options) else 1
    return min([1.0, *(distance(entry.level.layout, o.level.layout) / enough for o in others)])


def _search_task(task: _Task) -> list[Any]:
    return list(best_level(task.request) or ())


def _seeded(request: LevelRequest, options: dict[str, Any], rng: Random) -> LevelRequest:
    return request._replace(options=options | {"seed": rng.getrandbits(31)})


def _scaled_options(options: dict[str, Any], share: float) -> dict[str, Any]:
    length, crowd = (float(np.interp(share, (0, 1), ends)) for ends in (_LENGTHS, _CROWDS))
    ticks = max(1, min(2000, round(options["length"] * length)))
    return _if_valid(options, length=ticks, crowd=1.0 if _has_start(options) else crowd)


def _retry_options(
    options: dict[str, Any], asked: dict[str, Any], *, was_won: bool
) -> dict[str, Any]:
    """Options for a retry: fuller if too easy or too alike; emptier, then smaller, if unwon."""
    if was_won:
        return _if_valid(options, crowd=options["crowd"] * 1.3)
    if options["crowd"] >= _CROWDS[0]:
        return _if_valid(
            options, crowd=0.6, level=(options if _has_start(options) else asked)["level"]
        )
    if options["template"] or _has_start(options):  # which set the size
        return options
    shape = domain_with(options)._builder.plan.frame.shape
    sides = zip(("height", "width"), shape, strict=True)
    smaller = {name: asked[name] or min(n, max(7, round(_SHRINK_FACTOR * n))) for name, n in sides}
    return _if_valid(options, **smaller)


def _has_start(options: dict[str, Any]) -> bool:
    return bool(options["backdrop"] == "example")


def _if_valid(options: dict[str, Any], **changes: Any) -> dict[str, Any]:
    try:
        domain_with(options | changes)
    except InputError:  # its sprites would not fit
        return options
    return options | changes
