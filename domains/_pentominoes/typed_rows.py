"""Finds the rows of a grid in text, as people type it or spreadsheets save it."""

import csv
import math
from itertools import groupby
from typing import NamedTuple

from pcg._errors import InputError
from pcg.domains._pentominoes.grids import MAX_SIDE, Grid
from pcg.domains._pentominoes.pieces import LETTERS

BLANK = " "
MARKS = ".#01-_*+=@?~·•□■█"
_GRID_CHARACTERS = frozenset(LETTERS + "OQRS" + MARKS + BLANK)
_SEPARATORS = "\t;,|"
_MAX_LINES = 2000

_Row = str | None  # None for a line that cannot be part of a grid


class Table(NamedTuple):
    rows: Grid  # upper case, and padded with blanks to one width
    is_sheet: bool  # then a blank is a cell that somebody left empty
    skipped: list[int]  # the numbers of the other lines that had text


def find_table(text: str) -> Table:
    lines = [line.replace("\xa0", BLANK).replace("…", "...") for line in text.upper().splitlines()]
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip(BLANK)]
    if len(numbered) > _MAX_LINES:
        raise InputError(f"There are over {_MAX_LINES:,} lines of text. Keep only the grid.")
    readings = [[_sheet_row(line, s) for _, line in numbered] for s in _SEPARATORS]
    plain = [_plain_row(line) for _, line in numbered]
    rows = max([*readings, plain], key=_size)
    blocks = [list(g) for ok, g in groupby(range(len(rows)), lambda i: rows[i] is not None) if ok]
    if not blocks:
        raise InputError("There is no grid here. Type a line a row, with '.' for an open cell.")
    block = max(blocks, key=lambda indices: _size([rows[i] for i in indices]))
    kept = [rows[i] or "" for i in block]
    if rows is plain:
        kept = _unspaced(kept)
    width = max(map(len, kept))
    if max(len(kept), width) > 10 * MAX_SIDE:
        raise InputError(f"The grid is too large: a board is at most {MAX_SIDE} cells a side.")
    skipped = [numbered[i][0] for i in range(len(rows)) if not block[0] <= i <= block[-1]]
    return Table(tuple(row.ljust(width) for row in kept), rows is not plain, skipped)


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


def _unspaced(rows: list[str]) -> list[str]:
    """Take out the indent, and any regular gap between cells."""
    used = sorted({c for row in rows for c, mark in enumerate(row) if mark != BLANK}) or [0]
    stride = math.gcd(*(c - used[0] for c in used)) or 1
    return [row[used[0] :: stride] for row in rows]
