"""Calcudoku: a Latin square with arithmetic in its cages."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.cages import cage_encoding
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import LATIN_GRADES, Latin
from pcg.grids import Cell, Clues, members_of

SIGNS = {"+": "+", "-": "\u2212", "*": "×", "/": "÷"}

_LARGEST_MADE, _LARGEST_SUM_TABLE, _LARGEST_PRODUCT = 4, 4, 7  # cells in a cage


class Cages(pcg.Rule):
    """Each cage makes its total by one operation."""

    fields = {"regions": "regions", "totals": "by region", "operators": "signs by region"}
    techniques = [
        pcg.Technique("Combinations", "one-rule", effort=5),
        pcg.Technique("Cage digit", "required"),
    ]
    phrases = """
        rule-cages = The numbers in a cage make the total in its corner, by the operation shown
            there. To subtract or divide, take the larger first.
        rule-repeats = A number may repeat within a cage, but not within a row or a column.
        tip-totals = Begin with the cages that can be made in only one or two ways.
        cage = the {number} cage at {cell}
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        cages = zip(members_of(clues["regions"]), clues["totals"], clues["operators"], strict=True)
        for number, (cells, total, sign) in enumerate(cages):
            if sign not in SIGNS or (sign in "-/" and len(cells) > 2):
                raise pcg.InputError(
                    f"Region {number} needs + or *, or for two cells - or /, not {sign!r}."
                )
            if sign == "*" and len(cells) > _LARGEST_PRODUCT:
                raise pcg.InputError(
                    f"Region {number} multiplies over {_LARGEST_PRODUCT} cells, the limit."
                )
            if total is not None:
                model.part(_add_cage, tuple(cells), total, sign, board.rows)

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        digits, tastes = [solution[c] for c in board.cells], [rng.random() for _ in board.cells]

        @cache
        def sum_for(cage: tuple[int, ...]) -> tuple[int, str]:
            return _sum_for([digits[cell] for cell in cage], tastes[cage[0]])

        def labels(cages: list[tuple[int, ...]]) -> Clues:
            totals, signs = map(list, zip(*map(sum_for, cages), strict=True))
            return {"totals": totals, "operators": signs}

        return cage_encoding(board.rows, min(_LARGEST_MADE, board.rows), None, labels, rng)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        cages = zip(members_of(clues["regions"]), clues["totals"], clues["operators"], strict=True)
        for cells, total, sign in cages:
            if total is not None:
                sketch.label(cells[0], _label(total, sign, len(cells)))
        sketch.borders(clues["regions"])


class Calcudoku(pcg.PuzzleType, rules=[Latin(), Givens(offered=0), Cages()]):
    """Calcudoku: a Latin square whose cages make their totals by one operation."""

    hides_clues = False
    sizes, usual_size, example_size = range(3, 10), 6, 4
    cuts = CUTS["calcudoku"]
    grades = LATIN_GRADES | {"expert": pcg.Grade("cage-digit", "chain")}
    phrases = """
        title = Calcudoku
        short-rules = Write 1 to {size} in the empty squares. Use each number once in every row
            and every column. The numbers in a cage must make its small number, using the sign
            beside it.
    """


def _add_cage(model: pcg.Model, cells: tuple[Cell, ...], total: int, sign: str, size: int) -> None:
    name = "cage", _label(total, sign, len(cells))
    if sign == "+" and len(cells) > _LARGEST_SUM_TABLE:
        model.sum(cells, total, name, effort=1)
    else:
        model.table(cells, _ways(size, len(cells), total, sign, _in_line(cells)), name, effort=1)


def _label(total: int, sign: str, cells: int) -> str:
    return f"{total}{SIGNS[sign] * (cells > 1)}"


def _sum_for(digits: list[int], taste: float) -> tuple[int, str]:
    """A cage's total and sign. Pairs lean to the signs that only they can have."""
    low, high = min(digits), max(digits)
    if len(digits) == 2 and high % low == 0 and 0.3 < taste < 0.8:
        return high // low, "/"
    if len(digits) == 2 and 0.2 < taste < 0.65:
        return high - low, "-"
    is_product = len(digits) > 1 and taste > 0.5 and math.prod(digits) < 1000
    return (math.prod(digits), "*") if is_product else (sum(digits), "+")


@lru_cache(4096)
def _in_line(cells: tuple[Cell, ...]) -> tuple[tuple[int, int], ...]:
    pairs = combinations(enumerate(cells), 2)
    return tuple((i, j) for (i, a), (j, b) in pairs if a[0] == b[0] or a[1] == b[1])


@lru_cache(8192)
def _ways(
    size: int, cells: int, total: int, sign: str, apart: tuple[tuple[int, int], ...]
) -> tuple[tuple[int, ...], ...]:
    """Every filling of a cage, in which the pairs of places `apart` differ."""
    orders = (
        way for digits in _sets(size, cells, sign)[total] for way in set(permutations(digits))
    )
    return tuple(sorted(way for way in orders if all(way[i] != way[j] for i, j in apart)))


@lru_cache(64)
def _sets(size: int, cells: int, sign: str) -> dict[float, list[tuple[int, ...]]]:
    """The digits, in rising order, that make each total."""
    results = {"+": sum, "*": math.prod, "-": lambda d: d[-1] - d[0], "/": lambda d: d[-1] / d[0]}
    sets = defaultdict(list)
    for digits in combinations_with_replacement(range(1, size + 1), cells):
        sets[results[sign if cells > 1 else "+"](digits)].append(digits)  # type: ignore[operator]
    return sets
