"""An editor's wishes for the clues that a type hides: their symmetry, number and pattern."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

from pcg._base.errors import InputError, one_of

Cell = tuple[int, int]

# The images of a cell, given its row and column and then the same counted from the far sides.
_IMAGES: dict[str, Callable[[int, int, int, int], list[Cell]]] = {
    "none": lambda r, c, s, d: [],
    "half-turn": lambda r, c, s, d: [(s, d)],
    "quarter-turn": lambda r, c, s, d: [(c, s), (s, d), (d, r)],
    "mirror": lambda r, c, s, d: [(r, d)],
    "two-mirrors": lambda r, c, s, d: [(r, d), (s, c), (s, d)],
    "diagonal": lambda r, c, s, d: [(c, r)],
}
SYMMETRIES = tuple(_IMAGES)
NO_LIMIT = 1 << 30

_MARKS, _BLANKS = set("x#×o1"), set(".0_-*?·")
_RULING = re.compile(r"[\s|+=\u2500-\u257f-]*[+=\u2500-\u257f][\s|+=\u2500-\u257f-]*")


class Style(NamedTuple):
    symmetry: str = ""  # or else the type's own
    least: int = 0
    most: int = NO_LIMIT
    cells: frozenset[Cell] | None = None


@cache
def orbit(symmetry: str, cell: Cell, rows: int, columns: int) -> list[Cell]:
    """A cell and its images, in order."""
    r, c = cell
    return sorted({cell, *_IMAGES[symmetry](r, c, rows - 1 - r, columns - 1 - c)})


def style_of(symmetry: str, clues: str, cells: set[Cell] | None, is_square: bool) -> Style:
    symmetry = symmetry and one_of("symmetry", symmetry, SYMMETRIES)
    if symmetry in ("quarter-turn", "diagonal") and not is_square:
        raise InputError(f"symmetry={symmetry} needs a square grid.")
    if cells is not None and (symmetry or clues):
        raise InputError("A pattern decides the symmetry and the number of clues. Give just one.")
    if not (span := re.fullmatch(r"(\d{0,4})(-?)(\d{0,4})", clues.replace(" ", ""))):
        raise InputError(f"clues is a number, or a range such as 24-30 or -30, not {clues!r:.40}.")
    least, most = int(span[1] or 0), int((span[3] if span[2] else span[0]) or NO_LIMIT)
    if least > most or (not span[2] and span[3]):
        raise InputError(f"In clues={clues}, the least must come first, as in 24-30.")
    return Style(symmetry, least, most, None if cells is None else frozenset(cells))


def cells_drawn(text: str, file: str, rows: int, columns: int) -> set[Cell]:
    """The cells that a pattern marks. A line with a word in it is a remark."""
    lines = unicodedata.normalize("NFKC", text).lower().splitlines()
    lines = [line for line in lines if not re.search(r"(?![xo]+\b)[^\W\d_]{2}", line)]
    is_sheet = any(re.search("[,;\t]", line.strip(" ,;\t")) for line in lines)
    if is_sheet:
        table = [[cell.strip(' "') for cell in re.split("[,;\t]", line)] for line in lines]
    else:
        drawn = (line for line in lines if not _RULING.fullmatch(line))
        table = [*filter(None, (re.findall(r"[^\s|,;\"\u2500-\u257f]", line) for line in drawn))]
    if len(table) == 1 and len(table[0]) == rows * columns:
        table = [table[0][start : start + columns] for start in range(0, rows * columns, columns)]
    marks = {(r, c): mark for r, row in enumerate(table) for c, mark in enumerate(row) if mark}
    for (r, c), mark in marks.items():
        if mark not in _MARKS | _BLANKS:
            raise InputError(f"{file}, row {r + 1}, column {c + 1}: write x or . for {mark!r:.20}.")
    if _MARKS.isdisjoint(marks.values()):
        raise InputError(f"{file} marks no cell. Write x for a clue, and . for none.")
    height, width = len(table), max(map(len, table))
    spans = zip(zip(*marks, strict=True), (height, width), (rows, columns), strict=True)
    corners = [*product(*(_starts(*span) for span in spans))]  # a sheet may have empty margins
    if not corners or not (is_sheet or len(marks) == rows * columns):
        raise InputError(
            f"{file} has {height} rows of up to {width} cells, where the grid is {rows}x{columns}. "
            f"Change the size, or redraw it."
        )
    if corners[1:]:
        raise InputError(
            f"The edges of the pattern in {file} are in doubt. Write . in its corners."
        )
    [(top, left)] = corners
    return {(r - top, c - left) for (r, c), mark in marks.items() if mark in _MARKS}


def _starts(used: tuple[int, ...], length: int, side: int) -> range:
    return range(max(0, max(used) + 1 - side), min(min(used), length - side) + 1)
