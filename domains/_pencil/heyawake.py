"""Heyawake: shaded cells in rooms."""

from collections.abc import Mapping
from itertools import groupby
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, members_of, random_rectangles

_WEIGHTS = {2: 2, 3: 9, 4: 10, 5: 8, 6: 26, 8: 18, 9: 14, 10: 6, 12: 5}  # of the areas of rooms


class Rooms(pcg.Rule):
    """A room has its total of shaded cells, and no white run crosses two borders."""

    fields, layout = {"regions": "regions", "totals": "by region"}, ["regions"]
    techniques = [
        pcg.Technique("Finished room", "one-rule room full", effort=1),
        pcg.Technique("Just enough room", "one-rule room needy", effort=1),
        pcg.Technique("Three rooms", "one-rule run", effort=2.5),
        pcg.Technique("Tight room", "packing room", "crowding room", effort=6),
        pcg.Technique("Ways of a room", "ways room", effort=14),
        pcg.Technique("Shared cells", "overlap", "crowding run", "packing run", effort=10),
        pcg.Technique("Ways of a run", "ways run", effort=30),
    ]
    phrases = """
        rule-rooms = Shade some cells. A number says how many are shaded in its room, and a room
            without one may have any.
        rule-runs = No straight run of white cells crosses two borders between rooms.
        tip-tight = Begin with the rooms that can only just hold their numbers.
        room = the room of {number} at {cell}
        room-full = {name} has all its shaded cells.
        room-needy = {name} has only just enough cells left.
        room-packing = Shaded cells cannot touch. See where those that {name} needs can fit.
        room-crowding = To shade {cells} would leave {name} too little space for its own.
        run = the run from {cell} to {last}
        run-needy = {name} crosses two borders, and only one cell is left to break it.
        run-crowding = {name} crosses two borders, and to shade {cells} would leave it all white.
        one-way = All but one would cut off some white cells, or break a rule nearby.
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        rooms = board.layout["regions"]
        for line in board.lines.values():
            parts = [[*cells] for _, cells in groupby(line, lambda cell: rooms[cell[0]][cell[1]])]
            for before, middle, after in zip(parts, parts[1:], parts[2:], strict=False):
                run = [before[-1], *middle, after[0]]
                model.count(run, range(1, len(run) + 1), "run", effort=2.5)

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        rooms = zip(members_of(clues["regions"]), clues["totals"], strict=True)
        for number, (cells, total) in enumerate(rooms):
            if total is not None:
                model.part(_add_room, number, tuple(cells), total)

    def lay_out(self, rows: int, columns: int, rng: Random) -> Clues:
        return {"regions": random_rectangles(rows, columns, _WEIGHTS, rng)}

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        """A gene is a room's total, or past the greatest for none. The solution is only a start."""
        rooms = members_of(board.layout["regions"])
        sizes = [(len(cells) + 1) // 2 + 2 for cells in rooms]

        def clues(genes: list[int]) -> Clues:
            return {"totals": [g if g < n - 1 else None for g, n in zip(genes, sizes, strict=True)]}

        start = [sum(map(solution.__getitem__, cells)) for cells in rooms]
        return pcg.Encoding(
            sizes, clues, start=start, then=lambda genes: pcg.Hiding(clues(genes), {"totals": 1})
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.borders(clues["regions"])
        for cells, total in zip(members_of(clues["regions"]), clues["totals"], strict=True):
            sketch.write(cells[0], total)


class Heyawake(pcg.PuzzleType, rules=[pcg.Shading(), Rooms()]):
    """Heyawake: shade each room's total, so that no white run crosses two borders."""

    sizes, usual_size, is_square, blank = range(5, 13), 10, False, 0
    cuts = CUTS["heyawake"]
    grades = {
        "easy": pcg.Grade(allows="tight-room"),
        "medium": pcg.Grade(allows="ways-of-a-room"),
        "hard": pcg.Grade("ways-of-a-room", "ways-of-a-run"),
        "expert": pcg.Grade("ways-of-a-run", "chain"),
    }
    phrases = """
        title = Heyawake
        short-rules = Shade as many squares in a room as its number says. Shaded squares never share
            a side, the white ones all stay joined, and no white line crosses two thick edges.
    """

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.darken(variable)


def _add_room(model: pcg.Model, number: int, cells: tuple[Cell, ...], total: int) -> None:
    model.count(cells, total, ("room", total), clue=("totals", number), effort=1)
