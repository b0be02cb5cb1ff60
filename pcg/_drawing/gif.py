"""Animated GIFs, written from the parts of each frame that change."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

COLOURS = 255  # the index after these is for a pixel that stays as it was

Patch = tuple[int, int, NDArray[np.uint8]]  # its left, its top and its rows of palette indices


def gif_of(
    size: tuple[int, int], palette: Sequence[int], frames: Iterable[tuple[Sequence[Patch], int]]
) -> bytes:
    """A GIF that loops. Each frame is some patches that do not overlap, and its milliseconds.

    The first frame's patches must cover the picture. Pillow's own writer compares whole frames,
    which takes many times as long.
    """
    blank = Image.new("P", size)
    blank.putpalette([*palette, *[0] * (768 - len(palette))])
    parts, _ = GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})
    shown = np.full(size[::-1], COLOURS, np.uint8)
    for patches, duration in frames:
        left, top, pixels = _joined([_change(shown, *patch) for patch in patches])
        parts += GifImagePlugin.getdata(
            Image.fromarray(pixels),
            (left, top),
            duration=duration,
            transparency=COLOURS,
            disposal=1,
        )
    return b"".join([*parts, b";"])


def _change(shown: NDArray[np.uint8], left: int, top: int, pixels: NDArray[np.uint8]) -> Patch:
    """Put a patch on the picture that is shown, and return it without its unchanged columns."""
    place = shown[top : top + pixels.shape[0], left : left + pixels.shape[1]]
    columns = np.flatnonzero((place != pixels).any(axis=0))
    place[:] = pixels
    start, stop = (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 0)
    return left + start, top, pixels[:, start:stop]


def _joined(patches: list[Patch]) -> Patch:
    patches = [p for p in patches if p[2].size] or [(0, 0, np.full((1, 1), COLOURS, np.uint8))]
    left, top = min(x for x, _, _ in patches), min(y for _, y, _ in patches)
    right = max(x + pixels.shape[1] for x, _, pixels in patches)
    bottom = max(y + pixels.shape[0] for _, y, pixels in patches)
    joined = np.full((bottom - top, right - left), COLOURS, np.uint8)
    for x, y, pixels in patches:
        joined[y - top :, x - left :][: pixels.shape[0], : pixels.shape[1]] = pixels
    return left, top, joined
