"""A contact sheet of sprites. Pillow draws it alone, which is far quicker than by way of a PDF."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pcg._drawing.canvas import INK, MUTED, PAPER, WASH
from pcg._drawing.raster import enlarged, png_of
from pcg._render.sprite_sheet import Slots, Sprite, largest

_LEAST_SIDE, _MOST_SIDE = 96, 240  # a picture has about the area of such a side squared
_MAX_LENGTH = 960  # of a long, thin picture
_MAX_PIXELS = 20e6  # of all the pictures together
_GAP, _RIM, _LABEL, _TYPE_SIZE = 12, 10, 20, 13
_GROUNDS = {WASH: 243, INK: 41, "#9aa3b5": 162}  # with the lightness of each
_CONTRAST = 40  # a pixel whose lightness is nearer than this to the ground's is hard to see


def preview(sprites: Sequence[Sprite], labels: Sequence[str]) -> bytes:
    """The sprites at one magnification, each on a card under its label, as PNG."""
    factor = _magnification(*largest(sprites), len(sprites))
    pictures = [_resized(sprite.image(), factor) for sprite in sprites]
    width = max(_LEAST_SIDE, *(picture.width for picture in pictures)) + 2 * _RIM
    height = max(picture.height for picture in pictures) + 2 * _RIM
    slots = Slots(width, _LABEL + height, _GAP, len(sprites))
    sheet = Image.new("RGB", (slots.size[0] + 2 * _GAP, slots.size[1] + 2 * _GAP), PAPER)
    blank = Image.new("RGB", (width, _LABEL + height), PAPER)
    card_box = 0, _LABEL, width - 1, blank.height - 1
    ImageDraw.Draw(blank).rounded_rectangle(card_box, _RIM // 2, _ground(pictures))
    font = ImageFont.load_default(_TYPE_SIZE)
    for slot, (picture, label) in enumerate(zip(pictures, labels, strict=True)):
        card = blank.copy()
        ImageDraw.Draw(card).text((1, 2), label, MUTED, font)
        middle = (width - picture.width) // 2, _LABEL + (height - picture.height) // 2
        card.paste(picture, middle, picture)
        x, y = slots.corner(slot)
        sheet.paste(card, (x + _GAP, y + _GAP))
    return png_of(sheet)


def _magnification(width: int, height: int, count: int) -> float:
    mean = math.sqrt(width * height)
    side = min(max(3 * mean, _LEAST_SIDE), _MOST_SIDE, math.sqrt(_MAX_PIXELS / count))
    return min(side / mean, _MAX_LENGTH / max(width, height))


def _resized(image: Image.Image, factor: float) -> Image.Image:
    if factor >= 1:
        return enlarged(image, int(factor))
    width, height = (math.ceil(factor * side) for side in image.size)
    return image.resize((width, height), Image.Resampling.BOX)


def _ground(pictures: Sequence[Image.Image]) -> str:
    """The ground that hides the fewest pixels. Opaque pictures need no contrast with it."""
    counts = np.zeros(256, np.int64)
    for picture in pictures:
        alpha = picture.getchannel("A")
        if alpha.getextrema() != (255, 255):
            counts += picture.convert("L").histogram(alpha)
    return min(_GROUNDS, key=lambda g: counts[abs(np.arange(256) - _GROUNDS[g]) < _CONTRAST].sum())
