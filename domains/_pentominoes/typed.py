"""Reads a typed grid: takes the one reading that fits and says which, or refuses it."""

import logging
from collections.abc import Collection

from pcg._base.errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import OPEN, WALL, cells_marked
from pcg.domains._pentominoes.pieces import CONWAY, LETTERS, SIZE
from pcg.domains._pentominoes.regions import regions
from pcg.domains._pentominoes.typed_pieces import split_off_pieces, with_pieces
from pcg.domains._pentominoes.typed_readings import likeliest_error, readings, without_margin
from pcg.domains._pentominoes.typed_rows import (
    BLANK,
    ENCLOSED,
    Table,
    blocks_of,
    find_table,
)

_warn = logging.getLogger("pcg").warning


def read_challenge(text: str) -> Challenge:
    text, pieces = split_off_pieces(text)
    table = find_table(text) if pieces else without_margin(find_table(text))
    fits = readings(table, pieces)
    _check_is_one_drawing(table, fits, pieces)
    if not fits:
        raise likeliest_error(table)
    best = [challenge for challenge, mark in fits.items() if mark == OPEN] or list(fits)
    if len(best) > 1:
        walls = ": the board may be the marks, or the blanks within them"
        raise InputError(
            f"The grid can be read in more than one way{walls * (ENCLOSED in fits.values())}. "
            "Type '.' in every open cell and '#' where there is none."
        )
    challenge = with_pieces(best[0].grid, pieces) if pieces else best[0]
    _warn_of_guesses(challenge, fits[best[0]], table, has_other=len(fits) > 1)
    return challenge


def _check_is_one_drawing(table: Table, fits: Collection[Challenge], pieces: str | None) -> None:
    """Refuse a gap that sets a board apart from other rows, unless it seems a slip within one."""
    blocks = blocks_of(table)
    alone = [readings(block, pieces) for block in blocks if 1 < len(block.rows) < len(table.rows)]
    if not any(alone) or any(fit in block for fit in fits for block in alone):  # or just a title
        return
    spans = ", ".join(f"{block.numbers[0]} to {block.numbers[-1]}" for block in blocks[:8])
    rectangles = sum(any(map(_is_rectangle, block)) for block in alone)
    if not any(_is_one_board(fit, rectangles) for fit in fits):
        raise InputError(
            f"There are {len(blocks)} separate drawings, on lines {spans}. "
            f"Keep only one, or close the gaps if they make one board."
            + ("" if fits else f" Taken as one: {likeliest_error(table)}")
        )
    _warn("Read lines %s as one board.", spans)


def _is_one_board(joined: Challenge, rectangles: int) -> bool:
    """Whether blocks make one board, given how many are rectangular boards by themselves."""
    if rectangles > 1:  # two whole boards, one above the other, come out tall or ragged
        return _is_rectangle(joined) and len(joined.grid) <= len(joined.grid[0])
    is_whole = not rectangles or _is_rectangle(joined) or joined.size == len(LETTERS)
    return is_whole and _count_parts(joined) == 1


def _is_rectangle(challenge: Challenge) -> bool:
    return WALL not in "".join(challenge.grid)


def _count_parts(challenge: Challenge) -> int:
    return len(list(regions(cells_marked(challenge.board, OPEN))))


def _warn_of_guesses(challenge: Challenge, mark: str, table: Table, *, has_other: bool) -> None:
    if mark not in (OPEN, "") or has_other:
        named = {BLANK: "an empty cell", ENCLOSED: "a blank within walls"}.get(mark, repr(mark))
        _warn("Read %s as an open cell%s.", named, ", though another reading fits too" * has_other)
    typed, hints = "".join(table.rows), challenge.hints
    if conway := [f"{a} as {b}" for a, b in CONWAY.items() if b in hints and b not in typed]:
        _warn("Read Conway's letters: %s.", ", ".join(conway))
    if (parts := _count_parts(challenge)) > 1:
        _warn("Read %d separate shapes as one board.", parts)
    if challenge.has_spares:
        cells = SIZE * challenge.size
        _warn("The board has %d cells, so it takes %d of the pieces.", cells, challenge.size)
