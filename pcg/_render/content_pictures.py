"""The files that show a domain's content: a picture of each, a contact sheet, a sprite sheet."""

import logging
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import InputError, whole_number
from pcg._drawing.raster import enlarged, png_of
from pcg._drawing.sheets import contact_sheet, framed
from pcg._render.sprite_preview import preview
from pcg._render.sprite_sheet import (
    MAX_SCALE,
    MAX_SIDE,
    SheetTooLargeError,
    Sprite,
    largest,
    sheet_files,
)
from pcg._search.domain import Domain

CONTACT_SHEET, SPRITE_SHEET, SPRITE_INDEX = "sheet.png", "sprites.png", "sprites.json"
MAX_ON_A_SHEET = 1000
_LEAST_DEFAULT_SIDE = 128

_warn = logging.getLogger("pcg").warning


def check_scale(domain: Domain, scale: int | None) -> None:
    """Refuse a scale that the domain's pictures cannot have, before any work is spent on them."""
    if scale is not None:
        whole_number("scale", scale, 1, MAX_SCALE)
        try:
            sprite = domain.sprite(bitarray(domain.space.bits))
        except InputError:  # a user's `draw` need only cope with good content
            return
        if sprite is None:
            raise no_sprites("This domain")
        _check_size(*sprite.size, scale)


def picture_files(
    domain: Domain,
    genomes: Sequence[bitarray],
    stems: Sequence[str],
    labels: Sequence[str],
    folder: Path,
    scale: int | None = None,
) -> dict[Path, bytes]:
    """A PNG of each genome and a contact sheet, and for sprites a sprite sheet and its index.

    Without `scale`, sprites are enlarged until the largest is big enough to look at.
    """
    if not genomes:
        return {}
    if len(genomes) > MAX_ON_A_SHEET:
        _warn("The contact sheet shows only the first %s.", f"{MAX_ON_A_SHEET:,}")
    shown = slice(MAX_ON_A_SHEET)
    if sprites := sprites_of(domain.sprite, genomes):
        scale = scale or math.ceil(_LEAST_DEFAULT_SIDE / max(largest(sprites)))
        files = sprite_files(dict(zip(stems, sprites, strict=True)), folder, int(scale))
        return files | {folder / CONTACT_SHEET: preview(sprites[shown], labels[shown])}
    if scale is not None:
        raise no_sprites("This domain")
    from pcg._drawing.png import to_png  # here, since sprites need not wait for the PDF libraries

    drawings = [domain.draw(genome) for genome in genomes]
    sheet = contact_sheet(list(zip(labels, drawings, strict=True))[shown])
    files = {folder / f"{s}.png": to_png(framed(d)) for s, d in zip(stems, drawings, strict=True)}
    return files | {folder / CONTACT_SHEET: to_png(sheet)}


def sprites_of(
    sprite: Callable[[bitarray], Image | None], genomes: Sequence[bitarray]
) -> list[Sprite]:
    """Each genome's sprite, or none at all if any lacks one."""
    sprites = []
    for image in map(sprite, genomes):
        if image is None:
            return []
        sprites.append(Sprite(png_of(image), *image.size))
    return sprites


def sprite_files(sprites: Mapping[str, Sprite], folder: Path, scale: int) -> dict[Path, bytes]:
    """A file for each named sprite, and then the sprite sheet and its index if they fit on one."""
    _check_size(*largest(sprites.values()), scale)
    files = {
        folder / f"{stem}.png": png_of(enlarged(sprite.image(), scale)) if scale > 1 else sprite.png
        for stem, sprite in sprites.items()
    }
    try:
        return files | sheet_files(sprites, folder / SPRITE_SHEET, scale)
    except SheetTooLargeError as error:
        _warn("Only the single sprites are written. %s", error)
        return files


def no_sprites(subject: str) -> InputError:
    return InputError(f"{subject} has no sprites, since it is not pixel art. Leave out --scale.")


def _check_size(width: int, height: int, scale: int) -> None:
    if scale > 1 and scale * max(width, height) > MAX_SIDE:
        raise InputError(
            f"A sprite would be {scale * width:,} x {scale * height:,} pixels, and the limit is "
            f"{MAX_SIDE:,} a side. Use --scale {max(1, MAX_SIDE // max(width, height))} or less."
        )
