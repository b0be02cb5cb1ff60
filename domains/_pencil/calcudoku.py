"""Calcudoku: a Latin square with arithmetic in its cages."""

import math
from functools import lru_cache
from itertools import combinations
from random import Random

import pcg
from pcg.domains._pencil.cages import cage_encoding, cages_of, regions_of
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, grid_of, members_of
from pcg.domains._pencil.latin import LATIN_PHRASES, latin_model, random_square
from pcg.domains._pencil.techniques import (
    FISH,
    SINGLES,
    SUBSETS,
)

SIGNS = {"+": "+", "-": "\u2212", "*": "×", "/": "÷"}

_LARGEST_MADE, _LARGEST_SUM_TABLE, _LARGEST_PRODUCT = 4, 4, 7  # cells in a cage


class Calcudoku(pcg.PuzzleType):
    """Calcudoku: a Latin square whose cages make their totals by one operation."""

    fields = {
        "givens": "grid",
        "regions": "regions",
        "totals": "by region",
        "operators": "signs by region",
    }
    sizes, usual_size = range(3, 10), 6
    example_size = 4
    cuts = CUTS["calcudoku"]
    techniques = {"one-rule": "Combinations"} | SINGLES | SUBSETS | FISH
    phrases = f"""
        title = Calcudoku
        short-rules = Write 1 to {{size}} in the empty squares. Use each number once in every row
            and every column. The numbers in a cage must make its small number, using the sign
            beside it.
        {LATIN_PHRASES}
        rule-cages = The numbers in a cage make the total in its corner, by the operation shown
            there. To subtract or divide, take the larger first.
        rule-repeats = A number may repeat within a cage, but not within a row or a column.
        tip-totals = Begin with the cages that can be made in only one or two ways.
        cage = the {{number}} cage at {{cell}}
    """

    def model(self, clues: Clues) -> pcg.Model:
        model, size = latin_model(clues), len(clues["regions"])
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
            name = "cage", _label(total, sign, len(cells))
            if total is not None and sign == "+" and len(cells) > _LARGEST_SUM_TABLE:
                model.sum(cells, total, name, effort=1)
            elif total is not None:
                ways = _ways(size, len(cells), total, sign, _in_line(tuple(cells)))
                model.table(cells, ways, name, effort=1)
        return model

    def encoding(self, rng: Random) -> pcg.Encoding:
        size, digits = self.rows, random_square(self.rows, rng)
        givens, tastes = grid_of({}, size, size), {cell: rng.random() for cell in digits}

        def clues(genes: list[int]) -> Clues:
            cages = cages_of(genes, size, min(_LARGEST_MADE, size))
            sums = [_sum_for([digits[cell] for cell in cage], tastes[cage[0]]) for cage in cages]
            totals, signs = map(list, zip(*sums, strict=True))
            regions = regions_of(cages, size)
            return {"givens": givens, "regions": regions, "totals": totals, "operators": signs}

        return cage_encoding(size, clues, rng)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        cages = zip(members_of(clues["regions"]), clues["totals"], clues["operators"], strict=True)
        for cells, total, sign in cages:
            if total is not None:
                sketch.label(cells[0], _label(total, sign, len(cells)))
        sketch.borders(clues["regions"])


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
    ways: list[tuple[int, ...]] = [()]
    for place in range(cells):
        seen = [i for i, j in apart if j == place]
        ways = [(*w, d) for w in ways for d in range(1, size + 1) if all(w[i] != d for i in seen)]
        ways = [way for way in ways if sign != "*" or total % math.prod(way) == 0]
    results = {
        "+": sum,
        "*": math.prod,
        "-": lambda w: max(w) - min(w),
        "/": lambda w: max(w) / min(w),
    }
    return tuple(way for way in ways if results[sign if cells > 1 else "+"](way) == total)  # type: ignore[operator]
