"""Amazon KDP's rules for a paperback: its trim, length, inner margin and cover."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing.paper import INCH, Paper, paper_of
from pcg._drawing.canvas import Box

FEWEST_PAGES = 24
BLEED, OUTER_MARGIN = 0.125 * INCH, 0.25 * INCH
SPINE_TEXT_AFTER, SPINE_MARGIN = 79, INCH / 16
GREY_INKS, COLOUR_INKS = ("white", "cream"), ("standard", "premium")
TRIMS = "4 to 8.5 in wide, and 6 to 11.69 in high"

# A book's greatest page count -> the least gutter that KDP allows it, in inches.
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
_GUTTER_SLACK = INCH / 16  # for the width of lines at the margin's edge
_A4 = (8.27 * INCH, 11.69 * INCH)
_LISTED = (
    (5, 8), (5.06, 7.81), (5.25, 8), (5.5, 8.5), (6, 9), (6.14, 9.21), (6.69, 9.61), (7, 10),
    (7.44, 9.69), (7.5, 9.25), (8, 10), (8.25, 6), (8.25, 8.25), (8.27, 11.69), (8.5, 8.5),
    (8.5, 11),
)  # fmt: skip


class Ink(NamedTuple):
    words: str
    thickness: float  # of a page, in inches
    fewest: int
    most: tuple[int, int, int, int]  # pages: up to 8 in wide, on A4, 8.25 in wide, and wider


INKS = {
    "white": Ink("on white paper", 0.002252, 24, (828, 780, 800, 590)),
    "cream": Ink("on cream paper", 0.0025, 24, (776, 730, 750, 550)),
    "standard": Ink("in standard colour", 0.002252, 72, (600, 600, 600, 600)),
    "premium": Ink("in premium colour", 0.002347, 24, (828, 590, 590, 590)),
}


def trim_of(name: str) -> Paper:
    paper = paper_of(name)
    if name == "a4":
        return paper._replace(width=_A4[0], height=_A4[1])
    if not is_trim(paper.width, paper.height):
        raise InputError(f"--kdp takes --paper that is {TRIMS}, unlike {name}.")
    return paper


def is_trim(width: float, height: float) -> bool:
    return 3.99 <= width / INCH <= 8.51 and 5.99 <= height / INCH <= 11.7


def without_bleed(width: float, height: float) -> tuple[float, float] | None:
    """The trim size, if a page of this size is one of KDP's own trims with a bleed."""
    trim = width - BLEED, height - 2 * BLEED
    is_listed = any(math.dist(trim, (across * INCH, down * INCH)) < 1 for across, down in _LISTED)
    return trim if is_listed else None


def page_range(ink: str, width: float, height: float) -> range:
    is_a4 = abs(width - _A4[0]) + abs(height - _A4[1]) < 1
    is_squat = width < 8.26 * INCH and height < 8.26 * INCH
    most = INKS[ink].most[0 if width <= 8 * INCH else 1 if is_a4 else 2 if is_squat else 3]
    return range(INKS[ink].fewest, most + 1)


def least_gutter(pages: int) -> float:
    return INCH * next((gutter for most, gutter in _GUTTERS.items() if pages <= most), 0.875)


def bound_paper(size: str, inks: Sequence[str], count_pages: Callable[[Paper], int]) -> Paper:
    """The paper with the least gutter that suits the book. Refuses one that no ink allows."""
    paper, count = trim_of(size), 0
    limit = max(page_range(ink, paper.width, paper.height)[-1] for ink in inks)
    for most_pages, inches in _GUTTERS.items():  # a wider gutter can itself add pages
        if count <= min(most_pages, limit):
            wider = paper._replace(gutter=max(paper.gutter, inches * INCH + _GUTTER_SLACK))
            if (count := count_pages(wider)) <= min(most_pages, limit):
                return wider
    colour = "in black and white" if inks[0] in GREY_INKS else "in colour"
    raise InputError(
        f"The book would have at least {count:,} pages, but KDP takes at most {limit} on {size} "
        f"paper {colour if inks[1:] else INKS[inks[0]].words}. "
        f"Choose fewer puzzles, or more --per-page."
    )


def ink_notes(width: float, height: float, inks: Sequence[str], pages: int) -> list[str]:
    """A note for each of these inks that does not take a book of this length."""
    return [
        f"KDP cannot print these {pages} pages {INKS[ink].words}, "
        f"which takes {allowed[0]} to {allowed[-1]}."
        for ink in inks
        if pages not in (allowed := page_range(ink, width, height))
    ]


class Wrap(NamedTuple):
    """The places on a wrap-around cover, measured from its top left corner."""

    width: float
    height: float
    back: Box
    spine: Box
    front: Box
    barcode: Box


def wrap_for(width: float, height: float, pages: int, ink: str) -> Wrap:
    spine = pages * INKS[ink].thickness * INCH
    corner = BLEED + width - OUTER_MARGIN, BLEED + height - OUTER_MARGIN
    return Wrap(
        width=2 * (width + BLEED) + spine,
        height=height + 2 * BLEED,
        back=Box(BLEED, BLEED, width, height),
        spine=Box(BLEED + width, BLEED, spine, height),
        front=Box(BLEED + width + spine, BLEED, width, height),
        barcode=Box(corner[0] - 2 * INCH, corner[1] - 1.2 * INCH, 2 * INCH, 1.2 * INCH),
    )
