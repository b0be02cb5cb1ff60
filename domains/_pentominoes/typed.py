"""Reads a typed grid. Tools disagree on which mark is a cell, so take the reading that fits."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from pcg._errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import MAX_SIDE, OPEN, WALL, Grid, grid_of
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.typed_rows import BLANK, MARKS, Table, find_table, unspaced

_CONWAY = {"O": "I", "Q": "L", "R": "F", "S": "N"}
_AREA = SIZE * len(LETTERS)


def read_challenge(text: str) -> Challenge:
    table = find_table(text)
    fits = _fits(table) or _fits_under_title(table)
    usual = _usual_open_mark(table)
    if not fits:
        raise _complaint(table, usual)
    best = [challenge for challenge, mark in fits.items() if mark == OPEN] or list(fits)
    if len(best) > 1:
        raise InputError(
            "The grid can be read in more than one way. "
            "Type '.' in every open cell and '#' where there is none."
        )
    if fits[best[0]] not in (OPEN, "") or len(fits) > 1:
        mark = "an empty cell" if fits[best[0]] == BLANK else repr(fits[best[0]])
        also = ", though another reading fits too" if len(fits) > 1 else ""
        logging.getLogger("pcg").warning("Read %s as an open cell%s.", mark, also)
    return best[0]


def _fits(table: Table) -> dict[Challenge, str]:
    """Each valid challenge that the table could mean, with the mark that it takes as open."""
    fits: dict[Challenge, str] = {}
    present = set("".join(table.rows))
    # O is Conway's I and X is a piece, but people also draw with them.
    for drawn_with in ("", "O", "X", "OX"):
        marks = sorted(present & set(MARKS + drawn_with))
        if table.is_sheet and OPEN not in present:
            marks.append(BLANK)
        for mark in ["", *marks]:
            if OPEN in present and mark == "":
                continue
            for rows in _windows(table.rows) if mark == BLANK else [table.rows]:
                with suppress(InputError):
                    fits.setdefault(_challenge(rows, mark, drawn_with), mark)
        if fits:
            break
    return fits


def _fits_under_title(table: Table) -> dict[Challenge, str]:
    """A title such as "Quiz 1", or a line under one, may use only characters that grids use."""
    for start in range(1, 0 if table.is_sheet else min(3, len(table.rows))):
        title, rows = set(table.rows[start - 1]), unspaced(table.rows[start:])
        if title & set(MARKS + "OX") and title <= set("".join(rows) + LETTERS + BLANK):
            break  # drawn like the rest, so it is a row
        if fits := _fits(table._replace(rows=rows)):
            return fits
    return {}


def _windows(rows: Grid) -> Iterator[Grid]:
    """A sheet's empty outer rows and columns may be open cells or mere margin: try each way."""
    used = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != BLANK]
    if not used:
        yield rows
        return
    walls = sum(rows[r][c] in MARKS for r, c in used)
    (top, bottom), (left, right) = ((min(axis), max(axis) + 1) for axis in zip(*used, strict=True))
    for height in range(bottom - top, min(len(rows), MAX_SIDE) + 1):
        width, spare = divmod(_AREA + walls, height)
        if not spare:
            tops = range(max(0, bottom - height), min(top, len(rows) - height) + 1)
            lefts = range(max(0, right - width), min(left, len(rows[0]) - width) + 1)
            for r, c in product(tops, lefts):
                yield tuple(row[c : c + width] for row in rows[r : r + height])


def _challenge(rows: Grid, open_mark: str, drawn_with: str) -> Challenge:
    walls = set(MARKS + BLANK + drawn_with) - {open_mark}
    marks = {
        (r, c): OPEN if mark == open_mark else _CONWAY.get(mark, mark)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
        if mark not in walls
    }
    grid = grid_of(marks) if marks else (WALL,)
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise InputError(f"The grid is too large: a board is at most {MAX_SIDE} cells a side.")
    return Challenge(grid)


def _usual_open_mark(table: Table) -> str:
    text = "".join(table.rows)
    marks = MARKS + BLANK * table.is_sheet + "O" * (text.count("O") > 2 * SIZE)
    return OPEN if OPEN in text else max(marks, key=text.count)


def _complaint(table: Table, open_mark: str) -> InputError:
    """What is wrong with the likeliest reading."""
    problem = "The grid cannot be read."
    try:
        _challenge(table.rows, open_mark, "O" * (open_mark == "O"))
    except InputError as error:
        problem = str(error)
    if table.skipped:
        numbers = ", ".join(map(str, table.skipped[:8]))
        problem += f" Lines with other characters were not read as part of the grid: {numbers}."
    return InputError(problem)
