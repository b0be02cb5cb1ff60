"""Tests of significance in words, for reports and the terminal."""

from collections.abc import Sequence
from typing import Any

Test = dict[str, Any]

VERDICT_COLUMNS = ("p", "p_holm", "significant", "decidable")


def verdict_cells(test: Test, is_first_higher: bool, things: str) -> tuple[str, str, str]:
    """The pair, the higher of the two, and the corrected p. `things` are what was counted."""
    higher, p = test["first" if is_first_higher else "second"], test["p_holm"]
    undecided = "too close to call" if test["decidable"] else f"too few {things} to decide"
    return (
        f"{test['first']} against {test['second']}",
        higher if test["significant"] else undecided,
        p_text(p),
    )


def p_text(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 else "< 0.001"


def ranked_tests(tests: Sequence[Test], ranking: Sequence[str]) -> list[Test]:
    """The tests in the order of their pairs' places in the ranking."""
    return sorted(tests, key=lambda t: sorted(map(ranking.index, (t["first"], t["second"]))))


def lead_of(leader: str, tests: Sequence[tuple[Test, bool]], things: str) -> str:
    """The end of a sentence about the leader. Each test comes with whether its first is higher."""
    ahead, level, is_decidable = list[str](), list[str](), False
    for test, is_first_higher in tests:
        if leader in (pair := [test["first"], test["second"]]):
            is_ahead = test["significant"] and is_first_higher == (leader == pair[0])
            (ahead if is_ahead else level).append(pair[leader == pair[0]])
            is_decidable |= test["decidable"]
    if not (ahead or level):
        return "."
    if not is_decidable:
        return f", but there are too few {things} to decide whether that is more than luck."
    if not level:
        return f", and is significantly ahead of {'all the others' if ahead[1:] else ahead[0]}."
    if not ahead:
        return f", but is not significantly ahead of {'any other' if level[1:] else level[0]}."
    return f", and is significantly ahead of {listed(ahead)}, but not of {listed(level, 'or')}."


def shortfall(size: int, needed: int, thing: str, sides: str) -> str | None:
    """A warning that no test can be significant, if `size` is less than `needed`."""
    if size >= needed:
        return None
    return (
        f"{size} {thing}{'s' * (size != 1)} each cannot decide between {sides}, however far apart "
        f"they are. That takes at least {needed} {thing}s each."
    )


def listed(names: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
