"""A challenge: a board, the pieces that fill it, and those already placed as hints."""

from dataclasses import dataclass

from pcg._errors import InputError
from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked, keeping, name_of
from pcg.domains._pentominoes.pieces import FORMS, LETTERS, SIZE, form_of


@dataclass(frozen=True)
class Challenge:
    grid: Grid
    pieces: str = LETTERS

    def __post_init__(self) -> None:
        for letter, cells in self.hints.items():
            _check_hint(letter, cells)
        area, cover = len(cells_marked(self.grid, OPEN + self.pieces)), SIZE * len(self.pieces)
        if area != cover:
            raise InputError(
                f"The board has {area} cells, but the pieces cover {cover}. "
                f"Type '.' for each open cell and '#' where there is none."
            )

    @property
    def board(self) -> Grid:
        return keeping(self.grid, "")

    @property
    def hints(self) -> dict[str, list[Cell]]:
        marks = "".join(self.grid)
        return {p: cells_marked(self.grid, p) for p in self.pieces if p in marks}

    @property
    def remaining(self) -> str:
        marks = "".join(self.grid)
        return "".join(letter for letter in self.pieces if letter not in marks)


def _check_hint(letter: str, cells: list[Cell]) -> None:
    if len(cells) == 2 * SIZE:
        raise InputError(f"{letter} is used twice, but each piece is used once. Remove one.")
    if form_of(cells) not in FORMS[letter]:
        raise InputError(
            f"The cells marked {letter} are not the {letter} piece. "
            f"Check them, starting from {name_of(cells[0])}."
        )
