"""Gathers the user's own pictures of a game's sprites, from a tileset and from `img=`."""

import logging
import math
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PIL import Image

from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._games.vgdl.analysis import created_kinds
from pcg._games.vgdl.description import Description, Kind
from pcg._games.vgdl.picture_files import (
    MAX_SPRITE_SIDE,
    SUFFIXES,
    PictureFolder,
    UnreadableError,
    read_pixels,
)
from pcg._games.vgdl.shapes import SHAPES
from pcg._games.vgdl.tileset import TiledTileset, open_tileset
from pcg._games.vgdl.vocabulary import DIRECTIONS

FLOOR = "floor"  # the name of the picture that also lies under other sprites
FACINGS: dict[tuple[float, float], str] = {
    vector: name.lower() for name, vector in DIRECTIONS.items()
}

# Squares of one size, by a sprite's name and its facing. Each sprite here has the facing "".
Art = Mapping[tuple[str, str], Image.Image]
NO_ART: Art = {}

_MAX_TILE, _MAX_COMMON_MULTIPLE = 256, 128  # in pixels
_STOCK_FOLDERS = ("oryx/", "newset/")  # of GVGAI's own pictures

_Poses = dict[str, Image.Image]  # one sprite's pictures, by facing


def kept_art_stem(game: str) -> str:
    """The stem of the Tiled tileset in which a pack keeps the art of the game with this stem."""
    return f"{game}_sprites"


def side_of(art: Art) -> int:
    """The side of the art's squares in pixels, or 0 if there is no art."""
    return next((picture.width for picture in art.values()), 0)


def art_of(path: Path, game: Description, tileset: FilePath | None = None) -> Art:
    """The pictures for the game in this file, with a warning of any that are wanting.

    A sprite's picture comes from `tileset`, or else from the art that a pack keeps beside the game,
    or else from the file that its `img=` names.
    """
    kinds = _visible_kinds(game)
    found = {} if tileset is None else _from_tileset(Path(tileset).expanduser(), kinds)
    if os.path.isfile(kept := path.with_name(f"{kept_art_stem(path.stem)}.tsx")):  # noqa: PTH113
        picture = TiledTileset(kept).exactly
        names = (name for name in (*(kind.name for kind in kinds), FLOOR) if name not in found)
        found |= {name: poses for name in names if (poses := _poses(partial(picture, name)))}
    named = _from_img(path, [kind for kind in kinds if kind.name not in found], game)
    # As in GVGAI, `shrinkfactor` applies to the files that a game names.
    scales = {name: game.kinds[name].values["shrinkfactor"] for name in named}
    pictures = {(n, f): p for n, poses in (found | named).items() for f, p in poses.items()}
    sides = [max(picture.size) for picture in pictures.values()] or [0]
    side = math.lcm(*sides)  # at which every picture's pixels stay square
    side = side if side <= _MAX_COMMON_MULTIPLE else min(max(sides), _MAX_TILE)
    return {key: _squared(p, side, scales.get(key[0], 1)) for key, p in pictures.items()}


def resized(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The picture at another size. It is smoothed only if it shrinks, so pixel art stays crisp."""
    shrinks = size[0] < picture.width
    return picture.resize(size, Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST)


def centred(picture: Image.Image, side: int) -> Image.Image:
    square = Image.new("RGBA", (side, side))
    square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
    return square


def _squared(picture: Image.Image, side: int, scale: float) -> Image.Image:
    width, height = (max(1, round(length * side / max(picture.size))) for length in picture.size)
    inner = max(1, round(side * max(0.1, min(1, scale))))
    square = centred(resized(picture, (width, height)), side)
    return centred(square.resize((inner, inner), Image.Resampling.NEAREST), side)


def _visible_kinds(game: Description) -> list[Kind]:
    """The kinds that a level can show: those that it can place or make, but for invisible ones."""
    placed = {name for mark in game.mapped_at for name in game.mapping[mark]}
    used = placed | created_kinds(game) | {"wall", "avatar"}
    kinds = (kind for kind in game.kinds.values() if kind.class_name and kind.name in used)
    return [kind for kind in kinds if not kind.values["invisible"]]


def _img_of(kind: Kind) -> str:
    return str(kind.values["orientedImg"] or kind.values["img"])


def _poses(picture: Callable[[str], Image.Image | None]) -> _Poses:
    poses = {facing: p for facing in ("", "down", "right", "left", "up") if (p := picture(facing))}
    return {"": next(iter(poses.values()))} | poses if poses else {}


def _from_tileset(path: Path, kinds: list[Kind]) -> dict[str, _Poses]:
    picture, found = open_tileset(path), {}
    choices = {kind.name: [kind.name, _img_of(kind), *reversed(kind.ancestors)] for kind in kinds}
    for sprite, names in ({FLOOR: [FLOOR]} | choices).items():
        if poses := next(filter(None, (_poses(partial(picture, n)) for n in names if n)), None):
            found[sprite] = poses
    lacking = ", ".join(k.name for k in kinds if k.name not in found and not _is_parent(k, kinds))
    if not found:
        raise InputError(
            f"{path} has no picture for this game. Name each file, or give each tile its class in "
            f"Tiled, after one of the sprites: {lacking}."
        )
    if lacking:
        _warn(f"{path} has no picture for these sprites, which keep their usual look: {lacking}.")
    return found


def _is_parent(kind: Kind, kinds: list[Kind]) -> bool:
    return any(kind.name in other.ancestors for other in kinds)


def _from_img(path: Path, kinds: list[Kind], game: Description) -> dict[str, _Poses]:
    """The pictures that these kinds name. GVGAI's are in `sprites`, two folders above its games."""
    homes = Path(os.path.abspath(path)).parents[:3]  # noqa: PTH100  (links are not followed)
    folders = [PictureFolder(f) for f in (path.parent, *(home / "sprites" for home in homes))]
    found, missing = {}, dict[str, int]()
    for kind in (kind for kind in kinds if _img_of(kind)):
        img = _img_of(kind)
        # A shape's name is not looked for above the game, where it could be another project's.
        near = folders[:2] if img in SHAPES else folders
        try:
            if poses := _poses(partial(_named_picture, near, img)):
                found[kind.name] = poses
            elif img not in SHAPES:
                missing.setdefault(img, kind.line)
        except UnreadableError as error:
            _warn(f"{game.notes.file}, line {kind.line}: {error} A shape is drawn for {kind.name}.")
    if lacking := [f"{i:.80} (line {n})" for i, n in missing.items() if found or _is_own_file(i)]:
        _warn(
            f"{game.notes.file} names pictures that are neither beside it nor in a folder named "
            f"sprites, so shapes are drawn: {', '.join(lacking)}."
        )
    return found


def _named_picture(folders: list[PictureFolder], name: str, facing: str) -> Image.Image | None:
    file = next(filter(None, (folder.find(name, facing) for folder in folders)), None)
    return read_pixels(file, MAX_SPRITE_SIDE) if file else None


def _is_own_file(img: str) -> bool:
    """Whether an `img=` plainly means a file of the author's, and not one of GVGAI's."""
    is_path = img.lower().endswith(SUFFIXES) or "/" in img or "\\" in img
    return is_path and not img.startswith(_STOCK_FOLDERS)


def _warn(message: str) -> None:
    logging.getLogger("pcg").warning("Warning: %s", message)
