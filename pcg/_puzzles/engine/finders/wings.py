"""Techniques of cells that have two values left. Each move notes its cells, in order."""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.finders.links import two_places
from pcg._puzzles.engine.finders.sight import (
    map_peers,
    sees,
    set_to_holders,
    set_to_seen,
    strike_common,
)
from pcg._puzzles.engine.moves import W_WING, XY_CHAIN, XYZ_WING, effort_for, note, offer
from pcg._puzzles.engine.tables import NONE, Engine, lowest, new_stamp, size_of

_SPARE = 62  # the first set past those of the values


@subroutine
def _list_pairs(engine: Engine) -> int:
    """List those cells in the scratch array, and make a set of each of their values' holders."""
    map_peers(engine)
    count = values = 0
    for variable in range(engine.variable_count):
        if size_of(engine.domains[variable]) == 2:
            engine.scratch[count], count = variable, count + 1
            values |= engine.domains[variable]
    while values:
        set_to_holders(engine, lowest(values), values & -values)
        values &= values - 1
    return count


def xy_chains(engine: Engine, size: int) -> None:
    """If the first cell lacks a value, each decides the next, and the last has it."""
    count, work = _list_pairs(engine), engine.scratch
    for k in range(2 * count):
        first, domain = work[k >> 1], engine.domains[work[k >> 1]]
        value = domain & domain - 1 if k & 1 else domain & -domain
        if not set_to_seen(engine, _SPARE, lowest(value), first):
            continue
        stamp, at, end = new_stamp(engine, 1), count, count + 4
        # The queue has a cell, the value that it would take, the entry before it, and the length.
        work[at], work[at + 1], work[at + 2], work[at + 3] = first, domain ^ value, NONE, 1
        engine.marks[first] = stamp
        while at < end:
            cell, taken, length = work[at], work[at + 1], work[at + 3]
            if taken == value and length > 2 and set_to_seen(engine, _SPARE + 1, _SPARE, cell):
                _offer_chain(engine, at, value)
            for j in range(count if length < size else 0):
                other = work[j]
                is_next = engine.domains[other] & taken and engine.marks[other] != stamp
                if is_next and sees(engine, cell, other):
                    work[end], work[end + 1] = other, engine.domains[other] ^ taken
                    work[end + 2], work[end + 3], engine.marks[other] = at, length + 1, stamp
                    end += 4
            at += 4


@inlined
def _offer_chain(engine: Engine, at: int, value: int) -> None:
    effort = effort_for(engine, XY_CHAIN, (engine.scratch[at + 3], NONE, NONE, NONE))
    strike_common(engine, _SPARE + 1, _SPARE + 1, value)
    while at != NONE:
        note(engine, engine.scratch[at])
        at = engine.scratch[at + 2]
    offer(engine, XY_CHAIN, NONE, NONE, value, effort)


def xyz_wings(engine: Engine, _size: int) -> None:
    """A cell of three values sees two pairs of them, so one of the three has the common value."""
    count, pairs, domains = _list_pairs(engine), engine.scratch, engine.domains
    effort = effort_for(engine, XYZ_WING, (NONE, NONE, NONE, NONE))
    for pivot in range(engine.variable_count):
        for a in range(count if size_of(domains[pivot]) == 3 else 0):
            for b in range(a if sees(engine, pivot, pairs[a]) else 0):
                first, second = pairs[a], pairs[b]
                value = domains[first] & domains[second]
                if domains[first] | domains[second] == domains[pivot] and sees(
                    engine, pivot, second
                ):
                    set_to_seen(engine, _SPARE, lowest(value), pivot)
                    _offer_wing(engine, XYZ_WING, pivot, first, second, value, effort)


def w_wings(engine: Engine, _size: int) -> None:
    """Two cells have the same two values. If both took one, a rule would have no place for it."""
    count, pairs = _list_pairs(engine), engine.scratch
    effort = effort_for(engine, W_WING, (NONE, NONE, NONE, NONE))
    for a in range(2 * count):
        first, domain = pairs[a >> 1], engine.domains[pairs[a >> 1]]
        value = domain & domain - 1 if a & 1 else domain & -domain
        for b in range(count):
            second = pairs[b]
            if engine.domains[second] != domain or first == second:
                continue
            if set_to_seen(engine, _SPARE, lowest(value), first) and set_to_seen(
                engine, _SPARE, _SPARE, second
            ):
                for number in range(engine.rule_count):
                    near, far = two_places(engine, number, domain ^ value)
                    if near != NONE and sees(engine, first, near) and sees(engine, second, far):
                        _offer_wing(engine, W_WING, number, first, second, value, effort)


@subroutine
def _offer_wing(
    engine: Engine, technique: int, other: int, first: int, second: int, value: int, effort: float
) -> None:
    """Strike the value from those in the spare set that see both cells."""
    set_to_seen(engine, _SPARE + 1, _SPARE, first)
    set_to_seen(engine, _SPARE + 2, _SPARE, second)
    strike_common(engine, _SPARE + 1, _SPARE + 2, value)
    note(engine, first)
    note(engine, second)
    offer(engine, technique, NONE, other, value, effort)
