"""The challenges that a table of marks could mean, since tools disagree on which mark is a cell."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from pcg._base.errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import MAX_SIDE, OPEN, WALL, Grid, cells_marked, grid_of
from pcg.domains._pentominoes.pieces import CONWAY, LETTERS, SIZE
from pcg.domains._pentominoes.regions import regions
from pcg.domains._pentominoes.typed_rows import (
    BLANK,
    ENCLOSED,
    MARKS,
    Table,
    unspaced,
    with_walls_filled,
)

_FULL_SIZE = len(LETTERS)
_SMALLEST_SIZE = 3  # pieces; fewer cells are more likely a stray line than a board


def readings(table: Table, pieces: str | None) -> dict[Challenge, str]:
    return _fits_anyhow(table, [_FULL_SIZE]) or _small_fits(table, pieces)


def without_margin(table: Table) -> Table:
    """A sheet whose marks draw a board, as plain text, lest its margin be taken for the board."""
    rows, typed = table.rows, "".join(table.rows)
    drawn = sum(typed.count(mark) for mark in MARKS + "OX" if mark != WALL)
    if not table.is_sheet or OPEN in typed or drawn < SIZE * _SMALLEST_SIZE:
        return table
    used = cells_marked(rows, "".join(set(typed) - {BLANK}))
    fewest = _SMALLEST_SIZE if "X" in typed else _FULL_SIZE  # people cross cells out, too
    is_all_a_board = len(typed) - drawn in range(SIZE * fewest, SIZE * _FULL_SIZE + 1, SIZE)
    if is_all_a_board or len(used) % SIZE or len(list(regions(used))) > 1:
        return table
    down, across = (slice(min(axis), max(axis) + 1) for axis in zip(*used, strict=True))
    cropped = tuple(row[across] for row in rows[down])
    return table._replace(rows=cropped, is_sheet=False, numbers=table.numbers[down])


def _small_fits(table: Table, pieces: str | None) -> dict[Challenge, str]:
    """Readings as a small board. These fit by chance, so need the commonest mark and every row."""
    typed, usual = "".join(_walled(table)), _usual_open_mark(table)
    shown = set(typed) & set(LETTERS)
    if pieces and (fits := _fits_anyhow(table, [len({*pieces, *shown})])):
        return fits
    fits = {} if table.may_lack_a_row else _fits_anyhow(table, range(_SMALLEST_SIZE, _FULL_SIZE))
    least = 0 if usual == BLANK or ENCLOSED in fits.values() else typed.count(usual)
    return {challenge: mark for challenge, mark in fits.items() if typed.count(mark) >= least}


def _walled(table: Table, drawn_with: str = "") -> Grid:
    """The rows with blanks within walls marked, in plain text that has no `.` for an open cell."""
    if table.is_sheet or any(OPEN in row for row in table.rows):
        return table.rows
    return with_walls_filled(table.rows, MARKS + drawn_with)


def _fits_anyhow(table: Table, sizes: Sequence[int]) -> dict[Challenge, str]:
    return _fits(table, sizes) or _fits_under_title(table, sizes)


def _fits(table: Table, sizes: Sequence[int]) -> dict[Challenge, str]:
    """Each challenge of such a size that the table could mean, with the mark taken as open."""
    fits: dict[Challenge, str] = {}
    # O is Conway's I and X is a piece, but people also draw with them.
    for drawn_with in ("", "O", "X", "OX"):
        grid = _walled(table, drawn_with)
        present = set("".join(grid))
        marks = sorted(present & set(MARKS + ENCLOSED + drawn_with))
        if table.is_sheet and OPEN not in present:
            marks.append(BLANK)
        for mark in ["", *marks]:
            if OPEN in present and mark == "":
                continue
            is_loose = mark == BLANK and len(sizes) == 1
            for rows in _windows(grid, SIZE * sizes[0]) if is_loose else [grid]:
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
    walls = set(MARKS + BLANK + ENCLOSED + drawn_with) - {open_mark}
    marks = {
        (r, c): OPEN if mark == open_mark else CONWAY.get(mark, mark)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
        if mark not in walls
    }
    grid = grid_of(marks) if marks else (WALL,)
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise InputError(f"The grid is too large: a board is at most {MAX_SIDE} cells a side.")
    if len(grid[0]) > 1 and not any((r, c + 1) in marks for r, c in marks):
        raise InputError("No two cells lie side by side. Type every row with the same spacing.")
    return Challenge(grid)


def _usual_open_mark(table: Table) -> str:
    text = "".join(_walled(table))
    marks = MARKS + ENCLOSED + BLANK * table.is_sheet + "O" * (text.count("O") > 2 * SIZE)
    return OPEN if OPEN in text else max(marks, key=text.count)


def likeliest_error(table: Table) -> InputError:
    """An error that says what is wrong with the likeliest reading."""
    open_mark = _usual_open_mark(table)
    try:
        cells = SIZE * _challenge(_walled(table), open_mark, "O" * (open_mark == "O")).size
        problem = f"The board has {cells} cells, but the pieces cover {SIZE * _FULL_SIZE}."
    except InputError as error:
        problem = str(error)
    if table.skipped:
        numbers = ", ".join(map(str, table.skipped[:8]))
        problem += f" Lines with other characters were not read as part of the grid: {numbers}."
    return InputError(problem)
