"""A challenge: a board, the pieces that fill it, and those already placed as hints."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pcg._base.errors import InputError
from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked, name_of, with_only
from pcg.domains._pentominoes.pieces import FORMS, LETTERS, SIZE, form_of


@dataclass(frozen=True)
class Challenge:
    """A grid and the pieces to fill it. If there are more than it holds, any may be used."""

    grid: Grid
    pieces: str = LETTERS

    def __post_init__(self) -> None:
        for letter, cells in self.hints.items():
            _check_hint(letter, cells)
        check_area(len(cells_marked(self.grid, OPEN + self.pieces)), self.pieces)

    @property
    def board(self) -> Grid:
        return with_only(self.grid, "")

    @property
    def size(self) -> int:
        """How many pieces the board holds."""
        return "".join(self.board).count(OPEN) // SIZE

    @property
    def has_spares(self) -> bool:
        return self.size < len(self.pieces)

    @cached_property
    def hints(self) -> dict[str, list[Cell]]:
        marks = "".join(self.grid)
        return {p: cells_marked(self.grid, p) for p in self.pieces if p in marks}

    @property
    def remaining(self) -> str:
        return unplaced(self.pieces, self.grid)


def unplaced(pieces: str, grid: Sequence[str]) -> str:
    marks = "".join(grid)
    return "".join(letter for letter in pieces if letter not in marks)


def check_area(area: int, pieces: str = LETTERS) -> None:
    cover = SIZE * len(pieces)
    if area % SIZE or not 0 < area <= cover:
        smaller = ", and fewer of them a multiple of 5" * (area < cover)
        raise InputError(
            f"The board has {area:,} cells, but the pieces cover {cover}{smaller}. "
            f"In a file, type '.' for each open cell and '#' where there is none."
        )


def _check_hint(letter: str, cells: list[Cell]) -> None:
    if len(cells) == 2 * SIZE:
        raise InputError(f"{letter} is used twice, but each piece is used once. Remove one.")
    if form_of(cells) not in FORMS[letter]:
        raise InputError(
            f"The cells marked {letter} are not the {letter} piece. "
            f"Check them, starting from {name_of(cells[0])}."
        )
