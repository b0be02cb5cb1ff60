"""Selects a pack's levels, with a search for each, and searches again for any that is rejected."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

from pcg._base.errors import InputError
from pcg._levels.level_search import LevelRequest, TestedLevel, best_level, domain_with
from pcg._workers.workers import Workers

MAX_AGREEMENT = 0.85

_ROUNDS = 3
_LENGTHS, _CROWDS = (0.7, 1.3), (0.9, 1.2)  # factors for the pack's first and last levels
_SHRINK_FACTOR = 0.7


def select_levels(
    count: int,
    base: LevelRequest,
    examples: list[str],
    seed: int,
    workers: Workers,
    progress: Callable[[float], None],
) -> list[TestedLevel]:
    """Up to `count` levels, easiest first. The best rejected levels make up any shortfall."""
    rng, chosen, rejects = Random(seed), list[TestedLevel](), list[TestedLevel]()
    shares = np.linspace(0, 1, count) if count > 1 else [0.5]
    height, width = domain_with(base.options)._builder.plan.frame.shape
    sized = base.options | {"width": width, "height": height}
    waiting = [
        _scaled_options(_if_valid(sized, level=examples[number * len(examples) // count]), share)
        for number, share in enumerate(shares)
    ]
    for _ in range(_ROUNDS):
        requests = [base._replace(options=o | {"seed": rng.getrandbits(31)}) for o in waiting]
        results, waiting = dict[int, TestedLevel | None](), []
        for number, level in workers.in_processes(_search_task, list(enumerate(requests))):
            results[number] = level
            progress((len(chosen) + len(results)) / count)
        for number, request in enumerate(requests):
            level = results[number]
            if level and not level.is_too_easy and _agreement_with(chosen, level) <= MAX_AGREEMENT:
                chosen.append(level)
            else:
                rejects += [level] if level else []
                waiting.append(_retry_options(request.options, level, base.options))
    while len(chosen) < count and (
        rejects := [r for r in rejects if _agreement_with(chosen, r) < 1]
    ):
        chosen.append(min(rejects, key=lambda r: r.random_wins + _agreement_with(chosen, r)))
    return sorted(chosen, key=lambda level: level.difficulty)


def greatest_agreement(layouts: list[str]) -> float:
    return max((agreement(*pair) for pair in combinations(layouts, 2)), default=0.0)


def agreement(first: str, second: str) -> float:
    """The share of their inner cells in which two layouts are the same."""
    a, b = (np.array([list(row) for row in text.splitlines()]) for text in (first, second))
    if a.shape != b.shape:
        return 0.0
    same = a == b
    return float((same[1:-1, 1:-1] if min(a.shape) > 2 else same).mean())


def _agreement_with(chosen: list[TestedLevel], level: TestedLevel) -> float:
    return max((agreement(level.layout, other.layout) for other in chosen), default=0.0)


def _search_task(task: tuple[int, LevelRequest]) -> tuple[int, TestedLevel | None]:
    return task[0], best_level(task[1])


def _scaled_options(options: dict[str, Any], share: float) -> dict[str, Any]:
    length, crowd = (float(np.interp(share, (0, 1), ends)) for ends in (_LENGTHS, _CROWDS))
    ticks = max(1, min(2000, round(options["length"] * length)))
    return _if_valid(options, length=ticks, crowd=crowd)


def _retry_options(
    options: dict[str, Any], level: TestedLevel | None, asked: dict[str, Any]
) -> dict[str, Any]:
    """Options for a retry: fuller if too easy or too alike; emptier, then smaller, if unwon."""
    if level:
        return _if_valid(options, crowd=options["crowd"] * 1.3)
    if options["crowd"] >= _CROWDS[0]:
        return _if_valid(options, crowd=0.6, level=asked["level"])
    shape = domain_with(options)._builder.plan.frame.shape
    sides = zip(("height", "width"), shape, strict=True)
    smaller = {name: asked[name] or min(n, max(7, round(_SHRINK_FACTOR * n))) for name, n in sides}
    return _if_valid(options, **smaller)


def _if_valid(options: dict[str, Any], **changes: Any) -> dict[str, Any]:
    try:
        domain_with(options | changes)
    except InputError:  # its sprites would not fit
        return options
    return options | changes
