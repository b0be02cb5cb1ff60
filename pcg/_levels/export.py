"""Draws levels that exist already, and writes them as maps for editors."""

import logging
import os
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.inputs import own_files
from pcg._experiments.storage.folder import locked
from pcg._games.vgdl.art import art_of
from pcg._games.vgdl.files import find_game, level_path, level_paths, tables_of
from pcg._games.vgdl.level import read_level
from pcg._games.vgdl.level_text import LevelText, game_of, level_text_of
from pcg._games.vgdl.pictures import states_of
from pcg._levels.index import INDEX, Index, read_index
from pcg._levels.pack_folder import LevelFolder
from pcg._levels.views import SHEET, ShownLevel, art_files, checked_formats, view_files

MAX_LEVELS = 1000


def export_levels(
    source: Any, output: FilePath | None, to: list[str], tileset: FilePath | None, level: Any
) -> list[Path]:
    formats, index = checked_formats(to), _index_of(source)
    if index and _listed(level):
        raise InputError("A pack is exported whole. To choose levels, name its game's file.")
    game = index.folder / index.game if index else find_game(source)
    default = index.folder if index else f"{game.stem}-export"
    folder = Path(default if output is None else output).expanduser()
    is_in_pack = os.path.isfile(folder / INDEX)  # noqa: PTH113  (never raises)
    if is_in_pack and not (index and folder.samefile(index.folder)):
        raise InputError(f"{folder} holds a pack. Export that pack itself, or name another folder.")
    with own_files():  # the folder keeps any of its files that was edited
        art = art_of(game, tables_of(game).description, tileset)
        levels = _pack_levels(index) if index else _game_levels(game, _listed(level))
    stems = Counter(stem.lower() for stem in (Path(SHEET).stem, *(each.stem for each in levels)))
    if repeated := [stem for stem, times in stems.items() if times > 1]:
        raise InputError(f"Two pictures would be named {repeated[0]}.png. Rename a level's file.")
    with locked(folder) if is_in_pack else nullcontext():
        place = LevelFolder(folder, game.stem)
        files = view_files(game.stem, levels, art, formats | place.formats())
        files |= art_files(game.stem, art) if is_in_pack else {}
        place.redraw(files)
    return [folder / file for file in files]


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [] if given is None else [given]


def _index_of(source: Any) -> Index | None:
    """The index of the pack that `source` names, or None if it should be a game."""
    path = Path(str(source)).expanduser()
    if path.name == INDEX or os.path.isfile(path / INDEX):  # noqa: PTH113  (never raises)
        return read_index(path)
    try:
        game = find_game(source)
    except InputError as error:
        if not os.path.isdir(path):  # noqa: PTH112
            raise InputError(f"There is no pack named {source}. {error}") from None
        game = path
    if os.path.isdir(game):  # noqa: PTH112
        raise InputError(
            f"{path} is not a pack, as it has no {INDEX}. Name a pack or a game's file."
        )
    return None


def _pack_levels(index: Index) -> list[ShownLevel]:
    levels, spoilt = [], []
    texts = _texts(index.folder / index.game, [index.folder / e.file for e in index.entries])
    for number, (file, actions, seed) in enumerate(index.entries):
        text, stem = texts[number], Path(file).stem
        *_, last = states_of(game := game_of(text), seed, actions)
        if game.winner(last) == 0:
            caption = f"Level {number}: {len(actions)} moves"
            levels.append(ShownLevel(stem, text, caption, (seed, actions), index.figures[number]))
        else:
            spoilt.append(file)
            levels.append(ShownLevel(stem, text, f"Level {number}", None, {}))
    if spoilt:
        logging.getLogger("pcg").warning(
            "Warning: the recorded actions no longer win these levels, which therefore get no GIF, "
            "solution or difficulty: %s.",
            ", ".join(spoilt),
        )
    return levels


def _game_levels(game: Path, chosen: list[Any]) -> list[ShownLevel]:
    paths = [level_path(game, level) for level in chosen] or list(level_paths(game).values())
    if not paths:
        raise InputError(f"No level lies beside {game}. Name each level's file, with --level.")
    texts = zip(paths, _texts(game, paths), strict=True)
    return [ShownLevel(path.stem, text, path.stem, None, {}) for path, text in texts]


def _texts(game: Path, paths: list[Path]) -> list[LevelText]:
    """The levels in these files. The game's own warnings come once, with the first."""
    if len(paths) > MAX_LEVELS:
        raise InputError(f"There are {len(paths):,} levels, and the limit is {MAX_LEVELS:,}.")
    description, texts = tables_of(game).description, []
    for number, path in enumerate(paths):
        texts.append(level_text_of(game, path.absolute(), warns=number == 0))
        if number:
            for warning in read_level(texts[-1].layout, str(path), description).notes.warnings:
                logging.getLogger("pcg").warning("Warning: %s", warning)
    return texts
