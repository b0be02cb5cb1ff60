"""Sudoku, with any number of givens, or with givens that draw a pattern."""

from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, cells_of, flat, grid_of
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import Boxes, Latin, boxes_of
from pcg.domains._pencil.typed_sudoku import pattern_in, sudokus_in

# No Sudoku of size 4 or 6 has fewer. At the larger sizes the search finds none with fewer.
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 19, 12: 37, 16: 73}
_SIZES_AT_PUZZ_LINK = 4, 6, 9, 16, 25  # it draws other boxes than ours on any other


class Sudoku(pcg.PuzzleType, rules=[Latin(), Givens(), Boxes()]):
    """Sudoku: each digit once in every row, column and box."""

    givens: int = pcg.option(0, "the most that a puzzle may have; 0 for no limit")
    pattern: str = pcg.option("", "a file with x for each given and . for none")

    sizes, usual_size = (4, 6, 9, 12, 16), 9
    cuts = CUTS["sudoku"]
    grades = {
        "easy": pcg.Grade(allows="naked-single", shows=0.44),
        "medium": pcg.Grade(allows="claiming"),
        "hard": pcg.Grade("pointing", "swordfish"),
        "expert": pcg.Grade("naked-quad", "xy-chain"),
    }
    phrases = """
        title = Sudoku
        short-rules = Write 1 to {size} in the empty squares. Use each number once in every row,
            every column and every box.
        tip-only-place = Take a number that appears often, and look for a box in which it has only
            one place.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self._cells = pattern_in(self.text_of(self.pattern), self.pattern) if self.pattern else None
        if self._cells and self._cells.size != self.rows:
            size = self._cells.size
            raise pcg.InputError(
                f"{self.pattern} is {size} cells wide. Add size={size}, or redraw it."
            )
        count, fewest = (
            len(self._cells.cells) if self._cells else self.givens,
            _FEWEST_GIVENS[self.rows],
        )
        if (self.givens or self._cells) and count < fewest:
            raise pcg.InputError(
                f"pcg's Sudokus of size {self.rows} have at least {fewest} givens, not {count}."
            )
        if 0 < self.givens < count:
            raise pcg.InputError(
                f"{self.pattern} has {count} givens, which is over givens={self.givens}."
            )

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        size = self.rows
        if self._cells:
            return self._digits_on(self._cells.cells, rng)
        if 0 < self.givens < size * size:
            return self._digits_on(self._random_pattern(rng), rng)
        return super().encoding(rng)

    def _random_pattern(self, rng: Random) -> list[Cell]:
        """Symmetric where it can be, and the most evenly spread of a few."""
        size, last = self.rows, self.rows - 1
        half = cells_of(size, size)[: size * size // 2]

        def pattern() -> list[Cell]:
            cells = rng.sample(half, self.givens // 2)
            middle = [(size // 2, size // 2)] * (self.givens % 2 and size % 2)
            return sorted([*cells, *middle, *((last - r, last - c) for r, c in cells)])

        def crowding(cells: list[Cell]) -> int:
            units = [u for r, c in cells for u in (r, size + c, 2 * size + boxes_of(size)[r][c])]
            return sum(units.count(unit) ** 2 for unit in range(3 * size))

        return min((pattern() for _ in range(10)), key=crowding)

    def _digits_on(self, cells: list[Cell], rng: Random) -> pcg.Encoding | None:
        """A gene is a given's digit."""
        size = self.rows
        if not (digits := self.model({"givens": grid_of({}, size, size)}).random_solution(rng)):
            return None

        def clues(genes: list[int]) -> Clues:
            return {
                "givens": grid_of(
                    {c: gene + 1 for c, gene in zip(cells, genes, strict=True)}, size, size
                )
            }

        return pcg.Encoding([size] * len(cells), clues, start=[digits[cell] - 1 for cell in cells])

    def read(self, text: str) -> Clues | list[Clues] | None:
        puzzles: list[Clues] = [{"givens": givens} for givens in sudokus_in(text)]
        return puzzles if puzzles[1:] else next(iter(puzzles), None)

    def address(self, clues: Clues) -> str | None:
        if (size := len(clues["givens"])) not in _SIZES_AT_PUZZ_LINK:
            return None
        return puzzlink.address("sudoku", size, size, puzzlink.numbers(flat(clues["givens"])))
