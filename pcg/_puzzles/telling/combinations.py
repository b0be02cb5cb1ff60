"""Tells why a sum or a table rules values out: the ways to make it, and the facts that matter."""

from collections import defaultdict

import numpy as np

from pcg._kernels.bits import Integers
from pcg._puzzles.engine.filters import values_allowed
from pcg._puzzles.engine.tables import Engine, values_in
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.telling.words import Words

_PHRASES = "ways", "so-ways", "is", "is-not", "is-one-of"
_FEW_WAYS, _MOST_WAYS = 3, 12  # no total of different digits has more
_MOST_BEGINNINGS = 2000


def told_by_ways(
    model: Model, engine: Engine, rule: int, removals: list[list[int]], words: Words
) -> str:
    """The sentences that come before a step's findings, or none if there are too many ways."""
    if not words.speaks(*_PHRASES):
        return ""
    scope = model._numbers(model._scope(rule))
    domains = _premises(engine, rule, scope, removals, model._all)
    ways = _ways(engine, rule, domains[scope].tolist())
    if not 0 < len(ways) <= _MOST_WAYS:
        return ""
    known = (number for number in scope if domains[number] != model._all)
    facts = "; ".join(_fact(model, engine, n, int(domains[n]), words) for n in known)
    facts += "." * bool(facts)
    every = _ways(engine, rule, [model._all] * len(scope)) if facts else ways

    def listed(phrase: str, ways: list[tuple[int, ...]]) -> str:
        sets = [str(way[0]) if len(way) == 1 else f"{{{','.join(map(str, way))}}}" for way in ways]
        name = words.slots_of(model, rule)["name"]
        return words.sentence(phrase, name=name, values=words.listed(sets, "or"))

    if every == ways or 0 < len(every) <= _FEW_WAYS:
        return f"{listed('ways', every)} {facts}".strip()
    return f"{facts} {listed('so-ways', ways)}"


def _premises(
    engine: Engine, rule: int, scope: list[int], removals: list[list[int]], full: int
) -> Integers:
    """The domains, with every value put back that the step can do without knowing of."""
    domains, places = engine.domains.copy(), {number: i for i, number in enumerate(scope)}
    left = [(places[number], int(domains[number]) & ~removed) for number, removed in removals]

    def holds_with(number: int, values: int) -> bool:
        before, domains[number] = domains[number], domains[number] | values
        allowed = values_allowed(engine, rule, domains)
        if not allowed or any(allowed[place] & ~kept for place, kept in left):
            domains[number] = before
        return bool(domains[number] != before)

    # Pencil marks go first, since a reader can see the numbers that are written in.
    for number in sorted(scope, key=engine.placed.item):
        gone = full & ~int(domains[number])
        if gone and not holds_with(number, gone) and not engine.placed[number]:
            for value in values_in(gone):
                holds_with(number, 1 << value)
    return np.asarray(domains)


def _ways(engine: Engine, rule: int, domains: list[int]) -> list[tuple[int, ...]]:
    """The sets of values that the rule's automaton accepts, or none if they are far too many."""
    start = int(engine.rules[rule]["data"])
    states, width = engine.data[start : start + 2].tolist()
    rows = engine.data[start + 2 : start + 2 + states * (width + 1)].reshape(states, -1)
    begun: dict[int, set[tuple[int, ...]]] = {0: {()}}
    for domain in domains:
        longer = defaultdict[int, set[tuple[int, ...]]](set)
        for state, ways in begun.items():
            for value, after in enumerate(rows[state, 1:].tolist()):
                if after >= 0 and domain >> value & 1:
                    longer[after].update(tuple(sorted((*way, value))) for way in ways)
        begun = longer
        if sum(map(len, begun.values())) > _MOST_BEGINNINGS:
            return []
    return sorted({way for state, ways in begun.items() if rows[state, 0] for way in ways})


def _fact(model: Model, engine: Engine, number: int, domain: int, words: Words) -> str:
    cell = words.place(model._variables[number])
    kept, gone = values_in(domain), values_in(model._all & ~domain)
    if engine.placed[number]:
        return words("is", cell=cell, value=kept[0])
    phrase, values = ("is-one-of", kept) if len(kept) < len(gone) else ("is-not", gone)
    return words(phrase, cell=cell, values=words.listed(values, "or"))
