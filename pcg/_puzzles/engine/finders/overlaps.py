"""What an implied rule shows, and what two rules show where they meet."""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.finders.quotas import is_open_for, quota, seat_in, wanted_values
from pcg._puzzles.engine.moves import (
    IMPLIED,
    OVERLAP,
    effort_for,
    narrow_or_fail,
    offer,
    strike,
    strike_by_cause,
)
from pcg._puzzles.engine.tables import AREAS, DIFFERENT, NONE, Engine, new_stamp
from pcg._puzzles.forms.techniques import ARGUMENT_TRAITS


def implied(engine: Engine, _size: int) -> None:
    for number in range(engine.rule_count):
        rule = engine.rules[number]
        if rule.is_implied and rule.effort and engine.dirty[number] and engine.on[number]:
            engine.dirty[number] = narrow_or_fail(engine, number)
            if engine.dirty[number]:
                for i in range(rule.size):
                    strike(engine, engine.scopes[rule.start + i], ~engine.keep[i])
                effort = effort_for(engine, IMPLIED, (rule.family, NONE, NONE, NONE))
                offer(engine, IMPLIED, number, NONE, 0, effort)
        elif rule.kind == AREAS and rule.effort and engine.on[number]:
            _harder_arguments(engine, number)


@inlined
def _harder_arguments(engine: Engine, number: int) -> None:
    rule, engine.is_thorough = engine.rules[number], True
    narrows, engine.is_thorough = narrow_or_fail(engine, number), False
    for i in range(rule.size * narrows):
        if engine.keep[i] != engine.domains[engine.scopes[rule.start + i]]:
            traits = rule.family, ARGUMENT_TRAITS[engine.causes[i] & 7], int(NONE), int(NONE)
            strike_by_cause(engine, number, engine.causes[i])
            offer(engine, IMPLIED, number, NONE, 0, effort_for(engine, IMPLIED, traits))


def overlaps(engine: Engine, _size: int) -> None:
    """One rule needs so many of a value where it meets another that the other has no more room."""
    for number in range(engine.rule_count):
        rule, values = engine.rules[number], wanted_values(engine, number)
        if rule.kind == DIFFERENT:
            for i in range(rule.start, rule.end):
                values &= ~(engine.domains[engine.scopes[i]] * engine.placed[engine.scopes[i]])
        while values:
            _overlaps_of(engine, number, values & -values)
            values &= values - 1


@inlined
def _overlaps_of(engine: Engine, number: int, value: int) -> None:
    need = quota(engine, number, value)[0]
    if need <= 0:
        return
    rule, stamp, shared = engine.rules[number], new_stamp(engine, 1), engine.scratch
    others, places, count = engine.rule_count, 0, 0
    for i in range(rule.start, rule.end):
        variable = engine.scopes[i]
        if is_open_for(engine, variable, value):
            places += 1
            for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
                other = engine.watches[watch]
                if engine.marks[other] != stamp:
                    engine.marks[other], shared[other], shared[others + count] = stamp, 0, other
                    count += 1
                shared[other] += 1
    for k in range(count):
        other = shared[others + k]
        inside = need - (places - shared[other])
        if other != number and inside > 0 and inside == quota(engine, other, value)[1]:
            before = engine.removal_count
            _strike_outside(engine, other, number, value, value)
            _strike_outside(engine, number, other, value, ~value)
            if engine.removal_count > before:
                traits = rule.family, engine.rules[other].family, NONE, NONE
                offer(engine, OVERLAP, number, other, value, effort_for(engine, OVERLAP, traits))


@subroutine
def _strike_outside(engine: Engine, number: int, other: int, value: int, values: int) -> None:
    rule = engine.rules[number]
    for i in range(rule.start, rule.end):
        variable = engine.scopes[i]
        if is_open_for(engine, variable, value) and seat_in(engine, variable, other) == NONE:
            strike(engine, variable, values)
