"""The studio's video games. A request carries every action so far, and they are played again."""

import base64
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from flask import current_app

from pcg._agents.best import Best
from pcg._agents.user import agent_from
from pcg._base.errors import InputError
from pcg._games.vgdl.files import built_in_games, goal_of, level_paths, open_game
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level_text import LevelText, game_of, level_text_of
from pcg._games.vgdl.pictures import Painter, encoded, states_of
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._kernels.random import generator
from pcg._levels.index import read_index
from pcg.cli._web.fields import Fields

_THINKING_SECONDS = 2  # for one request. The page asks again for more


class Level(NamedTuple):
    file: Path
    seed: int = 1
    win: str = ""
    stage: LevelText | None = None  # a pack's is read at the start, so that any fault is named then


class Cartridge(NamedTuple):
    name: str
    game: Path
    levels: list[Level]


def shelf(packs: Sequence[str]) -> list[Cartridge]:
    """Every game that will ever be opened. A request only picks from these."""
    cartridges = []
    for index in (read_index(Path(pack).expanduser()) for pack in packs):
        game, folder = index.folder / index.game, index.folder
        levels = [
            Level(folder / file, seed, actions, level_text_of(game, folder.absolute() / file))
            for file, actions, seed in index.entries
        ]
        cartridges.append(Cartridge(f"{folder.resolve().name} (pack)", game, levels))
    for name, game in built_in_games().items():
        cartridges.append(Cartridge(name, game, list(map(Level, level_paths(game).values()))))
    return cartridges


def warm_up() -> None:
    Best().player(open_game(next(iter(built_in_games().values())), 0))


def games() -> dict[str, Any]:
    listed = [
        {"name": c.name, "goal": goal_of(c.game), "wins": [level.win for level in c.levels]}
        for c in current_app.config["SHELF"]
    ]
    return {"games": listed, "agents": _agents()}


def frame() -> dict[str, Any]:
    game, state, played = _replayed(Fields("game", "level", "actions"))
    picture = encoded(Painter(game, longest_side=960).board(state), "PNG", compress_level=1)
    kinds = {name for name, _, _ in game.sprites(game._start)} - game._tables.inert
    return {
        "picture": "data:image/png;base64," + base64.b64encode(picture).decode(),
        "actions": "".join(played),
        "score": game.score(state),
        "legal": game._options(state),
        "winner": game._verdict(state),
        "is_lively": any(not game._description.kinds[name].is_avatar for name in kinds),
    }


def watch() -> dict[str, Any]:
    """The actions so far, and then the agent's."""
    fields = Fields("game", "level", "actions", "agent", "seed")
    if (name := fields.text("agent", "best")) not in _agents():
        raise InputError(f"Unknown agent {name!r:.60}. Choose from: {', '.join(_agents())}.")
    game, state, actions = _replayed(fields)
    player, rng = agent_from(name).player(game), generator(fields.seed())
    deadline = time.perf_counter() + _THINKING_SECONDS
    while game.moves(state) and time.perf_counter() < deadline:
        actions.append(str(player.decide(state, actions, rng).move))
        state = game._step(state, actions[-1])
    return {"actions": "".join(actions)}


def _agents() -> list[str]:
    names = dict.fromkeys(["best", *current_app.config["AGENTS"], "mo-mcts"])
    return [name for name in names if name.partition(":")[0] != "alphabeta"]


def _replayed(fields: Fields) -> tuple[VideoGame, bytes, list[str]]:
    """With the actions that came before the game's end."""
    cartridges = current_app.config["SHELF"]
    cartridge = cartridges[fields.whole("game", 0, 0, len(cartridges) - 1)]
    level = cartridge.levels[fields.whole("level", 0, 0, len(cartridge.levels) - 1)]
    if not set(actions := fields.text("actions", "")) <= set(ACTIONS):
        raise InputError(f"actions must be letters of {ACTIONS}.")
    game = game_of(level.stage) if level.stage else open_game(cartridge.game, level.file)
    ticks, state = max(enumerate(states_of(game, level.seed, actions)))
    return game, state, list(actions[:ticks])
