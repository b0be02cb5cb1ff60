"""Looks for a shorter win than an agent's, breadth first, knowing what chance will do.

States that look alike are merged, and only so many are kept, so it may miss one.
"""

from typing import NamedTuple

import numpy as np

from pcg._games.vgdl.engine.records import STATE
from pcg._games.vgdl.engine.terminations import WON
from pcg._games.vgdl.engine.world import VideoGameWorld, load, save
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._games.world import (
    PLAYING,
    Actions,
    advance,
    list_actions,
    outcome_of,
    pose_of,
    score_of,
    signature_of,
)
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import mix

_MAX_STATES = 4000
_WORDS = 2**22
_LARGEST_STATE = STATE.itemsize // 8
_NODE = np.dtype([(name, np.int64) for name in ("start", "parent", "action", "depth")])


class _Scratch(NamedTuple):
    nodes: np.ndarray
    words: Words  # the nodes' states, end to end
    is_seen: np.ndarray
    actions: Actions


def shorter_win(machine: VideoGameWorld, start: Words, win: Integers) -> tuple[Integers, int]:
    """The shortest win found, and the ticks spent. It tells states apart by score, then layout."""
    scratch = _Scratch(
        nodes=np.zeros(_MAX_STATES + len(ACTIONS), _NODE),
        words=np.zeros(_WORDS + len(ACTIONS) * _LARGEST_STATE, np.uint64),
        is_seen=np.zeros(2**18, np.uint8),
        actions=np.zeros(len(ACTIONS), np.int32),
    )
    ticks = 0
    for by_layout in (False, True):
        scratch.is_seen[:] = 0
        node, spent = _search(machine, start, len(win) - 1, by_layout, scratch)
        path, ticks = [], ticks + spent
        while node:
            path.append(scratch.nodes[node]["action"])
            node = scratch.nodes[node]["parent"]
        win = np.array(path[::-1], np.int64) if path else win
    return win, ticks


@kernel
def _search(
    machine: VideoGameWorld, start: Words, deepest: int, by_layout: bool, scratch: _Scratch
) -> tuple[int, int]:
    """Search breadth first, and return the winning node (0 if none) and the ticks spent."""
    nodes, words = scratch.nodes, scratch.words
    load(machine, 0, start)
    used, size, head, ticks = save(machine, 0, words), 1, 0, 0
    while head < size < _MAX_STATES and used < _WORDS and nodes[head]["depth"] < deepest:
        state = words[nodes[head]["start"] :]
        load(machine, 0, state)
        for i in range(list_actions(machine, 0, scratch.actions)):
            load(machine, 0, state)
            advance(machine, 0, scratch.actions[i])
            ticks += 1
            child = nodes[size]
            child["start"], child["parent"] = used, head
            child["action"], child["depth"] = scratch.actions[i], nodes[head]["depth"] + 1
            if outcome_of(machine, 0) == WON:
                return size, ticks
            if outcome_of(machine, 0) == PLAYING and _is_new(machine, by_layout, scratch.is_seen):
                used += save(machine, 0, words[used:])
                size += 1
        head += 1
    return 0, ticks


@inlined
def _is_new(machine: VideoGameWorld, by_layout: bool, is_seen: np.ndarray) -> bool:
    rest = signature_of(machine, 0) if by_layout else int(score_of(machine, 0))
    slot = mix(mix(np.uint64(rest)) + np.uint64(pose_of(machine, 0))) & np.uint64(len(is_seen) - 1)
    is_new = is_seen[slot] == 0
    is_seen[slot] = 1
    return bool(is_new)
