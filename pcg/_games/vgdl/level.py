"""What a level file says: which sprites start in which cells."""

from collections import Counter
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._games.vgdl.description import Description
from pcg._games.vgdl.syntax import Notes, lines_of, unknown

MAX_SIDE, MAX_CELLS, MAX_SPRITES = 200, 10_000, 10_000


class Level(NamedTuple):
    width: int
    height: int
    sprites: list[tuple[str, int, int]]  # name, column and row, in the order of creation
    notes: Notes


def read_level(text: str, file: str, game: Description) -> Level:
    notes, rows = Notes(file), lines_of(text)
    if not rows or not rows[0]:
        raise notes.error(1, "A level is as wide as its first line, and this one is blank.")
    width, height = len(rows[0]), len(rows)
    if max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
        raise InputError(
            f"{file} is {width} by {height}. The limit is {MAX_SIDE} a side, {MAX_CELLS:,} cells."
        )
    if all(row[width - 1 : width].isspace() or len(row) < width for row in rows):
        notes.warn(1, "The spaces at the end of this line count as columns of the level.")
    sprites: list[tuple[str, int, int]] = []
    for y, row in enumerate(rows):
        if row[width:].strip():
            notes.warn(y + 1, "This is longer than the first line, so its end is ignored.")
        if not row or (y == height - 1 and row.isspace()):
            notes.warn(y + 1, "This blank line counts as a row of the level.")
        for mark, count in Counter(row[:width]).items():
            if mark != " " and mark not in game.mapping:
                known = " ".join(game.mapping)
                notes.warn(y + 1, f"{mark!r} makes nothing. The game has: {known}", logged=count)
            for name in game.mapping.get(mark, []):
                if name not in game.kinds:  # a bad mapping is an error only once a level uses it
                    fault = unknown("sprite", name, game.kinds)
                    raise game.notes.error(game.mapped_at[mark], fault)
        sprites += [
            (n, x, y) for x, mark in enumerate(row[:width]) for n in game.mapping.get(mark, [])
        ]
        if len(sprites) > MAX_SPRITES:
            raise notes.error(y + 1, f"A level may start with {MAX_SPRITES:,} sprites at most.")
    avatars = [i for i, (name, _, _) in enumerate(sprites) if game.kinds[name].is_avatar]
    if not avatars:
        playable = {name for name, kind in game.kinds.items() if kind.is_avatar}
        marks = [mark for mark, names in game.mapping.items() if playable.intersection(names)]
        fix = f"Add one {marks[0]!r}." if marks else f"No character of {game.notes.file} makes one."
        raise InputError(f"{file} has no avatar. {fix}")
    for extra in reversed(avatars[1:]):
        notes.warn(sprites.pop(extra)[2] + 1, "Only the level's first avatar is kept.")
    return Level(width, height, sprites, notes)
