"""The simple arguments about a total of different digits, for killer's cages and kakuro's runs.

Such a constraint's name has its total, and then the largest digit as its detail.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

import pcg

Candidates = tuple[tuple[int, ...], ...]
Findings = Iterator[tuple[dict[int, Any], dict[str, Any]]]

SUM_PHRASES = """
    last-digit-step = The rest of {name} adds up to {other}.
    only-combination-step = {name} needs {other} from {first} cells, which can only be {values}.
    least-and-greatest-step = Without {cells}, {name} makes at least {first} and at most {last}.
    extremes = {name} needs {other} from its open cells, and all but one of those make at least
        {first} and at most {last}.
    required-digit-step = Every way to make {name} has a {value}, and only one cell can take it.
"""


def sum_techniques(*names: str) -> list[pcg.Technique]:
    traits = [f"one-rule {name}" for name in names]
    return [
        pcg.Technique("Last digit", *traits, effort=1, read=_last_digit),
        pcg.Technique("Only combination", *traits, effort=3, read=_only_combination),
        pcg.Technique("Least and greatest", *traits, effort=11, read=_least_and_greatest),
        pcg.Technique("Required digit", *traits, effort=12, read=_required_digit),
        pcg.Technique("Combinations", "one-rule", effort=13),
    ]


@lru_cache(256)
def _rest(name: tuple[Any, ...], cells: Candidates) -> tuple[list[int], int, list[tuple[int, ...]]]:
    """The open places, what they must add up to, and the sets of unused digits that do."""
    known = frozenset(digits[0] for digits in cells if len(digits) == 1)
    places = [place for place, digits in enumerate(cells) if len(digits) > 1]
    total = name[1] - sum(known)
    return places, total, [s for s in _sets(name[3], len(places), total) if known.isdisjoint(s)]


@lru_cache(1024)
def _sets(largest: int, size: int, total: int) -> list[tuple[int, ...]]:
    return [digits for digits in combinations(range(1, largest + 1), size) if sum(digits) == total]


def _last_digit(name: tuple[Any, ...], cells: Candidates) -> Findings:
    places, total, _ = _rest(name, cells)
    if len(places) == 1 < len(cells):
        yield {places[0]: [total]}, {"other": name[1] - total}


def _only_combination(name: tuple[Any, ...], cells: Candidates) -> Findings:
    places, total, sets = _rest(name, cells)
    if len(sets) == 1 < len(places):
        slots = {"other": total, "first": len(places), "values": sets[0]}
        yield dict.fromkeys(places, sets[0]), slots


def _least_and_greatest(name: tuple[Any, ...], cells: Candidates) -> Findings:
    places, total, _ = _rest(name, cells)
    if others := len(places[1:]):
        free = [digit for digit in range(1, name[3] + 1) if (digit,) not in cells]
        low, high = sum(free[:others]), sum(free[-others:])
        slots = {"phrase": "extremes", "other": total, "first": low, "last": high}
        yield dict.fromkeys(places, range(total - high, total - low + 1)), slots
    least, most = (sum(digits[end] for digits in cells) for end in (0, -1))
    for place, digits in enumerate(cells):
        low, high = least - digits[0], most - digits[-1]
        if len(digits) > 1 and low < high:
            allowed = range(name[1] - high, name[1] - low + 1)
            yield {place: allowed}, {"cells": [place], "first": low, "last": high}


def _required_digit(name: tuple[Any, ...], cells: Candidates) -> Findings:
    places, _, sets = _rest(name, cells)
    for digit in sets[0] if sets and len(places) > 1 else ():
        holders = [place for place in places if digit in cells[place]]
        if len(holders) == 1 and all(digit in digits for digits in sets):
            yield {holders[0]: [digit]}, {"value": digit}
