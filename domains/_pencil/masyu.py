"""Masyu: a loop through white and black pearls."""

from collections.abc import Mapping, Sequence
from itertools import compress, product
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.links import grid_of_lines, lines_in, link
from pcg.domains._pencil.rules.loop import Edge
from pcg.grids import (
    WAYS,
    Cell,
    Clues,
    Grid,
    beside,
    cells_of,
    entries,
)

WHITE, BLACK = 1, 2

_SIGNS = dict.fromkeys("wo○", WHITE) | dict.fromkeys("b*●", BLACK)

# A black pearl's line to the next cell, the line beyond, and the two that would turn there.
_ARM = tuple(way for way in product((0, 1), repeat=4) if not way[0] or way == (1, 1, 0, 0))
_STRAIGHT = (1, 0, 0, 1), (0, 1, 1, 0)  # in the order of `WAYS`


class Pearls(pcg.Rule):
    """The loop goes straight through a white pearl, and turns on a black one."""

    fields = {"pearls": "grid"}
    techniques = [
        pcg.Technique("Straight through", "one-rule white", effort=1),
        pcg.Technique("Turn on black", "one-rule black", effort=1),
        pcg.Technique("Long arm", "one-rule arm", effort=2),
        pcg.Technique("Turn after white", "one-rule turn", effort=2.5),
        pcg.Pattern(
            "Two blacks",
            "The loop cannot run straight through the black pearl beside the one at {cell}.",
            "O 2 X 2 O / + . + . +",
            effort=3,
        ),
        pcg.Pattern(
            "Whites in a row",
            "One straight line through the pearl at {cell} and the next would not turn in time.",
            "1 X 1 X 1 / . + . + .",
            "o . . 1 X 1 / + . + . + .",
            effort=5,
        ),
        pcg.Pattern(
            "Black and two whites",
            "A line from the black pearl at {cell} toward the two white ones would trap them.",
            "1 . . . 1 / . + X + . / . . 2 . .",
            "2 X . . 1 . 1 / . + . + . + .",
            effort=9,
        ),
        pcg.Technique("Ways of a pearl", "ways white", "ways black", effort=26),
    ]
    phrases = """
        rule-white = The loop goes straight through a white pearl, and turns in the cell before or
            after.
        rule-black = It turns on a black pearl, and goes straight through the cells before and
            after.
        tip-edges = Begin at the edge of the grid, where a pearl has few ways to lie.
        white = the white pearl at {cell}
        white-step = The loop goes straight through {name}.
        black = the black pearl at {cell}
        black-step = The loop turns on {name}, so it takes one of each two opposite sides.
        arm = the black pearl at {cell}
        arm-step = A line from {name} must run straight for two cells.
        turn = the turn beside the white pearl at {cell}
        turn-step = The loop must turn on one side of the white pearl at {cell}.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for (r, c), colour in entries(clues["pearls"]):
            if colour not in (WHITE, BLACK):
                raise pcg.InputError(f"pearls, row {r + 1}, column {c + 1}, must be 1 or 2.")
            model.part(_add_pearl, board, (r, c), colour)

    def genes(
        self, board: pcg.Board, solution: Mapping[Edge, int], rng: Random
    ) -> pcg.Encoding | None:
        joined = {a: [b for b in beside(a) if solution.get(link(a, b))] for a in board.cells}
        turns = {a: b[0][0] != b[1][0] and b[0][1] != b[1][1] for a, b in joined.items() if b}
        near = {cell: any(map(turns.__getitem__, joined[cell])) for cell in turns}
        pearls = {c: BLACK if turns[c] else WHITE for c in turns if turns[c] != near[c]}
        return (
            pcg.Hiding({"pearls": board.grid(pearls)}, {"pearls": 1}, symmetric=False)
            if pearls
            else None
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for (r, c), colour in entries(clues["pearls"]):
            sketch.disc((r + 0.5, c + 0.5), 0.33, "white" if colour == WHITE else None, ring=0.06)


def _worth(east: int, south: int, width: int) -> float:
    """A loop is the better for each cell that it visits, and each that could have a pearl."""
    west, north = east << 1, south << width
    turns = (visited := east | west | south | north) & ~(east & west | south & north)
    near = east & turns >> 1 | west & turns << 1 | south & turns >> width | north & turns << width
    return visited.bit_count() + (near & ~turns).bit_count() + 2.5 * (turns & ~near).bit_count()


class Masyu(pcg.PuzzleType, rules=[pcg.Loop(through_cells=True, worth=_worth, bends=25), Pearls()]):
    """Masyu: one loop, which goes straight through white pearls and turns on black ones."""

    sizes, usual_size, is_square, blank = range(5, 15), 10, False, 0
    cuts = CUTS["masyu"]
    grades = {
        "easy": pcg.Grade(allows="whites-in-a-row"),
        "medium": pcg.Grade(allows="short-loop"),
        "hard": pcg.Grade("short-loop", "ways-of-a-pearl"),
        "expert": pcg.Grade("ways-of-a-pearl", "chain"),
    }
    phrases = """
        title = Masyu
        pearls-1 = a white pearl
        pearls-2 = a black pearl
        rule-loop = Draw one loop through the middles of cells, across and down, that passes through
            every pearl. It never enters a cell twice, and need not enter them all.
        technique-lines-at-a-dot = Lines in a cell
        corner-full = The loop enters a cell just once.
        corner-needy = A line cannot end in a cell.
        sides-step = The loop parts the corners of cells that lie inside it from those outside.
        sides-alike = Follow the sides from corner to corner: there is a line in both places
            {cells}, or on neither.
        sides-unlike = Follow the sides from corner to corner: there is a line in just one place
            {cells}.
        inside-apart = The lower right corner of {cell} cannot reach the inside of the loop, so it
            is outside.
        outside-apart = The lower right corner of {cell} cannot reach the edge of the grid, so it is
            inside the loop.
        inside-joined = Only the lower right corner of {cell} can join two parts of the loop's
            inside.
        outside-joined = Only the lower right corner of {cell} lets part of the loop's outside reach
            the edge.
        lettered = on the ways marked {name}
        ringed = on the marked ways
        short-rules = Draw one loop through every pearl. Go straight through a white one, and turn
            just before or after it. Turn on a black one, and go straight just before and after it.
    """

    def solution(self, clues: Clues, values: Mapping[Edge, int]) -> Grid:
        return grid_of_lines(values, *self.shape(clues))

    def entered(self, clues: Clues, grid: Grid) -> dict[Edge, int]:
        cells = cells_of(*self.shape(clues))
        return lines_in(grid, (link(a, b) for a in cells for b in beside(a)[2:]))

    def read_cell(self, sign: str) -> Mapping[str, int] | None:
        return {"pearls": _SIGNS[sign]} if sign in _SIGNS else None

    def mark(self, variable: Edge, value: int, sketch: pcg.Sketch) -> None:
        sketch.line(variable, 0.13)


def _add_pearl(model: pcg.Model, board: pcg.Board, cell: Cell, colour: int) -> None:
    def table(
        name: str, pairs: list[tuple[Cell, Cell]], rows: Sequence[tuple[int, ...]], effort: float
    ) -> None:
        """A link that leaves the grid is never a line."""
        inside = [all(0 <= r < board.rows and 0 <= c < board.columns for r, c in p) for p in pairs]
        kept = tuple(
            (*compress(row, inside),) for row in rows if sum(compress(row, inside)) == sum(row)
        )
        edges = [link(*pair) for pair in compress(pairs, inside)]
        model.table(edges, kept, (name, colour, cell), clue=("pearls", *cell), effort=effort)

    near = beside(cell)
    own, beyond = [(cell, b) for b in near], [(b, beside(b)[way]) for way, b in enumerate(near)]
    if colour == WHITE:
        table("white", own, _STRAIGHT, 0.8)
    for way in range(len(WAYS)):
        if colour == BLACK:
            aside = [
                (near[way], beside(near[way])[side]) for side in ((1, 2), (0, 3))[way in (1, 2)]
            ]
            table("arm", [own[way], beyond[way], *aside], _ARM, 0.8)
        if way < 2 and colour == BLACK:
            table("black", [own[way], own[3 - way]], [(0, 1), (1, 0)], 0.8)
        elif way < 2:
            table(
                "turn",
                [own[way], beyond[way], beyond[3 - way]],
                [*product((0, 1), repeat=3)][:-1],
                2,
            )
