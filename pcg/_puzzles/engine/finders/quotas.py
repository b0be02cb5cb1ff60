"""How much of a value a rule still needs, and has room for."""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.filters import tally
from pcg._puzzles.engine.tables import COUNT, DIFFERENT, MAX_TOTAL, NONE, Engine, is_single, lowest

UNLIMITED = 1 << 20


@inlined
def wanted_values(engine: Engine, number: int) -> int:
    """The values of which the rule may demand more."""
    rule = engine.rules[number]
    is_counted = rule.kind == DIFFERENT or (rule.kind == COUNT and is_single(rule.values))
    return int(rule.values) if is_counted and engine.on[number] else 0


@subroutine
def quota(engine: Engine, number: int, value: int) -> tuple[int, int]:
    """The least and the most that a rule still takes of a value that it has a place for."""
    rule = engine.rules[number]
    if engine.on[number] and rule.kind == DIFFERENT:
        return int(rule.values & value != 0), 1
    if engine.on[number] and rule.kind == COUNT and rule.values == value:
        sure, _, totals = tally(engine, rule)
        least = lowest(totals)
        while not is_single(totals):
            totals &= totals - 1
        return least - sure, lowest(totals) - sure if lowest(totals) <= MAX_TOTAL else UNLIMITED
    return 0, UNLIMITED


@inlined
def is_open_for(engine: Engine, variable: int, value: int) -> bool:
    return bool(engine.domains[variable] & value) & (not engine.placed[variable])


@inlined
def seat_in(engine: Engine, variable: int, rule: int) -> int:
    """The variable's place in the rule's scope, or NONE."""
    seat = int(NONE)
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        seat = engine.seats[watch] if engine.watches[watch] == rule else seat
    return seat
