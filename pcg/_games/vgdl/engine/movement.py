"""The ways in which a sprite moves. Positions are whole pixels, and steps round towards zero."""

import math

from pcg._games.vgdl.engine.grid import place
from pcg._games.vgdl.engine.records import Game, Sprite, State
from pcg._kernels.jit import inlined, subroutine

NO_DIRECTION = -1


@inlined
def step_of(direction: int) -> tuple[float, float]:
    """The unit step for direction 0 to 3 (up, left, down, right), or (0, 0) for any other."""
    x, y = int(direction == 3) - int(direction == 1), int(direction == 2) - int(direction == 0)
    return float(x), float(y)


@inlined
def face(sprite: Sprite, x: float, y: float) -> None:
    sprite.facing_x, sprite.facing_y = x, y


@inlined
def faces(sprite: Sprite, x: float, y: float) -> bool:
    return bool(sprite.facing_x == x and sprite.facing_y == y)


@inlined
def drift_of(sprite: Sprite) -> tuple[float, float]:
    """The direction in which the sprite has moved since its latest update began: length 1 or 0."""
    x, y = float(sprite.x - sprite.last_x), float(sprite.y - sprite.last_y)
    length = max(1.0, math.sqrt(x * x + y * y))
    return x / length, y / length


@inlined
def begin_update(sprite: Sprite) -> None:
    sprite.last_x, sprite.last_y = sprite.x, sprite.y
    sprite.rest += 1


@inlined
def step_back(game: Game, state: State, sprite: Sprite) -> None:
    if sprite.x != sprite.last_x or sprite.y != sprite.last_y:
        place(game, state, sprite, sprite.last_x, sprite.last_y)


@inlined
def shift(game: Game, state: State, sprite: Sprite, x: float, y: float, speed: float) -> bool:
    """Move the sprite along (x, y), unless it is in its cooldown. Returns whether it moved."""
    if sprite.rest < game.kinds[sprite.kind].cooldown or not (x or y):
        return False
    pixels = int(speed * game.block)
    if pixels == 0:
        pixels = int(sprite.speed)
    if pixels:
        place(game, state, sprite, sprite.x + int(x * pixels), sprite.y + int(y * pixels))
        sprite.rest = 0
    return pixels != 0


@inlined
def move_passively(game: Game, state: State, sprite: Sprite) -> None:
    """Move an oriented sprite the way that it faces, except in its first update."""
    if sprite.is_oriented and sprite.speed and sprite.age and not game.kinds[sprite.kind].is_static:
        speed = 1.0 if sprite.speed == -1 else sprite.speed
        shift(game, state, sprite, sprite.facing_x, sprite.facing_y, speed)


@subroutine
def move_actively(
    game: Game, state: State, sprite: Sprite, x: float, y: float, speed: float
) -> bool:
    """Turn to or move along (x, y), at its own speed if `speed` is 0. Returns whether it moved."""
    kind = game.kinds[sprite.kind]
    if (x or y) and kind.rotates and sprite.is_oriented and not faces(sprite, x, y):
        face(sprite, x, y)
        return False
    own_speed = sprite.speed if sprite.speed > 0 else 1.0
    return shift(game, state, sprite, x, y, speed if speed else own_speed)


@inlined
def walk(game: Game, state: State, sprite: Sprite, direction: int) -> bool:
    x, y = step_of(direction)
    return move_actively(game, state, sprite, x, y, 0.0)
