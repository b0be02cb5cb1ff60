"""Finds the rows of a grid in text, as people type it or spreadsheets save it."""

import csv
import math
import re
from itertools import pairwise
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg.domains._pentominoes.grids import MAX_SIDE, Grid, cells_marked, painted
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.regions import regions

BLANK = " "
ENCLOSED = "␣"  # stands for a blank within drawn walls, and is never typed
MARKS = ".#01-_*+=@?~·•□■█"
_GRID_CHARACTERS = frozenset(LETTERS + "OQRS" + MARKS + BLANK)
_SEPARATORS = "\t;,|"
_MAX_LINES = 2000

_Row = str | None  # None for a line that cannot be part of a grid


class Table(NamedTuple):
    rows: Grid  # upper case, and padded with blanks to one width
    is_sheet: bool  # from a spreadsheet, where a blank is a cell that somebody left empty
    skipped: list[int]  # the numbers of the other lines that had text
    may_lack_a_row: bool  # one of those looks like a row with a typing error in it
    numbers: list[int]  # of the lines that the rows came from


def find_table(text: str) -> Table:
    lines = [line.replace("\xa0", BLANK).replace("…", "...") for line in text.upper().splitlines()]
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip(BLANK)]
    if len(numbered) > _MAX_LINES:
        raise InputError(f"There are over {_MAX_LINES:,} lines of text. Keep only the grid.")
    readings = [[_sheet_row(line, s) for _, line in numbered] for s in _SEPARATORS]
    plain = [_plain_row(line) for _, line in numbered]
    rows = max([*readings, plain], key=_size)
    kept = [row for row in rows if row is not None]
    if not kept:
        raise InputError("There is no grid here. Type a line a row, with '.' for an open cell.")
    width = max(map(len, kept))
    if max(len(kept), width) > 10 * MAX_SIDE:
        raise InputError(f"The grid is too large: a board is at most {MAX_SIDE} cells a side.")
    skipped = [number for (number, _), row in zip(numbered, rows, strict=True) if row is None]
    padded = tuple(row.ljust(width) for row in kept)
    may_lack_a_row = any(_looks_like_a_row(lines[number - 1]) for number in skipped)
    grid = unspaced(padded) if rows is plain else padded
    numbers = [number for (number, _), row in zip(numbered, rows, strict=True) if row is not None]
    return Table(grid, rows is not plain, skipped, may_lack_a_row, numbers)


def blocks_of(table: Table) -> list[Table]:
    """The table, split wherever its rows lie further apart than the closest two."""
    steps = [after - before for before, after in pairwise(table.numbers)]
    starts = [row for row, step in enumerate(steps, 1) if step > min(steps)]
    return [
        Table(table.rows[a:b], table.is_sheet, [], False, table.numbers[a:b])
        for a, b in pairwise([0, *starts, len(table.rows)])
    ]


def with_walls_filled(rows: Grid, walls: str) -> Grid:
    """The rows, with ENCLOSED in each blank that these marks shut off from the outside."""
    framed = [BLANK * (len(rows[0]) + 2), *(f"{BLANK}{row}{BLANK}" for row in rows)]
    framed.append(framed[0])
    passable = cells_marked(tuple(framed), "".join(_GRID_CHARACTERS.difference(walls)))
    inside = (cell for region in regions(passable) if (0, 0) not in region for cell in region)
    blanks = [(r - 1, c - 1) for r, c in inside if framed[r][c] == BLANK]
    return painted(rows, [(ENCLOSED, blanks)])


def _looks_like_a_row(line: str) -> bool:
    marks = [mark for mark in line if mark not in _SEPARATORS + BLANK]
    has_word = re.search(r"[^\W\d_]{3}|[2-9]", line)
    return not has_word or 2 * sum(mark in MARKS for mark in marks) >= len(marks)


def _size(rows: list[_Row]) -> tuple[int, int]:
    text = "".join(row or "" for row in rows)
    return len(text) - text.count(BLANK), len(rows) - rows.count(None)


def _sheet_row(line: str, separator: str) -> _Row:
    if separator not in line or len(line) > csv.field_size_limit():
        return None
    fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = [field.strip() or BLANK for field in fields]
    return "".join(cells) if _GRID_CHARACTERS.issuperset(cells) else None


def _plain_row(line: str) -> _Row:
    row = line.expandtabs().rstrip(BLANK + ",;").strip('"')
    return row if _GRID_CHARACTERS.issuperset(row) else None


def unspaced(rows: Grid) -> Grid:
    """Take out the indent, and any regular gap between cells."""
    used = sorted({c for row in rows for c, mark in enumerate(row) if mark != BLANK}) or [0]
    stride = math.gcd(*(c - used[0] for c in used)) or 1
    return tuple(row[used[0] :: stride] for row in rows)
