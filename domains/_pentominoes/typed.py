"""Reads a typed grid. Tools disagree on which mark is a cell, so it takes the one that fits."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from pcg._base.errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import MAX_SIDE, OPEN, WALL, Grid, grid_of
from pcg.domains._pentominoes.pieces import CONWAY, LETTERS, SIZE
from pcg.domains._pentominoes.typed_pieces import split_off_pieces, with_pieces
from pcg.domains._pentominoes.typed_rows import BLANK, MARKS, Table, find_table, unspaced

_FULL_SIZE = len(LETTERS)
_SMALLEST_SIZE = 3  # pieces; fewer cells are more likely a stray line than a board

_warn = logging.getLogger("pcg").warning


def read_challenge(text: str) -> Challenge:
    text, pieces = split_off_pieces(text)
    table = find_table(text)
    usual = _usual_open_mark(table)
    fits = _fits_anyhow(table, [_FULL_SIZE]) or _small_fits(table, usual, pieces)
    if not fits:
        raise _likeliest_error(table, usual)
    best = [challenge for challenge, mark in fits.items() if mark == OPEN] or list(fits)
    if len(best) > 1:
        raise InputError(
            "The grid can be read in more than one way. "
            "Type '.' in every open cell and '#' where there is none."
        )
    challenge = with_pieces(best[0].grid, pieces) if pieces else best[0]
    _warn_of_guesses(challenge, fits[best[0]], table, has_other=len(fits) > 1)
    return challenge


def _warn_of_guesses(challenge: Challenge, mark: str, table: Table, *, has_other: bool) -> None:
    if mark not in (OPEN, "") or has_other:
        named = "an empty cell" if mark == BLANK else repr(mark)
        _warn("Read %s as an open cell%s.", named, ", though another reading fits too" * has_other)
    typed, hints = "".join(table.rows), challenge.hints
    if conway := [f"{a} as {b}" for a, b in CONWAY.items() if b in hints and b not in typed]:
        _warn("Read Conway's letters: %s.", ", ".join(conway))
    if challenge.has_spares:
        cells = SIZE * challenge.size
        _warn("The board has %d cells, so it takes %d of the pieces.", cells, challenge.size)


def _small_fits(table: Table, usual: str, pieces: str | None) -> dict[Challenge, str]:
    """Readings as a small board. These fit by chance, so need the commonest mark and every row."""
    typed = "".join(table.rows)
    shown = set(typed) & set(LETTERS)
    if pieces and (fits := _fits_anyhow(table, [len({*pieces, *shown})])):
        return fits
    fits = {} if table.may_lack_a_row else _fits_anyhow(table, range(_SMALLEST_SIZE, _FULL_SIZE))
    least = 0 if usual == BLANK else typed.count(usual)
    return {challenge: mark for challenge, mark in fits.items() if typed.count(mark) >= least}


def _fits_anyhow(table: Table, sizes: Sequence[int]) -> dict[Challenge, str]:
    return _fits(table, sizes) or _fits_under_title(table, sizes)


def _fits(table: Table, sizes: Sequence[int]) -> dict[Challenge, str]:
    """Each challenge of such a size that the table could mean, with the mark taken as open."""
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
            is_loose = mark == BLANK and len(sizes) == 1
            for rows in _windows(table.rows, SIZE * sizes[0]) if is_loose else [table.rows]:
                with suppress(InputError):
                    if (challenge := _challenge(rows, mark, drawn_with)).size in sizes:
                        fits.setdefault(challenge, mark)
        if fits:
            break
    return fits


def _fits_under_title(table: Table, sizes: Sequence[int]) -> dict[Challenge, str]:
    """Readings without the first line or two, since a title such as "Quiz 1" can pass for a row."""
    for start in range(1, 0 if table.is_sheet else min(3, len(table.rows))):
        title, rows = set(table.rows[start - 1]), unspaced(table.rows[start:])
        if title & set(MARKS + "OX") and title <= set("".join(rows) + LETTERS + BLANK):
            break  # drawn like the rest, so it is a row
        if fits := _fits(table._replace(rows=rows), sizes):
            return fits
    return {}


def _windows(rows: Grid, area: int) -> Iterator[Grid]:
    """Each crop of a sheet to `area` cells, as empty outer rows and columns may be mere margin."""
    used = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != BLANK]
    if not used:
        yield rows
        return
    walls = sum(rows[r][c] in MARKS for r, c in used)
    (top, bottom), (left, right) = ((min(axis), max(axis) + 1) for axis in zip(*used, strict=True))
    for height in range(bottom - top, min(len(rows), MAX_SIDE) + 1):
        width, spare = divmod(area + walls, height)
        if not spare:
            tops = range(max(0, bottom - height), min(top, len(rows) - height) + 1)
            lefts = range(max(0, right - width), min(left, len(rows[0]) - width) + 1)
            for r, c in product(tops, lefts):
                yield tuple(row[c : c + width] for row in rows[r : r + height])


def _challenge(rows: Grid, open_mark: str, drawn_with: str) -> Challenge:
    walls = set(MARKS + BLANK + drawn_with) - {open_mark}
    marks = {
        (r, c): OPEN if mark == open_mark else CONWAY.get(mark, mark)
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


def _likeliest_error(table: Table, open_mark: str) -> InputError:
    """An error that says what is wrong with the likeliest reading."""
    try:
        cells = SIZE * _challenge(table.rows, open_mark, "O" * (open_mark == "O")).size
        problem = f"The board has {cells} cells, but the pieces cover {SIZE * _FULL_SIZE}."
    except InputError as error:
        problem = str(error)
    if table.skipped:
        numbers = ", ".join(map(str, table.skipped[:8]))
        problem += f" Lines with other characters were not read as part of the grid: {numbers}."
    return InputError(problem)
