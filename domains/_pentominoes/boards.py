"""What users may name a board or a challenge by: a size, a name, an id, a file or its rows."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pcg._errors import InputError
from pcg._files import read_text
from pcg._puzzles import Source
from pcg.domains._pentominoes import ids
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import OPEN, Grid
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.typed import read_challenge

_ROW = "........"
NAMED_BOARDS: dict[str, Grid] = {
    **{f"{rows}x{60 // rows}": (OPEN * (60 // rows),) * rows for rows in (6, 5, 4, 3)},
    "8x8-centre": (_ROW,) * 3 + ("...##...",) * 2 + (_ROW,) * 3,
    "8x8-corners": ("#......#",) + (_ROW,) * 6 + ("#......#",),
}

_SIZE = re.compile(r"([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})")


def challenge_from(source: Source) -> Challenge:
    if isinstance(source, os.PathLike):
        return _from_file(Path(source))
    if not isinstance(source, Sequence) or not all(isinstance(row, str) for row in source):
        raise InputError(f"Expected a board's name, an id, a file or rows of text, not {source!r}.")
    if not isinstance(source, str) or "\n" in source:
        return read_challenge(source if isinstance(source, str) else "\n".join(source))
    name = source.strip().lower().replace("center", "centre")
    if name in NAMED_BOARDS:
        return Challenge(NAMED_BOARDS[name])
    if size := _SIZE.fullmatch(name):
        return _rectangle(int(size[1]), int(size[2]))
    if ids.looks_like_id(source):
        return ids.challenge_of(source)
    if not os.path.exists(source):  # noqa: PTH110  (Path.exists raises on a very long name)
        raise InputError(
            f"{source!r} is not a file, a puzzle id or a board. "
            f"The boards are {', '.join(NAMED_BOARDS)}."
        )
    return _from_file(Path(source))


def board_from(source: Source) -> Grid:
    challenge = challenge_from(source)
    if challenge.hints or challenge.pieces != LETTERS:
        raise InputError(
            "A board must be empty and take all twelve pieces, but this is a puzzle. "
            "Draw it with '.' for each cell and '#' where there is none."
        )
    return challenge.grid


def _rectangle(rows: int, columns: int) -> Challenge:
    if rows * columns != SIZE * len(LETTERS):
        raise InputError(
            f"A {rows}x{columns} board has {rows * columns} cells, but the pieces cover 60. "
            f"Choose from {', '.join(NAMED_BOARDS)}, or draw a board in a file."
        )
    return Challenge((OPEN * columns,) * rows)


def _from_file(path: Path) -> Challenge:
    text = read_text(path, limit=1_000_000)
    try:
        return read_challenge(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
