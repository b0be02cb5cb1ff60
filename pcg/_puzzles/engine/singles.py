"""The first stage: what one stated rule shows by itself."""

import math

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.moves import (
    ONE_RULE,
    ONLY_PLACE,
    ONLY_VALUE,
    add_removal,
    narrow_or_fail,
    offer,
    strike,
    strike_by_cause,
)
from pcg._puzzles.engine.tables import (
    AS_EASY,
    AUTOMATON,
    CONNECTED,
    DIFFERENT,
    NONE,
    OUT_OF_REACH,
    Engine,
    is_single,
    new_stamp,
    size_of,
)

ONLY_VALUE_EFFORT = 10.0  # fitted to people's times: it takes a look at every other value

_MOST_EFFORT = 15.0


@inlined
def find_singles(engine: Engine) -> None:
    """Offer all that a round could take. Rules whose moves must be harder are not read."""
    stamp, least, has_looked = new_stamp(engine, 1), math.inf, False
    bar = math.inf if engine.is_stepping else AS_EASY * engine.least_effort
    while True:
        unread, kept, seen = math.inf if has_looked else ONLY_VALUE_EFFORT, 0, engine.move_count
        if unread <= bar and not has_looked:
            _find_only_values(engine)
            unread, has_looked = math.inf, True
        for k in range(engine.due_count):
            number = engine.due[k]
            if engine.read_at[number] != stamp:
                if engine.bounds[number] <= bar:
                    engine.read_at[number] = stamp
                    _read(engine, number)
                else:
                    unread = min(unread, engine.bounds[number])
            engine.due[kept] = number
            kept += engine.bounds[number] > 0
        engine.due_count = kept
        for move in range(seen, engine.move_count):
            least = min(least, engine.moves[move].effort)
        bar = AS_EASY * min(least, unread)
        if unread > bar or unread == math.inf:
            break


@inlined
def _read(engine: Engine, number: int) -> None:
    before, engine.dirty[number] = engine.move_count, False
    if engine.rules[number].kind == DIFFERENT:
        _find_only_places(engine, number)
    elif narrow_or_fail(engine, number):
        if engine.rules[number].kind >= CONNECTED:
            _offer_by_cause(engine, number)
        else:
            _offer_rule(engine, number)
    engine.bounds[number] = engine.moves[before].effort if engine.move_count > before else 0.0


@inlined
def _find_only_values(engine: Engine) -> None:
    for variable in range(engine.variable_count):
        domain = engine.domains[variable]
        if is_single(domain) and not engine.placed[variable]:
            add_removal(engine, variable, ~domain)
            offer(engine, ONLY_VALUE, NONE, NONE, domain, ONLY_VALUE_EFFORT)


@inlined
def _find_only_places(engine: Engine, number: int) -> None:
    rule, once, twice, done = engine.rules[number], 0, 0, 0
    for i in range(rule.start, rule.end):
        domain = engine.domains[engine.scopes[i]]
        twice |= once & domain
        once |= domain
        done |= domain * engine.placed[engine.scopes[i]]
    if rule.values & ~once:
        engine.failed = number
    values = rule.values & ~twice & ~done
    if values:
        for i in range(rule.start, rule.end):
            alone = engine.domains[engine.scopes[i]] & values
            if alone:
                value = alone & -alone  # if there are two, the rule breaks next
                add_removal(engine, engine.scopes[i], ~value)
                offer(engine, ONLY_PLACE, number, NONE, value, rule.effort)


@inlined
def _offer_rule(engine: Engine, number: int) -> None:
    """An automaton's move is harder, the more there is to look through for what it removes."""
    rule, spare, removed, is_full = engine.rules[number], 0, 0, False
    for i in range(rule.size):
        variable = engine.scopes[rule.start + i]
        domain = engine.domains[variable]
        spare += size_of(domain) - 1
        removed += size_of(domain & ~engine.keep[i])
        is_full |= domain & ~engine.keep[i] & engine.masks[rule.start + i] != 0
        strike(engine, variable, ~engine.keep[i])
    effort = rule.effort * spare / removed if rule.kind == AUTOMATON else rule.effort
    offer(engine, ONE_RULE, number, int(is_full), 0, min(effort, max(rule.effort, _MOST_EFFORT)))


@inlined
def _offer_by_cause(engine: Engine, number: int) -> None:
    rule = engine.rules[number]
    for i in range(rule.size):
        argument = engine.causes[i] & 7
        if (
            engine.keep[i] != engine.domains[engine.scopes[rule.start + i]]
            and argument < OUT_OF_REACH
        ):
            strike_by_cause(engine, number, engine.causes[i])
            offer(engine, ONE_RULE, number, argument, 0, rule.effort)
