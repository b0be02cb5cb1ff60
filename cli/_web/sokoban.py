"""Lets the Sokoban solver play the video game, and tell when a position is lost."""

from pcg._games.sokoban.level import CRATES, GOALS, Level
from pcg._games.sokoban.solver import MAX_CRATES, MAX_FLOOR, is_lost, solved
from pcg._games.vgdl.game import VideoGame

_KINDS = {"floor", "pad", "cargo", "crate", "stowed", "avatar", "wall"}


def level_in(game: VideoGame, state: bytes) -> Level | None:
    """The position, if the game is Sokoban, and is unfinished and within the solver's limits."""
    if not (game.moves(state) and {"crate", "stowed"} <= game._description.kinds.keys() <= _KINDS):
        return None
    cells = {kind: set[tuple[int, int]]() for kind in _KINDS}
    for kind, x, y in game.sprites(state):
        cells[kind].add((round(y) + 1, round(x) + 1))

    def mark(cell: tuple[int, int]) -> str:
        return (
            "." if cell in cells["pad"] else " " if cell in cells["floor"] - cells["wall"] else "#"
        )

    height, width = game._level.height + 2, game._level.width + 2
    level = Level(tuple("".join(mark((r, c)) for c in range(width)) for r in range(height)))
    level = level.with_pieces(min(cells["avatar"]), cells["crate"] | cells["stowed"])
    crates, goals, inside = level.cells(CRATES), level.cells(GOALS), level.inside()
    is_plain = len(crates) == len(goals) and crates ^ goals <= inside
    return level if is_plain and len(crates) <= MAX_CRATES and len(inside) <= MAX_FLOOR else None


def is_hopeless(game: VideoGame, state: bytes) -> bool:
    level = level_in(game, state)
    return level is not None and is_lost(level)


def winning_actions(game: VideoGame, state: bytes) -> str:
    level = level_in(game, state)
    return ((level and solved(level).solution) or "").upper()
