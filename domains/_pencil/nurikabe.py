"""Nurikabe: numbered islands in one sea."""

from collections.abc import Mapping
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, areas_of, beside, blocks_of, entries, is_connected

_CHANGES = 0, 1, -1
_LARGEST, _GROWTH = 6, 0.6  # of an island that pcg makes, and the chance that one cell grows


class Sea(pcg.Rule):
    """The shaded cells are joined, and have no square of four."""

    techniques = [
        pcg.Technique("No pool", "one-rule pool", effort=2),
        pcg.Technique("One sea", "one-rule sea", effort=3),
        pcg.Technique("Ways of a pool", "ways pool", effort=30),
    ]
    phrases = """
        rule-sea = The shaded cells make one sea, joined side to side, with no square of two by two.
        pool = the four cells from {cell}
        pool-full = Three of {name} are shaded, and the sea has no pool.
        pool-try-ways = Not all of {name} are shaded, which leaves {other} ways.
        sea = one sea
        sea-only-way = Only {cell} can join two parts of the sea.
        sea-cut-off = The sea cannot reach {cell}.
        sea-step = The sea must stay in one piece.
        value-1 = sea
        holds-1 = sea in {cells}
        holds-0 = land in {cells}
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        model.add(board.cells, (0, 1))
        for block in blocks_of(board.rows, board.columns):
            model.count(block, range(4), "pool", effort=2)
        model.connected(board.cells, "sea", effort=3)

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        """Begin with all sea, and drain each pool. Then grow most islands that have one cell."""
        sea, islands = set(board.cells), dict[Cell, set[Cell]]()

        def drain(cells: list[Cell]) -> bool:
            for cell in rng.sample(cells, len(cells)):
                island = {cell}.union(*(islands.get(near, ()) for near in beside(cell)))
                if len(island) <= min(_LARGEST, board.rows - 1) and is_connected(sea - {cell}):
                    sea.remove(cell)
                    islands.update(dict.fromkeys(island, island))
                    return True
            return False

        while pools := [b for b in blocks_of(board.rows, board.columns) if sea.issuperset(b)]:
            for pool in rng.sample(pools, len(pools)):
                if sea.issuperset(pool) and not drain(pool):
                    return self.sample(board, rng)
        for cell in [*islands]:
            if len(islands[cell]) == 1 and rng.random() < _GROWTH:
                drain(board.beside(cell))
        return {cell: int(cell in sea) for cell in board.cells}

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()


class Islands(pcg.Rule):
    """Each island has one number, which is its size."""

    fields = {"numbers": "grid"}
    techniques = [
        pcg.Technique("Finished island", "one-rule islands finished", effort=1),
        pcg.Technique("Islands apart", "one-rule islands apart", effort=1.2),
        pcg.Technique("Only way out", "one-rule islands only-way", effort=1.4),
        pcg.Technique("Shut in", "one-rule islands", effort=1.6),
        pcg.Technique("Out of reach", "implied islands out-of-reach", effort=6),
        pcg.Technique("Room to grow", "implied islands room", effort=15),
    ]
    phrases = """
        rule-islands = Shade cells so that the white ones make islands. Each island has just one
            number, which is its size. Islands touch only at their corners.
        tip-apart = Begin with the 1s, and with any cell that lies beside two numbers.
        tip-reach = A cell that no number can reach is sea.
        islands = an island
        islands-finished = The island at {cell} has all its cells.
        islands-apart = The island at {cell} may not join another number, or grow too large.
        islands-only-way = The land at {cell} is no whole island, and has only one way out.
        islands-cut-off = The sea shuts {cell} off from every number.
        islands-out-of-reach = No island is large enough to reach {cell}.
        islands-room = The island at {cell} must grow this way, to find room or to reach land that
            no other can.
        islands-step = Each island must have its own number and size.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        model.islands(board.cells, dict(entries(clues["numbers"])), "islands", effort=1)

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        """A gene is the place of an island's number, and a change to its size."""
        islands = areas_of(cell for cell in solution if not solution[cell])
        options = [
            [(c, len(cells) + more) for more in _CHANGES for c in cells] for cells in islands
        ]

        def clues(genes: list[int]) -> Clues:
            return {
                "numbers": board.grid(
                    {c: n for c, n in map(list.__getitem__, options, genes) if n > 0}
                )
            }

        return pcg.Encoding(
            [*map(len, options)], clues, start=[rng.randrange(len(i)) for i in islands]
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number)


class Nurikabe(pcg.PuzzleType, rules=[Islands(), Sea()]):
    """Nurikabe: each number is the size of an island, in one sea that has no pool."""

    sizes, usual_size, is_square, blank, hides_clues = range(5, 13), 9, False, 0, False
    cuts = CUTS["nurikabe"]
    grades = {
        "easy": pcg.Grade(allows="room-to-grow"),
        "medium": pcg.Grade(allows="room-to-grow"),
        "hard": pcg.Grade("room-to-grow", "ways-of-a-pool"),
        "expert": pcg.Grade("room-to-grow", "chain"),
    }
    phrases = """
        title = Nurikabe
        short-rules = Shade one sea, with no square of two by two. It leaves an island round each
            number, with just that many squares.
    """

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.darken(variable)
