"""A Sokoban level, held as rows of XSB marks, and how alike two levels are."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

Cell = tuple[int, int]  # a row and a column

WALL, FREE = "#", "?"  # only a template has free cells
GOALS, CRATES, PLAYERS = ".*+", "$*", "@+"
STEPS = {"l": (0, -1), "u": (-1, 0), "r": (0, 1), "d": (1, 0)}
MARKS, GAME_MARKS = "# .$*@+", "w.oc*A+"  # in XSB, and in the built-in video game

_ENOUGH_CELLS = 0.4  # the share of their floor in which two levels must differ

_Shape = frozenset[tuple[int, int, str]]


class Level(NamedTuple):
    rows: tuple[str, ...]  # all of one length
    title: str = ""

    def cells(self, marks: str) -> set[Cell]:
        """The cells that hold any of these marks."""
        rows = enumerate(self.rows)
        return {(r, c) for r, row in rows for c, mark in enumerate(row) if mark in marks}

    def inside(self) -> set[Cell]:
        """The cells that the player could reach if there were no crates."""
        return self.joined(self.cells(PLAYERS), MARKS[1:])

    def joined(self, seeds: set[Cell], marks: str) -> set[Cell]:
        """The seeds, and the cells that are joined to them by cells with these marks."""
        floor, found, waiting = self.cells(marks), set(seeds), list(seeds)
        while waiting:
            row, column = waiting.pop()
            beside = {(row + down, column + across) for down, across in STEPS.values()}
            waiting += (fresh := (beside & floor) - found)
            found |= fresh
        return found

    def cropped(self) -> "Level":
        """The level without what the player cannot reach, in a rectangle of wall."""
        inside = self.inside()
        rows, columns = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*inside, strict=True))
        marks = ((self.rows[r][c] if (r, c) in inside else WALL for c in columns) for r in rows)
        return self._replace(rows=tuple(map("".join, marks)))

    def walled(self) -> "Level":
        """The level with wall in place of the floor that the player cannot reach."""
        return self.with_walls(self.cells(" ") - self.inside())

    def with_walls(self, cells: set[Cell]) -> "Level":
        rows = (
            "".join(WALL if (r, c) in cells else mark for c, mark in enumerate(row))
            for r, row in enumerate(self.rows)
        )
        return self._replace(rows=tuple(rows))

    def with_pieces(self, player: Cell, crates: set[Cell]) -> "Level":
        """The same walls and goals, with the player and the crates in these cells."""
        rows = [list(row.translate(str.maketrans("$@*+", "  .."))) for row in self.rows]
        for row, column in (player, *crates):
            marks = PLAYERS if (row, column) == player else CRATES
            rows[row][column] = marks[rows[row][column] == "."]
        return self._replace(rows=tuple(map("".join, rows)))

    def layout(self) -> str:
        """The text of the level's file for the built-in video game."""
        return "".join(f"{row}\n" for row in self.rows).translate(str.maketrans(MARKS, GAME_MARKS))


def canonical(level: Level) -> tuple[str, ...]:
    """A key that is equal for levels that differ only by a turn, a flip or a shift."""
    return min(_turns_and_flips(level.cropped().rows))


def distance(first: Level, second: Level) -> float:
    """How far apart two levels are, where 1 is far enough. The player's place does not count.

    The levels are laid corner to corner, under whichever turn or flip makes them most alike.
    """
    ours, theirs = _shapes(first.rows), _shapes(second.rows)
    shared = max(len(shape & theirs[number % 4]) for number, shape in enumerate(ours))
    return (1 - shared / max(len(ours[0]), len(theirs[0]))) / _ENOUGH_CELLS


def _turns_and_flips(rows: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for _ in range(4):
        yield from (rows, rows[::-1])
        rows = tuple(map("".join, zip(*rows[::-1], strict=True)))


@lru_cache(maxsize=1024)
def _shapes(rows: tuple[str, ...]) -> list[_Shape]:
    """The floor of each turn and flip, with its cells counted from each of the four corners."""
    cropped = tuple(row.replace("@", " ").replace("+", ".") for row in Level(rows).cropped().rows)
    shapes = []
    for image in _turns_and_flips(cropped):
        floor = [(r, c, m) for r, row in enumerate(image) for c, m in enumerate(row) if m != WALL]
        for top, left in product((0, len(image)), (0, len(image[0]))):
            shapes.append(frozenset([(r - top, c - left, mark) for r, c, mark in floor]))
    return shapes
