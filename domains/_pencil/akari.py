"""Akari, also called Light Up."""

from collections.abc import Mapping
from itertools import groupby
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import (
    Cell,
    Clues,
    beside,
    cells_of,
    entries,
)

_WALL_SHARE = 0.22


class Lamps(pcg.Rule):
    """Lamps light every cell, and never each other."""

    fields, layout = {"walls": "full grid"}, ["walls"]
    techniques = [
        pcg.Technique("Only light", "one-rule", effort=2.5),
        pcg.Technique("Dark cell", "crowding light", "packing light", effort=20),
        pcg.Technique("Relay", "relay", effort=45),
    ]
    phrases = """
        rule-light = Put lamps in white cells until every white cell is lit. A lamp lights its row
            and its column, as far as a black cell.
        rule-apart = No lamp may light another.
        tip-dark = Look for a dark cell that only one place can still light.
        light = the light for {cell}
        light-needy = Only one place can still light {cell}.
        light-crowding = A lamp in {cells} would bar every place that can still light {cell}.
        light-least = To be lit, {cell} needs a lamp {cells}.
        corridor = the corridor from {cell} to {last}
        value-1 = a lamp
        holds-0 = no lamp in {cells}
        amount-1 = one lamp
        amount = {number} lamps
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        floor = {cell: [cell] for cell, is_wall in entries(board.layout["walls"]) if not is_wall}
        if not floor:
            raise pcg.InputError("walls leaves no white cell.")
        model.add(floor, (0, 1))
        for line in board.lines.values():
            for is_floor, group in groupby(line, floor.__contains__):
                if is_floor and len(corridor := list(group)) > 1:
                    model.count(corridor, (0, 1), "corridor", effort=0)
                    for cell in corridor:
                        floor[cell] += [other for other in corridor if other != cell]
        for sight in floor.values():
            model.count(sight, (1, 2), "light", effort=2.5)

    def lay_out(self, rows: int, columns: int, rng: Random) -> Clues:
        cells = cells_of(rows, columns)
        half = rng.sample(cells[: len(cells) // 2], round(_WALL_SHARE * len(cells) / 2))
        walls = {*half, *((rows - 1 - r, columns - 1 - c) for r, c in half)}
        return {"walls": [[int((r, c) in walls) for c in range(columns)] for r in range(rows)]}

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        """Lamps beside many walls make large numbers, which give a solver somewhere to start."""
        walls = {cell for cell, is_wall in entries(board.layout["walls"]) if is_wall}
        order = sorted(board.cells, key=lambda c: rng.random() * 2 - len(walls & {*beside(c)}))
        lamps, lit = set(), set(walls)
        for r, c in (cell for cell in order if cell not in lit):
            lamps.add((r, c))
            for s, d in beside((0, 0)):
                at = r, c
                while at not in walls and 0 <= at[0] < board.rows and 0 <= at[1] < board.columns:
                    lit.add(at)
                    at = at[0] + s, at[1] + d
        return {cell: int(cell in lamps) for cell in board.cells if cell not in walls}

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.shade(cell for cell, is_wall in entries(clues["walls"]) if is_wall)
        sketch.grid()


class Numbers(pcg.Rule):
    """A number on a wall counts the lamps beside it."""

    fields = {"numbers": "grid"}
    techniques = [
        pcg.Technique("Finished number", "one-rule number full", effort=1),
        pcg.Technique("Just enough room", "one-rule number needy", effort=1),
        pcg.Technique("Starved number", "crowding number", "packing number", effort=8),
        pcg.Technique("Diagonal numbers", "relay 2 number number", effort=7),
        pcg.Technique("Lit by a number", "relay 2 light number", "relay 2 number light", effort=17),
    ]
    phrases = """
        rule-numbers = A number counts the lamps directly above, below, left and right of it.
        tip-numbers = Begin with the numbers that leave no choice, and put a dot in each cell that
            cannot have a lamp.
        number = the {number} at {cell}
        number-full = {name} has all its lamps.
        number-needy = {name} has only just enough room for its lamps.
        number-crowding = A lamp in {cells} would leave {name} too little room for its own.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        walls = clues["walls"]
        for (r, c), number in entries(clues["numbers"]):
            if not walls[r][c] or number > 4:
                raise pcg.InputError(
                    f"numbers, row {r + 1}, column {c + 1}, must be on a wall, and at most 4."
                )
            near = (
                b for b in beside((r, c)) if 0 <= b[0] < board.rows and 0 <= b[1] < board.columns
            )
            sides = [(s, d) for s, d in near if not walls[s][d]]
            model.count(sides, number, ("number", number, (r, c)), clue=("numbers", r, c), effort=1)

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        walls = (cell for cell in board.cells if cell not in solution)
        numbers = {wall: sum(solution.get(cell, 0) for cell in beside(wall)) for wall in walls}
        return pcg.Hiding({"numbers": board.grid(numbers)}, {"numbers": 1}, symmetric=False)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number, "white")


class Akari(pcg.PuzzleType, rules=[Lamps(), Numbers()]):
    """Akari: lamps light every cell and never each other, and numbers count those beside them."""

    sizes, usual_size, is_square, blank = range(5, 21), 10, False, 0
    cuts = CUTS["akari"]
    grades = {
        "easy": pcg.Grade(allows="only-light"),
        "medium": pcg.Grade(allows="starved-number"),
        "hard": pcg.Grade("starved-number", "dark-cell"),
        "expert": pcg.Grade("lit-by-a-number", "chain"),
    }
    phrases = """
        title = Akari
        walls-0 = an empty cell
        walls-1 = a wall
        short-rules = Draw lamps to light every white square. A lamp shines along its row and
            column, up to a black square, and never on another lamp. A number says how many lamps
            are beside it, not counting corners.
    """

    def read_cell(self, sign: str) -> Mapping[str, int | None] | None:
        if sign in (".", "", "_", "#", "x") or sign.isdecimal():
            return {
                "walls": int(sign not in ("", ".", "_")),
                "numbers": int(sign) if sign.isdecimal() else None,
            }
        return None

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.disc((variable[0] + 0.5, variable[1] + 0.5), 0.3, "#fbd554", ring=0.07)
