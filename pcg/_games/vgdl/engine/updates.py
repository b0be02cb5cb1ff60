"""What each sprite other than an avatar does by itself in a tick."""

from pcg._games.vgdl.engine.chance import draw_double, draw_float, pick
from pcg._games.vgdl.engine.characters import choose_direction
from pcg._games.vgdl.engine.movement import begin_update, face, faces, move_passively, step_of, walk
from pcg._games.vgdl.engine.records import Game, Kind, Sprite, State
from pcg._games.vgdl.engine.sprites import create, is_overloaded, remove
from pcg._games.vgdl.vocabulary import Behaviour
from pcg._kernels.jit import inlined, subroutine

_MOST_COUNTED = 2**15 - 1


def update_kernel(game: Game, state: State) -> None:
    status = state.status
    for i in range(game.updated.start, game.updated.stop):
        kind, roster = game.kinds[game.lists[i]], state.rosters[game.lists[i]]
        if kind.is_inert and not (status.changed | status.changed_before) & kind.bit:
            continue
        number = roster.first
        for _ in range(roster.count):  # leaves out sprites created during this loop
            sprite = state.sprites[number]
            begin_update(sprite)
            if not kind.is_inert and not is_overloaded(state):
                _update(game, state, sprite, kind)
                sprite.age += 1
            number = sprite.next


@inlined
def _update(game: Game, state: State, sprite: Sprite, kind: Kind) -> None:
    behaviour = kind.behaviour
    is_spawner = Behaviour.SPAWNER <= behaviour <= Behaviour.RANDOM_SPAWNER
    if behaviour == Behaviour.RANDOM_MISSILE and faces(sprite, -1.0, -1.0):
        x, y = step_of(pick(state, 4))
        face(sprite, x, y)
    if is_spawner:
        _spawn(game, state, sprite, kind)
    move_passively(game, state, sprite)
    if behaviour >= Behaviour.WANDERER:
        walk(game, state, sprite, choose_direction(game, state, sprite, kind))
    elif 0 <= kind.time_to_live <= sprite.age or (is_spawner and 0 < kind.total <= sprite.count):
        remove(state, sprite)
    if behaviour == Behaviour.SPREADER and sprite.age == 1:
        _spread(game, state, sprite, kind)


@subroutine
def _spawn(game: Game, state: State, sprite: Sprite, kind: Kind) -> None:
    start, stop = int(kind.products.start), int(kind.products.stop)
    if kind.behaviour == Behaviour.RANDOM_BOMBER:
        walk(game, state, sprite, pick(state, 4))
    if kind.behaviour == Behaviour.RANDOM_SPAWNER and stop > start:
        start += pick(state, stop - start)
        stop = start + 1
    first_tick = state.status.tick - sprite.age
    if draw_float(state) >= kind.chance or (first_tick + state.status.tick) % kind.cooldown:
        return  # GVGAI adds those two, where one would expect it to subtract
    for i in range(start, stop):
        child = create(game, state, game.lists[i], sprite.x, sprite.y, False)
        if child.number:
            sprite.count = min(sprite.count + 1, _MOST_COUNTED)
            if kind.spawn_x or kind.spawn_y:
                face(child, kind.spawn_x, kind.spawn_y)
            elif faces(child, 0.0, 0.0):
                face(child, sprite.facing_x, sprite.facing_y)


@subroutine
def _spread(game: Game, state: State, sprite: Sprite, kind: Kind) -> None:
    for direction in range(4):
        if draw_double(state) < kind.chance:
            step_x, step_y = step_of(direction)
            x = sprite.last_x + int(step_x) * game.block
            y = sprite.last_y + int(step_y) * game.block
            create(game, state, kind.target, x, y, False)
