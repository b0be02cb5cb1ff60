"""Plans a short win breadth first, knowing what chance will do.

A situation is where the avatar is, what it holds, and how many of each item are left. The planner
keeps only the first few states that reach each situation, so it is quick, and may miss a win.
"""

import threading
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pcg._games.vgdl.engine.records import STATE
from pcg._games.vgdl.engine.sprites import held
from pcg._games.vgdl.engine.terminations import WON
from pcg._games.vgdl.engine.world import VideoGameWorld, load, save
from pcg._games.vgdl.vocabulary import ACTIONS, NIL
from pcg._games.world import (
    PLAYING,
    Actions,
    advance,
    cell_of,
    list_actions,
    outcome_of,
    pose_of,
    signature_of,
)
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import mix

_MAX_STATES = 30_000
_WORDS = 2**22
_SLOTS = 2**17
_LARGEST_STATE = STATE.itemsize // 8
_NODE = np.dtype(
    [
        *((name, np.int64) for name in ("start", "parent", "action", "depth")),
        ("holdings", np.uint64),
        ("history", np.uint64),  # a hash of the cells at which the holdings changed
    ]
)


class Apart(IntEnum):
    """What makes two states in one situation worth keeping apart."""

    HISTORY = 0  # which items were taken
    LAYOUT = 1  # where the movable things lie
    TIME = 2  # that, and the tick, so that a plan can wait


class Breadth(NamedTuple):
    states: int  # the most that are kept for each situation
    apart: Apart


class Kinds(NamedTuple):
    """The numbers of the kinds of sprite that the planner counts."""

    items: Integers
    goals: Integers  # those that must be removed to win


class Plan(NamedTuple):
    actions: Integers  # empty if no win was found
    fewest_goals: int  # left in any state that was reached
    best_score: int
    ticks: int  # simulated
    words: int  # of state, copied


class _Scratch(NamedTuple):
    nodes: np.ndarray
    words: Words  # the states of the nodes that are still to be expanded, in a ring
    arrivals: np.ndarray  # by a hash of the situation
    is_seen: np.ndarray  # by a hash of the state
    actions: Actions


@lru_cache(maxsize=4)
def _scratch(thread: int) -> _Scratch:
    """A thread's working memory, which would take longer to allocate than most plans take."""
    return _Scratch(
        nodes=np.zeros(_MAX_STATES + len(ACTIONS), _NODE),
        words=np.zeros(_WORDS + _LARGEST_STATE, np.uint64),
        arrivals=np.zeros(_SLOTS, np.uint8),
        is_seen=np.zeros(4 * _SLOTS, np.uint8),
        actions=np.zeros(len(ACTIONS), np.int32),
    )


def plan_win(
    machine: VideoGameWorld, start: Words, kinds: Kinds, breadth: Breadth, longest: int
) -> Plan:
    """Look for a win of at most `longest` ticks."""
    scratch = _scratch(threading.get_ident())
    scratch.arrivals[:] = scratch.is_seen[:] = 0
    node, *figures = _search(
        machine, start, kinds, breadth.states, int(breadth.apart), longest, scratch
    )
    path, parents, actions = [], scratch.nodes["parent"], scratch.nodes["action"]
    while node:
        path.append(actions[node])
        node = parents[node]
    return Plan(np.array(path[::-1], np.int64), *figures)


@kernel
def _search(
    machine: VideoGameWorld,
    start: Words,
    kinds: Kinds,
    most: int,
    apart: int,
    longest: int,
    scratch: _Scratch,
) -> tuple[int, int, int, int, int]:
    """Return the winning node, or 0, and the figures of a Plan."""
    nodes, words = scratch.nodes, scratch.words
    load(machine, 0, start)
    used, size, head, ticks = save(machine, 0, words), 1, 0, 0
    length = used
    fewest, best = _count_of(machine, kinds.goals), 0
    nodes[0]["holdings"] = _holdings(machine, kinds)
    while head < size < _MAX_STATES and nodes[head]["depth"] < longest:
        parent = nodes[head]
        state = words[parent["start"] :]
        load(machine, 0, state)
        count = list_actions(machine, 0, scratch.actions)
        for i in range(count + (apart == Apart.TIME.value)):
            if i:
                load(machine, 0, state)
            child = nodes[size]
            child["start"], child["parent"], child["depth"] = used, head, parent["depth"] + 1
            child["action"] = scratch.actions[i] if i < count else NIL
            advance(machine, 0, child["action"])
            ticks += 1
            if outcome_of(machine, 0) == WON:
                return size, 0, best, ticks, ticks * length
            child["holdings"], child["history"] = _holdings(machine, kinds), parent["history"]
            if child["holdings"] != parent["holdings"]:
                child["history"] += mix(np.uint64(cell_of(machine, 0) + 1))
            is_open = outcome_of(machine, 0) == PLAYING
            has_room = not used <= parent["start"] < used + _LARGEST_STATE
            if is_open and has_room and _is_kept(machine, child, most, apart, scratch):
                fewest = min(fewest, _count_of(machine, kinds.goals))
                best = max(best, machine.states[0].status.score)
                length = save(machine, 0, words[used:])
                used = used + length if used + length < _WORDS else 0
                size += 1
        head += 1
    return 0, fewest, best, ticks, ticks * length


@inlined
def _count_of(machine: VideoGameWorld, kinds: Integers) -> int:
    count = 0
    for i in range(len(kinds)):
        count += machine.states[0].rosters[kinds[i]].count
    return count


@inlined
def _holdings(machine: VideoGameWorld, kinds: Kinds) -> np.uint64:
    """A hash of the avatar's kind and resources, and of the number of each item."""
    game, state = machine.games[0], machine.states[0]
    code = state.status.avatar_kind
    for resource in range(game.resource_count):
        code = code * 1_000_003 + held(game, state, state.sprites[state.status.avatar], resource)
    for i in range(len(kinds.items)):
        code = code * 1_000_003 + state.rosters[kinds.items[i]].count
    return mix(np.uint64(code))


@inlined
def _is_kept(
    machine: VideoGameWorld, node: np.void, most: int, apart: int, scratch: _Scratch
) -> bool:
    pose = pose_of(machine, 0)
    if (
        apart != Apart.TIME.value
        and not machine.games[0].kinds[machine.states[0].status.avatar_kind].rotates
    ):
        pose = (pose + 8) >> 4  # without its facing, as it need not turn before it moves
    situation = mix(node["holdings"] + np.uint64(pose))
    detail = node["history"]
    if apart != Apart.HISTORY.value:
        detail = np.uint64(signature_of(machine, 0) + node["depth"] * (apart == Apart.TIME.value))
    slot = situation & np.uint64(len(scratch.arrivals) - 1)
    seen = mix(situation + detail) & np.uint64(len(scratch.is_seen) - 1)
    if scratch.arrivals[slot] >= most or scratch.is_seen[seen]:
        return False
    scratch.arrivals[slot] += 1
    scratch.is_seen[seen] = 1
    return True
