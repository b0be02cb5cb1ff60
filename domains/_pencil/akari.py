"""Akari, also called Light Up."""

from itertools import groupby
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import (
    Cell,
    Clues,
    beside,
    cells_of,
    entries,
    flat,
    grid_of,
    lines_of,
)
from pcg.domains._pencil.techniques import (
    COUNTING,
    NUMBERS,
    OVERLAP,
)

_WALL_SHARE = 0.22


class Akari(pcg.PuzzleType):
    """Akari: lamps light every cell and never each other, and numbers count those beside them."""

    fields = {"walls": "full grid", "numbers": "grid"}
    sizes, usual_size, is_square, blank = range(5, 21), 10, False, 0
    cuts = CUTS["akari"]
    techniques = NUMBERS | {"one-rule": "Only light"} | OVERLAP | COUNTING
    phrases = """
        title = Akari
        short-rules = Draw lamps to light every white square. A lamp shines along its row and
            column, up to a black square, and never on another lamp. A number says how many lamps
            are beside it, not counting corners.
        rule-light = Put lamps in white cells until every white cell is lit. A lamp lights its row
            and its column, as far as a black cell.
        rule-apart = No lamp may light another.
        rule-numbers = A number counts the lamps directly above, below, left and right of it.
        tip-numbers = Begin with the numbers that leave no choice, and put a dot in each cell that
            cannot have a lamp.
        tip-dark = Look for a dark cell that only one place can still light.
        number = the {number} at {cell}
        number-full = {name} has all its lamps.
        number-needy = {name} has only just enough room for its lamps.
        light = the light for {cell}
        light-needy = Only one place can still light {cell}.
        corridor = the corridor from {cell} to {last}
        value-1 = a lamp
        holds-0 = no lamp in {cells}
    """

    def model(self, clues: Clues) -> pcg.Model:
        floor = {cell: [cell] for cell, is_wall in entries(clues["walls"]) if not is_wall}
        if not floor:
            raise pcg.InputError("walls leaves no white cell.")
        model = pcg.Model(floor, (0, 1))
        for line in lines_of(*self.shape(clues)).values():
            for is_floor, group in groupby(line, floor.__contains__):
                if is_floor and len(corridor := list(group)) > 1:
                    model.count(corridor, (0, 1), "corridor", effort=0)
                    for cell in corridor:
                        floor[cell] += [other for other in corridor if other != cell]
        for sight in floor.values():
            model.count(sight, (1, 2), "light", effort=2.5)
        for (r, c), number in entries(clues["numbers"]):
            if (r, c) in floor or number > 4:
                raise pcg.InputError(
                    f"numbers, row {r + 1}, column {c + 1}, must be on a wall, and at most 4."
                )
            sides = [cell for cell in beside((r, c)) if cell in floor]
            model.count(sides, number, ("number", number, (r, c)), clue=("numbers", r, c), effort=1)
        return model

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        rows, columns = shape = self.rows, self.columns
        cells = cells_of(*shape)
        half = rng.sample(cells[: len(cells) // 2], round(_WALL_SHARE * len(cells) / 2))
        walls = {*half, *((rows - 1 - r, columns - 1 - c) for r, c in half)}
        # Lamps beside many walls make large numbers, which give a solver somewhere to start.
        order = sorted(cells, key=lambda cell: rng.random() * 2 - len(walls & {*beside(cell)}))
        lamps, lit = set(), set(walls)
        for r, c in (cell for cell in order if cell not in lit):
            lamps.add((r, c))
            for s, d in beside((0, 0)):
                at = r, c
                while at not in walls and 0 <= at[0] < rows and 0 <= at[1] < columns:
                    lit.add(at)
                    at = at[0] + s, at[1] + d
        numbers = grid_of({wall: len(lamps & {*beside(wall)}) for wall in walls}, *shape)
        layout = grid_of({cell: int(cell in walls) for cell in cells}, *shape)
        return pcg.Hiding({"walls": layout, "numbers": numbers}, {"numbers": 1}, symmetric=False)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.shade(cell for cell, is_wall in entries(clues["walls"]) if is_wall)
        sketch.grid()
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number, "white")

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.disc((variable[0] + 0.5, variable[1] + 0.5), 0.3, "#fbd554", ring=0.07)

    def address(self, clues: Clues) -> str:
        cells = zip(flat(clues["walls"]), flat(clues["numbers"]), strict=True)
        marks = (
            ("." if number is None else str(number)) if is_wall else None
            for is_wall, number in cells
        )
        return puzzlink.address("lightup", *self.shape(clues), puzzlink.with_gaps(marks))
