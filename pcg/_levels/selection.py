"""Fills a pack's places, each by its own search, and again where the level will not do."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

from pcg._base.errors import InputError
from pcg._levels.level_search import LevelRequest, TestedLevel, best_level, domain_with
from pcg._workers.workers import Workers

MOST_ALIKE = 0.85

_ROUNDS = 3
_LENGTHS, _CROWDS = (0.7, 1.3), (0.9, 1.2)  # from the first place to the last
_SHRINKING = 0.7


def fill(
    count: int,
    usual: LevelRequest,
    examples: list[str],
    seed: int,
    workers: Workers,
    progress: Callable[[float], None],
) -> list[TestedLevel]:
    """From easy to hard. A place whose levels all fall short gets the best of them."""
    rng, chosen, reserves = Random(seed), list[TestedLevel](), list[TestedLevel]()
    shares = np.linspace(0, 1, count) if count > 1 else [0.5]
    height, width = domain_with(usual.options)._builder.plan.frame.shape
    sized = usual.options | {"width": width, "height": height}
    waiting = [
        _for_place(_if_valid(sized, level=examples[place * len(examples) // count]), share)
        for place, share in enumerate(shares)
    ]
    for _ in range(_ROUNDS):
        requests = [usual._replace(options=o | {"seed": rng.getrandbits(31)}) for o in waiting]
        finds, waiting = dict[int, TestedLevel | None](), []
        for number, find in workers.in_processes(_numbered, list(enumerate(requests))):
            finds[number] = find
            progress((len(chosen) + len(finds)) / count)
        for number, request in enumerate(requests):
            find = finds[number]
            if find and not find.is_too_easy and _agreement_with(chosen, find) <= MOST_ALIKE:
                chosen.append(find)
            else:
                reserves += [find] if find else []
                waiting.append(_revised(request.options, find, usual.options))
    while len(chosen) < count and (
        reserves := [r for r in reserves if _agreement_with(chosen, r) < 1]
    ):
        chosen.append(min(reserves, key=lambda r: r.random_wins + _agreement_with(chosen, r)))
    return sorted(chosen, key=lambda find: find.difficulty)


def greatest_agreement(layouts: list[str]) -> float:
    return max((agreement(*pair) for pair in combinations(layouts, 2)), default=0.0)


def agreement(first: str, second: str) -> float:
    """The share of the inner cells that are the same."""
    a, b = (np.array([list(row) for row in text.splitlines()]) for text in (first, second))
    if a.shape != b.shape:
        return 0.0
    same = a == b
    return float((same[1:-1, 1:-1] if min(a.shape) > 2 else same).mean())


def _agreement_with(chosen: list[TestedLevel], find: TestedLevel) -> float:
    return max((agreement(find.layout, other.layout) for other in chosen), default=0.0)


def _numbered(task: tuple[int, LevelRequest]) -> tuple[int, TestedLevel | None]:
    return task[0], best_level(task[1])


def _for_place(options: dict[str, Any], share: float) -> dict[str, Any]:
    length, crowd = (float(np.interp(share, (0, 1), ends)) for ends in (_LENGTHS, _CROWDS))
    return _if_valid(
        options, length=max(1, min(2000, round(options["length"] * length))), crowd=crowd
    )


def _revised(
    options: dict[str, Any], find: TestedLevel | None, asked: dict[str, Any]
) -> dict[str, Any]:
    """Fuller if the level was too easy or too like another. Emptier, then smaller, if unwon."""
    if find:
        return _if_valid(options, crowd=options["crowd"] * 1.3)
    if options["crowd"] >= _CROWDS[0]:
        return _if_valid(options, crowd=0.6, level=asked["level"])
    shape = domain_with(options)._builder.plan.frame.shape
    sides = zip(("height", "width"), shape, strict=True)
    smaller = {name: asked[name] or min(n, max(7, round(_SHRINKING * n))) for name, n in sides}
    return _if_valid(options, **smaller)


def _if_valid(options: dict[str, Any], **changes: Any) -> dict[str, Any]:
    try:
        domain_with(options | changes)
    except InputError:  # its sprites would not fit
        return options
    return options | changes
