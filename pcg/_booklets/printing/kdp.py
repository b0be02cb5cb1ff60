"""Amazon KDP's rules for a paperback's length and its inner margin."""

from collections.abc import Callable

from pcg._base.errors import InputError
from pcg._booklets.printing.paper import INCH, PAPERS, Paper

KDP_PAPERS = ("letter", "6x9")
FEWEST_PAGES = 24

# A book's greatest page count -> the least gutter that KDP allows it, in inches.
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
_GUTTER_SLACK = INCH / 16  # for the width of lines at the margin's edge
# By the paper's size and whether the book is grey: each ink's fewest and most pages.
_INKS = {
    ("letter", True): {"on white paper": (24, 590), "on cream paper": (24, 550)},
    ("6x9", True): {"on white paper": (24, 828), "on cream paper": (24, 776)},
    ("letter", False): {"in standard colour": (72, 600), "in premium colour": (24, 590)},
    ("6x9", False): {"in standard colour": (72, 600), "in premium colour": (24, 828)},
}


def bound_paper(size: str, is_grey: bool, count_pages: Callable[[Paper], int]) -> Paper:
    """The paper with the least gutter that suits the book. Refuses one that no ink allows."""
    paper, count = PAPERS[size], 0
    limit = max(most for _, most in _INKS[size, is_grey].values())
    for most_pages, inches in _GUTTERS.items():  # a wider gutter can itself add pages
        if count <= min(most_pages, limit):
            wider = paper._replace(gutter=max(paper.gutter, inches * INCH + _GUTTER_SLACK))
            if (count := count_pages(wider)) <= min(most_pages, limit):
                return wider
    raise InputError(
        f"The book would have at least {count:,} pages, but KDP takes at most {limit} on {size} "
        f"paper in {'black and white' if is_grey else 'colour'}. "
        f"Choose fewer puzzles, or more --per-page."
    )


def ink_notes(size: str, is_grey: bool, pages: int) -> list[str]:
    """A note for each of KDP's inks that does not take a book of this length."""
    return [
        f"KDP cannot print these {pages} pages {ink}, which takes {fewest} to {most}."
        for ink, (fewest, most) in _INKS[size, is_grey].items()
        if not fewest <= pages <= most
    ]
