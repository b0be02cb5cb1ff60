"""Turns a room and its goals into a level: picks the start, trims the floor, and scores it."""

from typing import NamedTuple

import numpy as np

from pcg._games.sokoban.bitboard import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cells,
    Grid,
    first_of,
    flooded,
    grown,
    shifted,
)
from pcg._games.sokoban.pulls import Pulls, appeal, best_start, closeness, faults_of, next_push
from pcg._kernels.bits import ONE, ZERO, popcount
from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.random import mix

_REMEMBERED = 4096  # rooms, since many genomes have the same one
_CORRIDOR_COST, _MARGIN_COST = 0.95, 0.98  # for each cell of a corridor, and each unused line
_BRISK = 4.0  # moves for each push, beyond which the walks are dull
_NO_WAY = -1

DESIGN = np.dtype(
    [
        ("room", np.uint64),  # the floor before it was trimmed
        ("goals", np.uint64),
        ("floor", np.uint64),
        ("crates", np.uint64),
        ("player", np.uint64),
        ("pushes", np.int64),
        ("effort", np.int64),
        ("typicality", np.float64),
        ("quality", np.float64),
    ]
)
_PUSH = np.dtype([("crates", np.uint64), ("player", np.uint64), ("source", np.uint64)])


class Designer(NamedTuple):
    pulls: Pulls
    kept: Cells  # floor that a template forbids to trim
    length: int  # the moves that a solution should have, or 0 for any
    solution: np.ndarray  # the crates before each push, and the two cells of its player
    designs: np.ndarray  # by a hash of the room


def new_designer(pulls: Pulls, kept: Cells, length: int) -> Designer:
    solution, designs = np.zeros(len(pulls.nodes), _PUSH), np.zeros(_REMEMBERED, DESIGN)
    return Designer(pulls, kept, length, solution, designs)


@subroutine
def design(designer: Designer, room: Cells, goals: Cells) -> int:
    """Make the room's level, and return its index in `designs`, where it stays for a while.

    A trimmed room may have a better start, so this goes on until there is nothing to trim.
    """
    designs, floor = designer.designs, room
    while True:
        index = _index_of(floor, goals)
        if designs[index]["room"] == floor and designs[index]["goals"] == goals:
            break
        trimmed = _try_room(designer, floor, goals, index)
        if trimmed == floor:
            break
        floor = trimmed
    own = _index_of(room, goals)
    designs[own] = designs[index]
    designs[own]["room"] = room
    return own


@inlined
def _index_of(room: Cells, goals: Cells) -> int:
    return int(np.int64(mix(room ^ mix(goals)))) & _REMEMBERED - 1


@inlined
def _try_room(designer: Designer, floor: Cells, goals: Cells, index: int) -> Cells:
    """Return the floor that the room's best level needs. If that is all of it, store the level."""
    pulls = designer.pulls
    number = best_start(pulls, floor, goals)
    start = pulls.nodes[number]
    pushes, faults = start["pushes"], faults_of(pulls.wish, start)
    player, quality = first_of(start["region"]), appeal(pulls.wish, pushes, start["effort"])
    if not faults:
        trimmed = _trimmed(designer, floor, pushes, _trace(designer, number) | designer.kept)
        if trimmed != floor:
            return trimmed
        player, steps = _farthest_start(designer, start["region"])
        moves = steps + _moves(designer, floor, pushes)
        quality *= min(1.0, _BRISK * pushes / moves) ** 0.5
        quality *= closeness(moves, designer.length) ** 2 if designer.length else 1.0
    quality *= _CORRIDOR_COST ** popcount(_corridors(pulls.grid, floor) & ~designer.kept)
    made = designer.designs[index]
    made["room"] = made["floor"] = floor
    made["goals"], made["crates"], made["player"] = goals, start["crates"], player
    made["pushes"], made["effort"] = pushes, start["effort"]
    made["typicality"] = 0.7 / faults if faults else 1.0
    made["quality"] = quality * _MARGIN_COST ** _unused_lines(pulls.grid, floor) / (1 + faults)
    return floor


@inlined
def _trace(designer: Designer, number: int) -> Cells:
    """Write down a best solution from this node, and return the cells that its pushes use."""
    pulls, used, last, heading = designer.pulls, ZERO, ZERO, 0
    for step in range(pulls.nodes[number]["pushes"]):
        push = designer.solution[step]
        push["crates"] = pulls.nodes[number]["crates"]
        number, source, heading = next_push(pulls, number, last, heading)
        push["source"], push["player"] = source, shifted(pulls.grid, source, heading ^ 2)
        last = shifted(pulls.grid, source, heading)
        used |= push["player"] | source | last
    return used


@inlined
def _trimmed(designer: Designer, floor: Cells, pushes: int, needed: Cells) -> Cells:
    """The floor without each cell that the solution can do without."""
    spare, first = floor & ~needed, designer.solution[0]
    while spare:
        cell = first_of(spare)
        spare ^= cell
        region = flooded(designer.pulls.grid, first["player"], floor & ~cell & ~first["crates"])
        has_start = region & designer.pulls.wish.players != ZERO
        if has_start and _moves(designer, floor ^ cell, pushes) != _NO_WAY:
            floor ^= cell
    return floor


@subroutine
def _moves(designer: Designer, floor: Cells, pushes: int) -> int:
    """The solution's moves from its first push on, or `_NO_WAY` if this floor blocks a walk."""
    moves = pushes
    for step in range(1, pushes):
        push, reached = designer.solution[step], designer.solution[step - 1]["source"]
        while not reached & push["player"]:
            before, reached = reached, grown(designer.pulls.grid, reached) & floor & ~push["crates"]
            if reached == before:
                return _NO_WAY
            moves += 1
    return moves


@inlined
def _farthest_start(designer: Designer, region: Cells) -> tuple[Cells, int]:
    """The start farthest from the first push, so as not to hint at it, and the steps between."""
    allowed, reached = designer.pulls.wish.players, designer.solution[0]["player"]
    best, ring, steps = (reached, 0), reached, 0
    while ring:
        if ring & allowed:
            best = first_of(ring & allowed), steps
        ring = grown(designer.pulls.grid, reached) & region & ~reached
        reached, steps = reached | ring, steps + 1
    return best


@inlined
def _corridors(grid: Grid, floor: Cells) -> Cells:
    """The cells that are in no 2x2 block of floor, nor beside one."""
    pairs = floor & shifted(grid, floor, LEFT)
    corners = pairs & shifted(grid, pairs, UP)
    tops = corners | shifted(grid, corners, RIGHT)
    return floor & ~grown(grid, tops | shifted(grid, tops, DOWN))


@inlined
def _unused_lines(grid: Grid, floor: Cells) -> int:
    """The rows and columns that have no floor."""
    columns, unused = ZERO, 0
    for _ in range(grid.height):
        row = floor & (ONE << grid.width) - ONE
        columns, unused, floor = columns | row, unused + (row == ZERO), floor >> grid.width
    return unused + int(np.int64(grid.width)) - popcount(columns)
