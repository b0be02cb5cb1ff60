"""What each kind of rule allows by itself. A filter writes `keep`, and changes no domain.

The two commonest are inlined. The rest are kernels, which are compiled once a model has that kind.
"""

from pcg._kernels.jit import call_at, inlined, kernel, subroutine
from pcg._kernels.tables import int32s_at
from pcg._puzzles.engine.tables import (
    COUNT,
    DIFFERENT,
    MAX_TOTAL,
    Engine,
    Row,
    is_single,
    lowest,
    new_stamp,
)

BROKEN, NOTHING, NARROWS = -1, 0, 1  # only with NARROWS is `keep` to be read


@subroutine
def narrow(engine: Engine, number: int) -> int:
    rule = engine.rules[number]
    if rule.kind == COUNT:
        return _count(engine, rule)
    if rule.kind == DIFFERENT:
        return _different(engine, rule)
    call_at(engine.filters[rule.kind], (engine, number))
    return int(engine.verdict)


@kernel
def verdict_of(engine: Engine, number: int) -> int:
    """`narrow`, for Python to call."""
    return narrow(engine, number)


@inlined
def _different(engine: Engine, rule: Row) -> int:
    taken = once = twice = undecided = 0
    for i in range(rule.start, rule.end):
        domain = engine.domains[engine.scopes[i]]
        twice |= once & domain
        once |= domain
        if not is_single(domain):
            undecided |= domain
        elif taken & domain:
            return BROKEN
        else:
            taken |= domain
    if rule.values & ~once:
        return BROKEN
    alone = rule.values & ~twice & ~taken
    if not (alone or undecided & taken):
        return NOTHING
    for i in range(rule.size):
        domain = engine.domains[engine.scopes[rule.start + i]]
        keep = domain if is_single(domain) else domain & alone or domain & ~taken
        if not keep or not is_single(domain & alone):
            return BROKEN
        engine.keep[i] = keep
    return NARROWS


@inlined
def tally(engine: Engine, rule: Row) -> tuple[int, int, int]:
    """For a count: how many surely count, how many may, and a mask of the totals still possible."""
    sure = possible = 0
    for i in range(rule.start, rule.end):
        domain = engine.domains[engine.scopes[i]]
        sure += domain & ~engine.masks[i] == 0
        possible += domain & engine.masks[i] != 0
    low, high = min(sure, MAX_TOTAL + 1), min(possible, MAX_TOTAL + 1)
    return sure, possible, rule.number & -(1 << low) & (1 << high | (1 << high) - 1)


@inlined
def _count(engine: Engine, rule: Row) -> int:
    sure, possible, totals = tally(engine, rule)
    if not totals:
        return BROKEN
    total = lowest(totals)
    if sure == possible or not is_single(totals) or total > MAX_TOTAL or sure < total < possible:
        return NOTHING
    for i in range(rule.start, rule.end):
        domain = engine.domains[engine.scopes[i]]
        allowed = ~engine.masks[i] if total == sure else engine.masks[i]
        engine.keep[i - rule.start] = domain & allowed or domain
    return NARROWS


def automaton(engine: Engine, number: int) -> None:
    """Find the states that each place can reach, and then those that lead on to an end.

    The data is the numbers of states and of values, and then a row for each state: whether it is
    final, and the state that each value leads to.
    """
    rule, marks, reached = engine.rules[number], engine.marks, engine.scratch
    size, data = rule.size, int32s_at(rule.data)
    states, width = data[0], data[1] + 1
    known, stamp = (1 << (width - 1)) - 1, new_stamp(engine, 2 * size + 2)
    reached[0], first, end = 0, 0, 1
    for i in range(size):
        engine.keep[i], count = first, end  # `keep` holds where each place's states begin, for now
        domain = engine.domains[engine.scopes[rule.start + i]] & known
        for k in range(first, end):
            rest, row = domain, reached[k] * width + 3
            while rest:
                state = data[row + lowest(rest)]
                rest &= rest - 1
                if state >= 0 and marks[state] != stamp + i:
                    marks[state], reached[count] = stamp + i, state
                    count += 1
        first, end = end, count
    stamp, engine.verdict = stamp + size, NOTHING
    for k in range(first, end):
        if data[reached[k] * width + 2]:
            marks[size % 2 * states + reached[k]] = stamp + size
    for i in range(size - 1, -1, -1):
        first, end, keep = engine.keep[i], first, 0
        domain = engine.domains[engine.scopes[rule.start + i]]
        here, onward = i % 2 * states, (i + 1) % 2 * states
        for k in range(first, end):
            rest, row = domain & known, reached[k] * width + 3
            while rest:
                state = data[row + lowest(rest)]
                if state >= 0 and marks[onward + state] == stamp + i + 1:
                    marks[here + reached[k]] = stamp + i
                    keep |= rest & -rest
                rest &= rest - 1
        if not keep:
            engine.verdict = BROKEN
            return
        engine.keep[i] = keep
        engine.verdict |= keep != domain


def shapes(engine: Engine, number: int) -> None:
    """Just the variables of one shape have a value. The data is each shape's size and places."""
    rule, keep, uses = begin_filter(engine, number), engine.keep, engine.scratch
    data, at, fitting, sure = int32s_at(rule.data), 0, 0, 0
    for i in range(rule.size):
        uses[i], sure = 0, sure + (keep[i] == rule.values)
    for _ in range(rule.number):
        first, at, fits, held = at + 1, at + 1 + data[at], True, 0
        for k in range(first, at):
            fits, held = (
                fits and keep[data[k]] & rule.values != 0,
                held + (keep[data[k]] == rule.values),
            )
        if fits and held == sure:
            fitting += 1
            for k in range(first, at):
                uses[data[k]] += 1
    for i in range(rule.size):
        keep[i] &= rule.values if uses[i] == fitting else -1 if uses[i] else ~rule.values
    end_filter(engine, rule, fitting > 0)


def differing_lines(engine: Engine, number: int) -> None:
    """A line that lacks one value may not take the one that would make it a copy.

    If all lines have the same values in some order, neither may one that lacks two.
    """
    rule = begin_filter(engine, number)
    keep, length, gaps, holds = engine.keep, rule.number, engine.scratch, True
    for line in range(0, rule.size, length):
        gaps[line] = 0
        for i in range(length):
            gaps[line] += not is_single(keep[line + i])
    for full in range(0, rule.size, length):
        if gaps[full]:
            continue
        for line in range(0, rule.size, length):
            if line != full and gaps[line] <= 1 + rule.values:
                is_alike = True
                for i in range(length):
                    is_alike &= keep[line + i] & keep[full + i] != 0
                open_ones = 0
                for i in range(length * is_alike):
                    if not is_single(keep[line + i]):
                        keep[line + i], open_ones = keep[line + i] & ~keep[full + i], open_ones + 1
                holds &= not is_alike or open_ones > 0
    end_filter(engine, rule, holds)


@inlined
def begin_filter(engine: Engine, number: int) -> Row:
    """Start `keep` from the domains."""
    rule = engine.rules[number]
    for i in range(rule.size):
        engine.keep[i] = engine.domains[engine.scopes[rule.start + i]]
    return rule


@inlined
def end_filter(engine: Engine, rule: Row, holds: bool) -> None:
    narrows = False
    for i in range(rule.size):
        holds &= engine.keep[i] != 0
        narrows |= engine.keep[i] != engine.domains[engine.scopes[rule.start + i]]
    engine.verdict = int(narrows) if holds else BROKEN
