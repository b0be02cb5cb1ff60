"""Reads a list of pieces, such as the line "Pieces: L P U V Y" beside a typed grid."""

import re

from pcg._base.errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import Grid
from pcg.domains._pentominoes.pieces import CONWAY, LETTERS

_LINE = re.compile(r"^[^\w\r\n]{0,99}pieces\b([^\r\n]*)", re.IGNORECASE | re.MULTILINE)


def pieces_from(text: str) -> str:
    letters = [CONWAY.get(mark, mark) for mark in str(text).upper() if mark.isalnum()]
    if not letters or not set(letters) <= set(LETTERS) or len(set(letters)) < len(letters):
        raise InputError(
            f"{str(text).strip(' :=,;')[:40]!r} is not a list of pieces. "
            f"Give each once, from {' '.join(LETTERS)}."
        )
    return "".join(sorted(letters))


def with_pieces(grid: Grid, pieces: str) -> Challenge:
    """The challenge with these pieces plus those on the grid, which people tend not to list."""
    named = pieces + "".join(grid)
    return Challenge(grid, "".join(letter for letter in LETTERS if letter in named))


def split_off_pieces(text: str) -> tuple[str, str | None]:
    """The text with its "Pieces" line left empty, and the pieces that the line names, if any."""
    text = "\n".join(text.splitlines())
    for line in _LINE.finditer(text):
        is_remark = re.search(r"[a-z]{2}", line[1]) and re.search(r"\w\w \w", line[1])
        if not is_remark:
            return text[: line.start()] + text[line.end() :], pieces_from(line[1])
    return text, None
