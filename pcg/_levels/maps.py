"""Levels as a map editor holds them: layers of tiles for the terrain, and objects for the rest."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from pcg._games.vgdl.art import FACINGS, Art, side_of
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.tiles import Tiles
from pcg._levels.atlas import Atlas

Value = bool | int | float | str

_LEAST_SIDE = 16  # pixels, for a tile of shapes
_OWN_LAYERS = ("backdrop", "objects", "invisible")


class MapObject(NamedTuple):
    name: str
    column: int
    row: int
    facing: str
    tile: int | None  # None for a sprite that is not drawn


class Map(NamedTuple):
    stem: str
    width: int
    height: int
    layers: dict[str, dict[int, int]]  # from the lowest: the tile in each cell, counted in rows
    objects: list[MapObject]  # from the lowest
    invisible: list[MapObject]
    properties: dict[str, Value]


class Maps(NamedTuple):
    name: str  # of the game
    atlas: Atlas
    levels: list[Map]  # all with the same layers
    classes: dict[str, int | None]  # each sprite that may be an object, with its plain tile


def tiles_stem(game: str) -> str:
    return f"{game}_tiles"


def maps_of(
    name: str, levels: Sequence[tuple[str, LevelText, Mapping[str, Any]]], art: Art, cell: int
) -> Maps:
    """The maps of a game's levels, each given with its file's stem and its properties.

    Tiles are the size of the art, or else of a `cell` in the levels' pictures.
    """
    atlas = Atlas(tiles_stem(name), side_of(art) or max(_LEAST_SIDE, cell))
    maps, classes, grounds = [], dict[str, int | None](), set[str]()
    for stem, text, figures in levels:  # one at a time, as each game takes megabytes
        tiles = Tiles(game := game_of(text), art, atlas.side)
        backdrops = [atlas.add("", "", tiles.backdrop(has_floor)) for has_floor in (False, True)]
        for number, (kind, look) in enumerate(zip(game._kinds, tiles.looks, strict=True)):
            if picture := tiles.picture(number):  # even if it is absent, for a designer to place
                classes[kind.name] = atlas.add(kind.name, "", picture)
            grounds |= {kind.name} if look and look.shape.is_ground else set()
        objects, width, height = _objects(game, tiles, atlas), game._level.width, game._level.height
        cells = enumerate(product(range(height), range(width)))
        layers = {"backdrop": {i: backdrops[(x, y) in tiles.floored] for i, (y, x) in cells}}
        shown = [o for o in objects if o.tile is not None]
        invisible = [o for o in objects if o.tile is None]
        classes |= {o.name: None for o in invisible}
        maps.append(Map(stem, width, height, layers, shown, invisible, _properties(figures)))
    terrain = _terrain(game, grounds, [level.objects for level in maps])
    classes = {sprite: tile for sprite, tile in classes.items() if sprite not in terrain}
    return Maps(name, atlas, [_with_layers(level, terrain) for level in maps], classes)


def _with_layers(level: Map, terrain: list[str]) -> Map:
    """The map with these sprites' objects turned into layers of tiles."""
    layers = level.layers | {name: dict[int, int]() for name in terrain}
    for name, column, row, _, tile in level.objects:
        if name in terrain and tile is not None:
            layers[name][row * level.width + column] = tile
    objects = [sprite for sprite in level.objects if sprite.name not in terrain]
    return level._replace(layers=layers, objects=objects)


def _objects(game: VideoGame, tiles: Tiles, atlas: Atlas) -> list[MapObject]:
    sprites, numbers = tiles.sprites(game._start), {}
    for kind, *vector in dict.fromkeys(sprite[:3] for sprite in sprites):
        name, picture = game._kinds[kind].name, tiles.picture(kind, *vector)
        facing = FACINGS.get((vector[0], vector[1]), "")
        is_plain = picture == tiles.picture(kind)
        tile = atlas.add(name, "" if is_plain else facing, picture) if picture else None
        numbers[kind, *vector] = name, facing, tile
    return [
        MapObject(name, left // atlas.side, top // atlas.side, facing, tile)
        for kind, x, y, left, top in sprites
        for name, facing, tile in [numbers[kind, x, y]]
    ]


def _terrain(game: VideoGame, grounds: set[str], drawn: list[list[MapObject]]) -> list[str]:
    """The sprites that get a layer of tiles each, from the lowest.

    They are the plain `Immovable` ones that never change or that cover the ground. Objects are
    drawn over all tiles, so a sprite that ever lies over an object has to be an object too.
    """
    present = {o.name for objects in drawn for o in objects} - set(_OWN_LAYERS)
    ranks = {}
    for number, kind in enumerate(game._kinds):
        is_ground = kind.name in grounds
        is_steady = is_ground or kind.name in game._tables.fixed
        if kind.name in present and kind.class_name == "Immovable" and is_steady:
            ranks[kind.name] = not is_ground, kind.line, number
    touching = set[tuple[str, str]]()  # pairs of a sprite and the one just over it
    for objects in drawn:
        tops: dict[tuple[int, int], str] = {}
        for name, column, row, _, _ in objects:
            touching.add((tops.get((column, row), ""), name))
            tops[column, row] = name
    while misplaced := {
        upper
        for lower, upper in touching
        if lower and upper in ranks and not (lower in ranks and ranks[lower] < ranks[upper])
    }:
        ranks = {name: rank for name, rank in ranks.items() if name not in misplaced}
    return sorted(ranks, key=ranks.__getitem__)


def _properties(figures: Mapping[str, Any]) -> dict[str, Value]:
    """The figures that an editor can hold. Its whole numbers have 32 bits, so a seed is text."""
    return {
        name: value if name != "seed" and _fits(value) else str(value)
        for name, value in figures.items()
        if isinstance(value, Value)
    }


def _fits(value: Value) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, str) or abs(value) < 2**31
