"""Binary puzzles, also called Takuzu."""

from functools import cache
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Clues, cells_of, entries, grid_of, lines_of
from pcg.domains._pencil.techniques import (
    COUNTING,
    OVERLAP,
)

_DIFFERENT_LINES = {4: 6, 6: 14}  # by their length. Longer lines never run out


class Binary(pcg.PuzzleType):
    """Binary: lines of half 0s and half 1s, all different, with no three alike together."""

    fields = {"givens": "grid"}
    sizes, usual_size, example_size, is_square = range(4, 17, 2), 10, 6, False
    cuts = CUTS["binary"]
    techniques = {
        "one-rule three": "No three alike",
        "one-rule": "Full count",
        "one-rule rows": "Equal lines",
        "one-rule columns": "Equal lines",
        "implied": "Ways of a line",
        **OVERLAP,
        **COUNTING,
    }
    phrases = """
        title = Binary Puzzles
        short-rules = Write 0 or 1 in each square. Every row and column has as many 0s as 1s, and
            never three of a kind side by side. No two rows, and no two columns, are the same.
        rule-half = Fill the grid with 0s and 1s, so that each row and each column has as many of
            one as of the other.
        rule-three = No three cells side by side, or one above another, are all the same.
        rule-differ = No two rows are the same, and no two columns.
        tip-pairs = A pair has the other digit at both ends, and so has the gap between two that are
            alike.
        tip-count = When a line lacks just one 0 or one 1, see where it can go without leaving three
            alike.
        three = the three cells from {cell} to {last}
        three-full = The three cells from {cell} to {last} cannot all be the same.
        three-needy = The three cells from {cell} to {last} cannot all be the same.
        count-full = {name} has all its 1s.
        count-needy = {name} has all its 0s.
        rows = the rows, which must all differ,
        columns = the columns, which must all differ,
        rows-step = No two rows may be the same.
        columns-step = No two columns may be the same.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        short, long = sorted((self.rows, self.columns))
        if long > (most := _DIFFERENT_LINES.get(short, long)):
            raise pcg.InputError(
                f"Only {most} lines of {short} cells differ, so a grid cannot be {self.size}."
            )

    def model(self, clues: Clues) -> pcg.Model:
        rows, columns = self.shape(clues)
        if rows % 2 or columns % 2:
            raise pcg.InputError(f"The grid is {rows}x{columns}, but both must be even.")
        model = _empty_grid(rows, columns).copy()
        for cell, digit in entries(clues["givens"]):
            model.give(cell, digit, clue=("givens", *cell))
        return model

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        if digits := _empty_grid(self.rows, self.columns).random_solution(rng):
            return pcg.Hiding({"givens": grid_of(digits, self.rows, self.columns)}, {"givens": 1})
        return None


@cache
def _empty_grid(rows: int, columns: int) -> pcg.Model:
    model, lines = pcg.Model(cells_of(rows, columns), (0, 1)), lines_of(rows, columns)
    for name, cells in lines.items():
        for start in range(len(cells) - 2):
            model.count(cells[start : start + 3], (1, 2), "three", effort=1)
        model.count(cells, len(cells) // 2, name, effort=2.5)
        model.automaton(cells, _line(len(cells) // 2), name, implied=True)
    for kind in ("row", "column"):
        model.differing_lines(
            [cells for n, cells in lines.items() if n[0] == kind], f"{kind}s", effort=10
        )
    return model


@cache
def _line(half: int) -> pcg.Automaton:
    """Both rules of a line at once. A state is the 1s so far, and the last two digits."""

    def step(state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
        ones, before, last = state
        return (
            None if before == last == digit or ones + digit > half else (ones + digit, last, digit)
        )

    return pcg.Automaton((0, 1), (0, -1, -1), step, lambda state: state[0] == half)
