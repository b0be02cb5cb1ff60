"""Whether the game is over, and who has won."""

from typing import Any

import numpy as np

from pcg._games.vgdl.engine.records import LAST_TICK, Game, State
from pcg._games.vgdl.vocabulary import Termination
from pcg._games.world import DRAW, PLAYING
from pcg._kernels.jit import inlined

WON, LOST, ABANDONED = 0, 1, DRAW


@inlined
def outcome_now(game: Game, state: State) -> int:
    if state.status.is_overloaded:
        return ABANDONED
    for i in range(game.ending_count):
        if _holds(game, state, game.endings[i]):
            return int(game.endings[i].outcome)
    if game.is_too_faulty:
        return ABANDONED
    return LOST if state.status.tick >= LAST_TICK else PLAYING


@inlined
def _holds(game: Game, state: State, ending: Any) -> bool:
    count = kinds = 0
    for i in range(ending.kinds.start, ending.kinds.stop):
        roster = state.rosters[game.lists[i]]
        count += int(np.int64(roster.count) - roster.disabled)
        kinds += roster.count > 0
    if ending.condition == Termination.Timeout:
        return bool(state.status.tick >= ending.limit)
    if ending.condition == Termination.SpriteCounter:
        return bool(count <= ending.limit)
    if ending.condition == Termination.MultiSpriteCounterSubTypes:
        return bool(count == ending.limit and kinds == ending.subtypes)
    return bool(count >= ending.limit if ending.is_least else count == ending.limit)
