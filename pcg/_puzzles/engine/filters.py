"""What each kind of rule allows by itself. A filter writes `keep`, and changes no domain."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined, kernel, subroutine, unchecked
from pcg._puzzles.engine.tables import (
    AUTOMATON,
    COUNT,
    DIFFERENT,
    LINES,
    LOOP,
    MAX_TOTAL,
    SIDES,
    Engine,
    is_single,
    lowest,
    new_stamp,
)

BROKEN, NOTHING, NARROWS = -1, 0, 1  # only with NARROWS is `keep` to be read


class _View(NamedTuple):
    """What the larger filters read. They are not inlined, and a whole engine is slow to pass."""

    scopes: Integers
    domains: Integers
    data: np.ndarray
    keep: Integers
    marks: Integers
    scratch: Integers
    status: np.ndarray


@inlined
def narrow(engine: Engine, rule: np.void) -> int:
    if rule["kind"] == COUNT:
        return _count(engine, rule)
    if rule["kind"] == DIFFERENT:
        return _different(engine, rule)
    view = _View(
        engine.scopes,
        engine.domains,
        engine.data,
        engine.keep,
        engine.marks,
        engine.scratch,
        engine.status,
    )
    return _automaton(view, rule) if rule["kind"] == AUTOMATON else _whole_grid(view, rule)


@inlined
def _different(engine: Engine, rule: np.void) -> int:
    taken = once = twice = undecided = 0
    for i in range(rule["size"]):
        domain = engine.domains[engine.scopes[rule["start"] + i]]
        twice |= once & domain
        once |= domain
        if not is_single(domain):
            undecided |= domain
        elif taken & domain:
            return BROKEN
        else:
            taken |= domain
    if rule["values"] & ~once:
        return BROKEN
    alone = rule["values"] & ~twice & ~taken
    if not (alone or undecided & taken):
        return NOTHING
    for i in range(rule["size"]):
        domain = engine.domains[engine.scopes[rule["start"] + i]]
        keep = domain if is_single(domain) else domain & alone or domain & ~taken
        if not keep or not is_single(domain & alone):
            return BROKEN
        engine.keep[i] = keep
    return NARROWS


@inlined
def tally(engine: Engine, rule: np.void) -> tuple[int, int, int]:
    """For a count: how many surely count, how many may, and a mask of the totals still possible."""
    sure = possible = 0
    for i in range(rule["size"]):
        domain = engine.domains[engine.scopes[rule["start"] + i]]
        sure += domain & ~rule["values"] == 0
        possible += domain & rule["values"] != 0
    low, high = min(sure, MAX_TOTAL + 1), min(possible, MAX_TOTAL + 1)
    return sure, possible, rule["number"] & -(1 << low) & (1 << high | (1 << high) - 1)


@inlined
def _count(engine: Engine, rule: np.void) -> int:
    sure, possible, totals = tally(engine, rule)
    if not totals:
        return BROKEN
    total = lowest(totals)
    if sure == possible or not is_single(totals) or total > MAX_TOTAL or sure < total < possible:
        return NOTHING
    allowed = ~rule["values"] if total == sure else rule["values"]
    for i in range(rule["size"]):
        domain = engine.domains[engine.scopes[rule["start"] + i]]
        engine.keep[i] = domain & allowed or domain
    return NARROWS


@subroutine
def _automaton(view: _View, rule: np.void) -> int:
    """Find the states that each place can reach, and then those that lead on to an end.

    The data is the numbers of states and of values, and then a row for each state: whether it is
    final, and the state that each value leads to.
    """
    size, data, marks, reached = rule["size"], view.data, view.marks, view.scratch
    states, width, table = data[rule["data"]], data[rule["data"] + 1] + 1, rule["data"] + 2
    known, stamp = (1 << (width - 1)) - 1, new_stamp(view.status, 2 * size + 2)
    reached[0], first, end = 0, 0, 1
    for i in range(size):
        view.keep[i], count = first, end  # `keep` holds where each place's states begin, for now
        domain = view.domains[view.scopes[rule["start"] + i]] & known
        for k in range(first, end):
            rest, row = domain, table + reached[k] * width + 1
            while rest:
                state = data[row + lowest(rest)]
                rest &= rest - 1
                if state >= 0 and marks[state] != stamp + i:
                    marks[state], reached[count] = stamp + i, state
                    count += 1
        first, end = end, count
    stamp, result = stamp + size, NOTHING
    for k in range(first, end):
        if data[table + reached[k] * width]:
            marks[size % 2 * states + reached[k]] = stamp + size
    for i in range(size - 1, -1, -1):
        first, end, keep = view.keep[i], first, 0
        domain = view.domains[view.scopes[rule["start"] + i]]
        here, onward = i % 2 * states, (i + 1) % 2 * states
        for k in range(first, end):
            rest, row = domain & known, table + reached[k] * width + 1
            while rest:
                state = data[row + lowest(rest)]
                if state >= 0 and marks[onward + state] == stamp + i + 1:
                    marks[here + reached[k]] = stamp + i
                    keep |= rest & -rest
                rest &= rest - 1
        if not keep:
            return BROKEN
        view.keep[i] = keep
        result |= keep != domain
    return result


@subroutine
def _whole_grid(view: _View, rule: np.void) -> int:
    """These filters start from the domains, and return whether the rule can still be met."""
    for i in range(rule["size"]):
        view.keep[i] = view.domains[view.scopes[rule["start"] + i]]
    if rule["kind"] == LINES:
        holds = _differing_lines(view, rule)
    elif rule["kind"] == SIDES:
        holds = _sides(view, rule)
    else:
        holds = _loop(view, rule) if rule["kind"] == LOOP else _connected(view, rule)
    result = NOTHING
    for i in range(rule["size"]):
        holds &= view.keep[i] != 0
        result |= view.keep[i] != view.domains[view.scopes[rule["start"] + i]]
    return result if holds else BROKEN


@inlined
def _differing_lines(view: _View, rule: np.void) -> bool:
    """A line that lacks one value may not take the one that would make it a copy."""
    keep, length, gaps = view.keep, rule["number"], view.scratch
    for line in range(0, rule["size"], length):
        gaps[line] = 0
        for i in range(length):
            gaps[line] += not is_single(keep[line + i])
    for full in range(0, rule["size"], length):
        for line in range(0, rule["size"] * (gaps[full] == 0), length):
            is_alike, gap = line != full and gaps[line] <= 1, 0
            for i in range(length * is_alike):
                is_alike &= keep[line + i] & keep[full + i] != 0
                gap = gap if is_single(keep[line + i]) else i
            if is_alike:
                keep[line + gap] &= ~keep[full + gap]
    return True


@inlined
def _root(view: _View, node: int) -> int:
    parents = view.scratch
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@inlined
def _loop(view: _View, rule: np.void) -> bool:
    """No loop may close while other lines lie outside it. The data is each edge's two points."""
    keep, ends = view.keep, view.data[rule["data"] :]
    for point in range(rule["number"]):
        view.scratch[point] = point
    line, closed, is_possible = -1, 0, False
    for i in range(rule["size"]):
        is_possible |= keep[i] > 1
        if keep[i] == 2:
            first, line = _root(view, ends[2 * i]), _root(view, ends[2 * i + 1])
            closed += first == line
            view.scratch[first] = line
    is_split = False
    for i in range(rule["size"]):
        is_split |= keep[i] == 2 and _root(view, ends[2 * i]) != line
    if is_split or closed:
        for i in range(rule["size"]):
            if keep[i] == 3 and (
                closed or _root(view, ends[2 * i]) == _root(view, ends[2 * i + 1])
            ):
                keep[i] = 1
    return is_possible and closed + is_split * closed <= 1


@inlined
def _sides(view: _View, rule: np.void) -> bool:
    """A loop parts inside from outside. The data is the two faces of each edge.

    Node 2f stands for face f being inside, and 2f + 1 for its being outside.
    """
    keep, faces = view.keep, view.data[rule["data"] :]
    for node in range(2 * rule["number"]):
        view.scratch[node] = node
    for i in range(rule["size"]):
        for side in range(2 * is_single(keep[i])):
            other = _root(view, 2 * faces[2 * i + 1] + (side ^ keep[i] >> 1))
            view.scratch[_root(view, 2 * faces[2 * i] + side)] = other
    for i in range(rule["size"]):
        first = _root(view, 2 * faces[2 * i])
        for value in range(2):
            if first == _root(view, 2 * faces[2 * i + 1] + value):
                keep[i] &= 1 << value
    return True


@inlined
def _connected(view: _View, rule: np.void) -> bool:
    """A cell that cannot reach the area is no part of it. The data is the pairs of neighbours."""
    keep, pairs, inside, area = view.keep, view.data[rule["data"] :], rule["values"], -1
    for i in range(rule["size"]):
        view.scratch[i] = i
    for k in range(rule["number"]):
        if keep[pairs[2 * k]] & inside and keep[pairs[2 * k + 1]] & inside:
            view.scratch[_root(view, pairs[2 * k])] = _root(view, pairs[2 * k + 1])
    for i in range(rule["size"]):
        area = _root(view, i) if keep[i] == inside else area
    if area >= 0:
        for i in range(rule["size"]):
            if _root(view, i) != area:
                keep[i] &= ~inside
    return True


@unchecked
@kernel
def _narrows(view: _View, rule: np.void) -> bool:
    return _automaton(view, rule) == NARROWS


def values_allowed(engine: Engine, rule: int, domains: Integers) -> list[int] | None:
    """The values that an automaton leaves to each place of its scope, if it narrows any domain."""
    view = _View(*(getattr(engine, name) for name in _View._fields))._replace(domains=domains)
    entry = engine.rules[rule]
    return engine.keep[: entry["size"]].tolist() if _narrows(view, entry) else None
