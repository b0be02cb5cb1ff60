"""The few ways to complete one rule, each held against just the rules that it touches.

A move's `other` is the number of ways, and its value the number that fit.
"""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.filters import BROKEN, NARROWS, narrow
from pcg._puzzles.engine.moves import WAYS, effort_for, offer, strike
from pcg._puzzles.engine.propagation import undo
from pcg._puzzles.engine.tables import AUTOMATON, COUNT, LINES, NONE, Engine

MOST_WAYS = 6


def ways(engine: Engine, _size: int) -> None:
    allowed, engine.trail_top = engine.first, 0
    for number in range(engine.rule_count):
        rule = engine.rules[number]
        if not (COUNT <= rule.kind < LINES and rule.effort and engine.on[number]):
            continue
        effort = effort_for(engine, WAYS, (rule.family, NONE, NONE, NONE))
        count = _try_ways(engine, number, False) if effort else 0
        if 1 < count <= MOST_WAYS:
            for variable in range(engine.variable_count):
                allowed[variable] = -1 if engine.is_hidden[variable] else 0
            fitting = _try_ways(engine, number, True)
            if not fitting:
                engine.failed = number
                return
            before = engine.removal_count
            for i in range(rule.start, rule.end):
                strike(engine, engine.scopes[i], ~allowed[engine.scopes[i]])
            if engine.removal_count == before:  # or else the rest follows in simpler steps
                for variable in range(engine.variable_count):
                    strike(engine, variable, ~allowed[variable])
            offer(engine, WAYS, number, count, fitting, effort)


@subroutine
def _try_ways(engine: Engine, number: int, is_tested: bool) -> int:
    """Count them. If they are tested, count those that fit, and add what they allow to `first`."""
    rule, guesses, level, count = engine.rules[number], engine.notes, 0, 0
    while count <= MOST_WAYS:
        variable = part = 0
        holds = _apply(engine, number)
        for i in range(rule.start, rule.end * holds):
            domain = engine.domains[engine.scopes[i]]
            own = domain & (-domain if rule.kind == AUTOMATON else engine.masks[i])
            if own and own != domain:
                variable, part = engine.scopes[i], own
        if part:
            guesses[level], level = engine.trail_top, level + 1
        else:
            count += holds and (not is_tested or _fits(engine))
            if not level:
                break
            level -= 1
            variable = engine.trail[guesses[level]].variable
            part = engine.trail[guesses[level]].before & ~engine.trail[guesses[level]].cause
            undo(engine, guesses[level])
        _set(engine, variable, part)
    undo(engine, 0)
    return count


@inlined
def _fits(engine: Engine) -> bool:
    """Each rule that it touches is read once, between two turns of those that go without saying.
    A rule about the whole grid need only hold."""
    first = 0
    for turn in range(3):
        end = engine.trail_top
        for k in range(first, end):
            variable = engine.trail[k].variable
            for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
                rule = engine.rules[engine.watches[watch]]
                is_due = (
                    rule.kind < LINES and not rule.is_implied and (turn == 1 or not rule.effort)
                )
                if (
                    is_due
                    and engine.on[engine.watches[watch]]
                    and not _apply(engine, engine.watches[watch])
                ):
                    return False
        first = end * turn
    for k in range(engine.late_count):
        other = engine.late_rules[k]
        if engine.on[other] and not engine.rules[other].is_implied:
            is_told = engine.rules[other].effort > 0
            if narrow(engine, other) == BROKEN if is_told else not _apply(engine, other):
                return False
    for variable in range(engine.variable_count):
        engine.first[variable] |= engine.domains[variable]
    return True


@subroutine
def _apply(engine: Engine, number: int) -> bool:
    rule, verdict = engine.rules[number], narrow(engine, number)
    for i in range(rule.size * (verdict == NARROWS)):
        if engine.keep[i] != engine.domains[engine.scopes[rule.start + i]]:
            _set(engine, engine.scopes[rule.start + i], engine.keep[i])
    return verdict != BROKEN


@inlined
def _set(engine: Engine, variable: int, domain: int) -> None:
    """In place of a cause, the trail notes the new domain."""
    change = engine.trail[engine.trail_top]
    change.variable, change.before, change.cause = variable, engine.domains[variable], domain
    engine.domains[variable], engine.trail_top = domain, engine.trail_top + 1
