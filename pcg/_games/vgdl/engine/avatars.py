"""Moves the avatar, and fires its weapons, according to the player's action."""

from pcg._games.vgdl.engine.grid import overlaps
from pcg._games.vgdl.engine.movement import (
    begin_update,
    face,
    move_actively,
    move_passively,
    step_of,
)
from pcg._games.vgdl.engine.records import Game, Kind, Sprite, State
from pcg._games.vgdl.engine.sprites import create, gain, held
from pcg._games.vgdl.vocabulary import NIL, USE, Behaviour
from pcg._kernels.jit import inlined


@inlined
def act(game: Game, state: State, wanted: int) -> None:
    avatar = state.sprites[state.status.avatar]
    if avatar.is_disabled or avatar.is_marked:
        return
    kind, action = game.kinds[avatar.kind], NIL
    for i in range(kind.actions.start, kind.actions.stop):
        if game.lists[i] == wanted:
            action = wanted
    begin_update(avatar)
    x, y = step_of(action)
    if kind.behaviour >= Behaviour.DRIFTER:
        _keep_moving(game, state, avatar, kind, x, y)
    elif move_actively(game, state, avatar, x, y, 0.0) and kind.behaviour == Behaviour.FACER:
        face(avatar, x, y)
    if action == USE:
        _shoot(game, state, avatar, kind)
    avatar.age += 1


@inlined
def _keep_moving(game: Game, state: State, avatar: Sprite, kind: Kind, x: float, y: float) -> None:
    is_right_angle = x * avatar.facing_x + y * avatar.facing_y == 0
    is_turner = kind.behaviour == Behaviour.TURNER
    if (x or y) and (kind.behaviour == Behaviour.RUNNER or (is_turner and is_right_angle)):
        face(avatar, x, y)
    move_passively(game, state, avatar)
    if is_turner and not overlaps(game, avatar, avatar.last_x, avatar.last_y):
        create(game, state, kind.target, avatar.last_x, avatar.last_y, False)


@inlined
def _shoot(game: Game, state: State, avatar: Sprite, kind: Kind) -> None:
    """Fire the first weapon that has ammunition, or needs none."""
    is_flak = kind.behaviour == Behaviour.FLAK
    for i in range(kind.products.start, kind.products.stop):
        entry = int(kind.ammo.start) + int(i - kind.products.start)
        is_limited = entry < kind.ammo.stop
        ammo = game.lists[entry] if is_limited else -1
        if is_limited and held(game, state, avatar, ammo) <= kind.least_ammo:
            continue
        ahead = 0 if is_flak else game.block
        x, y = int(avatar.x + avatar.facing_x * ahead), int(avatar.y + avatar.facing_y * ahead)
        shot = create(game, state, game.lists[i], x, y, False)
        if shot.number:
            gain(game, state, avatar, ammo, -kind.ammo_cost)
            if shot.is_oriented and not is_flak:
                face(shot, avatar.facing_x, avatar.facing_y)
        return
