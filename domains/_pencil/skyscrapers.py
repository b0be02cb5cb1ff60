"""Skyscrapers: a Latin square of heights, with the number seen from each side."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, flat, grid_of, lines_of
from pcg.domains._pencil.latin import LATIN_PHRASES, latin_model, random_square
from pcg.domains._pencil.techniques import (
    FISH,
    SINGLES,
    SUBSETS,
)

SIDES = ("top", "bottom", "left", "right")

_OFFERED = 0.4  # the share of the heights that a search may show


class Skyscrapers(pcg.PuzzleType):
    """Skyscrapers: a Latin square of heights, whose clues count those in sight."""

    fields = {
        "givens": "grid",
        "top": "by column",
        "bottom": "by column",
        "left": "by row",
        "right": "by row",
    }
    sizes, usual_size = range(4, 9), 6
    cuts = CUTS["skyscrapers"]
    techniques = {"one-rule": "Line of sight"} | SINGLES | SUBSETS | FISH
    phrases = f"""
        title = Skyscrapers
        short-rules = Each number is the height of a tower. Use 1 to {{size}} once in every row and
            column. A number outside says how many towers you can see from there. Tall ones hide
            short ones.
        {LATIN_PHRASES}
        rule-sight = Each number is the height of a building. A clue counts the buildings seen from
            its side, where a taller one hides all the shorter ones behind it.
        tip-one = A clue of 1 stands beside the tallest building, and a large clue keeps tall
            buildings far away.
        top = the {{number}} above column {{column}}
        bottom = the {{number}} below column {{column}}
        left = the {{number}} to the left of row {{row}}
        right = the {{number}} to the right of row {{row}}
        one-rule = Look at the heights that {{name}} allows.
    """

    def model(self, clues: Clues) -> pcg.Model:
        model, size = latin_model(clues), len(clues["givens"])
        for side, i, cells in _views(size):
            if (seen := clues[side][i]) is not None:
                if not 1 <= seen <= size:
                    raise pcg.InputError(
                        f"{side}, item {i + 1}, must be from 1 to {size}, not {seen}."
                    )
                model.automaton(
                    cells, _skyline(size, seen), (side, seen), clue=(side, i), effort=0.6
                )
        return model

    def encoding(self, rng: Random) -> pcg.Encoding:
        size, heights = self.rows, random_square(self.rows, rng)
        offered = {cell: height for cell, height in heights.items() if rng.random() < _OFFERED}
        clues: Clues = {"givens": grid_of(offered, size, size)} | {side: [] for side in SIDES}
        for side, _, cells in _views(size):
            clues[side].append(len(set(accumulate((heights[cell] for cell in cells), max))))
        return pcg.Hiding(clues, {"givens": 5} | dict.fromkeys(SIDES, 1), symmetric=False)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(0.9, 0.9, 0.9, 0.9)
        sketch.grid()
        for side, i, ((r, c), (s, d), *_) in _views(sketch.rows):
            sketch.text((r + 0.5 + (r - s), c + 0.5 + (c - d)), clues[side][i], 0.56)

    def address(self, clues: Clues) -> str | None:
        if any(flat(clues["givens"])):  # pzpr would drop them, and so show another puzzle
            return None
        outside = puzzlink.numbers(seen for side in SIDES for seen in clues[side])
        return puzzlink.address("skyscrapers", *self.shape(clues), outside)


def _views(size: int) -> Iterator[tuple[str, int, list[Cell]]]:
    """Each clue's side and place, and its cells from the nearest."""
    for (line, number), cells in lines_of(size, size).items():
        near, far = ("left", "right") if line == "row" else ("top", "bottom")
        yield near, number - 1, cells
        yield far, number - 1, cells[::-1]


@lru_cache(256)
def _skyline(size: int, seen: int) -> pcg.Automaton:
    """A state is the tallest so far, the buildings seen, and the buildings passed."""

    def step(state: tuple[int, int, int], height: int) -> tuple[int, int, int] | None:
        tallest, count, passed = state
        after = max(tallest, height), count + (height > tallest), passed + 1
        return after if height != tallest and after[1] <= seen and after[2] <= after[0] else None

    return pcg.Automaton(range(1, size + 1), (0, 0, 0), step, (size, seen, size).__eq__)
