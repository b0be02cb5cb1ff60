"""Sudoku, with any number of givens, or with givens that draw a pattern."""

from itertools import pairwise
from random import Random

import pcg
from pcg._base.options import limit
from pcg._puzzles.declaring.style import Style, orbit
from pcg.domains._pencil import sudoku_lines as lines
from pcg.domains._pencil import sudoku_rules as more
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import Boxes, Latin, boxes_of
from pcg.domains._pencil.typed_sudoku import sudokus_in
from pcg.grids import Cell, Clues, box_shape, cells_of, grid_of

# No Sudoku of size 4 or 6 has fewer. At the larger sizes the search finds none with fewer.
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 19, 12: 37, 16: 73}
_FEW_GIVENS = 8  # with no more, a variant is too rare to be made at every grade
_BLIND_TO_ORDER = {"diagonal", "windoku", "anti-knight", "anti-king", "whispers", "renban"}


class Sudoku(pcg.PuzzleType, rules=[Latin(), Givens(), Boxes()]):
    """Sudoku: each digit once in every row, column and box."""

    givens: int | None = limit("the most that a puzzle may have; with rules=, it may be 0")
    rules: str = pcg.option("", "any of the variants' rules, as in anti-knight+thermo")

    sizes, usual_size = (4, 6, 9, 12, 16), 9
    cuts = CUTS["sudoku"]
    grades = {
        "easy": pcg.Grade(allows="naked-single", shows=0.44),
        "medium": pcg.Grade(allows="claiming"),
        "hard": pcg.Grade("pointing", "swordfish"),
        "expert": pcg.Grade("naked-quad", "xy-chain"),
    }
    variants = {
        "diagonal": more.Diagonal(),
        "windoku": more.Windoku(),
        "anti-knight": more.AntiKnight(),
        "anti-king": more.AntiKing(),
        "thermo": lines.Thermo(),
        "arrow": lines.Arrow(),
        "whispers": lines.Whispers(),
        "renban": lines.Renban(),
        "cages": lines.Cages(),
        "kropki": lines.Kropki(),
        "sandwich": more.Sandwich(),
    }
    for_variants = {
        "example_size": 9,
        "cuts": CUTS["variants"],
        "grades": grades | {"easy": grades["easy"]._replace(shows=0.27)},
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
        self._symmetry = self._style.symmetry or "half-turn"
        if self.givens is not None and (self.clues or self.givens < 0 or self.givens % 1):
            raise pcg.InputError("givens is a whole number from 0, and does not go with clues=.")
        if self._variants:
            self._check_variant()
            return
        self.givens = self.givens or None  # with no other clues, 0 can only mean no limit
        self._cells, fewest = sorted(self._style.cells or ()), _FEWEST_GIVENS[self.rows]
        if (count := len(self._cells) or self.givens or self._style.most) < fewest:
            raise pcg.InputError(
                f"pcg's Sudokus of size {self.rows} have at least {fewest} givens, not {count}."
            )
        if self.givens and self.givens < count:
            raise pcg.InputError(
                f"{self.pattern} has {count} givens, which is over givens={self.givens}."
            )
        self._check_empty_lines()
        if 2 * len(self._cells) > self.rows**2:
            self._why_easy = (
                f"With {count} givens, {self.pattern} makes only easy puzzles. For every grade, "
                f"draw about {round(0.37 * self.rows**2)}."
            )
        if self.givens or self._cells:  # then the digits are sought, and none is hidden
            self._style = Style()

    def _check_empty_lines(self) -> None:
        """Two empty lines through the same boxes could change places."""
        for side, name in enumerate(("rows", "columns") if self._cells else ()):
            empty = sorted(set(range(self.rows)) - {cell[side] for cell in self._cells})
            for a, b in pairwise(empty):
                if a // (across := box_shape(self.rows)[side]) == b // across:
                    raise pcg.InputError(
                        f"In {self.pattern}, {name} {a + 1} and {b + 1} are empty and cross the "
                        f"same boxes, so they could change places. Put a given in one."
                    )

    def _check_variant(self) -> None:
        self._cells, self._is_rare = [], self.givens is not None and self.givens <= _FEW_GIVENS
        if self.rows > 9:
            raise pcg.InputError("A Sudoku with rules= has a size of at most 9.")
        if self.givens is not None and self.pattern:
            raise pcg.InputError("With rules=, give either givens= or pattern=.")
        if self.givens == 0 and not set(self._variants) - _BLIND_TO_ORDER:
            raise pcg.InputError(
                f"With only {self.rules}, 1 could change places with {self.rows}, and so on, so a "
                f"puzzle needs a given. Add a rule such as thermo, or raise givens."
            )
        if not self._has_solution():
            raise pcg.InputError(f"No Sudoku of size {self.rows} keeps all of {self.rules}.")

    def _has_solution(self) -> bool:
        """Clues come from a solution, and the rules with none treat all digits alike."""
        model = pcg.Board(self._rules, self.rows, self.columns, {}).model()
        for column in range(self.columns * set(self._variants).issubset(Sudoku.variants)):
            model.give((0, column), column + 1)
        return model.has_solution()

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        size = self.rows
        if self._cells:
            return self._digits_on(self._cells, rng)
        if self.givens is None or self.givens >= size * size:
            return super().encoding(rng)
        if not self._variants:
            return self._digits_on(self._random_pattern(self.givens, rng), rng)
        encoding = super().encoding(rng)
        cells = self._random_pattern(self.givens, rng)
        return encoding.within(cells) if isinstance(encoding, pcg.Hiding | pcg.Packing) else None

    def _random_pattern(self, count: int, rng: Random) -> list[Cell]:
        """Symmetric where it can be, and the most evenly spread of a few."""
        size = self.rows
        orbits = sorted({(*orbit(self._symmetry, c, size, size),) for c in cells_of(size, size)})

        def pattern() -> list[Cell]:
            cells = list[Cell]()
            for group in sorted(orbits, key=lambda group: rng.random() + (len(group) == 1 < count)):
                cells += group * (len(cells) + len(group) <= count)
            return sorted(cells)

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
