"""The files that show a game's levels: pictures, a contact sheet, and maps for editors."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pcg._base.errors import one_of
from pcg._drawing.png import to_png
from pcg._drawing.raster import raster
from pcg._drawing.sheets import contact_sheet
from pcg._games.vgdl.art import Art, kept_art_stem, side_of
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import Painter, encoded
from pcg._levels.atlas import Atlas
from pcg._levels.ldtk import ldtk_files
from pcg._levels.maps import Maps, maps_of, tiles_stem
from pcg._levels.pictures import painter_for
from pcg._levels.tiled import tmj_files, tmx_files, tsx_of

SHEET = "sheet.png"


class MapFormat(NamedTuple):
    suffix: str
    files: Callable[[Maps], dict[str, bytes]]


FORMATS = {
    "tiled": MapFormat(".tmx", tmx_files),
    "tiled-json": MapFormat(".tmj", tmj_files),
    "ldtk": MapFormat(".ldtk", ldtk_files),
}


class ShownLevel(NamedTuple):
    stem: str  # of its files
    text: LevelText
    caption: str
    win: tuple[int, str] | None  # a seed and actions
    figures: Mapping[str, Any]


def checked_formats(names: Iterable[str]) -> set[str]:
    """The formats with these names. One text may have several, with commas between them."""
    return {one_of("format", part, FORMATS) for name in names for part in name.split(",")}


def shared_names(game: str, formats: Collection[str], has_art: bool) -> set[str]:
    """The names of the files that all levels share, for these formats and for the user's art."""
    tiles, art = tiles_stem(game), kept_art_stem(game)
    wanted = {f"{tiles}.png": bool(formats), f"{tiles}.tsx": "tiled" in formats}
    wanted |= {f"{game}.ldtk": "ldtk" in formats, f"{art}.png": has_art, f"{art}.tsx": has_art}
    return {name for name, is_wanted in wanted.items() if is_wanted}


def view_files(
    game: str, levels: Sequence[ShownLevel], art: Art, formats: Collection[str]
) -> dict[str, bytes]:
    files, cards, mapped, cells = {}, [], [], []
    for stem, text, caption, win, figures in levels:
        level = game_of(text)
        painter = painter_for(level, art)
        image = painter.board(level._start)
        cells.append(painter.cell)
        files[f"{stem}.png"] = encoded(image, "PNG")
        cards.append((caption, raster(image)))
        if win:
            files[f"{stem}.gif"] = Painter(level, art).gif(*win)
        solution = {"solution": win[1], "seed": win[0]} if win else {}
        mapped.append((stem, text, {**solution, **figures}))
    files[SHEET] = to_png(contact_sheet(cards))
    if formats:
        maps = maps_of(game, mapped, art, min(cells))
        files[maps.atlas.file] = maps.atlas.png()
        for name in sorted(formats):
            files |= FORMATS[name].files(maps)
    return files


def art_files(game: str, art: Art) -> dict[str, bytes]:
    """The user's art as a Tiled tileset, which `art_of` finds beside a pack's game."""
    atlas = Atlas(kept_art_stem(game), side_of(art))
    for (name, facing), picture in art.items():
        atlas.add(name, facing, picture)
    return {atlas.file: atlas.png(), f"{atlas.stem}.tsx": tsx_of(atlas)} if art else {}
