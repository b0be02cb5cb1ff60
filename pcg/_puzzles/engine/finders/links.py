"""Techniques of one value: skyscrapers and their kin, colouring, and a cage's required value."""

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.filters import BROKEN, narrow
from pcg._puzzles.engine.finders.quotas import is_open_for, seat_in, wanted_values
from pcg._puzzles.engine.finders.sight import (
    MOST_SETS,
    map_peers,
    open_values,
    sees,
    set_to_holders,
    set_to_seen,
    strike_common,
)
from pcg._puzzles.engine.moves import (
    COLOURING,
    REQUIRED,
    TWO_LINKS,
    effort_for,
    note,
    offer,
    strike,
)
from pcg._puzzles.engine.tables import (
    AUTOMATON,
    DIFFERENT,
    NONE,
    Engine,
    is_single,
    lowest,
    new_stamp,
    size_of,
)
from pcg._puzzles.forms.techniques import GROUPED, PLAIN


def two_links(engine: Engine, _size: int) -> None:
    """Two rules need a value, and cannot both have it where they meet a third, the bridge.

    So one of them has it elsewhere, and a variable that sees all those places cannot have it.
    """
    map_peers(engine)
    values = open_values(engine)
    while values:
        set_to_holders(engine, 0, values & -values)
        for bridge in range(engine.rule_count):
            if engine.rules[bridge].kind == DIFFERENT and engine.on[bridge]:
                _links_across(engine, bridge, values & -values)
        values &= values - 1


@inlined
def _links_across(engine: Engine, bridge: int, value: int) -> None:
    """Each arm is a rule, its places in the bridge, and its number of places in all."""
    rule, stamp, arms, count = engine.rules[bridge], new_stamp(engine, 1), engine.scratch, 1
    for seat in range(rule.size):
        variable = engine.scopes[rule.start + seat]
        if not is_open_for(engine, variable, value):
            continue
        for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
            arm = engine.watches[watch]
            if arm == bridge or engine.marks[arm] == stamp or count == MOST_SETS:
                continue
            engine.marks[arm] = stamp
            if engine.rules[arm].kind == DIFFERENT and wanted_values(engine, arm) & value:
                inside, places, source, is_seen = 0, 0, 0, True
                for i in range(engine.rules[arm].start, engine.rules[arm].end):
                    other = engine.scopes[i]
                    if is_seen and engine.domains[other] & value:
                        places, at = places + 1, seat_in(engine, other, bridge)
                        if at == NONE:
                            is_seen, source = set_to_seen(engine, count, source, other), count
                        else:
                            inside |= 1 << at
                arms[3 * count], arms[3 * count + 1], arms[3 * count + 2] = arm, inside, places
                count += is_seen and source != 0
    for a in range(1, count):
        for b in range(1, a):
            if not arms[3 * a + 1] & arms[3 * b + 1] and strike_common(engine, a, b, value):
                first, second = (a, b) if arms[3 * a + 2] >= arms[3 * b + 2] else (b, a)
                way = PLAIN if arms[3 * first + 2] == 2 else GROUPED
                first, second = arms[3 * first], arms[3 * second]
                traits = way, engine.rules[first].family, engine.rules[second].family, rule.family
                note(engine, bridge)
                offer(
                    engine, TWO_LINKS, first, second, value, effort_for(engine, TWO_LINKS, traits)
                )


@inlined
def two_places(engine: Engine, number: int, value: int) -> tuple[int, int]:
    """The places of a value that a rule needs, if it has just two, or else NONE."""
    rule, seats = engine.rules[number], 0
    if rule.kind == DIFFERENT and wanted_values(engine, number) & value:
        for i in range(rule.size):
            seats |= (engine.domains[engine.scopes[rule.start + i]] & value != 0) << i
    if size_of(seats) != 2:
        return NONE, NONE
    first, second = lowest(seats), lowest(seats & seats - 1)
    return engine.scopes[rule.start + first], engine.scopes[rule.start + second]


def colouring(engine: Engine, _size: int) -> None:
    """Where a rule has two places for a value, they take opposite colours, and one colour is true.

    A move notes each variable, doubled, plus its colour. `other` is a colour that sees itself.
    """
    map_peers(engine)
    values, cells = open_values(engine), engine.scratch
    while values:
        value, stamp = values & -values, new_stamp(engine, 1)
        for root in range(engine.variable_count):
            if engine.marks[root] == stamp or not is_open_for(engine, root, value):
                continue
            engine.marks[root], cells[0], count, done = stamp, 2 * root, 1, 0
            while done < count:
                variable, colour, done = cells[done] >> 1, cells[done] & 1, done + 1
                for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
                    first, second = two_places(engine, engine.watches[watch], value)
                    other = first + second - variable
                    if first != NONE and engine.marks[other] != stamp:
                        engine.marks[other], cells[count] = stamp, 2 * other + 1 - colour
                        count += 1
            if count > 3:
                _offer_colours(engine, count, value)
        values &= values - 1


@inlined
def _offer_colours(engine: Engine, count: int, value: int) -> None:
    cells, false = engine.scratch, int(NONE)
    for a in range(count):
        note(engine, cells[a])
        for b in range(a):
            if cells[a] & 1 == cells[b] & 1 and sees(engine, cells[a] >> 1, cells[b] >> 1):
                false = cells[a] & 1
    for variable in range(engine.variable_count):
        if is_open_for(engine, variable, value):
            seen = own = 0
            for a in range(count):
                seen |= sees(engine, variable, cells[a] >> 1) << (cells[a] & 1)
                own |= (variable == cells[a] >> 1) << (cells[a] & 1)
            if seen == 3 if false == NONE else own >> false & 1:
                strike(engine, variable, value)
    effort = effort_for(engine, COLOURING, (NONE, NONE, NONE, NONE))
    offer(engine, COLOURING, NONE, false, value, effort)


def required(engine: Engine, _size: int) -> None:
    """Each way to meet a sum or a table has a value, so what sees all its places cannot have it."""
    map_peers(engine)
    values = open_values(engine)
    while values:
        value = values & -values
        set_to_holders(engine, 0, value)
        for number in range(engine.rule_count):
            rule, seats, source, is_seen = engine.rules[number], 0, 0, True
            if rule.kind != AUTOMATON or rule.is_implied or not engine.on[number] or rule.size > 62:
                continue
            for i in range(rule.size):
                variable = engine.scopes[rule.start + i]
                if is_seen and is_open_for(engine, variable, value):
                    is_seen, source = set_to_seen(engine, 1, source, variable), 1
                    seats |= 1 << i
            if is_seen and not is_single(seats) and _breaks_without(engine, number, seats, value):
                strike_common(engine, 1, 1, value)
                effort = effort_for(engine, REQUIRED, (rule.family, NONE, NONE, NONE))
                offer(engine, REQUIRED, number, NONE, value, effort)
        values &= values - 1


@inlined
def _breaks_without(engine: Engine, number: int, seats: int, value: int) -> bool:
    rule, verdict = engine.rules[number], 0
    for turn in range(2):  # the second puts the value back
        for i in range(rule.size):
            engine.domains[engine.scopes[rule.start + i]] ^= value * (seats >> i & 1)
        verdict = verdict if turn else narrow(engine, number)
    return verdict == BROKEN
