"""The filters of rules about a graph: one loop, one area, areas of given sizes, and a numbering."""

from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.tables import int32s_at
from pcg._puzzles.engine.filters import begin_filter, end_filter
from pcg._puzzles.engine.tables import Engine, Row, lowest

OFF, ON, OPEN = 1, 2, 3  # an edge's domain


@inlined
def root(engine: Engine, node: int) -> int:
    parents = engine.scratch
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@inlined
def part_all(engine: Engine, nodes: int) -> None:
    for node in range(nodes):
        engine.scratch[node] = node


@inlined
def join(engine: Engine, first: int, second: int) -> None:
    engine.scratch[root(engine, first)] = root(engine, second)


def loop(engine: Engine, number: int) -> None:
    """No loop may close while other lines lie outside it. The data is each edge's two points."""
    rule, keep = begin_filter(engine, number), engine.keep
    ends, line, closed, is_possible = int32s_at(rule.data), -1, 0, False
    part_all(engine, rule.number)
    for i in range(rule.size):
        is_possible |= keep[i] != OFF
        if keep[i] == ON:
            first, line = root(engine, ends[2 * i]), root(engine, ends[2 * i + 1])
            closed += first == line
            engine.scratch[first] = line
    is_split = False
    for i in range(rule.size):
        is_split = is_split or (keep[i] == ON and root(engine, ends[2 * i]) != line)
    if is_split or closed:
        for i in range(rule.size):
            if keep[i] == OPEN and (
                closed or root(engine, ends[2 * i]) == root(engine, ends[2 * i + 1])
            ):
                keep[i] = OFF
    end_filter(engine, rule, is_possible and closed + is_split * closed <= 1)


@inlined
def colour_faces(engine: Engine, rule: Row) -> None:
    """Node 2f stands for face f being inside, and 2f + 1 for its being outside."""
    faces = int32s_at(rule.data)
    part_all(engine, 2 * rule.number)
    for i in range(rule.size):
        domain = engine.domains[engine.scopes[rule.start + i]]
        if domain != OPEN:
            for side in range(2):
                join(engine, 2 * faces[2 * i] + side, 2 * faces[2 * i + 1] + (side ^ domain >> 1))


def sides(engine: Engine, number: int) -> None:
    """A loop parts inside from outside. The data is the two faces of each edge."""
    rule, keep = begin_filter(engine, number), engine.keep
    faces = int32s_at(rule.data)
    colour_faces(engine, rule)
    for i in range(rule.size):
        first = root(engine, 2 * faces[2 * i])
        for value in range(2):
            if first == root(engine, 2 * faces[2 * i + 1] + value):
                keep[i] &= 1 << value
    end_filter(engine, rule, True)


def connected(engine: Engine, number: int) -> None:
    """A node that cannot reach the area is no part of it, and one that alone joins two parts is.

    The data is where each node's neighbours begin, and then those. Nodes past the scope are always
    in the area. This is Tarjan's search for the nodes that cut a graph.
    """
    rule, keep, work = begin_filter(engine, number), engine.keep, engine.scratch
    graph, nodes, at, clock = int32s_at(rule.data), rule.number, -1, 1
    order, low, sure, parent, cursor = 0, nodes, 2 * nodes, 3 * nodes, 4 * nodes
    for node in range(nodes):
        work[order + node], work[cursor + node], work[sure + node] = 0, graph[node], 1
        if node < rule.size:
            inside = keep[node] & engine.masks[rule.start + node]
            work[order + node], work[sure + node] = 0 if inside else -1, inside == keep[node]
        at = node if work[sure + node] else at
    holds, has_area = True, at >= 0
    if has_area:
        work[order + at], work[low + at], work[parent + at] = 1, 1, -1
    while at >= 0:
        if work[cursor + at] < graph[at + 1]:
            near = graph[work[cursor + at]]
            work[cursor + at] += 1
            if work[order + near] > 0:
                work[low + at] = min(work[low + at], work[order + near])
            elif work[order + near] == 0:
                clock += 1
                work[order + near], work[low + near], work[parent + near] = clock, clock, at
                at = near
            continue
        child, at = at, work[parent + at]
        if at >= 0:
            if work[sure + child] and work[low + child] >= work[order + at] and at < rule.size:
                keep[at] &= engine.masks[rule.start + at]
            work[low + at] = min(work[low + at], work[low + child])
            work[sure + at] |= work[sure + child]
    for node in range(nodes):
        if has_area and work[order + node] == 0:
            holds &= node < rule.size
            if node < rule.size:
                keep[node] &= ~engine.masks[rule.start + node]
    end_filter(engine, rule, holds)


def areas(engine: Engine, number: int) -> None:
    """Each joined area of one value has that value's size.

    The data is the graph, as for `connected`, and then each value's size, or 0 if any will do.
    """
    rule, values, holds = begin_filter(engine, number), 0, True
    graph = int32s_at(rule.data)
    for node in range(rule.size):
        values |= engine.keep[node]
    while values:
        size = graph[graph[rule.size] + lowest(values)]
        if size:
            holds &= _areas_of(engine, rule, values & -values, size)
        values &= values - 1
    end_filter(engine, rule, holds)


@inlined
def _areas_of(engine: Engine, rule: Row, value: int, size: int) -> bool:
    keep, work, graph, nodes = engine.keep, engine.scratch, int32s_at(rule.data), rule.size
    sizes, exits, seen, holds = nodes, 2 * nodes, 3 * nodes, True
    _join(engine, rule, value, True)
    for node in range(nodes):
        work[exits + node] = work[seen + node] = -1
        holds &= work[sizes + node] <= size
    for node in range(nodes):
        if keep[node] & value and keep[node] != value:
            joined = 1
            for k in range(graph[node], graph[node + 1]):
                part = root(engine, graph[k])
                if work[seen + part] != node:
                    work[seen + part] = node
                    joined += work[sizes + part]
            if joined > size:
                keep[node] &= ~value
                continue
            for k in range(graph[node], graph[node + 1]):
                part = root(engine, graph[k])
                only = work[exits + part]
                work[exits + part] = node if only < 0 or only == node else nodes
    for part in range(nodes):
        if 0 < work[sizes + part] < size and 0 <= work[exits + part] < nodes:
            keep[work[exits + part]] &= value
    _join(engine, rule, value, False)
    for node in range(nodes):
        if work[sizes + root(engine, node)] < size:
            keep[node] &= ~value
    return holds


@subroutine
def _join(engine: Engine, rule: Row, value: int, is_sure: bool) -> None:
    """Join the neighbours that have a value, or that may. Each part's size follows the roots."""
    keep, work, graph = engine.keep, engine.scratch, int32s_at(rule.data)
    for node in range(rule.size):
        work[node] = node
        work[rule.size + node] = keep[node] == value if is_sure else keep[node] & value != 0
    for node in range(rule.size):
        for k in range(graph[node], graph[node + 1]):
            mine, other = root(engine, node), root(engine, graph[k])
            if mine != other and work[rule.size + mine] and work[rule.size + other]:
                work[mine] = other
                work[rule.size + other] += work[rule.size + mine]
                work[rule.size + mine] = 0


def numbering(engine: Engine, number: int) -> None:
    """A node can have a number only if its neighbours can have the one before and the one after.

    The scope has each number's choice of each node in turn, and the data is the graph.
    """
    rule, keep = begin_filter(engine, number), engine.keep
    graph, nodes = int32s_at(rule.data), rule.number
    for turn in range(2 * nodes - 2):  # up through the numbers, and then down
        own, last = (
            (turn + 1, turn) if turn < nodes - 1 else (2 * nodes - 3 - turn, 2 * nodes - 2 - turn)
        )
        for node in range(nodes):
            if keep[own * nodes + node] & ON:
                near = 0
                for k in range(graph[node], graph[node + 1]):
                    near |= keep[last * nodes + graph[k]]
                keep[own * nodes + node] &= near | OFF
    end_filter(engine, rule, True)
