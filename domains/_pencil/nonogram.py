"""Nonograms, of named pictures, of pixel creatures or of the user's own images."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress, groupby, product
from pathlib import Path
from random import Random

import numpy as np

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.nonogram_lines import LINE_PHRASES, LINE_TECHNIQUES
from pcg.domains._pencil.nonogram_pictures import CREDIT, Shades, creature, icons, pictures_in
from pcg.grids import Cell, Clues, Grid, beside, entries, flat, grid_of

MAX_SIDE = 40

_DOUBT = 0.36  # how near to a half the shade of an icon's cell must be for it to change
_UNLIKE = 0.1  # the share of the cells of a user's picture that may change
_LEAST_ICON = 10  # cells, below which none can be made out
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

    picture: str = pcg.option("", "an image, a folder of them, or creatures; by default, icons")

    hides_clues = False
    sizes, usual_size, is_square, blank = range(5, 31), 15, False, 0
    cuts = CUTS["nonogram"]
    grades = {grade: pcg.Grade(allows="ways-of-a-line") for grade in ("easy", "medium", "hard")}
    phrases = f"""
        title = Nonograms
        credit = {CREDIT}
        short-rules = Colour squares to find the picture. The numbers say how many squares to colour
            together in that row or column, in order. Leave a gap between the groups.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        is_sized = (self.rows, self.columns) != (self.usual_size,) * 2
        is_own = self.picture not in ("", "creatures")
        self._pictures = (
            pictures_in(self.picture, self.rows, self.columns, is_sized) if is_own else {}
        )

    def shape(self, clues: Clues) -> tuple[int, int]:
        return len(clues["rows"]), len(clues["columns"])

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        if self._pictures:
            return rng.choice(self.fixed_encodings())
        if not self.picture and _suits_icons(self.rows, self.columns):
            return _likeness(rng.choice([*icons(self.rows, self.columns).values()]))
        if not (grid := creature(self.rows, self.columns, rng)):
            return None
        shades = dict(entries(grid))
        outline = (c for c in shades if any(shades.get(b, 0) != shades[c] for b in beside(c)))
        last = self.columns - 1
        changes = [{(r, c), (r, last - c)} for r, c in outline if c <= last - c]
        return pcg.Encoding(
            [2] * len(changes),
            partial(_clues, grid, changes),
            merit=lambda genes, clues: min(1.0, 4 / max(1, sum(genes))),
            start=[0] * len(changes),
        )

    def fixed_encodings(self) -> list[pcg.Encoding]:
        return [_likeness(shades, name) for name, shades in self._pictures.items()]

    def nearby(self, clues: Clues) -> Iterator[Clues]:
        """Those of a solution with one cell changed, or else with a run of another length."""
        model, shape = self.model(clues), self.shape(clues)
        if values := model.random_solution(Random(0)):
            decided, grid = model.deduced(), grid_of(values, *shape)
            near = {cell for doubt in values.keys() - decided for cell in (doubt, *beside(doubt))}
            yield from (_clues(grid, [{cell}], [1]) for cell in sorted(near & values.keys()))
        for field, lines in clues.items() if not values else ():
            for n, runs in enumerate(lines):
                for i, step in product(range(len(runs)), (1, -1)):
                    new = [*filter(None, [*runs[:i], runs[i] + step, *runs[i + 1 :]])]
                    yield clues | {field: [*lines[:n], new, *lines[n + 1 :]]}

    def subject(self, solution: Grid) -> pcg.Subject | None:
        cells = np.array(solution, int)
        own = {Path(name).stem: s for name, s in self._pictures.items() if s.shape == cells.shape}
        pictures = own or (icons(*cells.shape) if _suits_icons(*cells.shape) else {})
        title = min(pictures, key=lambda name: abs(pictures[name] - cells).sum(), default="")
        changes = (abs(pictures[title] - cells) > 0.5 + _DOUBT).sum() if title else cells.size
        is_alike = changes <= max(1, _UNLIKE * cells.size * bool(own))
        return pcg.Subject(title, "" if own else CREDIT) if title and is_alike else None

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.shade([variable])


def _suits_icons(rows: int, columns: int) -> bool:
    return min(rows, columns) >= max(_LEAST_ICON, 0.75 * rows, 0.75 * columns)


def _likeness(shades: Shades, name: str = "") -> pcg.Encoding:
    """A gene changes a cell, at the cost of its likeness. An icon's sure cells never change."""
    costs = abs(shades - 0.5)
    doubt = 1.0 if name else max(_DOUBT, costs.min())
    cells: list[Cell] = [(r, c) for r, c in np.argwhere(costs <= doubt).tolist()]
    weights = [0.05 + float(costs[cell]) for cell in cells]

    def note(genes: list[int]) -> str | None:
        changed = ", ".join(f"r{r + 1}c{c + 1}" for r, c in compress(cells, genes))
        return f"To make {name} deducible, pcg changed {changed}." if name and changed else None

    def faults(clues: Clues) -> int:
        return sum(not clues[lines][end] for lines in clues for end in (0, -1))

    return pcg.Encoding(
        [2] * len(cells),
        partial(_clues, (shades > 0.5).astype(int).tolist(), [{cell} for cell in cells]),
        merit=lambda genes, clues: 1 / (1 + sum(compress(weights, genes))),
        faults=faults,
        start=[0] * len(cells),
        note=note,
    )


def _clues(grid: Grid, changes: list[set[Cell]], genes: list[int]) -> Clues:
    """Those of a picture, in which each gene makes one of these changes."""
    rows = [list(row) for row in grid]
    for r, c in flat(compress(changes, genes)):
        rows[r][c] ^= 1
    lines = {"rows": map(tuple, rows), "columns": zip(*rows, strict=True)}
    return {field: [*map(list, map(_runs, each))] for field, each in lines.items()}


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
