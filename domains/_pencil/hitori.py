"""Hitori: shade the repeated numbers."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, is_connected


class Repeats(pcg.Rule):
    """No line has a number twice among its white cells."""

    fields = {"numbers": "full grid"}
    techniques = [
        pcg.Technique("Seen already", "one-rule repeat", effort=1),
        pcg.Technique("Sandwich", "crowding repeat", effort=4),
        pcg.Technique("Pair and another", "overlap repeat pair", "packing repeat", effort=7),
        pcg.Technique("Cut off", "ways repeat", effort=18),
        pcg.Technique("Linked pairs", "relay 4", effort=12),
    ]
    phrases = """
        rule-repeats = Shade some cells, so that no row or column has a number twice in white.
        tip-sandwich = A cell between two equal numbers is white, since one of those is shaded.
        repeat = the {number}s of {other}
        repeat-needy = One of {name} is white, so it is the only one.
        repeat-crowding = Only one of {name} can stay white, and {cells} touches one that does not.
        repeat-overlap = Two of {name} are side by side, so one of those stays white.
        repeat-packing = Two of {name} are side by side, so one of those stays white.
        repeat-try-ways = There are {other} ways to shade {name}.
        repeat-least = Among {name}, there must be at least {values} {cells}.
        one-way = All but one would cut off some white cells, or shade two that touch.
        pair-most = Cells that touch allow at most {values} {cells}.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for line, cells in board.lines.items():
            model.part(_add_line, board, line, tuple(clues["numbers"][r][c] for r, c in cells))

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        """No more can be shaded, or else a number that needs no shading could have it."""
        white = set(board.cells)
        for cell in rng.sample(board.cells, len(board.cells)):
            if white.issuperset(board.beside(cell)) and is_connected(white - {cell}):
                white.remove(cell)
        return {cell: int(cell not in white) for cell in board.cells}

    def genes(
        self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random
    ) -> pcg.Encoding | None:
        """A gene is a shaded cell's number, which it copies from a white cell in line with it."""
        latin, white = (
            pcg.Model(board.cells, range(1, max(board.rows, board.columns) + 1)),
            {c for c in solution if not solution[c]},
        )
        for cells in board.lines.values():
            latin.all_different([cell for cell in cells if cell in white], "line")
        if not (numbers := latin.random_solution(rng)):
            return None
        options = {
            (r, c): [numbers[s, d] for s, d in sorted(white) if s == r or d == c]
            for r, c in board.cells
            if solution[r, c]
        }
        options = {cell: sorted(set(own)) for cell, own in options.items()}

        def clues(genes: list[int]) -> Clues:
            copies = {
                cell: own[gene] for (cell, own), gene in zip(options.items(), genes, strict=True)
            }
            return {"numbers": board.grid(numbers | copies)}

        return pcg.Encoding([*map(len, options.values())], clues)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for r, c in sketch.cells:
            sketch.write((r, c), clues["numbers"][r][c])


class Hitori(pcg.PuzzleType, rules=[Repeats(), pcg.Shading()]):
    """Hitori: shade cells until no line repeats a number, and the white ones are still joined."""

    sizes, usual_size, example_size, blank, hides_clues = range(4, 15), 8, 5, 0, False
    cuts = CUTS["hitori"]
    grades = {
        "easy": pcg.Grade(allows="sandwich"),
        "medium": pcg.Grade(allows="pair-and-another"),
        "hard": pcg.Grade("pair-and-another", "cut-off"),
        "expert": pcg.Grade("cut-off", "chain"),
    }
    phrases = """
        title = Hitori
        short-rules = Shade squares so that no row or column shows a number twice. Shaded squares
            never share a side, and the white ones all stay joined.
    """

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.darken(variable)


def _add_line(
    model: pcg.Model, board: pcg.Board, line: tuple[str, int], numbers: tuple[int, ...]
) -> None:
    places = defaultdict(list)
    for cell, number in zip(board.lines[line], numbers, strict=True):
        places[number].append(cell)
    for number, cells in places.items():
        if (count := len(cells)) > 1:
            model.count(cells, (count - 1, count), ("repeat", number, None, line), effort=1)
