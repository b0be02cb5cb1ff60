"""Says in words why a video game ended, and how long one may last."""

import numpy as np

from pcg._games.vgdl.description import Ending
from pcg._games.vgdl.engine.records import LAST_TICK
from pcg._games.vgdl.engine.terminations import _holds
from pcg._games.vgdl.game import VideoGame, status_of
from pcg._games.vgdl.vocabulary import Termination

# In these built-in games, "No exit is left" and the like would puzzle the winner.
_WINS = {
    ("boulderdash", "exit"): "The exit is reached.",
    ("butterflies", "flier"): "Every butterfly is caught.",
    ("frogs", "home"): "The frog is home.",
    ("sokoban", "crate"): "Every crate is on a pad.",
    ("zelda", "door"): "The key has opened the door.",
}


def time_limit(game: VideoGame) -> int:
    """The most actions that can be played. Ticks count from 0, and the limit's own is played."""
    timeouts = (e for e in game._description.endings if e.condition == Termination.Timeout)
    return 1 + min([int(LAST_TICK), *(int(ending.values["limit"]) for ending in timeouts)])


def reason_for_end(name: str, game: VideoGame, state: bytes) -> str:
    """Why the game called `name` is over in this state, or nothing if it goes on."""
    if game.moves(state):
        return ""
    if game._is_abandoned(state):
        return "Too much happened in one tick."
    if game.winner(state) is None:
        return "The game's files have too many faults."
    ending, is_won = _ending_that_holds(game, state), game.winner(state) == 0
    if ending is None or ending.condition == Termination.Timeout:
        ticks = f"{time_limit(game):,} ticks"
        return f"The avatar lasted all {ticks}." if is_won else f"Time ran out after {ticks}."
    names, limit = " or ".join(ending.names), ending.values["limit"]
    if limit or ending.condition == Termination.SpriteCounterMore:
        return f"The count of {' and '.join(ending.names)} reached {limit}."
    if not is_won and _avatar_names(game, state) & set(ending.names):
        return f"The avatar was killed{_cause_of_death(game, state)}."
    return (is_won and _WINS.get((name, names))) or f"No {names} is left."


def _ending_that_holds(game: VideoGame, state: bytes) -> Ending | None:
    """The first ending that the engine's own test accepts, which reads records by attribute."""
    game._view(state)
    tables, played = game._record.view(np.recarray)[0], game._machine.states.view(np.recarray)[0]
    endings = zip(game._description.endings, tables.endings, strict=False)
    return next((ending for ending, row in endings if _holds(tables, played, row)), None)


def _avatar_names(game: VideoGame, state: bytes) -> set[str]:
    kind = game._kinds[status_of(state)["avatar_kind"]]
    return {kind.name, *kind.ancestors}


def _cause_of_death(game: VideoGame, state: bytes) -> str:
    """The words that name what killed the avatar, if just one deadly kind is touching it."""
    description, (x, y) = game._description, game._avatar_place(state)
    near = [name for name, sx, sy in game.sprites(state) if max(abs(sx - x), abs(sy - y)) < 1]
    touching = {name for kind in near for name in (kind, *description.kinds[kind].ancestors)}
    rules = (rule for rule in description.rules if rule.first in _avatar_names(game, state))
    causes = touching & {rule.second for rule in rules if rule.effect.name.startswith("kill")}
    return f" (cause: {causes.pop()})" if len(causes) == 1 else ""
