"""The routes of the Video games screen. A request carries every action so far, to be replayed."""

import base64
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, current_app

from pcg._agents.best import Best
from pcg._agents.user import agent_from
from pcg._base.errors import InputError
from pcg._base.files import split_number
from pcg._games.sokoban.xsb import names_sokoban, read_levels
from pcg._games.vgdl.art import NO_ART, Art, art_of
from pcg._games.vgdl.files import built_in_games, goal_of, level_paths, open_game, sokoban_rules
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level_text import LevelText, game_of, level_text_of
from pcg._games.vgdl.pictures import Painter, encoded, states_of
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._kernels.random import generator
from pcg._levels.index import Index, read_index
from pcg.cli._web.endings import reason_for_end, time_limit
from pcg.cli._web.fields import Fields
from pcg.cli._web.sokoban import is_hopeless, winning_actions

_THINKING_SECONDS = 2  # for one request. The page asks again for more

blueprint = Blueprint("video", __name__)


class MenuLevel(NamedTuple):
    number: int  # as on a pack's sheet, or in a collection
    file: Path
    seed: int = 1
    win: str = ""  # the actions that win it, if it is a pack's
    text: LevelText | None = None  # a pack's is read at the start, so that any fault is named then
    title: str = ""


class MenuGame(NamedTuple):
    name: str
    file: Path
    levels: list[MenuLevel]
    art: Art = NO_ART


def game_menu(packs: Sequence[str]) -> list[MenuGame]:
    """The packs and built-in games on offer. A request can only pick one, never name a file."""
    menu = []
    for path in (Path(pack).expanduser() for pack in packs):
        if names_sokoban(path):
            menu.append(_collection(path))
            continue
        index = read_index(path)
        game, folder = index.folder / index.game, index.folder
        levels = [
            MenuLevel(number, folder / f, seed, win, level_text_of(game, folder.absolute() / f))
            for number, (f, win, seed) in zip(_numbers_in(index), index.entries, strict=True)
        ]
        art = art_of(game, open_game(game, levels[0].file.absolute(), warns=False)._description)
        menu.append(MenuGame(f"{folder.resolve().name} (pack)", game, levels, art))
    for name, game in built_in_games().items():
        menu.append(MenuGame(name, game, [MenuLevel(*pair) for pair in level_paths(game).items()]))
    return _named_apart(menu)


def _numbers_in(index: Index) -> list[int]:
    """The numbers in the names of a pack's levels, which stay right if some levels are removed."""
    matches = [re.search(r"_lvl(\d{1,6})$", Path(entry.file).stem) for entry in index.entries]
    numbers = [int(match[1]) for match in matches if match]
    return numbers if len(set(numbers)) == len(matches) else list(range(len(matches)))


def _named_apart(menu: list[MenuGame]) -> list[MenuGame]:
    """The games with a count after any repeated name, since the page's address names a game."""
    names = [game.name for game in menu]
    return [
        game._replace(name=f"{game.name} {names[:i].count(game.name) + 1}")
        if game.name in names[:i]
        else game
        for i, game in enumerate(menu)
    ]


def _collection(path: Path) -> MenuGame:
    """A file of Sokoban levels, to be played with the built-in game."""
    rules, levels = sokoban_rules(), []
    for number, level in enumerate(read_levels(path), split_number(path)[1] or 1):
        text = LevelText(rules, level.walled().layout())
        title = "" if level.title == str(number) else level.title
        levels.append(MenuLevel(number, path, text=text, title=title))
    return MenuGame(f"{path.stem} (sokoban)", built_in_games()["sokoban"], levels)


def warm_up() -> None:
    Best().player(open_game(next(iter(built_in_games().values())), 0))


@blueprint.get("/games")
def games() -> dict[str, Any]:
    listed = [
        {
            "name": name,
            "goal": goal_of(file),
            "levels": [{"number": level.number, "title": level.title} for level in levels],
            "wins": [level.win for level in levels],
        }
        for name, file, levels, _ in current_app.config["VIDEO_GAMES"]
    ]
    return {"games": listed, "agents": _agents()}


@blueprint.post("/frame")
def frame() -> dict[str, Any]:
    game, states, played = _replayed(fields := Fields("game", "level", "actions"))
    state = states[-1]
    painter = Painter(game, _chosen(fields).art, longest_side=960)
    picture = encoded(painter.board(state), "PNG", compress_level=1)
    kinds = {name for name, _, _ in game.sprites(game._start)} - game._tables.inert
    is_lively = any(not game._description.kinds[name].is_avatar for name in kinds)
    return {
        "picture": "data:image/png;base64," + base64.b64encode(picture).decode(),
        "actions": "".join(played),
        "score": game.score(state),
        "legal": game._options(state),
        "winner": game._verdict(state),
        "reason": reason_for_end(_chosen(fields).file.stem, game, state),
        "time_limit": time_limit(game),
        "is_lively": is_lively,
        "is_lost": bool(played) and is_hopeless(game, state),
        "undone": "".join(played[: len(played) - 1 if is_lively else _last_change(game, states)]),
    }


@blueprint.post("/watch")
def watch() -> dict[str, Any]:
    """The actions so far, followed by those that the agent chooses in the time allowed."""
    fields = Fields("game", "level", "actions", "agent", "seed")
    name = fields.choice("agent", "best", _agents())
    game, (*_, state), actions = _replayed(fields)
    if name == "best" and (win := winning_actions(game, state)):
        return {"actions": "".join(actions) + win}
    player, rng = agent_from(name).player(game), generator(fields.seed())
    deadline = time.perf_counter() + _THINKING_SECONDS
    while game.moves(state) and time.perf_counter() < deadline:
        actions.append(str(player.decide(state, actions, rng).move))
        state = game._step(state, actions[-1])
    return {"actions": "".join(actions)}


def _agents() -> list[str]:
    names = dict.fromkeys(["best", *current_app.config["AGENTS"], "mo-mcts"])
    return [name for name in names if name.partition(":")[0] != "alphabeta"]


def _chosen(fields: Fields) -> MenuGame:
    menu: list[MenuGame] = current_app.config["VIDEO_GAMES"]
    return menu[fields.whole("game", 0, 0, len(menu) - 1)]


def _replayed(fields: Fields) -> tuple[VideoGame, list[bytes], list[str]]:
    """The request's game, each of its states, and the actions played before the game ended."""
    chosen = _chosen(fields)
    level = chosen.levels[fields.whole("level", 0, 0, len(chosen.levels) - 1)]
    if not set(actions := fields.text("actions", "")) <= set(ACTIONS):
        raise InputError(f"actions must be letters of {ACTIONS}.")
    game = game_of(level.text) if level.text else open_game(chosen.file, level.file)
    states = list(states_of(game, level.seed, actions))
    return game, states, list(actions[: len(states) - 1])


def _last_change(game: VideoGame, states: list[bytes]) -> int:
    """The tick of the last action that did anything, as walking into a wall does not."""
    now, ticks = game.sprites(states[-1]), reversed(range(len(states)))
    return next((tick for tick in ticks if game.sprites(states[tick]) != now), 0)
