"""Nonograms, of pixel creatures or of the user's own pictures."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, groupby
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.nonogram_lines import LINE_PHRASES, LINE_TECHNIQUES
from pcg.domains._pencil.nonogram_pictures import creature, pictures_in
from pcg.grids import Cell, Clues, Grid, beside, entries, flat

MAX_SIDE = 40

_PITCH = 0.85  # of the clues, in cells


class Runs(pcg.Rule):
    """Each line has its runs of shaded cells, in order."""

    fields, techniques = {"rows": "lists", "columns": "lists"}, LINE_TECHNIQUES
    phrases = f"""
        rule-runs = Shade cells to reveal a picture. The numbers of a row or a column are the
            lengths of its runs of shaded cells, in order.
        rule-gaps = There is at least one white cell between two runs.
        tip-overlap = Slide a long run as far as it goes each way. The cells that it covers both
            times are shaded.
        tip-dots = Put a dot in each cell that must stay white.
        one-rule = Look at where the runs of {{name}} can lie.
        holds-1 = shading in {{cells}}
        holds-0 = white in {{cells}}
        {LINE_PHRASES}
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if not (0 < board.rows <= MAX_SIDE and 0 < board.columns <= MAX_SIDE):
            raise pcg.InputError(f"rows and columns must each have from 1 to {MAX_SIDE} lists.")
        model.add(board.cells, (0, 1))

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for name, runs in zip(board.lines, clues["rows"] + clues["columns"], strict=True):
            model.part(_add_line, board, name, tuple(runs))

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        rows, columns = (
            [list(filter(None, runs)) or [0] for runs in clues[f]] for f in self.fields
        )
        sketch.margin(_PITCH * max(map(len, columns)) + 0.2, _PITCH * max(map(len, rows)) + 0.2)
        sketch.grid(every=5)
        for r, runs in enumerate(rows):
            for i, run in enumerate(reversed(runs)):
                sketch.text((r + 0.5, -0.55 - _PITCH * i), run, 0.68 if run < 10 else 0.62)
        for c, runs in enumerate(columns):
            for i, run in enumerate(reversed(runs)):
                sketch.text((-0.55 - _PITCH * i, c + 0.5), run, 0.68 if run < 10 else 0.62)


class Nonogram(pcg.PuzzleType, rules=[Runs()]):
    """Nonograms: the runs of shaded cells in each line reveal a picture."""

    picture: str = pcg.option("", "an image, or a folder of them; by default, pixel creatures")

    hides_clues = False
    sizes, usual_size, is_square, blank = range(5, 31), 15, False, 0
    cuts = CUTS["nonogram"]
    grades = {grade: pcg.Grade(allows="ways-of-a-line") for grade in ("easy", "medium", "hard")}
    phrases = """
        title = Nonograms
        short-rules = Colour squares to find the picture. The numbers say how many squares to colour
            together in that row or column, in order. Leave a gap between the groups.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        is_sized = (self.rows, self.columns) != (self.usual_size,) * 2
        self._pictures = pictures_in(self.picture, self.rows, self.columns, is_sized)

    def shape(self, clues: Clues) -> tuple[int, int]:
        return len(clues["rows"]), len(clues["columns"])

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        if self._pictures:
            return rng.choice(self.fixed_encodings())
        if not (grid := creature(self.rows, self.columns, rng)):
            return None
        shades = dict(entries(grid))
        outline = (c for c in shades if any(shades.get(b, 0) != shades[c] for b in beside(c)))
        last = self.columns - 1
        return _retouching(grid, [{(r, c), (r, last - c)} for r, c in outline if c <= last - c])

    def fixed_encodings(self) -> list[pcg.Encoding]:
        pictures = self._pictures.items()
        return [_retouching(g, [{c} for c, _ in entries(g)], name) for name, g in pictures]

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.shade([variable])

    def address(self, clues: Clues) -> str:
        rows, columns = self.shape(clues)
        sides = (clues["columns"], (rows + 1) // 2), (clues["rows"], (columns + 1) // 2)
        slots = (
            [*filter(None, runs[::-1]), *[None] * n][:n] for lines, n in sides for runs in lines
        )
        return puzzlink.address("nonogram", rows, columns, puzzlink.numbers(flat(slots)))


def _retouching(grid: Grid, changes: list[set[Cell]], name: str = "") -> pcg.Encoding:
    """A gene makes one of these changes to the picture."""

    def changed(genes: list[int]) -> list[Cell]:
        return [cell for cells in compress(changes, genes) for cell in cells]

    def clues(genes: list[int]) -> Clues:
        rows = [list(row) for row in grid]
        for r, c in changed(genes):
            rows[r][c] ^= 1
        lines = {"rows": map(tuple, rows), "columns": zip(*rows, strict=True)}
        return {field: [*map(list, map(_runs, each))] for field, each in lines.items()}

    def note(genes: list[int]) -> str | None:
        cells = ", ".join(f"r{r + 1}c{c + 1}" for r, c in changed(genes))
        return f"To make {name} deducible, pcg changed {cells}." if name and cells else None

    def merit(genes: list[int], clues: Clues) -> float:
        return 4 / (4 + sum(genes)) if name else min(1.0, 4 / max(1, sum(genes)))

    return pcg.Encoding([2] * len(changes), clues, merit=merit, start=[0] * len(changes), note=note)


@lru_cache(4096)
def _runs(line: Sequence[int]) -> tuple[int, ...]:
    return tuple(len(list(run)) for is_shaded, run in groupby(line) if is_shaded)


def _add_line(
    model: pcg.Model, board: pcg.Board, name: tuple[str, int], runs: Sequence[int]
) -> None:
    cells, lengths = board.lines[name], tuple(filter(None, runs))
    if sum(lengths) + len(lengths) - 1 > len(cells):
        raise pcg.InputError(f"The runs of {name[0]} {name[1]}, {list(runs)}, do not fit in it.")
    model.automaton(cells, _line(lengths), (*name, None, lengths), effort=0.7)


@lru_cache(4096)
def _line(runs: tuple[int, ...]) -> pcg.Automaton:
    """A state is a place in the shortest such line, with a white cell at each end."""
    shortest = [0, *(shade for run in runs for shade in [1] * run + [0])]

    def step(place: int, shade: int) -> int | None:
        if shade == shortest[place] == 0:
            return place
        return place + 1 if shortest[place + 1 : place + 2] == [shade] else None

    return pcg.Automaton((0, 1), 0, step, lambda place: place >= len(shortest) - 2)
