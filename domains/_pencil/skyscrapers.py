"""Skyscrapers: a Latin square of heights, with the number seen from each side."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import LATIN_GRADES, Latin
from pcg.grids import Cell, Clues, lines_of

SIDES = ("top", "bottom", "left", "right")

_OFFERED = 0.4  # the share of the heights that a search may show


def _one_or_all(name: tuple[Any, ...], cells: Any) -> Iterator[tuple[dict[int, Any], Any]]:
    if name[1] == 1:
        yield {0: [len(cells)]}, {"phrase": "sees-one"}
    if name[1] == len(cells):
        yield {place: [place + 1] for place in range(len(cells))}, {"phrase": "sees-all"}


def _bounds(name: tuple[Any, ...], cells: Any) -> Iterator[tuple[dict[int, Any], Any]]:
    tallest = len(cells) - name[1] + 1
    yield {place: range(tallest + place + 1) for place in range(name[1])}, {"value": tallest}


class Views(pcg.Rule):
    """A clue at the side counts the buildings in sight."""

    fields = {"top": "by column", "bottom": "by column", "left": "by row", "right": "by row"}
    techniques = [
        pcg.Technique("One or all", "one-rule", effort=1, read=_one_or_all),
        pcg.Technique("Bounds", "one-rule", effort=1.5, read=_bounds),
        pcg.Technique("Line of sight", "one-rule", effort=5),
    ]
    phrases = """
        rule-sight = Each number is the height of a building. A clue counts the buildings seen from
            its side, where a taller one hides all the shorter ones behind it.
        tip-one = A clue of 1 stands beside the tallest building, and a large clue keeps tall
            buildings far away.
        top = the {number} above column {column}
        bottom = the {number} below column {column}
        left = the {number} to the left of row {row}
        right = the {number} to the right of row {row}
        one-rule = Look at the heights that {name} allows.
        sees-one = {name} sees one building, so that is the tallest.
        sees-all = {name} sees every building, so they rise in order.
        bounds-step = {name} needs so many rising heights that the first is at most {value}, and
            each further cell at most one more.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for side, i, cells in _views(size := board.rows):
            if (seen := clues[side][i]) is not None:
                if not 1 <= seen <= size:
                    raise pcg.InputError(
                        f"{side}, item {i + 1}, must be from 1 to {size}, not {seen}."
                    )
                skyline = _skyline(size, seen)
                model.automaton(cells, skyline, (side, seen), clue=(side, i), effort=0.6)

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        clues: Clues = {side: [] for side in SIDES}
        for side, _, cells in _views(board.rows):
            clues[side].append(len(set(accumulate((solution[cell] for cell in cells), max))))
        return pcg.Hiding(clues, dict.fromkeys(SIDES, 1))

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(0.9, 0.9, 0.9, 0.9)
        for side, i, ((r, c), (s, d), *_) in _views(sketch.rows):
            sketch.text((r + 0.5 + (r - s), c + 0.5 + (c - d)), clues[side][i], 0.56)


class Skyscrapers(pcg.PuzzleType, rules=[Latin(), Givens(_OFFERED, cost=5), Views()]):
    """Skyscrapers: a Latin square of heights, whose clues count those in sight."""

    sizes, usual_size = range(4, 9), 6
    cuts, grades = CUTS["skyscrapers"], LATIN_GRADES
    phrases = """
        title = Skyscrapers
        short-rules = Each number is the height of a tower. Use 1 to {size} once in every row and
            column. A number outside says how many towers you can see from there. Tall ones hide
            short ones.
    """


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
