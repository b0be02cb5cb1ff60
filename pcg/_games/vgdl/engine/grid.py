"""Places sprites in a grid of cells, which finds a sprite's contacts without scanning the rest."""

import numpy as np

from pcg._games.vgdl.engine.records import MARGIN, Game, Sprite, State
from pcg._kernels.bits import ZERO
from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.random import mix

_FARTHEST = 2**29


@inlined
def place(game: Game, state: State, sprite: Sprite, x: int, y: int) -> None:
    _place(game, state, sprite, np.int64(x), np.int64(y))


@subroutine
def _place(game: Game, state: State, sprite: Sprite, x: np.int64, y: np.int64) -> None:
    kind = game.kinds[sprite.kind]
    state.status.changed |= kind.bit
    before = sprite_hash(sprite) if kind.is_inert and sprite.cell else 0
    sprite.x, sprite.y = _clamp(x, -_FARTHEST, _FARTHEST), _clamp(y, -_FARTHEST, _FARTHEST)
    if not kind.collides:
        return
    if kind.is_inert:
        state.status.arrangement += sprite_hash(sprite) - before
    left, top = _grid_line(game, x, game.width), _grid_line(game, y, game.height)
    wide = _grid_line(game, x + game.block - 1, game.width) - left
    tall = _grid_line(game, y + game.block - 1, game.height) - top
    sprite.wide, sprite.tall = wide, tall
    cell = top * game.stride + left
    if cell != sprite.cell:
        leave_cell(state, sprite)
        sprite.cell, sprite.next_here = cell, state.cells[cell].first
        state.cells[cell].first = sprite.number
    below = cell + tall * game.stride
    state.cells[np.uint32(cell)].mask |= kind.bit
    state.cells[np.uint32(cell + wide)].mask |= kind.bit
    state.cells[np.uint32(below)].mask |= kind.bit
    state.cells[np.uint32(below + wide)].mask |= kind.bit


@inlined
def sprite_hash(sprite: Sprite) -> int:
    """A hash of the sprite's kind and position. An inert sprite adds it to `arrangement`."""
    return int(np.int64(mix(np.uint64(sprite.x * 2**36 + sprite.y * 2**8 + sprite.kind))))


@inlined
def leave_cell(state: State, sprite: Sprite) -> None:
    """Unlink the sprite from its cell. Cell 0, in the unused outer margin, stands for none."""
    if sprite.cell:
        cell = state.cells[sprite.cell]
        if cell.first == sprite.number:
            cell.first = sprite.next_here
            return
        before = state.sprites[cell.first]
        while before.next_here != sprite.number:
            before = state.sprites[before.next_here]
            state.status.work += 1
        before.next_here = sprite.next_here


@inlined
def _clamp(value: np.int64, least: int, most: int) -> int:
    return min(max(int(value), least), most)


@inlined
def _grid_line(game: Game, pixel: np.int64, cells: int) -> int:
    """The grid's column or row that holds a pixel, on an axis with `cells` cells of the level."""
    inside = _clamp(pixel, -game.block, cells * game.block) + MARGIN * game.block
    line: int = (inside * game.reciprocal) >> 40
    return line


@inlined
def overlaps(game: Game, sprite: Sprite, x: int, y: int) -> bool:
    return bool((abs(sprite.x - x) < game.block) & (abs(sprite.y - y) < game.block))


@inlined
def may_touch(game: Game, state: State, sprite: Sprite, kinds: np.uint64) -> bool:
    """A quick test, which is false only if no sprite in the mask `kinds` overlaps this one."""
    cell, cells = sprite.cell, state.cells
    below = np.uint32(cell + sprite.tall * game.stride)
    near = cells[cell].mask | cells[cell + sprite.wide].mask
    return bool((near | cells[below].mask | cells[below + sprite.wide].mask) & kinds)


@subroutine
def list_contacts(game: Game, state: State, sprite: Sprite, family: int, serial: int) -> int:
    """List the sprites of that family, older than that serial, which overlap this one.

    Returns their number. They go in `contacts` from last to first, each in the low 16 bits.
    """
    count, near, steps = 0, ZERO, 0
    wide, tall, corner = np.int64(sprite.wide), np.int64(sprite.tall), np.int64(sprite.cell)
    for row in range(-1, tall + 1):
        for column in range(-1, wide + 1):
            number = state.cells[np.uint32(corner + row * game.stride + column)].first
            while number:
                other = state.sprites[number]
                number = other.next_here
                steps += 1
                if (row + other.tall < 0) | (column + other.wide < 0):
                    continue
                near |= game.kinds[other.kind].bit
                rank = np.int64(game.ranks[np.uint32(family), other.kind])
                is_wanted = (rank > 0) & (other.serial < serial) & (other.number != sprite.number)
                if is_wanted & overlaps(game, sprite, other.x, other.y):
                    key = rank << 48 | np.int64(other.serial) << 16 | np.int64(other.number)
                    steps += _insert(state, count, key)
                    count += 1
    if count == 0:
        below = corner + tall * game.stride
        for cell in (corner, corner + wide, below, below + wide):
            state.cells[np.uint32(cell)].mask &= near
    state.status.work += steps
    return count


@inlined
def _insert(state: State, count: int, key: np.int64) -> int:
    at = count
    while at and state.contacts[at - 1] < key:
        state.contacts[at] = state.contacts[at - 1]
        at -= 1
    state.contacts[at] = key
    return count - at
