"""Finds a room's best start, by pulling the crates back from its goals, breadth first.

Every position that is reached can be solved, and its depth is its fewest pushes. Each also knows
the least effort of a solution that short, so its rating is the one that the solver would give.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcg._games.sokoban.bitboard import Cells, Grid, first_of, flooded, grown, shifted
from pcg._games.sokoban.rating import PUSH_WEIGHT
from pcg._kernels.bits import ONE, ZERO, Words, popcount
from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.random import mix

MAX_CRATES = 8
FEW_PUSHES = 8  # a level with fewer is hardly a puzzle

_HALF_WAY = 60.0  # the rating that scores a half, where the hardest level is wanted
_LIVELY = 1.5  # effort for each push, beyond which a level gains nothing
_ENDLESS = 30_000  # as an effort
_SPARE_NODES = 64  # more than one position can add

NODE = np.dtype(
    [
        ("crates", np.uint64),
        ("region", np.uint64),  # where the player can walk
        ("unmoved", np.uint64),  # crates that some shortest solution never pushes
        # A solution's first push is a bit: four for each crate, in the order of their cells.
        ("best_openings", np.uint32),  # of the solutions with the least effort
        ("next_openings", np.uint32),  # of those with one point more
        ("pushes", np.int16),
        ("effort", np.int16),
        ("slot", np.int32),
    ]
)


class Wish(NamedTuple):
    """What a start should be like."""

    rating: float  # or 0 for as high as can be
    locked: Cells  # where a template decides whether there is a crate
    crates: Cells  # and the crates that it has
    players: Cells  # where the player may start
    shunned: Words  # where no crate may start on a goal, and then the goals that lie there


class Pulls(NamedTuple):
    grid: Grid
    wish: Wish
    nodes: np.ndarray
    slots: NDArray[np.int32]  # open addressing: a node's number plus one, or 0
    size: NDArray[np.int64]
    farther: Words  # for each direction, the cells from which a push is a detour


def new_pulls(grid: Grid, wish: Wish, positions: int) -> Pulls:
    nodes = np.zeros(positions + _SPARE_NODES, NODE)
    slots = np.zeros(2 << len(nodes).bit_length(), np.int32)
    return Pulls(grid, wish, nodes, slots, np.zeros(1, np.int64), np.zeros(4, np.uint64))


@subroutine
def best_start(pulls: Pulls, floor: Cells, goals: Cells) -> int:
    """The number of the node that makes the best level. There must be floor beside the goals."""
    pulls.wish.shunned[1] = pulls.wish.shunned[0] & goals
    _begin(pulls, floor, goals)
    best, best_merit, number, last_useful = 0, -math.inf, 0, 0
    while number < pulls.size[0] <= len(pulls.nodes) - _SPARE_NODES:
        node = pulls.nodes[number]
        if node["pushes"] > last_useful + 2:  # the last layers were all too hard
            break
        faults = faults_of(pulls.wish, node)
        merit = appeal(pulls.wish, node["pushes"], node["effort"]) - faults
        if merit > best_merit:
            best, best_merit = number, merit
        if best_merit <= 0 or not 0 < pulls.wish.rating < rating_of(node["pushes"], node["effort"]):
            last_useful = node["pushes"]
        _pull_each(pulls, number, floor)
        number += 1
    return best


@inlined
def rating_of(pushes: int, effort: int) -> float:
    return PUSH_WEIGHT * pushes + effort


@inlined
def closeness(first: float, second: float) -> float:
    return min(first, second) / max(first, second)


@inlined
def appeal(wish: Wish, pushes: int, effort: int) -> float:
    """From 0 to 1: how near a start's rating is to the wish, and how much happens in a push."""
    rating = rating_of(pushes, effort)
    fit = closeness(rating, wish.rating) if wish.rating else rating / (rating + _HALF_WAY)
    least = min(FEW_PUSHES, wish.rating / 2 or FEW_PUSHES)  # unless so little is wanted
    return fit * min(1.0, pushes / least) * math.sqrt(min(1.0, effort / (_LIVELY * max(1, pushes))))


@inlined
def faults_of(wish: Wish, node: np.void) -> int:
    """The crates that need never move, and the ways in which a start breaks the template."""
    misplaced = popcount(node["crates"] & wish.locked ^ wish.crates)
    misplaced += popcount(node["crates"] & wish.shunned[1])
    return popcount(node["unmoved"]) + misplaced + int(node["region"] & wish.players == ZERO)


@inlined
def next_push(pulls: Pulls, number: int, last: Cells, heading: int) -> tuple[int, Cells, int]:
    """The node, the crate and the direction of the next push in a best solution.

    The push before it left a crate at `last`, going in the direction `heading`.
    """
    grid, node = pulls.grid, pulls.nodes[number]
    best, crate, way, least = 0, ZERO, 0, _ENDLESS
    for direction in range(4):
        sources = shifted(grid, node["region"], direction) & node["crates"]
        while sources:
            source = first_of(sources)
            sources ^= source
            target = shifted(grid, source, direction)
            found = pulls.slots[_slot_of(pulls, node["crates"] ^ source ^ target, source)] - 1
            if found >= 0 and pulls.nodes[found]["pushes"] == node["pushes"] - 1:
                effort = _effort_before(pulls, pulls.nodes[found], source, target, direction)
                effort -= (source == last) * (1 + (direction == heading))
                if effort < least:
                    best, crate, way, least = found, source, direction, effort
    return best, crate, way


@inlined
def _begin(pulls: Pulls, floor: Cells, goals: Cells) -> None:
    """Forget the last room, and add the solved positions: one for each place of the player."""
    grid = pulls.grid
    for number in range(pulls.size[0]):
        pulls.slots[pulls.nodes[number]["slot"]] = 0
    pulls.size[0] = 0
    for direction in range(4):
        pulls.farther[direction], near = ZERO, goals
        while floor & ~near:
            ring = grown(grid, near) & ~near
            pulls.farther[direction] |= near & shifted(grid, ring, direction ^ 2)
            near |= ring
    rest = floor & ~goals
    while rest:
        region = flooded(grid, first_of(rest), rest)
        rest ^= region
        node = _new_node(pulls, _slot_of(pulls, goals, region), goals, region)
        node["unmoved"], node["pushes"], node["effort"] = goals, 0, 0


@inlined
def _pull_each(pulls: Pulls, number: int, floor: Cells) -> None:
    """Add or improve each position from which one push leads to this node."""
    grid, after = pulls.grid, pulls.nodes[number]
    for direction in range(4):
        region, back = after["region"], direction ^ 2
        sources = shifted(grid, after["crates"], back) & region & shifted(grid, region, direction)
        while sources:
            source = first_of(sources)
            sources ^= source
            target, player = shifted(grid, source, direction), shifted(grid, source, back)
            crates = after["crates"] ^ source ^ target
            slot = _slot_of(pulls, crates, player)
            if not pulls.slots[slot]:
                node = _new_node(pulls, slot, crates, flooded(grid, player, floor & ~crates))
                node["unmoved"], node["pushes"], node["effort"] = (
                    ZERO,
                    after["pushes"] + 1,
                    _ENDLESS,
                )
            node = pulls.nodes[pulls.slots[slot] - 1]
            if node["pushes"] > after["pushes"]:
                node["unmoved"] |= after["unmoved"] & ~target
                opening = 1 << 4 * popcount(crates & source - ONE) + direction
                _note(node, opening, _effort_before(pulls, after, source, target, direction))


@inlined
def _effort_before(pulls: Pulls, after: np.void, source: Cells, target: Cells, way: int) -> int:
    """The least effort of a solution that starts with the push that leads to `after`."""
    shift = 4 * popcount(after["crates"] & target - ONE)
    best, others = np.int64(after["best_openings"]) >> shift, np.int64(after["next_openings"])
    added = 0 if best >> way & 1 else 1 if best & 15 or others >> shift + way & 1 else 2
    return int(after["effort"] + added + (pulls.farther[way] & source != ZERO))


@inlined
def _note(node: np.void, opening: int, effort: int) -> None:
    if effort < node["effort"]:
        node["next_openings"] = node["best_openings"] * (effort + 1 == node["effort"])
        node["best_openings"], node["effort"] = opening, effort
    elif effort == node["effort"]:
        node["best_openings"] |= opening
    elif effort == node["effort"] + 1:
        node["next_openings"] |= opening


@inlined
def _slot_of(pulls: Pulls, crates: Cells, player: Cells) -> int:
    """The position's slot, or the free one that it would take. This needs no flood."""
    mask = len(pulls.slots) - 1
    slot = int(np.int64(mix(crates))) & mask
    while pulls.slots[slot]:
        node = pulls.nodes[pulls.slots[slot] - 1]
        if node["crates"] == crates and node["region"] & player:
            break
        slot = (slot + 1) & mask
    return slot


@inlined
def _new_node(pulls: Pulls, slot: int, crates: Cells, region: Cells) -> np.void:
    node: np.void = pulls.nodes[pulls.size[0]]
    pulls.size[0] += 1
    pulls.slots[slot] = pulls.size[0]
    node["crates"], node["region"], node["slot"] = crates, region, slot
    node["best_openings"] = node["next_openings"] = 0
    return node
