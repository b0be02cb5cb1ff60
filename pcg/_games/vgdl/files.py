"""Finds and opens games and levels: the built-in ones by name, and any other by its path."""

import logging
import multiprocessing
import os
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from pcg._base.errors import InputError, one_of
from pcg._base.files import read_text, split_number
from pcg._base.foreign_formats import refuse_foreign
from pcg._games.sokoban.xsb import LEVEL_AS_TEXT, SUFFIXES, chosen_level, is_xsb
from pcg._games.vgdl.description import describe
from pcg._games.vgdl.level import read_level

if TYPE_CHECKING:
    from pcg._games.vgdl.game import VideoGame
    from pcg._games.vgdl.tables import Tables

MAX_BYTES = 1_000_000

Source = str | os.PathLike[str]
_BUILT_IN = Path(__file__).parent / "games"
_MOST_WARNINGS = 5
_given_warnings = set[str]()


def built_in_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_BUILT_IN.glob("*.txt")) if "_lvl" not in path.stem}


def goal_of(game: Path) -> str:
    """The comment on a game's first line, if any. In the built-in games it says how to win."""
    first = read_text(game, limit=MAX_BYTES).partition("\n")[0]
    return first.strip("# \r") if first.startswith("#") else ""


def summary_of(game: Path) -> str:
    return f"{goal_of(game)} Levels {', '.join(map(str, level_paths(game)))}."


def game_path(source: object) -> Path | None:
    """The file of the video game that `source` names, or None if it is not meant as one."""
    if isinstance(source, os.PathLike):
        return Path(source)
    if not isinstance(source, str) or "::" in source or source.endswith(".py"):
        return None
    if built_in := built_in_games().get(source.strip().lower()):
        return built_in
    is_path = re.search(r"[/\\]|^[^:]*\.", source) or os.path.isfile(source)  # noqa: PTH113
    return Path(source).expanduser() if is_path else None


def find_game(source: object) -> Path:
    games = built_in_games()
    return game_path(source) or games[one_of("video game", str(source), games)]


def level_paths(game: Path) -> dict[int, Path]:
    """The level files beside a game, by number. As in GVGAI, they are named GAME_lvlN."""
    pattern = re.compile(rf"{re.escape(game.stem)}_lvl(\d{{1,6}}){re.escape(game.suffix)}", re.I)
    matches = ((pattern.fullmatch(path.name), path) for path in game.parent.glob("*"))
    return dict(sorted((int(match[1]), path) for match, path in matches if match))


def level_path(game: Path, level: int | Source | None) -> Path:
    if level is not None and not re.fullmatch(r"-?\d{1,9}", str(level).strip()):
        return Path(str(level)).expanduser()
    number, levels = int(str(level or 0)), level_paths(game)
    if number not in levels:
        known = f"Choose from {', '.join(map(str, levels))}, or name" if levels else "Name"
        raise InputError(f"{game.stem} has no level {number}. {known} a level's file.")
    return levels[number]


def sokoban_rules() -> str:
    """The built-in Sokoban with all the time that VGDL allows, as real levels need."""
    return _unhurried(read_text(_BUILT_IN / "sokoban.txt", limit=MAX_BYTES))


def _unhurried(rules: str) -> str:
    # The file keeps its own limit, so that its own levels and their replays end as they did.
    return rules.replace("Timeout limit=500 ", "Timeout limit=2000 ")


def texts_of(game: Path, level: int | Source | None, *, warns: bool = False) -> tuple[str, str]:
    """The texts of a game and of its level. A level in XSB is put in the game's own marks."""
    rules = read_text(game, limit=MAX_BYTES)
    mapping = _compiled(rules, _name_of(game)).description.mapping
    path, number = split_number(level_path(game, level))
    if path.suffix.lower() in (".tmx", ".tmj"):
        from pcg._games.vgdl.tiled_level import layout_in

        return rules, layout_in(path, mapping)
    text = read_text(path, limit=MAX_BYTES)
    refuse_foreign(text, path, LEVEL_AS_TEXT)
    is_named_so = path.suffix.lower() in SUFFIXES or number is not None
    if not (is_named_so or ("crate" in mapping.get("c", []) and is_xsb(text))):
        return rules, text
    layout = chosen_level(text, str(path), number, warns=warns).walled().layout()
    if missing := sorted(set(layout) - {"\n", *mapping}):
        raise InputError(
            f"{path} is a Sokoban level, but {_name_of(game)} has no {' '.join(missing)} among "
            f"its marks. Play it with the built-in game sokoban."
        )
    return _unhurried(rules) if game.parent == _BUILT_IN else rules, layout


def tables_of(game: Path) -> "Tables":
    return _compiled(read_text(game, limit=MAX_BYTES), _name_of(game))


@lru_cache(maxsize=8)
def _compiled(text: str, file: str) -> "Tables":
    description = describe(text, file)
    from pcg._games.vgdl.tables import Tables  # slow, so faults in the text are reported first

    return Tables(description)


def open_game(game: Path, level: int | Source | None, *, warns: bool = True) -> "VideoGame":
    rules, text = texts_of(game, level, warns=warns)
    tables = _compiled(rules, _name_of(game))
    layout = read_level(text, _name_of(level_path(game, level)), tables.description)
    from pcg._games.vgdl.game import VideoGame

    opened = VideoGame(tables, layout)
    if warns:
        _warn(_warnings_of(opened))
    return opened


def warn_once(game: Path, level: int | Source | None) -> None:
    """Give a level's warnings that are new to this process, as a domain is made many times.

    A worker gives none, since its parent has given them.
    """
    if multiprocessing.parent_process() is None:
        warnings = _warnings_of(open_game(game, level, warns=False))
        _warn([warning for warning in warnings if warning not in _given_warnings])


def _warnings_of(game: "VideoGame") -> list[str]:
    from pcg._games.vgdl.game import MAX_FAULTS

    warnings = [*game._description.notes.warnings, *game._level.notes.warnings]
    if len(warnings) > _MOST_WARNINGS + 1:
        warnings[_MOST_WARNINGS:-1] = [f"... and {len(warnings) - _MOST_WARNINGS - 1} more, then:"]
    if game._is_too_faulty:
        warnings.append(f"With over {MAX_FAULTS} such faults, the game ends at once, as in GVGAI.")
    return warnings


def _warn(warnings: list[str]) -> None:
    _given_warnings.update(warnings)
    for warning in warnings:
        logging.getLogger("pcg").warning("Warning: %s", warning)


def _name_of(path: Path) -> str:
    return path.name if path.parent == _BUILT_IN else str(path)
