"""Killer Sudoku, whose clues are the totals of cages."""

from collections.abc import Mapping
from functools import cache, lru_cache
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.cages import cage_encoding
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import Boxes, Latin, boxes_of
from pcg.domains._pencil.rules.sums import SUM_PHRASES, sum_techniques
from pcg.grids import Cell, Clues, lines_of, members_of

_LARGEST_CAGE = 5
_MOST_INNIES, _MOST_OUTIES = 3, 2  # cells whose total a solver would work out


class Cages(pcg.Rule):
    """Each cage has its total, and no digit twice."""

    fields = {"regions": "regions", "totals": "by region"}
    techniques = [
        *sum_techniques("cage"),
        pcg.Technique("Innies", "implied left-over", effort=16),
        pcg.Technique("Outies", "implied outies", effort=19),
        pcg.Technique("Locked in a cage", "overlap", effort=24),
        pcg.Technique("Cage digit", "required", effort=26),
    ]
    phrases = f"""
        rule-cages = The numbers in a dashed cage add up to the total in its corner, and all differ.
        tip-totals = Begin with very small and very large totals, which can be made in few ways.
        tip-rest = Every row, column and box has the same total. Take away its whole cages to find
            what the rest make.
        cage = the {{number}} cage at {{cell}}
        left-over = the {{number}} left over from {{cell}}
        left-over-why = Take the whole cages in {{other}} from its total. That leaves {{number}} for
            {{cells}}.
        outies = the {{number}} that sticks out from {{cell}}
        outies-why = The cages that cover {{other}} make {{number}} more than its total, and that
            lies in {{cells}}.
        {SUM_PHRASES}
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        """Each unit's cages make its total, but for what they leave over or what sticks out."""
        size, units = board.rows, _units(board.rows)
        whole, shift, every = size * (size + 1) // 2, size * size, (1 << size * size) - 1
        inside, touching = [0] * len(units), [0] * len(units)  # each a total, above a mask of cells
        for cells, total in zip(members_of(clues["regions"]), clues["totals"], strict=True):
            model.part(_add_cage, cage := tuple(cells), total, size)
            mask, holders, touched = _units_of(size, cage)
            mask += (total or 0) << shift
            for unit in holders if total else ():
                inside[unit] += mask
            for unit in touched if total else ():
                touching[unit] += mask
        for (name, unit), held, met in zip(units, inside, touching, strict=True):
            if 0 < (rest := unit & ~held).bit_count() <= _MOST_INNIES:
                model.part(_add_rest, "left-over", name, rest, whole - (held >> shift), size)
            if 0 < (out := met & every ^ unit).bit_count() <= _MOST_OUTIES and not out & unit:
                model.part(_add_rest, "outies", name, out, (met >> shift) - whole, size)

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        digit_of = [solution[cell] for cell in board.cells].__getitem__

        def totals(cages: list[tuple[int, ...]]) -> Clues:
            return {"totals": [sum(map(digit_of, cage)) for cage in cages]}

        return cage_encoding(
            board.rows, min(_LARGEST_CAGE, board.rows - 1), solution, totals, rng, symmetric=True
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.cages(clues["regions"])
        for cells, total in zip(members_of(clues["regions"]), clues["totals"], strict=True):
            sketch.label(cells[0], total)


class Killer(pcg.PuzzleType, rules=[Latin(), Givens(offered=0), Cages(), Boxes()]):
    """Killer Sudoku: cages have totals, and no digit twice."""

    hides_clues = False
    sizes, usual_size = (4, 6, 9), 9
    cuts = CUTS["killer"]
    grades = {
        "easy": pcg.Grade(allows="combinations"),
        "medium": pcg.Grade(allows="naked-pair"),
        "hard": pcg.Grade("innies", "hidden-triple"),
        "expert": pcg.Grade("pointing", "xy-chain"),
    }
    phrases = """
        title = Killer Sudoku
        short-rules = Use 1 to {size} once in every row, column and box. The numbers in a dashed
            cage are all different, and add up to its small number.
    """


def _add_cage(model: pcg.Model, cells: tuple[Cell, ...], total: int | None, size: int) -> None:
    if total is None:
        model.all_different(cells, "region")
    else:
        model.sum(cells, total, ("cage", total, None, size), distinct=True, effort=1)


def _add_rest(model: pcg.Model, key: str, unit: Any, mask: int, total: int, size: int) -> None:
    cells = []
    while mask:
        cells.append(divmod((mask & -mask).bit_length() - 1, size))
        mask &= mask - 1
    model.sum(cells, total, (key, total, None, unit), distinct=key != "outies", implied=True)


@cache
def _units(size: int) -> list[tuple[Any, int]]:
    """Each box and line, as its name and a mask of its cells."""
    boxes = {("box", n): cells for n, cells in enumerate(members_of(boxes_of(size)), 1)}
    return [(name, _mask(size, cells)) for name, cells in (boxes | lines_of(size, size)).items()]


def _mask(size: int, cells: Any) -> int:
    return sum(1 << r * size + c for r, c in cells)


@lru_cache(4096)
def _units_of(size: int, cage: tuple[Cell, ...]) -> tuple[int, list[int], list[int]]:
    """A cage's mask, the units that hold it, and those that it touches."""
    mask, units = _mask(size, cage), [unit for _, unit in _units(size)]
    touched = [number for number, unit in enumerate(units) if mask & unit]
    return mask, [number for number in touched if not mask & ~units[number]], touched
