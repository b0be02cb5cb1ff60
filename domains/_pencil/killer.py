"""Killer Sudoku, whose clues are the totals of cages."""

from functools import cache, lru_cache
from random import Random

import pcg
from pcg.domains._pencil.cages import cage_encoding, cages_of, regions_of
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, grid_of, lines_of, members_of
from pcg.domains._pencil.latin import LATIN_PHRASES, boxes_of, latin_model, random_square
from pcg.domains._pencil.techniques import (
    COUNTING,
    FISH,
    OVERLAP,
    SINGLES,
    SUBSETS,
    locked_in,
)

_LARGEST_CAGE = 5
_MOST_LEFT_OVER = 3  # cells whose total a solver would work out


class Killer(pcg.PuzzleType):
    """Killer Sudoku: cages have totals, and no digit twice."""

    fields = {"givens": "grid", "regions": "regions", "totals": "by region"}
    sizes, usual_size = (4, 6, 9), 9
    cuts = CUTS["killer"]
    techniques = {
        "one-rule": "Combinations",
        **SINGLES,
        "implied": "Innies",
        **locked_in("box"),
        **OVERLAP,
        **SUBSETS,
        **FISH,
        **COUNTING,
    }
    phrases = f"""
        title = Killer Sudoku
        short-rules = Use 1 to {{size}} once in every row, column and box. The numbers in a dashed
            cage are all different, and add up to its small number.
        {LATIN_PHRASES}
        rule-boxes = Each box with a heavy border holds every number once, too.
        rule-cages = The numbers in a dashed cage add up to the total in its corner, and all differ.
        tip-totals = Begin with very small and very large totals, which can be made in few ways.
        tip-rest = Every row, column and box has the same total. Take away its whole cages to find
            what the rest make.
        cage = the {{number}} cage at {{cell}}
        left-over = what whole cages leave over from {{cell}}, a total of {{number}},
    """

    def model(self, clues: Clues) -> pcg.Model:
        model, regions = latin_model(clues, has_boxes=True), clues["regions"]
        cages, totals, size = members_of(regions), clues["totals"], len(regions)
        for cells, total in zip(cages, totals, strict=True):
            if total is None:
                model.all_different(cells, "region")
            else:
                model.sum(cells, total, ("cage", total), distinct=True, effort=1)
        units = _units(size)
        rests, left = list(map(set, units)), [size * (size + 1) // 2] * len(units)
        for cells, total in zip(cages, totals, strict=True):
            for unit in _units_holding(size, tuple(cells)) if total else ():
                rests[unit].difference_update(cells)
                left[unit] -= total
        for rest, total in zip(map(sorted, rests), left, strict=True):
            if 0 < len(rest) <= _MOST_LEFT_OVER:
                model.sum(rest, total, ("left-over", total), distinct=True, implied=True)
        return model

    def encoding(self, rng: Random) -> pcg.Encoding:
        size, digits = self.rows, random_square(self.rows, rng, has_boxes=True)
        givens = grid_of({}, size, size)

        def clues(genes: list[int]) -> Clues:
            cages = cages_of(genes, size, min(_LARGEST_CAGE, size - 1), digits)
            totals = [sum(digits[cell] for cell in cage) for cage in cages]
            return {"givens": givens, "regions": regions_of(cages, size), "totals": totals}

        return cage_encoding(size, clues, rng)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        sketch.cages(clues["regions"])
        for cells, total in zip(members_of(clues["regions"]), clues["totals"], strict=True):
            if total is not None:
                sketch.label(cells[0], total)
        sketch.borders(boxes_of(sketch.rows))


@cache
def _units(size: int) -> list[list[Cell]]:
    return [*members_of(boxes_of(size)), *lines_of(size, size).values()]


@lru_cache(4096)
def _units_holding(size: int, cage: tuple[Cell, ...]) -> list[int]:
    return [number for number, unit in enumerate(_units(size)) if set(cage) <= set(unit)]
