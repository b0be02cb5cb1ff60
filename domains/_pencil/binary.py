"""Binary puzzles, also called Takuzu."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.givens import Givens
from pcg.grids import Clues

_DIFFERENT_LINES = {4: 6, 6: 14}  # by their length. Longer lines never run out


def _pair(name: tuple[Any, ...], cells: Any) -> Iterator[tuple[dict[int, list[int]], Any]]:
    if len(cells[1]) == 1:
        value, end = cells[1][0], 0 if cells[1] == cells[2] else 2
        yield {end: [1 - value]}, {"value": value, "cells": sorted({0, 1, 2} - {end})}


class Lines(pcg.Rule):
    """Lines of half 0s and half 1s, all different, with no three alike together."""

    techniques = [
        pcg.Technique("Pair", "one-rule three", effort=1, read=_pair),
        pcg.Technique("Gap", "one-rule three", effort=1),
        pcg.Technique("Full count", "one-rule"),
        pcg.Technique("Equal lines", "one-rule rows", "one-rule columns", effort=10),
        pcg.Technique("Last of a digit", "relay 2", effort=15),
        pcg.Technique("Ways of a line", "implied", effort=25),
    ]
    phrases = """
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
        rows-step = No two rows may be the same, and one way to fill a row's last two cells would
            copy a finished one.
        columns-step = No two columns may be the same, and one way to fill a column's last two
            cells would copy a finished one.
        pair-step = {cells} are both {value}, and a third may not join them.
        one-rule = See where the digits that {name} still lacks can go, with no three alike.
        three-least = To avoid three 0s, there is a 1 {cells}.
        three-most = To avoid three 1s, there is a 0 {cells}.
        row-settles = That is the last such digit that {name} has to give.
        column-settles = That is the last such digit that {name} has to give.
        amount-1 = one 1
        amount = {number} 1s
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if board.rows % 2 or board.columns % 2:
            raise pcg.InputError(
                f"The grid is {board.rows}x{board.columns}, but both must be even."
            )
        model.add(board.cells, (0, 1))
        for name, cells in board.lines.items():
            for start in range(len(cells) - 2):
                model.count(cells[start : start + 3], (1, 2), "three", effort=1)
            model.count(cells, len(cells) // 2, name, effort=2.5)
            model.automaton(cells, _line(len(cells) // 2), name, implied=True)
        for kind in ("row", "column"):
            lines = [cells for name, cells in board.lines.items() if name[0] == kind]
            model.differing_lines(lines, f"{kind}s", anagrams=True, effort=10)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()


class Binary(pcg.PuzzleType, rules=[Lines(), Givens()]):
    """Binary: lines of half 0s and half 1s, all different, with no three alike together."""

    sizes, usual_size, example_size, is_square = range(4, 17, 2), 10, 6, False
    cuts = CUTS["binary"]
    grades = {
        "easy": pcg.Grade(allows="equal-lines"),
        "medium": pcg.Grade(allows="last-of-a-digit"),
        "hard": pcg.Grade("last-of-a-digit", "ways-of-a-line"),
        "expert": pcg.Grade("last-of-a-digit", "chain"),
    }
    phrases = """
        title = Binary Puzzles
        short-rules = Write 0 or 1 in each square. Every row and column has as many 0s as 1s, and
            never three of a kind side by side. No two rows, and no two columns, are the same.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        short, long = sorted((self.rows, self.columns))
        if long > (most := _DIFFERENT_LINES.get(short, long)):
            raise pcg.InputError(
                f"Only {most} lines of {short} cells differ, so a grid cannot be {self.size}."
            )

    def read_cell(self, sign: str) -> dict[str, int] | None:
        return {"givens": 0} if sign == "0" else None  # which in other types may be a blank


@cache
def _line(half: int) -> pcg.Automaton:
    """Both rules of a line at once. A state is the 1s so far, and the last two digits."""

    def step(state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
        ones, before, last = state
        return (
            None if before == last == digit or ones + digit > half else (ones + digit, last, digit)
        )

    return pcg.Automaton((0, 1), (0, -1, -1), step, lambda state: state[0] == half)
