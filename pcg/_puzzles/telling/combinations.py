"""Tells why a sum or a table rules values out: the ways to make it, and the facts that matter."""

from collections import defaultdict
from functools import lru_cache

from pcg._puzzles.telling.scene import Scene

_PHRASES = "ways", "so-ways", "is", "is-not", "is-one-of"
_FEW_WAYS, _MOST_WAYS = 3, 12  # no total of different digits has more
_MOST_BEGINNINGS = 2000

Ways = list[tuple[int, ...]]


def told_by_ways(scene: Scene, rule: int, known: dict[int, int]) -> tuple[list[str], list[int]]:
    """The sentences, or none if there are too many ways, and the variables of their facts."""
    words, scope = scene.words, scene.scope(rule)
    if not words.speaks(*_PHRASES):
        return [], []
    known = {number: domain for number, domain in known.items() if domain != scene.wholes[number]}
    table, wholes = scene.model._constraints[rule].data.tobytes(), [scene.wholes[n] for n in scope]
    every = _ways(table, *wholes)
    ways = _ways(table, *(known.get(n, scene.wholes[n]) for n in scope))
    if not 0 < len(ways) <= _MOST_WAYS:
        return [], []
    facts = ["; ".join(scene.fact(*fact) for fact in known.items()) + "."] * bool(known)

    def listed(phrase: str, ways: Ways) -> str:
        sets = [str(way[0]) if len(way) == 1 else f"{{{','.join(map(str, way))}}}" for way in ways]
        return words.sentence(phrase, name=scene.name(rule), values=words.listed(sets, "or"))

    if every == ways or 0 < len(every) <= _FEW_WAYS:
        return [listed("ways", every), *facts], list(known)
    return [*facts, listed("so-ways", ways)], list(known)


@lru_cache(512)
def _ways(table: bytes, *domains: int) -> Ways:
    """The sets of values that an automaton accepts, or none if they are far too many."""
    data = memoryview(table).cast("i")
    width, begun = data[1] + 1, {0: {tuple[int, ...]()}}
    for domain in domains:
        longer = defaultdict[int, set[tuple[int, ...]]](set)
        for state, ways in begun.items():
            for value, after in enumerate(data[3 + state * width : 2 + (state + 1) * width]):
                if after >= 0 and domain >> value & 1:
                    longer[after].update(tuple(sorted((*way, value))) for way in ways)
        begun = longer
        if sum(map(len, begun.values())) > _MOST_BEGINNINGS:
            return []
    return sorted({way for state, ways in begun.items() if data[2 + state * width] for way in ways})
