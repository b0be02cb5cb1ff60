"""The square picture of each sprite in a level, and the order in which sprites are drawn."""

import math

import numpy as np
from PIL import Image

from pcg._games.vgdl.art import FACINGS, FLOOR, Art, centred, resized, side_of
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.looks import Look, looks_of
from pcg._games.vgdl.shapes import SHAPES, tile

BACKGROUND = "#262b38"

Sprite = tuple[int, float, float, int, int]  # its kind, its facing's x and y, its left and top


class Tiles:
    """A level's tiles, `side` pixels wide: the user's art where there is some, or else shapes."""

    def __init__(self, game: VideoGame, art: Art, side: int) -> None:
        self._game, self._art, self._side, level = game, art, side, game._level
        self.looks = looks_of(game._description, level)
        self._is_raised = np.array([not (look and look.shape.is_ground) for look in self.looks])
        self._pictures: dict[tuple[int, float, float], Image.Image | None] = {}
        self._backdrops = [Image.new("RGB", (side, side), BACKGROUND) for _ in range(2)]
        self.floored = set[tuple[int, int]]()  # the cells that have the floor's picture under them
        if floor := art.get((FLOOR, "")):
            floor = resized(floor, (side, side))
            self._backdrops[True].paste(floor, mask=floor)
            # Where a game has floor sprites, a cell without any sprite is outside the level.
            self.floored = {(x, y) for _, x, y in level.sprites}
            if FLOOR not in game._description.kinds:
                self.floored = {(x, y) for x in range(level.width) for y in range(level.height)}

    def sprites(self, state: bytes) -> list[Sprite]:
        """The live sprites, placed in pixels, from the lowest up. Ground comes first."""
        live = self._game._live_sprites(state)
        order = np.argsort(self._is_raised[live["kind"]], kind="stable")
        places = (live[axis].astype(np.int64) * self._side // self._game._block for axis in "xy")
        columns = live["kind"], live["facing_x"], live["facing_y"], *places
        return list(zip(*(column[order].tolist() for column in columns), strict=True))

    def backdrop(self, has_floor: bool) -> Image.Image:
        return self._backdrops[has_floor]

    def picture(self, kind: int, facing_x: float = 0, facing_y: float = 0) -> Image.Image | None:
        """The picture of a kind of sprite that faces this way, or None if it is not drawn."""
        if (key := (kind, facing_x, facing_y)) not in self._pictures:
            look, name = self.looks[kind], self._game._kinds[kind].name
            facing = FACINGS.get((facing_x, facing_y), "")
            own = self._art.get((name, facing)) or self._art.get((name, ""))
            self._pictures[key] = look and resized(
                own or self._shape(look, *key), (self._side, self._side)
            )
        return self._pictures[key]

    def _shape(self, look: Look, kind: int, facing_x: float, facing_y: float) -> Image.Image:
        side = side_of(self._art) or self._side  # so that its pixels are the size of the art's
        picture = tile(look.shape, look.colour, max(2, round(side * look.scale)))
        if facing_x or facing_y:
            angle = round(math.degrees(math.atan2(-facing_y, facing_x)))
            if look.shape.turns:
                picture = picture.rotate(angle)
            elif self._game._kinds[kind].is_avatar:
                pointer = tile(SHAPES["pointer"], (255, 255, 255), picture.width)
                picture.alpha_composite(pointer.rotate(angle))
        return centred(picture, side)
