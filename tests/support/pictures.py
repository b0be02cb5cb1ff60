"""Reads boards out of a picture by their colours."""

import numpy as np
from PIL import ImageColor, ImageDraw, ImageFilter

from pcg.domains._pentominoes.art import COLOURS

_MARKS = {".": "#ffffff", **COLOURS}
_RGB = np.array([ImageColor.getrgb(colour) for colour in _MARKS.values()]) * 0.85 + 255 * 0.15


def grid_shown(image, rows, columns):
    """Every rectangular board of this size in the picture, in reading order."""
    image = image.convert("RGB")
    pixels = np.asarray(image).astype(int)
    dark = image.convert("L").point(lambda v: 255 * (v < 110)).filter(ImageFilter.MaxFilter(3))
    grids = []
    while (start := _long_dark_run(np.asarray(dark) == 255)) is not None:
        ImageDraw.floodfill(dark, start, 128)
        ys, xs = np.nonzero(np.asarray(dark) == 128)
        dark.paste(0, (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))
        cell = np.ptp(xs) / (columns + 0.14)
        # Sample off the middle of each cell, where its letter may be.
        top, left = ys.min() + 0.22 * cell, xs.min() + 0.3 * cell
        grids.append(
            [
                "".join(
                    _mark(pixels[int(top + r * cell), int(left + c * cell)]) for c in range(columns)
                )
                for r in range(rows)
            ]
        )
    return grids


def _long_dark_run(dark, length=250):
    totals = np.cumsum(dark, axis=1)
    ys, xs = np.nonzero(totals[:, length:] - totals[:, :-length] == length)
    return (int(xs[0]) + 1, int(ys[0])) if len(ys) else None


def _mark(pixel):
    return list(_MARKS)[np.abs(_RGB - pixel).sum(axis=1).argmin()]
