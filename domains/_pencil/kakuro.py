"""Kakuro: a crossword of sums."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import compress
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.kakuro_grids import WAYS, random_layout, runs_of, telling_digits
from pcg.domains._pencil.rules.latin import SINGLES
from pcg.domains._pencil.rules.sums import SUM_PHRASES, sum_techniques
from pcg.grids import Cell, Clues, entries

_BLOCK = "#d5dae4"
_LEAST_SURE, _OTHERS = 0.6, 0.6  # shares of the cells


class Runs(pcg.Rule):
    """Each run of cells adds up to its total, with no digit twice."""

    fields, layout = {"open": "full grid", "across": "grid", "down": "grid"}, ["open"]
    techniques = [*sum_techniques(*WAYS), *SINGLES]
    phrases = f"""
        rule-fill = Write a digit from 1 to 9 in each white cell.
        rule-runs = Each run of white cells adds up to the total at its left or above it, and has no
            digit twice.
        tip-totals = Some totals can be made in only one way: 3 in two cells is 1 and 2, and 24 in
            three is 7, 8 and 9.
        tip-crossing = Where two runs cross, the digit must suit both.
        across = the {{number}} across at {{cell}}
        down = the {{number}} down at {{cell}}
        {SUM_PHRASES}
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if not (cells := _open_cells(board)):
            raise pcg.InputError("open has no open cell.")
        model.add(cells, range(1, 10))

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        totals = {way: dict(entries(clues[way])) for way in WAYS}
        for way, block, run in _runs(board):
            model.part(_add_run, way, run, totals[way].pop(block, None))
        for way, (r, c) in ((each, block) for each in WAYS for block in totals[each]):
            raise pcg.InputError(f"{way}, row {r + 1}, column {c + 1}, has a total but no run.")

    def lay_out(self, rows: int, columns: int, rng: Random) -> Clues | None:
        cells = set(random_layout(rows, columns, rng))
        grid = [[int((r, c) in cells) for c in range(columns)] for r in range(rows)]
        return {"open": grid} if cells else None

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        return telling_digits(_open_cells(board), rng) or self.sample(board, rng)

    def genes(
        self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random
    ) -> pcg.Encoding | None:
        """A gene nudges a digit, in a cell that a first guess leaves in doubt or in some others."""
        cells, runs, guess = _open_cells(board), _runs(board), dict(solution)

        def totals(digits: dict[Cell, int]) -> Clues:
            made: Clues = {way: [[None] * board.columns for _ in range(board.rows)] for way in WAYS}
            for way, (r, c), run in runs:
                made[way][r][c] = sum(map(digits.__getitem__, run))
            return made

        self.constrain(model := board.model(), board, totals(guess))
        sure = model.deduced()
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


class Kakuro(pcg.PuzzleType, rules=[Runs()]):
    """Kakuro: each run of cells adds up to its total, with no digit twice."""

    hides_clues = False
    sizes, usual_size, is_square = range(5, 17), 10, False
    cuts = CUTS["kakuro"]
    grades = {grade: pcg.Grade(allows="combinations") for grade in ("easy", "medium", "hard")}
    phrases = """
        title = Kakuro
        short-rules = Write 1 to 9 in the white squares. Each line of white squares adds up to the
            number to its left or above it, and never has the same number twice.
    """

    def read_cell(self, sign: str) -> dict[str, int | None] | None:
        """A block is # or its totals, as 16\\7 is 16 down and 7 across."""
        if block := re.fullmatch(r"[#x]|(\d{0,2})[-.]?\\(\d{0,2})[-.]?", sign):
            down, across = (int(total or 0) or None for total in block.groups())
            return {"open": 0, "across": across, "down": down}
        return {"open": 1} if sign in (".", "", "_") else None


def _nearest(digit: int, taken: set[int]) -> int:
    """The free digit that changes the totals least. Of two, the more extreme tells more."""
    return min(
        {*range(1, 10)} - taken - {digit},
        key=lambda d: (abs(d - digit), -abs(d - 5), d),
        default=digit,
    )


def _open_cells(board: pcg.Board) -> list[Cell]:
    return [cell for cell, is_open in entries(board.layout["open"]) if is_open]


@lru_cache(4)
def _runs(board: pcg.Board) -> list[tuple[str, Cell, tuple[Cell, ...]]]:
    return [(way, block, tuple(run)) for way, block, run in runs_of(_open_cells(board))]


def _add_run(model: pcg.Model, way: str, run: tuple[Cell, ...], total: int | None) -> None:
    if total is None:
        model.all_different(run, "region")
    else:
        model.sum(run, total, (way, total, None, 9), distinct=True, effort=1)
