"""The filters of rules about a graph: one loop, one area, and a numbering."""

from pcg._kernels.jit import inlined
from pcg._kernels.tables import int32s_at
from pcg._puzzles.engine.filters import begin_filter, end_filter
from pcg._puzzles.engine.tables import CUT_OFF, ONLY_WAY, Engine, Row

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
                engine.causes[at] = 8 * at + ONLY_WAY
            work[low + at] = min(work[low + at], work[low + child])
            work[sure + at] |= work[sure + child]
    for node in range(nodes):
        if has_area and work[order + node] == 0:
            holds &= node < rule.size
            if node < rule.size:
                keep[node] &= ~engine.masks[rule.start + node]
                engine.causes[node] = CUT_OFF
    end_filter(engine, rule, holds)


def numbering(engine: Engine, number: int) -> None:
    """A node can have a number only if two neighbours can have the one before and the one after.

    The scope has each number's choice of each node in turn, and the data is the graph.
    """
    rule, keep = begin_filter(engine, number), engine.keep
    graph, nodes = int32s_at(rule.data), rule.number
    for turn in range(2 * nodes):  # up through the numbers, and then down
        own = min(turn, 2 * nodes - 1 - turn)
        for node in range(nodes):
            if keep[own * nodes + node] & ON:
                before, after, near = own == 0, own == nodes - 1, int(not 0 < own < nodes - 1)
                for k in range(graph[node], graph[node + 1]):
                    is_last = own > 0 and keep[(own - 1) * nodes + graph[k]] & ON != 0
                    is_next = own < nodes - 1 and keep[(own + 1) * nodes + graph[k]] & ON != 0
                    before, after, near = (
                        before | is_last,
                        after | is_next,
                        near + (is_last | is_next),
                    )
                if not (before and after and near > 1) and nodes > 1:
                    keep[own * nodes + node] &= OFF
    end_filter(engine, rule, True)
