"""Colours as users name them, and the colours that whole numbers have by default."""

import re
from contextlib import suppress
from numbers import Integral
from typing import Any

from PIL import ImageColor

from pcg._drawing.canvas import INK, PALETTE

Rgba = tuple[int, ...]

CLEAR = (0, 0, 0, 0)
_NUMBERED = [ImageColor.getrgb(f"{colour}ff") for colour in (INK, *PALETTE)]
# Pillow reads an alpha from 0 to 255 and needs commas, where CSS has 0 to 1 and allows spaces.
_CSS_FUNCTION = re.compile(r"(rgb|hsl)a?\(([^()]*)\)")


def numbered_colour(number: int) -> Rgba:
    """The default colour of a whole number. 0 is transparent."""
    return _NUMBERED[(number - 1) % len(_NUMBERED)] if number else CLEAR


def rgba_of(colour: Any) -> Rgba | None:
    """A CSS colour, 3 or 4 numbers from 0 to 255, or None for transparent. Otherwise None."""
    if colour is None:
        return CLEAR
    with suppress(ValueError, TypeError, OverflowError):
        parts = _css(colour.strip().lower()) if isinstance(colour, str) else tuple(colour)
        if len(parts) in (3, 4) and all(
            isinstance(p, Integral) and 0 <= int(p) < 256 for p in parts
        ):
            return (*map(int, parts), 255)[:4]
    return None


def over(colour: Rgba, ground: str) -> str:
    """How a colour looks on an opaque ground, as #rrggbb."""
    pairs = zip(colour[:3], ImageColor.getrgb(ground), strict=True)
    return "#" + bytes(round(low + (top - low) * colour[3] / 255) for top, low in pairs).hex()


def _css(text: str) -> Rgba:
    if not (call := _CSS_FUNCTION.fullmatch(text)):
        return CLEAR if text == "transparent" else ImageColor.getrgb(text)
    arguments = re.split(r"[\s,/]+", call[2].replace("deg", "").strip())
    alphas = (float(a[:-1]) / 100 if a.endswith("%") else float(a) for a in arguments[3:])
    opaque = ImageColor.getrgb(f"{call[1]}({','.join(arguments[:3])})")
    return (*opaque, *(round(255 * alpha) for alpha in alphas))
