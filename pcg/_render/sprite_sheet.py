"""A sprite sheet, and its index in the "JSON hash" layout that Phaser and PixiJS read."""

import io
import json
import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from pcg._base.errors import InputError
from pcg._base.files import read_json
from pcg._base.inputs import own_files
from pcg._drawing.raster import enlarged, png_of

FORMAT = 1
MAX_SCALE = 256
MAX_SIDE = 8192  # of a sprite or a sheet, in pixels
_SPACING = 2  # so that a filtered texture takes no colour from its neighbour


class Sprite(NamedTuple):
    """An RGBA image, kept as PNG because a thousand large ones would fill the memory."""

    png: bytes
    width: int
    height: int

    def image(self) -> Image.Image:
        return Image.open(io.BytesIO(self.png))


class Slots(NamedTuple):
    """A grid of equal slots, filled row by row, with a gap between them."""

    width: int
    height: int
    gap: int
    total: int

    @property
    def across(self) -> int:
        """The number of columns that makes the grid roughly square."""
        shape = (self.height + self.gap) / (self.width + self.gap)
        return min(self.total, math.ceil(math.sqrt(self.total * shape)))

    @property
    def size(self) -> tuple[int, int]:
        right, bottom = self.corner(self.across - 1)[0], self.corner(self.total - 1)[1]
        return right + self.width, bottom + self.height

    def corner(self, slot: int) -> tuple[int, int]:
        row, column = divmod(slot, self.across)
        return column * (self.width + self.gap), row * (self.height + self.gap)


class SheetTooLargeError(InputError):
    """The sprites do not fit on one sheet."""


def largest(sprites: Collection[Sprite]) -> tuple[int, int]:
    """The greatest width and the greatest height."""
    return max(sprite.width for sprite in sprites), max(sprite.height for sprite in sprites)


def sheet_files(sprites: Mapping[str, Sprite], path: Path, scale: int) -> dict[Path, bytes]:
    """The sheet of these named sprites at `path`, and its index beside it."""
    width, height = largest(sprites.values())
    slots = Slots(scale * width, scale * height, _SPACING, len(sprites))
    if max(slots.size) > MAX_SIDE:
        raise SheetTooLargeError(
            f"The sprite sheet would be {slots.size[0]:,} x {slots.size[1]:,} pixels, and the "
            f"limit is {MAX_SIDE:,} a side. Lower --scale or --count."
        )
    sheet, frames = Image.new("RGBA", slots.size), {}
    for slot, (name, sprite) in enumerate(sprites.items()):
        image = enlarged(sprite.image(), scale)
        sheet.paste(image, slots.corner(slot))
        frames[name] = _frame(*slots.corner(slot), image)
    meta = {
        "app": "pcg",
        "image": path.name,
        "format": "RGBA8888",
        "size": {"w": sheet.width, "h": sheet.height},
        "scale": "1",  # not ours: PixiJS would shrink the sprites by it
    }
    index = json.dumps({"format": FORMAT, "frames": frames, "meta": meta}, indent=2) + "\n"
    return {path: png_of(sheet), path.with_suffix(".json"): index.encode()}


def check_index(sheet: Path) -> None:
    """Refuse a sheet whose index, which the user did not name, would replace some other file."""
    index = sheet.with_suffix(".json")
    with suppress(OSError):  # writing will report it
        if index.is_file() and not _is_index(index):
            raise InputError(
                f"The sprite sheet's index would replace {index}, which pcg did not write as one. "
                f"Move that file, or give the sheet another name."
            )


def _is_index(path: Path) -> bool:
    with own_files(), suppress(InputError):
        match read_json(path):
            case {"frames": _, "meta": {"app": "pcg"}}:
                return True
    return False


def _frame(x: int, y: int, image: Image.Image) -> dict[str, Any]:
    size = {"w": image.width, "h": image.height}
    return {
        "frame": {"x": x, "y": y, **size},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, **size},
        "sourceSize": size,
    }
