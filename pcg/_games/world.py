"""The interface of a game for kernels.

A world is a named tuple that holds the rules and some numbered slots, each with a state. Its class
implements these operations as methods. An action is a small integer.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcg._kernels.bits import ZERO, Words
from pcg._kernels.jit import generic, inlined
from pcg._kernels.random import below

World = Any
Actions = NDArray[np.int32]

# An outcome is one of these, or else the winner. A lone player is 0, and loses to a player 1.
PLAYING = -1
DRAW = 2

SPARE_SLOTS = 2  # the slots after the given one that `tactical_action` overwrites


@generic
def copy_state(world: World, source: int, target: int, rng: Words) -> None:
    """Copy a slot. Any chance is reseeded from `rng`, so the copy cannot foresee real draws."""
    raise NotImplementedError


@generic
def list_actions(world: World, slot: int, actions: Actions) -> int:
    """Write the legal actions, the most promising first, and return their number."""
    raise NotImplementedError


@generic
def advance(world: World, slot: int, action: int) -> None:
    raise NotImplementedError


@generic
def outcome_of(world: World, slot: int) -> int:
    raise NotImplementedError


@generic
def score_of(world: World, slot: int) -> float:
    """A lone player's points; with two players, the first's estimated value, from -1 to 1."""
    raise NotImplementedError


@generic
def mover_of(world: World, slot: int) -> int:
    return 0


@generic
def key_of(world: World, slot: int) -> np.uint64:
    """A key that only equal states share, or zero if the state has none."""
    return ZERO


@generic
def cell_of(world: World, slot: int) -> int:
    """The cell of a video game's avatar, counting the level's cells row by row."""
    return 0


@generic
def pose_of(world: World, slot: int) -> int:
    """A hash of the avatar's exact position and facing."""
    return 0


@generic
def signature_of(world: World, slot: int) -> int:
    """A hash of the avatar's kind and resources, and of where the inert sprites are."""
    return 0


@generic
def random_action(world: World, slot: int, scratch: Actions, rng: Words) -> int:
    return int(scratch[below(rng, list_actions(world, slot, scratch))])


@generic
def tactical_action(world: World, slot: int, scratch: Actions, rng: Words) -> int:
    """An action that wins at once; or else a random one, if possible allowing no winning reply."""
    count, mover = list_actions(world, slot, scratch), mover_of(world, slot)
    chosen, safe = scratch[below(rng, count)], 0
    for i in range(count):
        copy_state(world, slot, slot + 1, rng)
        advance(world, slot + 1, scratch[i])
        if outcome_of(world, slot + 1) == mover:
            return int(scratch[i])
        if not _is_won_at_once(world, slot + 1, 1 - mover, scratch[count:], rng):
            safe += 1
            chosen = scratch[i] if below(rng, safe) == 0 else chosen
    return int(chosen)


@inlined
def _is_won_at_once(world: World, slot: int, player: int, scratch: Actions, rng: Words) -> bool:
    if outcome_of(world, slot) != PLAYING or mover_of(world, slot) != player:
        return outcome_of(world, slot) == player
    for i in range(list_actions(world, slot, scratch)):
        copy_state(world, slot, slot + 1, rng)
        advance(world, slot + 1, scratch[i])
        if outcome_of(world, slot + 1) == player:
            return True
    return False
