"""What is settled before a search for a level: its size, its crates, and any template."""

from typing import NamedTuple

from pcg._base.errors import InputError, whole_number
from pcg._games.sokoban.bitboard import MAX_CELLS, Cells
from pcg._games.sokoban.level import CRATES, FREE, GOALS, MARKS, PLAYERS, WALL, Level
from pcg._games.sokoban.pulls import MAX_CRATES

MIN_SIDE = 5  # with the border


class UnfitError(InputError):
    """The request makes sense, but is beyond the limits of the compiled domain."""


class Frame(NamedTuple):
    """A template with a closed border, which may be free within, and the crates to put in it."""

    template: Level
    crates: int

    @property
    def inner(self) -> tuple[int, int]:
        """The width and the height within the border."""
        return len(self.template.rows[0]) - 2, len(self.template.rows) - 2

    def cells(self, marks: str) -> Cells:
        """The template's cells that hold any of these marks, as a bitboard."""
        return bitboard_of(self.template, marks)

    def holding(self, level: Level) -> Level:
        """The level in a room of this size. If it has another, it goes in the middle."""
        width, height = (side + 2 for side in self.inner)
        if (len(level.rows[0]), len(level.rows)) == (width, height):
            return level.walled()
        rows = level.cropped().rows
        if len(rows[0]) > width or len(rows) > height:
            raise InputError(
                f"The level is {len(rows[0])} by {len(rows)}, so it does not fit a room of "
                f"{width} by {height}. Set a larger width and height."
            )
        rows = ("",) * ((height - len(rows)) // 2) + rows + ("",) * height
        return Level(tuple(row.center(width, WALL) for row in rows[:height]))

    def level_of(self, floor: int, goals: int, crates: int, player: int) -> Level:
        """The level whose inner cells are in these bitboards."""
        width, height = self.inner
        marks = "".join(
            " .$*@+"[(goals >> i & 1) + 2 * (crates >> i & 1) + 4 * (player >> i & 1)]
            if floor >> i & 1
            else WALL
            for i in range(width * height)
        )
        rows = (f"#{marks[i : i + width]}#" for i in range(0, len(marks), width))
        return Level((WALL * (width + 2), *rows, WALL * (width + 2)))


def bitboard_of(level: Level, marks: str) -> Cells:
    inner = "".join(row[1:-1] for row in level.rows[1:-1])
    return Cells(sum(1 << i for i, mark in enumerate(inner) if mark in marks))


def open_template(width: int, height: int) -> Level:
    """The template of a room in which every cell is free."""
    _check_size(whole_number("width", width, 3, 200), whole_number("height", height, 3, 200))
    return Level((FREE * width,) * height)


def frame_of(template: Level, crates: int | None, usual: int) -> Frame:
    """Check a template. With no `crates` given, it has the `usual` number, if that can be."""
    _check_size(len(template.rows[0]), len(template.rows))
    template = _closed(template)
    free = len(template.cells(FREE))
    least = max(1, len(template.cells(CRATES)), len(template.cells(GOALS)))
    players = len(template.cells(PLAYERS))
    if players > 1:
        raise InputError(f"The template has {players} players. Keep one, or none.")
    most = min(len(template.cells(marks)) for marks in (GOALS + FREE, CRATES + FREE))
    most = min(most, len(template.cells(MARKS[1:] + FREE)) - 2)
    count = max(least, min(usual, most)) if crates is None else crates
    if count > MAX_CRATES:
        raise UnfitError(f"A level may have up to {MAX_CRATES} crates, not {count}.")
    if count < least:
        raise InputError(f"The template has {least} crates or goals, so {count} are too few.")
    if count > most or not free:
        raise InputError(
            f"The room has too few free cells for {count} crates. Make it larger, or ask for fewer."
        )
    return Frame(template, count)


def _check_size(width: int, height: int) -> None:
    if min(width, height) < MIN_SIDE or (width - 2) * (height - 2) > MAX_CELLS:
        raise UnfitError(
            f"A room must be at least {MIN_SIDE} by {MIN_SIDE}, with up to {MAX_CELLS} cells "
            f"within its border, as 10 by 10 or 12 by 8 have. This one is {width} by {height}."
        )


def _closed(template: Level) -> Level:
    """The template with wall all along its edge, and in place of the blanks outside its walls."""
    height, width = len(template.rows), len(template.rows[0])
    edge = {(r, c) for r in range(height) for c in range(width) if r in (0, height - 1)}
    edge |= {(r, c) for r in range(height) for c in (0, width - 1)}
    outside = template.joined(edge & template.cells(" "), " ")
    beside = template.joined(outside, MARKS[1:]) | edge
    if stray := beside & template.cells(MARKS[2:]):
        raise InputError(
            f"The template is open at its edge, near row {min(stray)[0] + 1}. Close it with # or ?."
        )
    return template.with_walls(outside | edge)
