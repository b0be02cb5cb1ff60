"""Jigsaw Sudoku, whose regions have any shape."""

from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import (
    Cell,
    Clues,
    Grid,
    beside,
    entries,
    grid_of,
    is_connected,
    members_of,
    numbered,
)
from pcg.domains._pencil.latin import LATIN_PHRASES, boxes_of, latin_model
from pcg.domains._pencil.techniques import (
    COUNTING,
    FISH,
    SINGLES,
    SUBSETS,
    locked_in,
)


class Jigsaw(pcg.PuzzleType):
    """Jigsaw Sudoku: each digit once in every row, column and region."""

    fields = {"givens": "grid", "regions": "regions"}
    sizes, usual_size, example_size = range(4, 11), 9, 5
    cuts = CUTS["jigsaw"]
    techniques = SINGLES | locked_in("region") | SUBSETS | FISH | COUNTING
    phrases = f"""
        title = Jigsaw Sudoku
        short-rules = Write 1 to {{size}} in the empty squares. Use each number once in every row,
            every column and every shape with a thick edge.
        {LATIN_PHRASES}
        rule-regions = Each region with a heavy border holds every number once, too.
        tip-overlap = If a region's places for a number all lie in one line, the rest of that line
            cannot have it.
    """

    def model(self, clues: Clues) -> pcg.Model:
        model, size = latin_model(clues), len(clues["givens"])
        for number, cells in enumerate(members_of(clues["regions"])):
            if len(cells) != size:
                raise pcg.InputError(f"Region {number} has {len(cells)} cells, not {size}.")
            model.all_different(cells, "region", effort=1.2)
        return model

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        size = self.rows
        clues = {"givens": grid_of({}, size, size), "regions": _random_regions(size, rng)}
        if digits := self.model(clues).random_solution(rng):
            return pcg.Hiding(clues | {"givens": grid_of(digits, size, size)}, {"givens": 1})
        return None

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.tint(clues["regions"])
        sketch.grid()
        sketch.borders(clues["regions"])


def _random_regions(size: int, rng: Random) -> Grid:
    """Begin with boxes, or a snake cut in lengths, and trade cells between neighbouring regions."""
    labels: dict[Cell, int] = dict(entries(boxes_of(size)))
    if boxes_of(size)[1][0]:  # a prime size has no boxes
        snake = sorted(labels, key=lambda c: (c[0] // 2, c[1] * (-1) ** (c[0] // 2), c[0]))
        labels = {cell: place // size for place, cell in enumerate(snake)}
    regions = [{cell for cell in labels if labels[cell] == number} for number in range(size)]
    cells, trades = list(labels), 0
    for _ in range(40 * len(cells)):
        given = rng.choice(cells)
        giver, taker = labels[given], labels.get(rng.choice(beside(given)), labels[given])
        if giver == taker or not is_connected(rest := regions[giver] - {given}):
            continue
        edge = sorted(cell for cell in regions[taker] if not rest.isdisjoint(beside(cell)))
        if edge and is_connected(grown := regions[taker] - {back := rng.choice(edge)} | {given}):
            regions[giver], regions[taker] = rest | {back}, grown
            labels[given], labels[back] = taker, giver
            if (trades := trades + 1) >= len(cells) / 3:
                break
    if not all(map(is_connected, regions)):
        return _random_regions(size, rng)
    return numbered(labels, size)
