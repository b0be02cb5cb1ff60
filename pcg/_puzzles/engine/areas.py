"""The filter of areas that have given sizes, by their values or by the numbers that they hold.

The data is the graph, then each value's size, or 0 if any will do, and then each node's number. A
rule with `values` is of islands: the areas of that value, each of which holds one number.
"""

from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.tables import int32s_at
from pcg._puzzles.engine.filters import begin_filter, end_filter
from pcg._puzzles.engine.graphs import root
from pcg._puzzles.engine.tables import (
    APART,
    CUT_OFF,
    FINISHED,
    MAX_VALUE,
    NONE,
    ONLY_WAY,
    OUT_OF_REACH,
    ROOM,
    Engine,
    Row,
    is_single,
    lowest,
    new_stamp,
)

# The lists by node in the scratch array, after the parts. A part's root has its size, and the size
# that it must have or 0. An island's root is its number. A claim is the island beside a node.
_DOMAIN, _SIZE, _WANT, _CLAIM, _QUEUE, _DEPTH, _TALLY, _WITNESS = range(1, 9)
_FAR = 1 << 20


def areas(engine: Engine, number: int) -> None:
    """It stops at the first argument that finds anything."""
    rule = begin_filter(engine, number)
    holds, engine.verdict = _survey(engine, rule), False
    if holds:
        _keep_apart(engine, rule, FINISHED)
    if holds and (rule.is_tacit or not engine.verdict):
        _keep_apart(engine, rule, APART)
    if holds and not (rule.is_tacit or engine.verdict):
        _take_only_ways(engine, rule)
    if holds and (rule.is_tacit or not engine.verdict):
        _cut_off(engine, rule)
    if holds and rule.values and not engine.verdict:
        _reach(engine, rule)
    if holds and engine.is_thorough and not engine.verdict:
        _make_room(engine, rule)
    end_filter(engine, rule, holds)


@inlined
def _settle(engine: Engine, node: int, values: int, about: int, argument: int) -> None:
    if engine.keep[node] & ~values:
        engine.keep[node] &= values
        engine.causes[node], engine.verdict = 8 * about + argument, True


@subroutine
def _survey(engine: Engine, rule: Row) -> bool:
    """Join the parts. Returns whether none is too large or shut in, and none has two numbers."""
    work, graph, n, holds = engine.scratch, int32s_at(rule.data), rule.size, True
    for node in range(n):
        domain = work[_DOMAIN * n + node] = engine.keep[node]
        size = graph[graph[n] + (MAX_VALUE + 1 + node if rule.values else lowest(domain))]
        is_sure = domain == rule.values if rule.values else is_single(domain) and size > 0
        work[node], work[_SIZE * n + node], work[_WANT * n + node] = node, is_sure, size * is_sure
        work[_CLAIM * n + node], work[_TALLY * n + node] = NONE, 0
    for node in range(n):
        for k in range(graph[node], graph[node + 1]):
            if graph[k] < node and engine.keep[node] == engine.keep[graph[k]]:
                mine, other = root(engine, node), root(engine, graph[k])
                if mine != other and work[_SIZE * n + mine]:
                    holds &= not (
                        rule.values and work[_WANT * n + mine] and work[_WANT * n + other]
                    )
                    if work[_WANT * n + mine] > work[_WANT * n + other]:
                        mine, other = other, mine
                    work[mine] = other
                    work[_SIZE * n + other] += work[_SIZE * n + mine]
                    work[_SIZE * n + mine] = 0
    for node in range(n):
        part = work[node] = root(engine, node)
        for k in range(graph[node], graph[node + 1] * (work[_SIZE * n + part] > 0)):
            near = engine.keep[graph[k]]
            work[_TALLY * n + part] += near != engine.keep[node] and near & engine.keep[node] != 0
            if rule.values and work[_WANT * n + part]:
                work[_CLAIM * n + graph[k]] = part
    for part in range(n):
        size, want = work[_SIZE * n + part], work[_WANT * n + part]
        holds &= not size or size == want or (work[_TALLY * n + part] > 0 and not 0 < want < size)
    return holds


@subroutine
def _keep_apart(engine: Engine, rule: Row, argument: int) -> None:
    """A node cannot make an area too large, or join two numbers."""
    work, graph, n = engine.scratch, int32s_at(rule.data), rule.size
    for node in range(n):
        domain = work[_DOMAIN * n + node]
        for first in range(graph[node], graph[node + 1] * (not is_single(domain))):
            part, value = work[graph[first]], work[_DOMAIN * n + graph[first]]
            want = work[_WANT * n + part]
            if not (want and work[_SIZE * n + part] and domain & value):
                continue
            size, stamp = 1 + work[_SIZE * n + part], new_stamp(engine, 1)
            engine.marks[part] = stamp
            for k in range(graph[node], graph[node + 1] * (argument == APART)):
                other = work[graph[k]]
                if engine.marks[other] != stamp and work[_DOMAIN * n + other] == value:
                    is_rival = rule.values and work[_WANT * n + other]
                    engine.marks[other], size = (
                        stamp,
                        size + (_FAR if is_rival else work[_SIZE * n + other]),
                    )
            if size > want:
                _settle(engine, node, ~value, part, argument)


@inlined
def _take_only_ways(engine: Engine, rule: Row) -> None:
    work, graph, n = engine.scratch, int32s_at(rule.data), rule.size
    fewest = _FAR  # ways out of an area, of which one is the best guess for a count
    for node in range(n):
        work[_DEPTH * n + node], work[_TALLY * n + node] = work[_TALLY * n + node], NONE
    for node in range(n):
        part, value = work[node], work[_DOMAIN * n + node]
        if 0 < work[_SIZE * n + part] != work[_WANT * n + part]:
            for k in range(graph[node], graph[node + 1]):
                near, only = work[_DOMAIN * n + graph[k]], work[_TALLY * n + part]
                if near & value and near != value:
                    work[_TALLY * n + part] = graph[k] if only == NONE or only == graph[k] else n
                    if work[_DEPTH * n + part] < fewest:
                        fewest, engine.urgent_value = work[_DEPTH * n + part], value
                        engine.urgent = engine.scopes[rule.start + graph[k]]
    for part in range(n):
        if NONE < work[_TALLY * n + part] < n:
            _settle(engine, work[_TALLY * n + part], work[_DOMAIN * n + part], part, ONLY_WAY)


@subroutine
def _flood(
    engine: Engine, rule: Row, start: int, value: int, most: int, steps: int, without: int
) -> int:
    """List up to `most` nodes that may have a value, and that the start can reach in so many steps
    beyond its own part. They are marked with the latest stamp. Returns their number."""
    work, graph, n = engine.scratch, int32s_at(rule.data), rule.size
    stamp, done, count = new_stamp(engine, 1), 0, 0
    for node in range(n) if steps < _FAR else range(start, start + 1):
        if node == start or work[node] == start:
            engine.marks[node], work[_QUEUE * n + count], work[_DEPTH * n + node] = stamp, node, 0
            count += 1
    while done < count < most:
        node, done = work[_QUEUE * n + done], done + 1
        for k in range(graph[node], graph[node + 1] * (work[_DEPTH * n + node] < steps)):
            near = graph[k]
            is_free = (
                steps == _FAR or work[_CLAIM * n + near] == NONE or work[_CLAIM * n + near] == start
            )
            if (
                engine.marks[near] != stamp
                and work[_DOMAIN * n + near] & value
                and is_free
                and near != without
            ):
                engine.marks[near], work[_QUEUE * n + count] = stamp, near
                work[_DEPTH * n + near], count = work[_DEPTH * n + node] + 1, count + 1
    return count


@inlined
def _cut_off(engine: Engine, rule: Row) -> None:
    """A pocket cannot have a value that it is too small for, or land if it has no number.

    The values that no node has yet are taken together, as if each might fill any of their pockets.
    """
    work, graph, n, known, every = engine.scratch, int32s_at(rule.data), rule.size, 0, 0
    for node in range(n):
        every |= work[_DOMAIN * n + node]
        known |= work[_DOMAIN * n + node] * (work[_SIZE * n + node] > 0)
    rest = 0 if rule.values else every & ~known
    known = rule.values or known
    while known or rest:
        values, since = known & -known or rest, engine.stamp
        for start in range(n):
            if work[_DOMAIN * n + start] & values and engine.marks[start] <= since:
                count, gone, some = (
                    _flood(engine, rule, start, values, _FAR, _FAR, NONE),
                    rule.values,
                    values,
                )
                while some and not rule.values:
                    gone |= (some & -some) * (graph[graph[n] + lowest(some)] > count)
                    some &= some - 1
                for k in range(count * (rule.values != 0)):
                    gone *= graph[graph[n] + MAX_VALUE + 1 + work[_QUEUE * n + k]] == 0
                for k in range(count * (gone != 0)):
                    _settle(engine, work[_QUEUE * n + k], ~gone, start, CUT_OFF)
        rest, known = rest * (known != 0), known & known - 1


@inlined
def _reach(engine: Engine, rule: Row) -> None:
    """Land needs an island that can reach it. The tally is that island, or `n` for several."""
    work, n = engine.scratch, rule.size
    for node in range(n):
        work[_TALLY * n + node] = NONE
    for part in range(n):
        size, want = work[_SIZE * n + part], work[_WANT * n + part]
        if size and want:
            count = _flood(engine, rule, part, rule.values, _FAR, want - size, NONE)
            _settle(engine, part, -1 if count >= want else 0, part, OUT_OF_REACH)
            for k in range(count):
                at = _TALLY * n + work[_QUEUE * n + k]
                work[at] = part if work[at] == NONE else n
    for node in range(n):
        if work[_TALLY * n + node] == NONE:
            _settle(engine, node, ~rule.values, 0, OUT_OF_REACH)


@inlined
def _make_room(engine: Engine, rule: Row) -> None:
    """An area takes a node without which it could not grow enough, or reach land that needs it."""
    work, n = engine.scratch, rule.size
    for part in range(n):
        size, want, value = work[_SIZE * n + part], work[_WANT * n + part], work[_DOMAIN * n + part]
        if not 0 < size < want:
            continue
        most = _FAR if rule.values else want
        count = _flood(engine, rule, part, value, most, want - size, NONE)
        for k in range(count):
            work[_WITNESS * n + k] = work[_QUEUE * n + k]
        for k in range(size, count):
            node = work[_WITNESS * n + k]
            if work[_DOMAIN * n + node] != value:
                is_needed = _flood(engine, rule, part, value, most, want - size, node) < want
                for j in range(size, count * (rule.values != 0)):
                    land = work[_WITNESS * n + j]
                    is_own = work[_DOMAIN * n + land] == value and work[_TALLY * n + land] == part
                    is_needed |= is_own and engine.marks[land] != engine.stamp
                if is_needed:
                    _settle(engine, node, value, part, ROOM)
