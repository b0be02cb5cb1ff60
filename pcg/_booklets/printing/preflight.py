"""Checks a finished interior, and any cover beside it, against KDP's rules.

It reads only the PDFs, so it also covers the maker's own pages and pictures.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

from pcg._base.errors import InputError
from pcg._base.files import read_bytes
from pcg._base.inputs import own_files
from pcg._booklets.printing import kdp
from pcg._booklets.printing.paper import INCH
from pcg._drawing.canvas import Box
from pcg._drawing.pdf_facts import FINE, ROUGH, Facts, PageFacts, exact_ink, facts_of, is_plain

_MAX_BYTES = 650_000_000  # which is KDP's own limit
_LEAST_TYPE, _LEAST_LINE, _LEAST_DPI, _MOST_BLANKS = 7, 0.75, 300, 2
_SLACK = 0.005  # as a share, for rounding

Problems = dict[str, str | None]  # by rule


def cover_beside(pdf: Path) -> Path:
    return pdf.with_stem(f"{pdf.stem}-cover")


def check_files(path: Path) -> Problems:
    """Check the interior that is named, or the one whose cover is."""
    interior = path.with_stem(path.stem.removesuffix("-cover") or path.stem)
    interior = interior if interior.is_file() else path
    with own_files():
        pdf, has_cover = read_bytes(interior, limit=_MAX_BYTES), cover_beside(interior).is_file()
        cover = read_bytes(cover_beside(interior), limit=_MAX_BYTES) if has_cover else None
    try:
        return problems_of(pdf, cover, list(kdp.INKS), may_bleed=True)
    except RuntimeError:
        raise InputError(
            f"{path} or its cover cannot be read as a PDF, or has a password."
        ) from None


def problems_of(
    pdf: bytes, cover: bytes | None, inks: Sequence[str], *, may_bleed: bool = False
) -> Problems:
    facts = facts_of(pdf)
    pages, sheet = facts.pages, facts.pages[0].size
    trim = kdp.without_bleed(*sheet) if may_bleed else None
    (width, height), bleed = trim or sheet, kdp.BLEED if trim else 0
    count = len(pages) + len(pages) % 2  # a leaf has two sides
    size, gutter = _inches(width, height) + ", with bleed" * bool(trim), kdp.least_gutter(count)
    fitting = [ink for ink in inks if count in kdp.page_range(ink, width, height)]
    blanks = [
        [n for n, _ in run]
        for is_blank, run in groupby(enumerate(pages, 1), lambda p: not p[1].ink)
        if is_blank
    ]

    def clearance(number: int, box: Box | None) -> float:
        """How far the box is from the nearest margin. It is below 0 if it is in one."""
        if not box:
            return math.inf
        inner, outer = (box.x, sheet[0] - box.x - box.width)[:: 1 if number % 2 else -1]
        edge = min(outer, box.y, sheet[1] - box.y - box.height)
        return min(inner - gutter, edge - bleed - kdp.OUTER_MARGIN)

    def is_in_a_margin(number: int, page: PageFacts) -> bool:
        if bleed:  # then pictures may run off the page, and only words must keep clear
            return any(clearance(number, box) < -1 / FINE for box in page.words)
        if abs(rough := clearance(number, page.ink)) > 1.5 / ROUGH:
            return rough < 0
        return clearance(number, exact_ink(pdf, number - 1)) < -1.5 / FINE

    problems = {
        f"the trim size is one that KDP takes: {size}": (
            None if kdp.is_trim(width, height) else f"A book must be {kdp.TRIMS}."
        ),
        "every page has that size": _where(pages, lambda _, page: math.dist(page.size, sheet) > 1),
        f"{count} pages suit the ink: {', '.join(fitting or inks)}": (
            None if fitting else " ".join(kdp.ink_notes(width, height, inks, count))
        ),
        f"margins are {gutter / INCH:g} in inside, and 0.25 in outside": _where(
            pages, is_in_a_margin
        ),
        "at most two pages in a row are blank": _listed(
            number for run in blanks if len(run) > _MOST_BLANKS for number in run
        ),
        **_print_problems(facts, ""),
    }
    return problems | (
        _cover_problems(cover, width, height, count, fitting or inks) if cover else {}
    )


def _print_problems(facts: Facts, whose: str) -> Problems:
    def under(least: float, measure: str) -> str | None:
        found = min(getattr(page, measure) for page in facts.pages)
        places = _where(facts.pages, lambda _, page: getattr(page, measure) < least * (1 - _SLACK))
        return places and f"{places} The least is {found:.3g}."

    return {
        f"{whose}fonts are embedded": _where(facts.pages, lambda _, page: page.lacks_a_font),
        f"{whose}text is {_LEAST_TYPE} pt or more": under(_LEAST_TYPE, "smallest_type"),
        f"{whose}lines are {_LEAST_LINE} pt or more": under(_LEAST_LINE, "thinnest_line"),
        f"{whose}pictures are {_LEAST_DPI} dpi or more": under(_LEAST_DPI, "least_dpi"),
        f"{whose}extras are left out, such as bookmarks and metadata": (
            f"It has {' and '.join(facts.extras)}." if facts.extras else None
        ),
    }


def _cover_problems(
    pdf: bytes, width: float, height: float, pages: int, inks: Sequence[str]
) -> Problems:
    facts = facts_of(pdf)
    wraps = {ink: kdp.wrap_for(width, height, pages, ink) for ink in inks}
    size = facts.pages[0].size
    misfits = {ink: abs(w.width - size[0]) + abs(w.height - size[1]) for ink, w in wraps.items()}
    wrap = wraps[min(inks, key=misfits.__getitem__)]
    fitting = [ink for ink in inks if misfits[ink] < 0.1]
    problem, suited = None, " or ".join(fitting or inks)
    if not fitting or facts.pages[1:]:
        problem = f"It must be one page of {_inches(wrap.width, wrap.height)}, for {pages} pages."
    x, y, across, down = wrap.barcode
    is_clear = is_plain(pdf, Box(x + 1, y + 1, across - 2, down - 2))
    words, spine = facts.pages[0].words, wrap.spine
    on_spine = [b for b in words if b.x < spine.x + spine.width and b.x + b.width > spine.x]
    room = spine.width / 2 - kdp.SPINE_MARGIN if pages > kdp.SPINE_TEXT_AFTER else 0
    edge = kdp.BLEED + INCH / 8
    return {
        f"the cover's size fits the spine: {_inches(*size)}, for {suited}": problem,
        "the barcode's place is clear": None if is_clear else "Something lies where it will go.",
        "words keep within the spine, and off a thin one": (
            "They may slip onto the front or the back."
            if any(
                abs(b.x + b.width / 2 - wrap.width / 2) + b.width / 2 > room + 0.1 for b in on_spine
            )
            else None
        ),
        "the cover's words keep clear of the trim": (
            "Some are within 0.125 in of where it is cut."
            if any(
                min(b.x, b.y, size[0] - b.x - b.width, size[1] - b.y - b.height) < edge
                for b in words
            )
            else None
        ),
        **_print_problems(facts, "the cover's "),
    }


def _where(pages: Sequence[PageFacts], is_wrong: Callable[[int, PageFacts], bool]) -> str | None:
    return _listed(number for number, page in enumerate(pages, 1) if is_wrong(number, page))


def _listed(numbers: Iterable[int]) -> str | None:
    if not (wrong := list(numbers)):
        return None
    more = f" and {len(wrong) - 8} more" * (len(wrong) > 8)
    return f"Not so on page{'s' * bool(wrong[1:])} {', '.join(map(str, wrong[:8]))}{more}."


def _inches(width: float, height: float) -> str:
    return f"{width / INCH:.5g} x {height / INCH:.5g} in"
