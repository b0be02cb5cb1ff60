"""Creates, counts, kills and removes sprites, and keeps the resources that they hold."""

import numpy as np

from pcg._games.vgdl.engine.grid import leave_cell, place, sprite_hash
from pcg._games.vgdl.engine.records import MAX_WORK, NO_KIND, POOL, Game, Span, Sprite, State
from pcg._games.vgdl.level import MAX_SPRITES
from pcg._kernels.jit import inlined, subroutine

_SHARED_BIT = np.uint64(2**63)


@inlined
def create(game: Game, state: State, kind: int, x: int, y: int, is_forced: bool) -> Sprite:
    """Create a sprite and return it. Its `number` is 0 if it could not be created."""
    number = _create(game, state, np.int64(kind), np.int64(x), np.int64(y), bool(is_forced))
    return state.sprites[number]


@subroutine
def _create(
    game: Game, state: State, kind: np.int64, x: np.int64, y: np.int64, is_forced: bool
) -> int:
    status = state.status
    status.work += 10
    is_full = status.sprite_count > MAX_SPRITES or (status.pool_end == POOL and not status.free)
    if kind == NO_KIND or is_full or not game.kinds[kind].is_real:
        return 0
    if not is_forced and count_all(game, state, game.kinds[kind].rivals):
        return 0
    number: int = status.free if status.free else status.pool_end
    if status.free:
        status.free = state.sprites[number].next
    else:
        status.pool_end += 1
    state.sprites[number] = game.kinds[kind].prototype
    sprite, roster = state.sprites[number], state.rosters[kind]
    sprite.number, sprite.serial, sprite.previous = number, status.serial, roster.last
    if roster.last:
        state.sprites[roster.last].next = number
    else:
        roster.first = number
    roster.last = number
    roster.count += 1
    status.serial += 1
    status.sprite_count += 1
    status.present |= game.kinds[kind].bit
    for resource in range(game.resource_count):
        state.holdings[number * game.resource_count + resource] = 0
    place(game, state, sprite, int(x), int(y))
    sprite.last_x, sprite.last_y = sprite.x, sprite.y
    return number


@inlined
def count_all(game: Game, state: State, kinds: Span) -> int:
    """The number of sprites of these kinds, including marked and disabled ones."""
    count = 0
    for i in range(kinds.start, kinds.stop):
        count += state.rosters[game.lists[i]].count
    return count


@inlined
def list_kind(state: State, kind: int, listed: np.ndarray, count: int) -> int:
    """Add that kind's own sprites to the first `count` of a list, and return its new length."""
    number = state.rosters[kind].first
    while number:
        listed[count] = number
        count += 1
        number = state.sprites[number].next
    state.status.work += np.int64(state.rosters[kind].count)
    return count


@inlined
def list_kinds(game: Game, state: State, kinds: Span, listed: np.ndarray, count: int) -> int:
    for i in range(kinds.start, kinds.stop):
        count = list_kind(state, game.lists[i], listed, count)
    return count


@subroutine
def kill(game: Game, state: State, sprite: Sprite) -> None:
    """Remove the sprite, or disable it if it is an avatar, which then stays and still collides."""
    if not game.kinds[sprite.kind].is_avatar:
        remove(state, sprite)
    elif not sprite.is_disabled:
        sprite.is_disabled = True
        state.rosters[sprite.kind].disabled += 1


@inlined
def remove(state: State, sprite: Sprite) -> None:
    """Mark the sprite, for `sweep` to remove at the end of the tick."""
    if sprite.number and not sprite.is_marked:
        sprite.is_marked = True
        state.marked[state.status.marked_count] = sprite.number
        state.status.marked_count += 1


@inlined
def sweep(game: Game, state: State) -> None:
    status = state.status
    for i in range(status.marked_count - 1, -1, -1):  # the newest lead their cells' lists
        sprite = state.sprites[state.marked[i]]
        roster, bit = state.rosters[sprite.kind], game.kinds[sprite.kind].bit
        leave_cell(state, sprite)
        if sprite.cell and game.kinds[sprite.kind].is_inert:
            status.arrangement -= sprite_hash(sprite)
        if sprite.previous:
            state.sprites[sprite.previous].next = sprite.next
        else:
            roster.first = sprite.next
        if sprite.next:
            state.sprites[sprite.next].previous = sprite.previous
        else:
            roster.last = sprite.previous
        roster.count -= 1
        roster.disabled -= sprite.is_disabled
        if roster.count == 0 and bit != _SHARED_BIT:
            status.present &= ~bit
        if not sprite.is_prey and sprite.number != status.avatar:
            sprite.next, status.free = status.free, sprite.number
    status.sprite_count -= status.marked_count
    status.marked_count = 0


@inlined
def held(game: Game, state: State, sprite: Sprite, resource: int) -> int:
    """How much of a resource the sprite holds: 0 for -1, the number of any non-Resource name."""
    if resource < 0:
        return 0
    return int(state.holdings[np.int64(sprite.number) * game.resource_count + resource])


@inlined
def gain(game: Game, state: State, sprite: Sprite, resource: int, amount: int) -> None:
    if resource >= 0:
        at = np.int64(sprite.number) * game.resource_count + resource
        state.holdings[at] = min(max(0, state.holdings[at] + amount), 2**31 - 1)


@inlined
def is_overloaded(state: State) -> bool:
    return bool(state.status.work > MAX_WORK)
