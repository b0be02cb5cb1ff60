"""A level of a game held as text, so that it means the same in any process or on any machine."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pcg._games.vgdl.description import describe
from pcg._games.vgdl.files import open_game, texts_of
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level import read_level
from pcg._games.vgdl.tables import Tables


class LevelText(NamedTuple):
    rules: str  # the text of the game's file
    layout: str  # the text of the level's file


def level_text_of(game: Path, level: Any, *, warns: bool = True) -> LevelText:
    open_game(game, level, warns=warns)  # reports any fault while the file's name is known
    return LevelText(*texts_of(game, level))


@lru_cache(maxsize=4)
def tables_for(rules: str) -> Tables:
    return Tables(describe(rules, "the game"))


def game_of(level_text: LevelText) -> VideoGame:
    tables = tables_for(level_text.rules)
    return VideoGame(tables, read_level(level_text.layout, "the level", tables.description))
