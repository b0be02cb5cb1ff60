"""The looks that a book can have, on its cover and inside."""

import cmath
import math
from collections.abc import Callable, Iterator
from random import Random
from typing import Literal, NamedTuple

from pcg._drawing import faces
from pcg._drawing.canvas import INK, PALETTE, PAPER, Anchor, Box, Contour, Shape
from pcg._drawing.colours import over, rgba_of
from pcg._drawing.shapes import disc, rounded_box


class Colours(NamedTuple):
    ground: str
    words: str
    band: str  # behind the number of puzzles
    on_band: str

    def faint(self, share: float) -> str:
        """The ground, with this share of the words' colour."""
        red, green, blue, _ = rgba_of(self.words) or (0, 0, 0, 0)
        return over((red, green, blue, round(255 * share)), self.ground)


class Zones(NamedTuple):
    """The parts of a front cover. Ink may reach the edge of the `whole`; words keep `inside`."""

    whole: Box
    inside: Box
    band: Box
    art: Box


class Theme(NamedTuple):
    family: faces.Family
    colours: Colours
    ornaments: Callable[[Zones, Colours], Iterator[Shape]]  # which include the band
    anchor: Anchor  # of the cover's words
    tilt: float  # of its puzzles, in degrees
    accent: str  # for the pages' headings and numbers
    badge: Literal["square", "round", "bare"]  # round a puzzle's number
    pip: Callable[[float, float, float], tuple[Contour, ...]]  # of which a grade has one to four


def _star(points: int, waist: float, reach: float) -> Callable[..., tuple[Contour, ...]]:
    def star(x: float, y: float, radius: float) -> tuple[Contour, ...]:
        tips = (
            cmath.rect(reach * radius * waist ** (n % 2), math.pi * (n / points - 0.5))
            for n in range(2 * points)
        )
        first, *rest = ((x + tip.real, y + tip.imag) for tip in tips)
        return (Contour(first, tuple((corner,) for corner in rest), closed=True),)

    return star


_diamond = _star(2, 0.8, 1.3)


def _square(x: float, y: float, radius: float) -> tuple[Contour, ...]:
    return rounded_box(Box(x - radius, y - radius, 2 * radius, 2 * radius), 0)


def _squared_paper(zones: Zones, colours: Colours) -> Iterator[Shape]:
    """Below the band, a grid in which some cells are shaded."""
    (left, top, width, height), band, rng = zones.whole, zones.band, Random(3)
    side, start = width / 9, band.y + band.height
    rows = math.ceil((top + height - start) / side)
    for r, c in ((r, c) for r in range(rows) for c in range(9) if rng.random() < 0.3):
        y = start + r * side
        if y + side <= zones.art.y + zones.art.height and colours.ground != PAPER:
            yield Shape(rounded_box(Box(left + c * side, y, side, side), 0), colours.faint(0.13))
    yield Shape(rounded_box(band._replace(x=left, width=width), 0), colours.band)


def _frame(zones: Zones, colours: Colours) -> Iterator[Shape]:
    """A double rule round the cover, with a diamond at each corner."""
    (left, top, width, height), band = zones.inside, zones.band
    gap = width / 60
    for inset, weight in (gap, gap / 2.5), (2 * gap, 0.8):
        box = Box(left + inset, top + inset, width - 2 * inset, height - 2 * inset)
        yield Shape(rounded_box(box, 0), None, colours.band, weight)
    yield Shape(rounded_box(band._replace(x=box.x, width=box.width), 0), colours.band)
    for x in box.x + 1.7 * gap, box.x + box.width - 1.7 * gap:
        for y in box.y + 1.7 * gap, box.y + box.height - 1.7 * gap:
            yield Shape(_diamond(x, y, 0.7 * gap), colours.band)


def _confetti(zones: Zones, colours: Colours) -> Iterator[Shape]:
    """Stars, discs and diamonds round the puzzles."""
    (left, top, width, height), rng = zones.art, Random(5)
    side = width / 7
    rows = int(height / side) if colours.ground != PAPER else 0  # the cards would not show
    for r, c in ((r, c) for r in range(rows) for c in range(7)):
        x = left + side * (c + rng.uniform(0.35, 0.65))
        y = top + height / rows * (r + rng.uniform(0.35, 0.65))
        figure = rng.choice([disc, _star(5, 0.5, 1.4), _diamond])
        colour = rng.choice([*PALETTE[:2], PALETTE[4], PALETTE[6], PAPER])
        yield Shape(figure(x, y, side * rng.uniform(0.12, 0.24)), colour)
    yield Shape(rounded_box(zones.band, min(zones.band.height, width / 8) / 2), colours.band)


def _blocks(zones: Zones, colours: Colours) -> Iterator[Shape]:
    """Plain bands, with the puzzles on white."""
    (left, _, width, _), band, art = zones.whole, zones.band, zones.art
    yield Shape(rounded_box(Box(left, band.y, width, art.y + art.height - band.y), 0), PAPER)
    yield Shape(rounded_box(band._replace(x=left, width=width), 0), colours.band)


THEMES = {
    "modern": Theme(
        faces.SOURCE_SANS, Colours("#14306b", PAPER, "#fbd554", INK), _squared_paper,
        anchor="start", tilt=4, accent="#14306b", badge="square", pip=disc,
    ),
    "classic": Theme(
        faces.SOURCE_SERIF, Colours("#f4ead2", "#2b1d17", "#8a1c24", PAPER), _frame,
        anchor="middle", tilt=0, accent="#8a1c24", badge="bare", pip=_diamond,
    ),
    "playful": Theme(
        faces.FREDOKA, Colours("#ffd93b", "#32206b", "#d6246e", PAPER), _confetti,
        anchor="middle", tilt=-7, accent="#5b32b5", badge="round", pip=_star(5, 0.5, 1.45),
    ),
    "clear": Theme(
        faces.ATKINSON, Colours("#06452f", PAPER, "#ffe600", "#000000"), _blocks,
        anchor="middle", tilt=0, accent="#000000", badge="bare", pip=_square,
    ),
}  # fmt: skip
