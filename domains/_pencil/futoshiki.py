"""Futoshiki: a Latin square with signs between some cells."""

from functools import cache
from itertools import combinations
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Clues, grid_of
from pcg.domains._pencil.latin import LATIN_PHRASES, latin_model, random_square
from pcg.domains._pencil.techniques import (
    FISH,
    SINGLES,
    SUBSETS,
)

_OFFERED = 0.6  # the share of the signs, and half that of the digits, that a search may show


class Futoshiki(pcg.PuzzleType):
    """Futoshiki: a Latin square in which signs say which neighbour is less."""

    fields = {"givens": "grid", "less": "lists"}
    sizes, usual_size = range(4, 10), 6
    cuts = CUTS["futoshiki"]
    techniques = {"one-rule": "Sign"} | SINGLES | SUBSETS | FISH
    phrases = f"""
        title = Futoshiki
        short-rules = Write 1 to {{size}} in the empty squares. Use each number once in every row
            and every column. Each sign points to the smaller number.
        {LATIN_PHRASES}
        rule-signs = A sign between two cells points at the smaller number.
        tip-ends = The largest number is never pointed at, and a 1 is never at the wide end of a
            sign.
        sign = the sign between {{cell}} and {{last}}
        sign-step = {{cell}} is less than {{last}}.
    """

    def model(self, clues: Clues) -> pcg.Model:
        model, size = latin_model(clues), len(clues["givens"])
        for i, sign in enumerate(clues["less"]):
            is_inside = len(sign) == 4 and all(1 <= number <= size for number in sign)
            if not is_inside or abs(sign[0] - sign[2]) + abs(sign[1] - sign[3]) != 1:
                raise pcg.InputError(
                    f"less, item {i + 1}, must be the rows and columns of two neighbours, counted "
                    f"from 1, not {sign}."
                )
            cells = (sign[0] - 1, sign[1] - 1), (sign[2] - 1, sign[3] - 1)
            model.table(cells, _rising(size), "sign", clue=("less", i), effort=0.7)
        return model

    def encoding(self, rng: Random) -> pcg.Encoding:
        size, digits = self.rows, random_square(self.rows, rng)
        pairs = [((r, c), b) for r, c in digits for b in ((r, c + 1), (r + 1, c)) if b in digits]
        rising = (sorted(pair, key=digits.__getitem__) for pair in pairs if rng.random() < _OFFERED)
        less = [(r + 1, c + 1, s + 1, d + 1) for (r, c), (s, d) in rising]
        givens = grid_of(
            {c: d for c, d in digits.items() if rng.random() < _OFFERED / 2}, size, size
        )
        return pcg.Hiding(
            {"givens": givens, "less": less}, {"givens": 3, "less": 1}, symmetric=False
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for r, c in sketch.cells:
            near, far = 0.14, 0.86
            corners = [(near, near), (near, far), (far, far), (far, near), (near, near)]
            sketch.line([(r + down, c + across) for down, across in corners], 0.035)
        for r, c, s, d in clues["less"]:
            middle, way = complex(r + s - 1, c + d - 1) / 2, complex(s - r, d - c)
            points = (middle + way * offset for offset in (0.07 + 0.13j, -0.07, 0.07 - 0.13j))
            sketch.line([(point.real, point.imag) for point in points], 0.05)

    def mark(self, variable: tuple[int, int], value: int, sketch: pcg.Sketch) -> None:
        sketch.text((variable[0] + 0.5, variable[1] + 0.5), value, 0.52)


@cache
def _rising(size: int) -> tuple[tuple[int, int], ...]:
    return tuple(combinations(range(1, size + 1), 2))
