"""Techniques of a loop on a grid, which parts one inside from one outside.

The loop's rule lists each edge's points, and the next rule its faces. Face 0 is outside.
"""

from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.tables import int32s_at
from pcg._puzzles.engine.filters import tally
from pcg._puzzles.engine.finders.quotas import seat_in
from pcg._puzzles.engine.graphs import OFF, ON, OPEN, colour_faces, join, part_all, root
from pcg._puzzles.engine.moves import (
    BOTTLENECK,
    COLOURS,
    ENCLOSURE,
    SHORT_LOOP,
    effort_for,
    note,
    offer,
    strike,
)
from pcg._puzzles.engine.tables import COUNT, NONE, SIDES, Engine, Row, size_of

_MOST_OPEN = 4  # edges of a count whose ways are tried


def loop_steps(engine: Engine, technique: int) -> None:
    for number in range(engine.rule_count):
        if engine.rules[number].kind == SIDES and engine.on[number - 1]:
            if technique == ENCLOSURE:
                _enclosures(engine, number)
            elif technique == BOTTLENECK:
                _bottlenecks(engine, number)
            else:
                _ways_of_counts(engine, number, technique)


@inlined
def _domain(engine: Engine, rule: Row, seat: int) -> int:
    return int(engine.domains[engine.scopes[rule.start + seat]])


@subroutine
def _note_colours(engine: Engine, rule: Row) -> None:
    """Past the room for parts, note each face's class, doubled, plus its colour in that class."""
    colour_faces(engine, rule)
    for face in range(rule.number):
        own, other = root(engine, 2 * face), root(engine, 2 * face + 1)
        engine.scratch[4 * engine.room + face] = 2 * min(own, other) + (own > other)


@inlined
def _ways_of_counts(engine: Engine, number: int, technique: int) -> None:
    """A count loses the ways that close a loop too soon, or that the faces' colours forbid."""
    rule, work, seats, lengths = (
        engine.rules[number],
        engine.scratch,
        5 * engine.room,
        6 * engine.room,
    )
    ends, points, lines = (
        int32s_at(engine.rules[number - 1].data),
        engine.rules[number - 1].number,
        0,
    )
    _note_colours(engine, rule)
    part_all(engine, points)
    for i in range(rule.size):
        if _domain(engine, rule, i) == ON:
            join(engine, ends[2 * i], ends[2 * i + 1])
    for point in range(points):
        work[lengths + point] = 0
    for i in range(rule.size):
        work[lengths + root(engine, ends[2 * i])] += _domain(engine, rule, i) == ON
        lines += _domain(engine, rule, i) == ON
    for other in range(engine.rule_count):
        count, size, is_usable = engine.rules[other], 0, engine.on[other]
        if count.kind != COUNT or count.values != ON:
            continue
        for i in range(count.start, count.end):
            if engine.domains[engine.scopes[i]] == OPEN and size <= _MOST_OPEN:
                work[seats + size] = seat_in(engine, engine.scopes[i], number)
                is_usable, size = is_usable and work[seats + size] != NONE, size + 1
        if not (is_usable and 1 < size <= _MOST_OPEN):
            continue
        sure, _, totals = tally(engine, count)
        some, every = 0, -1
        for way in range(1 << size):
            if totals >> sure + size_of(way) & 1:
                if technique == COLOURS and _breaks_colours(engine, rule, size, way):
                    continue
                if technique == SHORT_LOOP and _closes(engine, number - 1, size, way, lines):
                    continue
                some, every = some | way, every & way
        for k in range(size):
            gone = OFF if every >> k & 1 else 0 if some >> k & 1 else ON
            strike(engine, engine.scopes[rule.start + work[seats + k]], gone)
        effort = effort_for(engine, technique, (count.family, NONE, NONE, NONE))
        offer(engine, technique, other, number, ON, effort)


@inlined
def _breaks_colours(engine: Engine, rule: Row, size: int, way: int) -> bool:
    """Two edges between the same two classes of faces are both lines or neither, or just one is."""
    faces, work, colours, breaks = int32s_at(rule.data), engine.scratch, 4 * engine.room, False
    for j in range(size):
        for k in range(j):
            first, second = work[5 * engine.room + j], work[5 * engine.room + k]
            a, b = work[colours + faces[2 * first]], work[colours + faces[2 * first + 1]]
            c, d = work[colours + faces[2 * second]], work[colours + faces[2 * second + 1]]
            if min(a, b) >> 1 == min(c, d) >> 1 and max(a, b) >> 1 == max(c, d) >> 1:
                breaks |= (a ^ b ^ c ^ d ^ way >> j ^ way >> k) & 1 != 0
    return breaks


@inlined
def _closes(engine: Engine, loop: int, size: int, way: int, lines: int) -> bool:
    """Whether these edges are as many as the paths that they join, and other lines lie outside."""
    ends, work, paths = int32s_at(engine.rules[loop].data), engine.scratch, 0
    engine.stamp += 1
    for k in range(2 * size):
        path = root(engine, ends[2 * work[5 * engine.room + (k >> 1)] + (k & 1)])
        if way >> (k >> 1) & 1 and engine.marks[path] != engine.stamp:
            engine.marks[path], paths = engine.stamp, paths + 1
            lines -= work[6 * engine.room + path]
    return 0 < paths <= size_of(way) and lines > 0


@inlined
def _enclosures(engine: Engine, number: int) -> None:
    """A face cannot be on a side that it cannot reach, and must be on one that it alone joins.

    A move's `other` is the face, its value 1 for the inside, and its note 1 if it is on that side.
    """
    rule, work, colours = engine.rules[number], engine.scratch, 4 * engine.room
    faces, effort = int32s_at(rule.data), effort_for(engine, ENCLOSURE, (NONE, NONE, NONE, NONE))
    _note_colours(engine, rule)
    outside, is_next = work[colours], 5 * engine.room  # by class: whether it borders a known face
    for node in range(2 * rule.number):
        work[is_next + node] = 0
    for end in range(2 * rule.size):
        if work[colours + faces[end]] >> 1 == outside >> 1:
            work[is_next + (work[colours + faces[end ^ 1]] >> 1)] = 1
    work[is_next + (outside >> 1)] = 0
    for side in range(2):
        for is_on_it in range(2):
            area = NONE if is_on_it else _area(engine, rule, outside ^ side, NONE)
            for face in range(rule.number):
                if not work[is_next + (work[colours + face] >> 1)]:
                    continue
                if is_on_it:
                    is_forced = _area(engine, rule, outside ^ side, face) < NONE
                else:
                    is_forced = area > NONE and root(engine, face) != area
                if is_forced:
                    _strike_borders(engine, rule, face, outside ^ side ^ is_on_it ^ 1)
                    note(engine, is_on_it)
                    offer(engine, ENCLOSURE, number, face, side, effort)


@subroutine
def _area(engine: Engine, rule: Row, colour: int, without: int) -> int:
    """Join the faces that may have a colour. Returns the part of all that do have it, or NONE if
    none does, or less than that if they lie apart."""
    faces, work, colours, area = int32s_at(rule.data), engine.scratch, 4 * engine.room, int(NONE)
    part_all(engine, rule.number)
    for i in range(rule.size):
        a, b = faces[2 * i], faces[2 * i + 1]
        is_barred = work[colours + a] == colour ^ 1 or work[colours + b] == colour ^ 1
        if _domain(engine, rule, i) != ON and not is_barred and a != without and b != without:
            join(engine, a, b)
    for face in range(rule.number):
        if work[colours + face] == colour:
            if area != NONE and root(engine, face) != area:
                return NONE - 1
            area = root(engine, face)
    return area


@inlined
def _strike_borders(engine: Engine, rule: Row, face: int, colour: int) -> None:
    """Decide the edges between the known faces and the class of a face that has this colour."""
    faces, work, colours = int32s_at(rule.data), engine.scratch, 4 * engine.room
    for end in range(2 * rule.size):
        own, known = work[colours + faces[end]], work[colours + faces[end ^ 1]]
        if own >> 1 == work[colours + face] >> 1 and known >> 1 == colour >> 1:
            is_line = (own ^ work[colours + face] ^ colour ^ known) & 1
            strike(engine, engine.scopes[rule.start + (end >> 1)], OFF if is_line else ON)


@inlined
def _bottlenecks(engine: Engine, number: int) -> None:
    """The open edges between two stretches of empty ground are the only ways from one part of the
    grid to another. If both parts have lines, the loop takes them all."""
    rule, loop, work, pairs = (
        engine.rules[number],
        engine.rules[number - 1],
        engine.scratch,
        4 * engine.room,
    )
    faces, ends = int32s_at(rule.data), int32s_at(loop.data)
    effort = effort_for(engine, BOTTLENECK, (NONE, NONE, NONE, NONE))
    part_all(engine, rule.number)
    for i in range(rule.size):
        if _domain(engine, rule, i) == OFF:
            join(engine, faces[2 * i], faces[2 * i + 1])
    for i in range(rule.size):
        a, b = root(engine, faces[2 * i]), root(engine, faces[2 * i + 1])
        is_open = _domain(engine, rule, i) == OPEN and a != b
        work[pairs + i] = min(a, b) * rule.number + max(a, b) if is_open else NONE
    for first in range(rule.size):
        pair, twins, part = work[pairs + first], 0, int(NONE)
        for i in range(rule.size * (pair != NONE)):
            twins += (work[pairs + i] == pair) * (1 if i >= first else -rule.size)
        if twins < 2:
            continue
        part_all(engine, loop.number)
        for i in range(rule.size):
            if _domain(engine, rule, i) != OFF and work[pairs + i] != pair:
                join(engine, ends[2 * i], ends[2 * i + 1])
        is_split = False
        for i in range(rule.size):
            if _domain(engine, rule, i) == ON:
                is_split |= part != NONE and part != root(engine, ends[2 * i])
                part = root(engine, ends[2 * i])
        for i in range(rule.size):
            if is_split and work[pairs + i] == pair:
                strike(engine, engine.scopes[rule.start + i], OFF)
        offer(engine, BOTTLENECK, number - 1, NONE, ON, effort)
