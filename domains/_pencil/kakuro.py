"""Kakuro: a crossword of sums."""

from functools import lru_cache
from itertools import compress
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, cells_of, entries, grid_of
from pcg.domains._pencil.kakuro_grids import WAYS, Run, random_layout, runs_of, telling_digits
from pcg.domains._pencil.techniques import (
    COUNTING,
    OVERLAP,
    SINGLES,
    SUBSETS,
)

_BLOCK = "#d5dae4"
_LEAST_SURE, _OTHERS = 0.6, 0.6  # shares of the cells


class Kakuro(pcg.PuzzleType):
    """Kakuro: each run of cells adds up to its total, with no digit twice."""

    fields = {"open": "full grid", "across": "grid", "down": "grid"}
    sizes, usual_size, is_square = range(5, 17), 10, False
    cuts = CUTS["kakuro"]
    techniques = {"one-rule": "Combinations"} | SINGLES | OVERLAP | SUBSETS | COUNTING
    phrases = """
        title = Kakuro
        short-rules = Write 1 to 9 in the white squares. Each line of white squares adds up to the
            number to its left or above it, and never has the same number twice.
        rule-fill = Write a digit from 1 to 9 in each white cell.
        rule-runs = Each run of white cells adds up to the total at its left or above it, and has no
            digit twice.
        tip-totals = Some totals can be made in only one way: 3 in two cells is 1 and 2, and 24 in
            three is 7, 8 and 9.
        tip-crossing = Where two runs cross, the digit must suit both.
        across = the {number} across at {cell}
        down = the {number} down at {cell}
    """

    def model(self, clues: Clues) -> pcg.Model:
        empty, runs = _empty_grid(tuple(map(tuple, clues["open"])))
        model, totals = empty.copy(), {way: dict(entries(clues[way])) for way in WAYS}
        for way, block, run in runs:
            if (total := totals[way].pop(block, None)) is None:
                model.all_different(run, "region")
            else:
                model.sum(run, total, (way, total), distinct=True, effort=1)
        for way, (r, c) in ((each, block) for each in WAYS for block in totals[each]):
            raise pcg.InputError(f"{way}, row {r + 1}, column {c + 1}, has a total but no run.")
        return model

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        """A gene nudges a digit, in a cell that a first guess leaves in doubt or in some others."""
        if not (cells := random_layout(self.rows, self.columns, rng)):
            return None
        shape, runs = (self.rows, self.columns), list(runs_of(cells))
        layout = grid_of({cell: int(cell in cells) for cell in cells_of(*shape)}, *shape)
        guess = telling_digits(cells, rng)

        def totals(digits: dict[Cell, int]) -> Clues:
            made: Clues = {way: [[None] * shape[1] for _ in layout] for way in WAYS}
            for way, (r, c), run in runs:
                made[way][r][c] = sum(map(digits.__getitem__, run))
            return {"open": layout} | made

        sure = self.model(totals(guess)).deduced()
        if len(sure) < _LEAST_SURE * len(cells):
            return None
        free = [cell for cell in cells if cell not in sure or rng.random() < _OTHERS] or cells
        peers = {c: [p for *_, run in runs if c in run for p in run if p != c] for c in free}
        others = {c: _nearest(guess[c], {guess[peer] for peer in peers[c]}) for c in free}

        def clues(genes: list[int]) -> Clues:
            digits = dict(guess)
            for cell in compress(free, genes):
                if others[cell] not in map(digits.get, peers[cell]):
                    digits[cell] = others[cell]
            return totals(digits)

        def variety(genes: list[int], clues: Clues) -> float:
            """The same few sums over and over make a dull puzzle."""
            return len({(len(run), clues[way][r][c]) for way, (r, c), run in runs}) / len(runs)

        return pcg.Encoding([2] * len(free), clues, merit=variety, start=[0] * len(free))

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.shade((cell for cell, is_open in entries(clues["open"]) if not is_open), _BLOCK)
        sketch.grid()
        for r, c in sketch.cells:
            if clues["across"][r][c] is not None or clues["down"][r][c] is not None:
                sketch.line([(r, c), (r + 1, c + 1)])
            sketch.text((r + 0.27, c + 0.72), clues["across"][r][c], 0.38)
            sketch.text((r + 0.75, c + 0.29), clues["down"][r][c], 0.38)

    def address(self, clues: Clues) -> str | None:
        (rows, columns), is_open = self.shape(clues), clues["open"]
        if any(is_open[0]) or any(row[0] for row in is_open):
            return None

        def total(way: str, r: int, c: int) -> str:
            return (puzzlink.BASE_36[:20] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ")[
                min(clues[way][r][c] or 0, 45)
            ]

        inner = [(r, c) for r, c in cells_of(rows, columns) if r and c]
        blocks = (
            None if is_open[r][c] else total("down", r, c) + total("across", r, c) for r, c in inner
        )
        text = puzzlink.with_gaps(("." if block == "00" else block for block in blocks), "k")
        text += "".join(total("down", 0, c) for c in range(1, columns) if is_open[1][c])
        text += "".join(total("across", r, 0) for r in range(1, rows) if is_open[r][1])
        return puzzlink.address("kakuro", rows - 1, columns - 1, text)


def _nearest(digit: int, taken: set[int]) -> int:
    """The free digit that changes the totals least. Of two, the more extreme tells more."""
    return min(
        {*range(1, 10)} - taken - {digit},
        key=lambda d: (abs(d - digit), -abs(d - 5), d),
        default=digit,
    )


@lru_cache(16)
def _empty_grid(layout: tuple[tuple[int, ...], ...]) -> tuple[pcg.Model, list[Run]]:
    cells = [(r, c) for r, c in cells_of(len(layout), len(layout[0])) if layout[r][c]]
    if not cells:
        raise pcg.InputError("open has no open cell.")
    return pcg.Model(cells, range(1, 10)), list(runs_of(cells))
