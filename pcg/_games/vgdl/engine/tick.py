"""Plays one tick of a game, and creates the sprites that a level starts with."""

import numpy as np

from pcg._games.vgdl.engine.avatars import act
from pcg._games.vgdl.engine.collisions import run_collisions, run_edges, run_timers
from pcg._games.vgdl.engine.effects import queue_timer
from pcg._games.vgdl.engine.records import Game, State
from pcg._games.vgdl.engine.sprites import create, is_overloaded, sweep
from pcg._games.vgdl.engine.terminations import outcome_now
from pcg._kernels.bits import ZERO
from pcg._kernels.jit import call_at


def tick(game: Game, state: State, action: int) -> None:
    status = state.status
    status.work = status.pull_count = 0
    act(game, state, action)
    call_at(game.update_kernel, (game, state))
    run_timers(game, state)
    run_edges(game, state)
    run_collisions(game, state)
    status.is_overloaded = is_overloaded(state)
    sweep(game, state)
    status.outcome = outcome_now(game, state)
    status.tick += 1
    status.changed_before, status.changed = status.changed, ZERO


def populate(
    games: np.ndarray, states: np.ndarray, sprites: np.ndarray, timers: np.ndarray
) -> None:
    """Create `sprites`, in rows of (kind, column, row), and queue `timers`, of (rule, tick)."""
    game, state = games[0], states[0]
    for i in range(len(sprites)):
        kind, x, y = sprites[i, 0], sprites[i, 1] * game.block, sprites[i, 2] * game.block
        sprite = create(game, state, kind, x, y, False)
        if sprite.number and game.kinds[kind].is_avatar:
            state.status.avatar, state.status.avatar_kind = sprite.number, kind
    for i in range(len(timers)):
        queue_timer(state, timers[i, 0], timers[i, 1])
