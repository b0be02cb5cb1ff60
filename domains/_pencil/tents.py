"""Tents: a tent beside each tree."""

from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, beside, blocks_of, cells_of, entries, grid_of, lines_of

_TENTS = 0.19  # for each cell
_LEAVES, _CANVAS = "#5a9e57", "#f0b24a"


class Camp(pcg.Rule):
    """Trees and tents pair off. A helper says on which side a tree's own tent lies."""

    fields, layout = {"trees": "full grid"}, ["trees"]
    techniques = [
        pcg.Technique("Only place", "one-rule tree", "one-rule owner full", effort=1.5),
        pcg.Technique("No free tree", "one-rule owner needy", effort=3),
        pcg.Technique("Every place barred", "crowding tree", "packing tree", effort=9),
    ]
    phrases = """
        rule-trees = Pitch one tent for each tree, in a cell that shares a side with it. A tent
            belongs to just one tree, though it may stand beside others.
        rule-touch = No two tents touch, even at a corner.
        tip-grass = Put a dot in each cell that has no tree beside it, and in each line with a 0.
        tree = the tree at {cell}
        tree-try-ways = There are {other} ways to pitch tents by {name}.
        tree-needy = {name} has only one place left for its tent.
        tree-crowding = A tent in {cells} would bar every place that {name} has left.
        owner = the pairing of trees and tents at {cell}
        owner-full = A tree beside {cell} has no other place for a tent of its own.
        owner-needy = Each tree beside {cell} has its own tent elsewhere.
        block = the four cells from {cell}, which can hold only one tent,
        value-1 = a tent
        holds-0 = no tent in {cells}
        amount-1 = one tent
        amount = {number} tents
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        trees = {cell for cell, is_tree in entries(board.layout["trees"]) if is_tree}
        if not (ground := [cell for cell in board.cells if cell not in trees]):
            raise pcg.InputError("trees leaves no cell for a tent.")
        model.add(ground, (0, 1))
        sides = {tree: [c for c in board.beside(tree) if c not in trees] for tree in sorted(trees)}
        model.add({("tree", t): range(len(near) or 1) for t, near in sides.items()}, hidden=True)
        for tree, near in sides.items():
            model.count(near, range(1, 5), ("tree", None, tree), effort=1.5)
        pitches = {cell for near in sides.values() for cell in near}
        model.count([cell for cell in ground if cell not in pitches], 0, "owner", effort=0)
        for cell in sorted(pitches):
            owners = {("tree", t): sides[t].index(cell) for t in beside(cell) if t in trees}
            counted = {cell: 0} | owners  # it is empty, or else just one tree's
            model.count(counted, 1, "owner", value=counted, effort=3, tacit=True)
        blocks = {
            (*filter(pitches.__contains__, b),): b[0] for b in blocks_of(board.rows, board.columns)
        }
        for cells, corner in blocks.items():
            if len(cells) > 1:
                model.count(cells, (0, 1), ("block", None, corner), effort=0)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        for r, c in (cell for cell, is_tree in entries(clues["trees"]) if is_tree):
            sketch.line([(r + 0.6, c + 0.5), (r + 0.9, c + 0.5)], 0.12)
            sketch.disc((r + 0.4, c + 0.5), 0.27, _LEAVES, ring=0.04)


class Totals(pcg.Rule):
    """A number counts the tents in its line."""

    fields = {"rows": "by row", "columns": "by column"}
    techniques = [
        pcg.Technique("Finished line", "one-rule row full", "one-rule column full", effort=1),
        pcg.Technique("Just enough room", "one-rule row needy", "one-rule column needy", effort=1),
        pcg.Technique("Tight line", "packing", "crowding", effort=12),
        pcg.Technique("Tree in a line", "overlap", effort=16),
        pcg.Technique("Ways of a line", "ways row", "ways column", effort=28),
        pcg.Technique("Ways of a tree", "ways tree", effort=32),
    ]
    phrases = """
        rule-totals = A number outside the grid counts the tents in its row or column.
        count-full = {name} has all its tents.
        count-needy = {name} has only just enough room for its tents.
        packing = Tents cannot touch. See where those that {name} still needs can fit together.
        crowding = A tent in {cells} would leave {name} too little room for its own.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        totals = clues["rows"] + clues["columns"]
        for (line, cells), total in zip(board.lines.items(), totals, strict=True):
            if total is not None:
                model.count(
                    [(r, c) for r, c in cells if not clues["trees"][r][c]], total, line, effort=1
                )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(top=0.9, left=0.9)
        for r, total in enumerate(clues["rows"]):
            sketch.text((r + 0.5, -0.5), total)
        for c, total in enumerate(clues["columns"]):
            sketch.text((-0.5, c + 0.5), total)


class Tents(pcg.PuzzleType, rules=[Camp(), Totals()]):
    """Tents: each tree has a tent beside it, no tents touch, and numbers count them."""

    sizes, usual_size, is_square, blank, hides_clues = range(5, 17), 10, False, 0, False
    cuts = CUTS["tents"]
    grades = {
        "easy": pcg.Grade(allows="no-free-tree"),
        "medium": pcg.Grade(allows="tight-line"),
        "hard": pcg.Grade("tight-line", "tree-in-a-line"),
        "expert": pcg.Grade("tree-in-a-line", "chain"),
    }
    phrases = """
        title = Tents
        block = a tree at {cell}
        trees-0 = an empty cell
        trees-1 = a tree
        short-rules = Draw a tent next to each tree, not at a corner. Tents never touch, even at a
            corner. The numbers say how many tents are in each row and column.
    """

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        """A gene is the side of a tent on which its tree stands, or the next that is free."""
        shape, tents = (self.rows, self.columns), list[Cell]()
        for r, c in rng.sample(cells := cells_of(*shape), len(cells)):
            is_apart = all(max(abs(r - s), abs(c - d)) > 1 for s, d in tents)
            tents += [(r, c)] * (is_apart and len(tents) < _TENTS * len(cells))
        sides = [[cell for cell in beside(tent) if cell in cells] for tent in tents]
        totals = [len({*tents} & {*line}) for line in lines_of(*shape).values()]

        def clues(genes: list[int]) -> Clues:
            trees = dict.fromkeys(cells, 0)
            for near, gene in zip(sides, genes, strict=True):
                trees[min(near[gene:] + near[:gene], key=trees.__getitem__)] = 1
            return {
                "trees": grid_of(trees, *shape),
                "rows": totals[: self.rows],
                "columns": totals[self.rows :],
            }

        is_even = totals.count(0) <= len(totals) / 5
        return pcg.Encoding([*map(len, sides)], clues) if is_even else None

    def read_cell(self, sign: str) -> dict[str, int] | None:
        return {"trees": int(sign == "t")} if sign in ("t", ".", "", "_") else None

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        r, c = variable
        peak, left, right = (r + 0.18, c + 0.5), (r + 0.82, c + 0.14), (r + 0.82, c + 0.86)
        sketch.polygon([left, peak, right], _CANVAS)
        sketch.line([(r + 0.82, c + 0.5), peak, left, right, peak], 0.06)
