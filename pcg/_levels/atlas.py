"""Packs tiles into the one picture that a map's tileset is cut from."""

import math
from typing import NamedTuple

from PIL import Image

from pcg._drawing.raster import png_of


class Tile(NamedTuple):
    name: str  # of its sprite; empty for the background
    facing: str  # such as "up"; empty for any
    pixels: bytes  # RGBA


class Atlas:
    """Square tiles, numbered from 0 in rows. `stem` names the tileset and its files."""

    def __init__(self, stem: str, side: int) -> None:
        self.stem, self.side, self.file = stem, side, f"{stem}.png"
        self.tiles: dict[Tile, int] = {}

    def add(self, name: str, facing: str, picture: Image.Image) -> int:
        """The number of this tile, which is added if it is new."""
        tile = Tile(name, facing, picture.convert("RGBA").tobytes())
        return self.tiles.setdefault(tile, len(self.tiles))

    @property
    def columns(self) -> int:
        # The width is fixed while it can be, so that a new tile moves no other in a user's map.
        return max(8, math.isqrt(len(self.tiles)))

    @property
    def rows(self) -> int:
        return math.ceil(len(self.tiles) / self.columns)

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.side, self.rows * self.side

    def corner_of(self, number: int) -> tuple[int, int]:
        return number % self.columns * self.side, number // self.columns * self.side

    def png(self) -> bytes:
        sheet = Image.new("RGBA", self.size)
        for tile, number in self.tiles.items():
            picture = Image.frombytes("RGBA", (self.side, self.side), tile.pixels)
            sheet.paste(picture, self.corner_of(number))
        return png_of(sheet)
