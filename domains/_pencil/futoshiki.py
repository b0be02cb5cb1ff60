"""Futoshiki: a Latin square with signs between some cells."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import LATIN_GRADES, Latin
from pcg.grids import Cell, Clues

_OFFERED = 0.6  # the share of the signs, and half that of the digits, that a search may show


def _chain(name: tuple[Any, ...], cells: Any) -> Iterator[tuple[dict[int, range], dict[str, Any]]]:
    """A bound that other signs have set on one open cell passes on to the next."""
    (low, *more), (*fewer, high), size = cells[0], cells[1], name[3]
    if more and low > 1:
        yield {1: range(low + 1, size + 1)}, {"phrase": "at-least", "value": low}
    if fewer and high < size:
        yield {0: range(high)}, {"phrase": "at-most", "value": high}


def _plain(name: tuple[Any, ...], cells: Any) -> Iterator[tuple[dict[int, range], dict[str, Any]]]:
    """What a sign shows with no pencil marks."""
    less, more = cells
    low, high = less[0] if len(less) == 1 else 1, more[0] if len(more) == 1 else name[3]
    yield {0: range(high), 1: range(low + 1, name[3] + 1)}, {}


class Signs(pcg.Rule):
    """A sign says which of two neighbours is less."""

    fields = {"less": "lists"}
    techniques = [
        pcg.Technique("Sign", "one-rule sign", effort=1, read=_plain),
        pcg.Technique("Chain of signs", "one-rule sign", effort=3, read=_chain),
        pcg.Technique("Chain of signs", "one-rule", effort=3),
    ]
    phrases = """
        rule-signs = A sign between two cells points at the smaller number.
        tip-ends = The largest number is never pointed at, and a 1 is never at the wide end of a
            sign.
        sign = the sign between {cell} and {last}
        sign-clue = {cell} is less than {last}
        sign-step = {cell} is less than {last}.
        at-least = {cell} is at least {value}, and {last} is greater still.
        at-most = {last} is at most {value}, and {cell} is less still.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for i, sign in enumerate(clues["less"]):
            is_inside = len(sign) == 4 and 1 <= min(sign) <= max(sign) <= board.rows
            if not is_inside or abs(sign[0] - sign[2]) + abs(sign[1] - sign[3]) != 1:
                raise pcg.InputError(
                    f"less, item {i + 1}, must be the rows and columns of two neighbours, counted "
                    f"from 1, not {sign}."
                )
            cells = (sign[0] - 1, sign[1] - 1), (sign[2] - 1, sign[3] - 1)
            name = "sign", None, None, board.rows
            model.table(cells, _rising(board.rows), name, clue=("less", i), effort=0.7)

    def genes(
        self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random
    ) -> pcg.Encoding | None:
        pairs = [
            ((r, c), b) for r, c in solution for b in ((r, c + 1), (r + 1, c)) if b in solution
        ]
        rising = (sorted(p, key=solution.__getitem__) for p in pairs if rng.random() < _OFFERED)
        less = [(r + 1, c + 1, s + 1, d + 1) for (r, c), (s, d) in rising]
        return pcg.Hiding({"less": less}, {"less": 1}) if less else None

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for r, c, s, d in clues["less"]:
            middle, way = complex(r + s - 1, c + d - 1) / 2, complex(s - r, d - c)
            points = (middle + way * offset for offset in (0.07 + 0.13j, -0.07, 0.07 - 0.13j))
            sketch.line([(point.real, point.imag) for point in points], 0.05)


class Squares(Latin):
    """A Latin square whose cells stand apart, to leave room for signs."""

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        near, far = 0.14, 0.86
        corners = [(near, near), (near, far), (far, far), (far, near), (near, near)]
        for r, c in sketch.cells:
            sketch.line([(r + down, c + across) for down, across in corners], 0.035)


class Futoshiki(pcg.PuzzleType, rules=[Squares(), Givens(_OFFERED / 2, cost=3), Signs()]):
    """Futoshiki: a Latin square in which signs say which neighbour is less."""

    sizes, usual_size = range(4, 10), 6
    cuts, grades = CUTS["futoshiki"], LATIN_GRADES
    phrases = """
        title = Futoshiki
        short-rules = Write 1 to {size} in the empty squares. Use each number once in every row
            and every column. Each sign points to the smaller number.
    """

    def read(self, text: str) -> Clues | list[Clues] | None:
        """The signs may be drawn between the cells, with ^ and v in line with theirs."""
        if not re.search(r"[<>]|^[ v^]*[v^][ v^]*$", text, re.M | re.I):
            return super().read(text)
        rows, less, columns = list[str](), [], list[int]()
        for number, line in enumerate(text.lower().splitlines(), 1):
            if re.fullmatch(r"[\s\d._<>]*[\d._][\s\d._<>]*", line):
                columns = [found.start() for found in re.finditer(r"[\d._]", line)]
                rows.append(" ".join(line[at] for at in columns))
            elif not (rows and line.strip()):  # a title, or a gap
                continue
            for at, sign in enumerate(line):
                r, c = len(rows), sum(column <= at for column in columns)
                if sign in "<>" or (sign in "^v" and at in columns):
                    other = [r + (sign in "^v"), c + (sign in "<>")]
                    less.append([r, c, *other] if sign in "<^" else [*other, r, c])
                elif not (sign.isspace() or (at in columns and sign in "0123456789._")):
                    raise pcg.InputError(f"line {number}: {sign!r} is no sign in line with a cell.")
        clues = super().read("\n".join(rows))
        return clues | {"less": less} if isinstance(clues, dict) else None

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.text((variable[0] + 0.5, variable[1] + 0.5), value, 0.52)


@cache
def _rising(size: int) -> tuple[tuple[int, int], ...]:
    return tuple(combinations(range(1, size + 1), 2))
