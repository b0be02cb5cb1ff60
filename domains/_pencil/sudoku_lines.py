"""The rules of variant Sudoku that are drawn along lines of cells."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.rules.latin import boxes_of
from pcg.grids import Cell, Clues

Points = list[tuple[float, float]]

_GREY, _GREEN, _PURPLE, _SHAFT = "#d3d7e0", "#a9dfa6", "#e3c4f0", "#8b94a7"
_DOTS = 0.25  # of each colour, for each cell
_LONGEST_TABLE = 4  # cells of an arrow


class Thermo(pcg.Paths):
    field, lengths = "thermos", range(3, 8)
    techniques = [pcg.Technique("Thermometer", "one-rule thermo", effort=3)]
    phrases = """
        rule-thermo = The numbers on a grey thermometer rise from its bulb.
        thermo = the thermometer from {cell}
        thermo-step = The numbers rise along {name}, so each needs room before it and after it.
    """

    def allows(self, values: list[int], board: pcg.Board) -> bool:
        return all(a < b for a, b in pairwise(values))

    def constrain_path(
        self, model: pcg.Model, board: pcg.Board, cells: list[Cell], **clue: Any
    ) -> None:
        model.all_different(cells, "thermo", **clue)
        model.automaton(cells, _by_pairs(board.rows, _rises), "thermo", effort=0.7, **clue)

    def draw_path(self, points: Points, sketch: pcg.Sketch) -> None:
        _stroke(sketch, points, 0.3, _GREY)
        sketch.disc(points[0], 0.39, _GREY)


class Arrow(pcg.Paths):
    field, lengths = "arrows", range(3, 6)
    techniques = [pcg.Technique("Arrow", "one-rule arrow", effort=5)]
    phrases = """
        rule-arrow = The number in a circle is the total of those along its arrow.
        arrow = the arrow from {cell}
        arrow-step = See how small and how large the sum along {name} can be, and what makes it.
    """

    def allows(self, values: list[int], board: pcg.Board) -> bool:
        return values[0] == sum(values[1:])

    def begins(self, values: list[int], board: pcg.Board) -> bool:
        return values[0] >= sum(values[1:])

    def constrain_path(
        self, model: pcg.Model, board: pcg.Board, cells: list[Cell], **clue: Any
    ) -> None:
        if len(cells) > _LONGEST_TABLE:
            model.automaton(cells, _arrow(board.rows), "arrow", effort=1, **clue)
            return
        houses = [{("row", r), ("column", c), boxes_of(board.rows)[r][c]} for r, c in cells]
        apart = tuple(
            (i, j) for i, j in combinations(range(len(cells)), 2) if houses[i] & houses[j]
        )
        model.table(cells, _sums(board.rows, len(cells) - 1, apart), "arrow", effort=1, **clue)

    def draw_path(self, points: Points, sketch: pcg.Sketch) -> None:
        first, second, *_ = path = [complex(*point) for point in points]
        way = (path[-1] - path[-2]) / abs(path[-1] - path[-2])
        path[0], tip = first + 0.4 * (second - first) / abs(second - first), path[-1] + 0.25 * way
        for line in [*path, tip], [tip - way * (0.17 + 0.15j), tip, tip - way * (0.17 - 0.15j)]:
            sketch.line([(point.real, point.imag) for point in line], 0.04, _SHAFT)
        sketch.ring(points[0], 0.4, 0.04, _SHAFT)


class Whispers(pcg.Paths):
    field, lengths = "whispers", range(3, 8)
    techniques = [pcg.Technique("Whisper", "one-rule whisper", effort=3)]
    phrases = """
        rule-whispers = Neighbours along a thick green line differ by at least half of {size}.
        whisper = the green line from {cell}
        whisper-step = Along {name}, low and high numbers take turns, and must lie far enough apart.
    """

    def allows(self, values: list[int], board: pcg.Board) -> bool:
        return all(_whispers(board.rows, a, b) for a, b in pairwise(values))

    def constrain_path(
        self, model: pcg.Model, board: pcg.Board, cells: list[Cell], **clue: Any
    ) -> None:
        model.automaton(cells, _by_pairs(board.rows, _whispers), "whisper", effort=0.7, **clue)

    def draw_path(self, points: Points, sketch: pcg.Sketch) -> None:
        _stroke(sketch, points, 0.24, _GREEN)


class Renban(pcg.Paths):
    """Its line is hollow, so that it differs from a whisper in black and white too."""

    field, lengths = "renbans", range(3, 6)
    techniques = [pcg.Technique("Renban", "one-rule renban", effort=5)]
    phrases = """
        rule-renban = A hollow purple line holds numbers that follow one another, in any order.
        renban = the purple line from {cell}
    """

    def allows(self, values: list[int], board: pcg.Board) -> bool:
        return len(set(values)) == len(values) == max(values) - min(values) + 1

    def begins(self, values: list[int], board: pcg.Board) -> bool:
        return len(set(values)) == len(values) and max(values) - min(values) < self.lengths[-1]

    def constrain_path(
        self, model: pcg.Model, board: pcg.Board, cells: list[Cell], **clue: Any
    ) -> None:
        model.all_different(cells, "renban", **clue)
        if len(cells) < board.rows:  # or else they need only differ
            model.combinations(cells, _runs(board.rows, len(cells)), "renban", effort=1, **clue)

    def draw_path(self, points: Points, sketch: pcg.Sketch) -> None:
        _stroke(sketch, points, 0.44, _PURPLE)
        _stroke(sketch, points, 0.26, "white")


class Kropki(pcg.Rule):
    fields = {"white_dots": "lists", "black_dots": "lists"}
    techniques = [pcg.Technique("Dot", "one-rule white-dot", "one-rule black-dot", effort=2)]
    phrases = """
        rule-kropki = Across a white dot, the numbers differ by 1. Across a black dot, one is twice
            the other. Not every such pair has a dot.
        white-dot = the white dot between {cell} and {last}
        black-dot = the black dot between {cell} and {last}
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for field in self.fields:
            for i, item in enumerate(clues[field]):
                cells = board.cells_in(item, f"{field}, item {i + 1},")
                if len(cells) != 2 or cells[1] not in board.beside(cells[0]):
                    raise pcg.InputError(f"{field}, item {i + 1}, must be two cells side by side.")
                pairs, name = _dotted(board.rows, field), field[:-1].replace("_", "-")
                model.table(cells, pairs, name, clue=(field, i), effort=0.7)

    def genes(
        self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random
    ) -> pcg.Encoding | None:
        """A dot takes the point between its cells, so none lies on another rule's line."""
        pools: Clues = {field: {} for field in self.fields}
        pairs = [(a, b) for a in board.cells for b in board.beside(a) if a < b]
        for (r, c), (s, d) in rng.sample(pairs, len(pairs)):
            digits = solution[r, c], solution[s, d]
            for field in [field for field in pools if digits in _dotted(board.rows, field)][-1:]:
                pools[field][r + 1, c + 1, s + 1, d + 1] = [((r + s) / 2, (c + d) / 2)]
        room = _DOTS * len(board.cells)
        return pcg.Packing(pools, cost=0.1, room=room) if all(pools.values()) else None

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for field, colour in zip(self.fields, ("white", None), strict=True):
            for r, c, s, d in clues[field]:
                sketch.disc(((r + s - 1) / 2, (c + d - 1) / 2), 0.12, colour, ring=0.03)


class Cages(pcg.Paths):
    """Each is its total and then its cells, which need not be in the order of a path."""

    field, lengths, slants = "cages", range(2, 5), False
    techniques = [pcg.Technique("Combinations", "one-rule cage", effort=5)]
    phrases = """
        rule-cages = The numbers in a dashed cage add up to the total in its corner, and all differ.
        cage = the {number} cage at {cell}
    """

    def allows(self, values: list[int], board: pcg.Board) -> bool:
        return len(set(values)) == len(values)

    def worth(self, values: list[int], board: pcg.Board) -> float:
        """A total that few sets of digits make says the most."""
        return 0.5 * len(values) - _ways(board.rows, len(values), sum(values))

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for i, (total, *rest) in enumerate(item or [0] for item in clues["cages"]):
            cells = sorted(board.cells_in(rest, f"cages, item {i + 1}, after its total,"))
            model.sum(cells, total, ("cage", total), distinct=True, clue=("cages", i), effort=1)

    def clue_of(self, cells: list[Cell], values: list[int]) -> tuple[int, ...]:
        return sum(values), *super().clue_of(sorted(cells), values)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for total, *rest in clues["cages"]:
            cells = sorted((r - 1, c - 1) for r, c in zip(rest[::2], rest[1::2], strict=True))
            sketch.cage(cells)
            sketch.label(cells[0], total)


def _stroke(sketch: pcg.Sketch, points: Points, width: float, colour: str) -> None:
    """A line with round ends."""
    sketch.line(points, width, colour)
    for end in points[0], points[-1]:
        sketch.disc(end, width / 2, colour)


def _rises(size: int, first: int, second: int) -> bool:
    return first < second


def _whispers(size: int, first: int, second: int) -> bool:
    return 2 * abs(first - second) >= size


@cache
def _by_pairs(size: int, may_follow: Callable[[int, int, int], bool]) -> pcg.Automaton:
    def step(last: int, digit: int) -> int | None:
        return digit if not last or may_follow(size, last, digit) else None

    return pcg.Automaton(range(1, size + 1), 0, step, bool)


@cache
def _arrow(size: int) -> pcg.Automaton:
    """A state is what the arrow still lacks, or -1 before its circle."""

    def step(rest: int, digit: int) -> int | None:
        return digit if rest < 0 else rest - digit if digit <= rest else None

    return pcg.Automaton(range(1, size + 1), -1, step, (0).__eq__)


@cache
def _sums(size: int, terms: int, apart: tuple[tuple[int, int], ...]) -> tuple[tuple[int, ...], ...]:
    rows = ((sum(way), *way) for way in product(range(1, size + 1), repeat=terms))
    return tuple(row for row in rows if row[0] <= size and all(row[i] != row[j] for i, j in apart))


@cache
def _ways(size: int, cells: int, total: int) -> int:
    return sum(sum(digits) == total for digits in combinations(range(1, size + 1), cells))


@cache
def _runs(size: int, length: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(range(first, first + length)) for first in range(1, size - length + 2))


@cache
def _dotted(size: int, field: str) -> tuple[tuple[int, ...], ...]:
    pairs = product(range(1, size + 1), repeat=2)
    is_white = field == "white_dots"
    return tuple(p for p in pairs if max(p) == (min(p) + 1 if is_white else 2 * min(p)))
