"""The first stage: what one rule shows by itself."""

import math

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.moves import (
    IMPLIED,
    ONE_RULE,
    ONLY_PLACE,
    ONLY_VALUE,
    narrow_or_fail,
    offer,
    offer_placing,
    strike,
)
from pcg._puzzles.engine.tables import (
    AS_EASY,
    AUTOMATON,
    DIFFERENT,
    NONE,
    Engine,
    is_single,
    size_of,
)

ONLY_VALUE_EFFORT = 10.0  # fitted to people's times: it takes a look at every other value
IMPLIED_EFFORT = 20.0

_MOST_EFFORT = 15.0


@inlined
def find_singles(engine: Engine, most_effort: float) -> None:
    """Offer what the stated rules show, or else the implied ones, which begin the second stage."""
    status = engine.status[0]
    for variable in range(len(engine.domains)):
        domain = engine.domains[variable]
        if is_single(domain) and not engine.placed[variable]:
            offer_placing(engine, ONLY_VALUE, NONE, variable, domain, ONLY_VALUE_EFFORT)
    least, seen = math.inf, 0
    for turn in range(2 + (most_effort >= IMPLIED_EFFORT)):  # changed, pending, and implied rules
        for move in engine.moves[seen : status["moves"]]:
            least = min(least, move["effort"])
        seen = status["moves"]
        for number in range(0 if turn == 2 and seen else len(engine.rules)):
            rule, before = engine.rules[number], status["moves"]
            if turn == 1:
                is_due = 0 < engine.pending[number] <= AS_EASY * least
            else:
                is_due = engine.dirty[number] and rule["is_implied"] == (turn == 2)
            if is_due and engine.on[number]:
                if rule["kind"] == DIFFERENT and turn < 2:
                    _find_only_places(engine, number)
                elif narrow_or_fail(engine, number):
                    _offer_rule(engine, number)
                has_move = status["moves"] > before
                effort = engine.moves[before]["effort"] if has_move and turn < 2 else 0.0
                engine.dirty[number] = has_move and turn == 2
                engine.pending[number] = effort if turn else -effort
            elif turn == 1:
                engine.pending[number] = abs(engine.pending[number])  # less than 0 while on offer


@inlined
def _find_only_places(engine: Engine, number: int) -> None:
    rule, once, twice = engine.rules[number], 0, 0
    for i in range(rule["size"]):
        domain = engine.domains[engine.scopes[rule["start"] + i]]
        twice |= once & domain
        once |= domain
    if rule["values"] & ~once:
        engine.status[0]["failed"] = number
    for i in range(rule["size"]):
        variable = engine.scopes[rule["start"] + i]
        alone = engine.domains[variable] & rule["values"] & ~twice
        if alone and not engine.placed[variable]:
            value = alone & -alone  # if there are two, the rule breaks next
            offer_placing(engine, ONLY_PLACE, number, variable, value, rule["effort"] / 100)


@inlined
def _offer_rule(engine: Engine, number: int) -> None:
    """An automaton's move is harder, the more there is to look through for what it removes."""
    rule, spare, removed = engine.rules[number], 0, 0
    for i in range(rule["size"]):
        variable = engine.scopes[rule["start"] + i]
        spare += size_of(engine.domains[variable]) - 1
        removed += size_of(engine.domains[variable] & ~engine.keep[i])
        strike(engine, variable, ~engine.keep[i])
    effort = rule["effort"] / 100
    if rule["is_implied"]:
        offer(engine, IMPLIED, number, NONE, 0, IMPLIED_EFFORT)
    else:
        most = max(effort, _MOST_EFFORT)
        effort *= spare / removed if rule["kind"] == AUTOMATON else 1.0
        offer(engine, ONE_RULE, number, NONE, 0, min(effort, most))
