"""The types and sizes of puzzle that the Make screen offers, and a picture of each type."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from pcg._base import registry
from pcg._base.errors import PcgError, user_errors
from pcg._drawing.sheets import framed
from pcg._drawing.svg import to_svg
from pcg._puzzles.reading.type_registry import PENTOMINOES, type_from
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS

DRAWN = "drawn"  # the size of a pentomino board that the user draws

_BOARDS = [*NAMED_BOARDS, "creatures", "creatures-6", "creatures-8", "ladder"]
_SAMPLE_BOARD = ("PP...", "PP...", "P...V", "....V", "..VVV")
_SAMPLE_TRIES = 1000


@cache
def type_menu() -> dict[str, dict[str, Any]]:
    """Each installed type's `title`, `summary`, `sizes`, `usual` size, `rules` and `techniques`."""
    menu = {}
    for name, entry in registry.catalogue("puzzle").items():
        with suppress(PcgError):  # somebody's broken package must not hide the rest
            kind = type_from(name)
            title, sizes, usual = kind._english(kind._title_phrase), kind.sizes, kind.size
            if name == PENTOMINOES:
                title, sizes, usual = "Pentominoes", [*_BOARDS, DRAWN], "6x10"  # type: ignore[list-item]
            sizes_text = list(map(str, sizes))
            menu[name.lower()] = {
                "title": title,
                "summary": entry["summary"],
                "sizes": sizes_text,
                "usual": str(usual),
                "rules": [*kind.variants],
                "techniques": kind._technique_names(),
            }
    best_known = ("sudoku", PENTOMINOES)
    return {name: menu[name] for name in (*best_known, *menu) if name in menu}


@cache
def type_picture(name: str) -> bytes:
    """An SVG of a small grid of this type. Its clues are random, so it need not be a puzzle."""
    if name == PENTOMINOES:
        return to_svg(framed(art.board(_SAMPLE_BOARD)))
    kind = type_from(name)
    kind, rng = type_from(f"{name}:size={kind.example_size or kind.sizes[0]}"), Random(1)
    with user_errors(f"Drawing a sample of {name}"):
        encoding = next(filter(None, (kind.encoding(rng) for _ in range(_SAMPLE_TRIES))))
        genes = encoding.start or [rng.randrange(size) for size in encoding.sizes]
        return to_svg(framed(kind._examine(encoding.clues(genes)).board()))
