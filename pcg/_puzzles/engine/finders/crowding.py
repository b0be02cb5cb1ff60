"""The ways to place the few values that a count still needs, and what they all rule out."""

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.finders.quotas import is_open_for, quota, seat_in, wanted_values
from pcg._puzzles.engine.moves import CROWDING, PACKING, effort_for, offer, strike
from pcg._puzzles.engine.tables import NONE, Engine, new_stamp

_MOST_NEED, _MOST_PLACES = 3, 40


def crowding(engine: Engine, _size: int) -> None:
    """The scratch array has each rule's room, a rule's places, the way in hand, and the victims."""
    values = 0
    for number in range(engine.rule_count):
        values |= wanted_values(engine, number)
    while values:
        value, needs = values & -values, 2 * engine.room
        for number in range(engine.rule_count):
            engine.scratch[needs + number], engine.scratch[number] = quota(engine, number, value)
        for number in range(engine.rule_count):
            need = engine.scratch[needs + number]
            if 0 < need <= _MOST_NEED:
                _try_ways(engine, number, need, value)
        values &= values - 1


@inlined
def _try_ways(engine: Engine, number: int, need: int, value: int) -> None:
    rule, work, places, count = engine.rules[number], engine.scratch, engine.rule_count, 0
    for i in range(rule.start, rule.end):
        if count <= _MOST_PLACES and is_open_for(engine, engine.scopes[i], value):
            work[places + count], count = engine.scopes[i], count + 1
    if not need <= count <= _MOST_PLACES:
        return
    path, victims, left = places + count, 3 * engine.room, int(NONE)
    depth, at, way, always = 0, 0, 0, -1
    while depth or (at < count and (left or always)):
        if depth == need:
            left, always = _victims(engine, path, need, victims, left, value), always & way
        if depth == need or at == count or not (left or always):
            depth -= 1
            at = work[path + _MOST_NEED + depth]
            way ^= 1 << at
            _take(engine, work[places + at], -1)
        elif not _is_blocked(engine, work[places + at]):
            work[path + depth], work[path + _MOST_NEED + depth] = work[places + at], at
            depth, way = depth + 1, way | 1 << at
            _take(engine, work[places + at], 1)
        at += 1
    if left == NONE:
        engine.failed = number
    elif left or always:
        for technique in (CROWDING, PACKING):
            for k in range(left):
                if (seat_in(engine, work[victims + k], number) != NONE) == (technique == PACKING):
                    strike(engine, work[victims + k], value)
            for k in range(count):
                if technique == PACKING and always >> k & 1:
                    strike(engine, work[places + k], ~value)
            effort = effort_for(engine, technique, (rule.family, NONE, NONE, NONE))
            offer(engine, technique, number, need, value, effort)


@inlined
def _take(engine: Engine, variable: int, amount: int) -> None:
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        engine.scratch[engine.watches[watch]] -= amount


@inlined
def _is_blocked(engine: Engine, variable: int) -> bool:
    is_blocked = False
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        is_blocked |= engine.scratch[engine.watches[watch]] <= 0
    return is_blocked


@inlined
def _victims(engine: Engine, path: int, need: int, victims: int, left: int, value: int) -> int:
    """Keep those that this way leaves no room for, and return their number."""
    work, stamp, kept = engine.scratch, new_stamp(engine, 1), 0
    for k in range(need):
        engine.marks[work[path + k]] = stamp
    for k in range(left):
        work[victims + kept] = variable = work[victims + k]
        kept += engine.marks[variable] != stamp and _is_blocked(engine, variable)
    for k in range(need if left == NONE else 0):
        taken = work[path + k]
        for watch in range(engine.first_watch[taken], engine.first_watch[taken + 1]):
            if work[engine.watches[watch]] <= 0:
                full = engine.rules[engine.watches[watch]]
                for i in range(full.start, full.end):
                    variable = engine.scopes[i]
                    if engine.marks[variable] != stamp and is_open_for(engine, variable, value):
                        engine.marks[variable], work[victims + kept] = stamp, variable
                        kept += 1
    return kept
