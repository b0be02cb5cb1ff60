"""Paints a shape of cells as a game's sprite, with an outline, light, shade and eyes."""

import colorsys
from collections.abc import Sequence
from random import Random

import numpy as np
from PIL import Image
from scipy import ndimage

from pcg._drawing.colours import Rgba

CELL = 4  # pixels a side

_WHITE, _INK = (255, 255, 255, 255), (26, 22, 44, 255)
_WHOLE_PALETTE = 5  # colours, from which no other is made


def shaded(cells: np.ndarray, palette: Sequence[Rgba] = ()) -> Image.Image:
    """A shape always gets the same colours. The ends of its highest holes are its eyes."""
    rng, solid = Random(cells.tobytes()), ndimage.binary_fill_holes(cells)
    holes, is_eye = solid & (cells == 0), np.zeros(cells.shape, bool)
    if len(found := np.argwhere(holes)):
        row = found[0, 0]
        is_eye[row, np.flatnonzero(holes[row])[[0, -1]]] = True
    body, eyes = (np.pad(np.kron(m, np.ones((CELL, CELL), bool)), 1) for m in (solid, is_eye))
    body = ndimage.binary_opening(body)  # which rounds its corners
    first, second = _two_colours(palette, rng)
    marked = np.pad(np.kron(holes, np.ones((CELL, CELL), bool)), 1) & ~eyes
    rows = np.arange(len(body))[:, None]
    is_lower = marked | (rows > CELL * rng.randint(len(cells) // 2, len(cells) * 3 // 4))
    pixels = np.zeros((*body.shape, 4), np.uint8)
    pixels[ndimage.binary_dilation(body)] = _nearest(_INK, palette)
    for colour, part in (first, body & ~is_lower), (second, body & is_lower):
        pixels[part] = colour
        pixels[part & ~np.roll(body, (1, 0), (0, 1))] = _nearest(_toned(colour, 0.16), palette)
        is_dark = ~(np.roll(body, -2, 0) & np.roll(body, -1, 0) & np.roll(body, -1, 1))
        pixels[part & (is_dark | marked)] = _nearest(_toned(colour, -0.16), palette)
    pixels[eyes] = _nearest(_WHITE, palette)
    pupils = ndimage.binary_erosion(eyes) & ~np.roll(ndimage.binary_erosion(eyes), -2, 0)
    pixels[np.roll(pupils, 1, 0)] = _nearest(_INK, palette)
    return Image.fromarray(pixels)


def _two_colours(palette: Sequence[Rgba], rng: Random) -> list[Rgba]:
    """Of a whole palette, the darkest and the lightest are kept for the outline and the eyes."""
    if len(palette) >= _WHOLE_PALETTE:
        return rng.sample(sorted(palette, key=sum)[1:-1], 2)
    if palette:
        return [*rng.sample(palette, len(palette)) * 2][:2]
    hue = rng.random()
    return [_rgba(hue, 0.56, 0.68), _rgba(hue + rng.choice([-0.09, 0.09]), 0.46, 0.6)]


def _toned(colour: Rgba, change: float) -> Rgba:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour[:3]))
    return _rgba(hue, min(max(lightness + change, 0), 1), saturation)


def _rgba(hue: float, lightness: float, saturation: float) -> Rgba:
    red, green, blue = (
        round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    )
    return red, green, blue, 255


def _nearest(colour: Rgba, palette: Sequence[Rgba]) -> Rgba:
    if len(palette) < _WHOLE_PALETTE:
        return colour
    return min(palette, key=lambda own: sum((a - b) ** 2 for a, b in zip(own, colour, strict=True)))
