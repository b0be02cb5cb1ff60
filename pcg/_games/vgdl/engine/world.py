"""A video game as a world for agents, and its states as bytes for Python."""

from typing import NamedTuple

import numpy as np

from pcg._games.vgdl.engine.chance import generator_for
from pcg._games.vgdl.engine.records import (
    CELL,
    ROSTER,
    SPRITE,
    STATE,
    TIMER,
    USUAL_WORK,
    Game,
    State,
    length_of,
    offset_of,
)
from pcg._games.vgdl.engine.sprites import held
from pcg._games.vgdl.engine.terminations import ABANDONED
from pcg._games.world import Actions, advance
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import call_at, inlined
from pcg._kernels.random import below, random_word

_ROSTERS, _TOUCHED, _CELLS, _TIMERS, _SPRITES, _HOLDINGS = (
    offset_of(STATE, name)
    for name in ("rosters", "touched", "cells", "timers", "sprites", "holdings")
)
_ROSTER, _CELL, _TIMER, _SPRITE = (record.itemsize for record in (ROSTER, CELL, TIMER, SPRITE))
_PARTS = 6


class VideoGameWorld(NamedTuple):
    games: np.ndarray  # one GAME record
    states: np.ndarray  # a STATE record for each slot
    words: Words  # the memory of `states`, with a row for each slot
    spare_work: Integers  # one number: the steps that are left. With none, every game ends at once

    def copy_state(self, source: int, target: int, rng: Words) -> None:
        for part in range(_PARTS):
            start, stop = _extent(self.games[0], self.states[source], part)
            _copy(self.words[target], start, self.words[source], start, stop - start)
        self.states[target].status.generator = generator_for(int(np.int64(random_word(rng))))

    def list_actions(self, slot: int, actions: Actions) -> int:
        game = self.games[0]
        start, count = _actions_of(game, self.states[slot])
        for i in range(count):
            actions[i] = game.lists[start + i]
        return count

    def random_action(self, slot: int, scratch: Actions, rng: Words) -> int:
        start, count = _actions_of(self.games[0], self.states[slot])
        return int(self.games[0].lists[start + below(rng, count)])

    def advance(self, slot: int, action: int) -> None:
        game, state = self.games[0], self.states[slot]
        if self.spare_work[0] < 0:
            state.status.outcome = ABANDONED
        else:
            call_at(game.tick_kernel, (game, state, np.int64(action)))
            upkeep = 2 * (state.status.sprite_count - game.fixed_count)  # updating and copying
            self.spare_work[0] += USUAL_WORK - state.status.work - upkeep - game.path_work
            game.path_work = 0

    def outcome_of(self, slot: int) -> int:
        return int(self.states[slot].status.outcome)

    def score_of(self, slot: int) -> float:
        return float(self.states[slot].status.score)

    def cell_of(self, slot: int) -> int:
        game, state = self.games[0], self.states[slot]
        avatar, half = state.sprites[state.status.avatar], game.block // 2
        x = min(max(0, (avatar.x + half) * game.reciprocal >> 40), game.width - 1)
        y = min(max(0, (avatar.y + half) * game.reciprocal >> 40), game.height - 1)
        return int(y * game.width + x)

    def pose_of(self, slot: int) -> int:
        avatar = self.states[slot].sprites[self.states[slot].status.avatar]
        return int(16 * (avatar.x * 2**24 + avatar.y) + int(3 * avatar.facing_x + avatar.facing_y))

    def signature_of(self, slot: int) -> int:
        game, state = self.games[0], self.states[slot]
        signature = state.status.arrangement + state.status.avatar_kind
        for resource in range(game.resource_count):
            amount = held(game, state, state.sprites[state.status.avatar], resource)
            signature = signature * 1_000_003 + amount
        return int(signature * 1_000_003)


def step(machine: VideoGameWorld, action: int, packed: Words) -> int:
    """Advance slot 0 and save it, in one call, since Python is slow to pass a bare record."""
    advance(machine, 0, action)
    return save(machine, 0, packed)


@inlined
def save(machine: VideoGameWorld, slot: int, packed: Words) -> int:
    """Write the parts of a state that can change to `packed`, and return their length in words."""
    length = 0
    for part in range(_PARTS):
        start, stop = _extent(machine.games[0], machine.states[slot], part)
        _copy(packed, length, machine.words[slot], start, stop - start)
        length += stop - start
    return length


@inlined
def load(machine: VideoGameWorld, slot: int, packed: Words) -> None:
    length = 0
    for part in range(_PARTS):  # the first holds the status, which gives the size of the rest
        start, stop = _extent(machine.games[0], machine.states[slot], part)
        _copy(machine.words[slot], start, packed, length, stop - start)
        length += stop - start


@inlined
def _actions_of(game: Game, state: State) -> tuple[int, int]:
    span = game.kinds[state.status.avatar_kind].actions
    return int(np.int64(span.start)), length_of(span)


@inlined
def _extent(game: Game, state: State, part: int) -> tuple[int, int]:
    """The range of words in a part of a state, less the fixed sprites, which every slot has."""
    status, first, holdings = state.status, game.fixed_count + 1, 4 * game.resource_count
    start, stop = (
        (0, _ROSTERS + _ROSTER * game.kind_count),
        (_TOUCHED, _TOUCHED + game.collision_rules),
        (_CELLS, _CELLS + _CELL * game.cell_count),
        (_TIMERS, _TIMERS + _TIMER * status.timer_count),
        (_SPRITES + _SPRITE * first, _SPRITES + _SPRITE * status.pool_end),
        (_HOLDINGS + holdings * first, _HOLDINGS + holdings * status.pool_end),
    )[part]
    return start >> 3, (stop + 7) >> 3


@inlined
def _copy(target: Words, to: int, source: Words, start: int, count: int) -> None:
    for i in range(count):
        target[np.uint64(to + i)] = source[np.uint64(start + i)]
