"""How non-player characters choose a direction. They choose on every tick, even while resting."""

from pcg._games.vgdl.engine.chance import draw_double, pick
from pcg._games.vgdl.engine.movement import NO_DIRECTION, step_of
from pcg._games.vgdl.engine.paths import cell_of, first_step
from pcg._games.vgdl.engine.records import NO_KIND, Game, Kind, Sprite, State
from pcg._games.vgdl.engine.sprites import list_kind, list_kinds
from pcg._games.vgdl.vocabulary import Behaviour
from pcg._kernels.jit import inlined, subroutine


@inlined
def choose_direction(game: Game, state: State, sprite: Sprite, kind: Kind) -> int:
    if kind.behaviour == Behaviour.WANDERER:
        return _wander(state, sprite, kind)
    if kind.behaviour == Behaviour.RANDOM_HUNTER and draw_double(state) < kind.epsilon:
        return pick(state, 4)
    if kind.behaviour >= Behaviour.HUNTER:
        return _hunt(game, state, sprite, kind)
    return _chase(game, state, sprite, kind)


@inlined
def _wander(state: State, sprite: Sprite, kind: Kind) -> int:
    if sprite.count < kind.cons:
        sprite.count += 1
    else:
        sprite.heading, sprite.count = pick(state, 4), 0
    return int(sprite.heading)


@subroutine
def _chase(game: Game, state: State, sprite: Sprite, kind: Kind) -> int:
    count = 0
    if kind.target != NO_KIND:
        count = list_kind(state, kind.target, state.targets, 0)
        if count == 0:
            count = list_kinds(game, state, game.kinds[kind.target].family, state.targets, 0)
    nearest = _keep_nearest(state, sprite, count, kind.behaviour == Behaviour.SIGHT_CHASER)
    if nearest and kind.behaviour == Behaviour.PATH_CHASER:
        sprite.count = kind.cons
        goal = cell_of(game, state.sprites[state.targets[0]])
        return first_step(game, state, cell_of(game, sprite), goal)
    options = 0
    for i in range(nearest):
        target = state.sprites[state.targets[i]]
        x, y = target.x - sprite.x, target.y - sprite.y
        if not 0 <= kind.reach < abs(x) + abs(y):
            for direction, closes in enumerate((y < 0, x < 0, y > 0, x > 0)):
                state.subjects[options] = direction
                options += closes != kind.flees
    return int(state.subjects[pick(state, options)]) if options else _wander(state, sprite, kind)


@inlined
def _keep_nearest(state: State, sprite: Sprite, count: int, by_sight: bool) -> int:
    """Leave in `targets` all that tie for the least distance, and return their number."""
    least, kept = 2**62, 0
    ahead_x, ahead_y = step_of(sprite.heading)
    for i in range(count):
        target = state.sprites[state.targets[i]]
        x, y = target.x - sprite.x, target.y - sprite.y
        is_ahead = x * ahead_y == y * ahead_x and x * ahead_x + y * ahead_y >= 0
        is_seen = is_ahead and sprite.heading != NO_DIRECTION
        distance = abs(x) + abs(y)
        if distance <= least and (is_seen or not by_sight):
            kept = kept + 1 if distance == least else 1
            least = distance
            state.targets[kept - 1] = target.number
    return kept


@subroutine
def _hunt(game: Game, state: State, sprite: Sprite, kind: Kind) -> int:
    """The direction towards one sprite, kept until caught, or to where it was last reachable."""
    prey = state.sprites[sprite.prey]
    if not sprite.prey or (prey.x == sprite.x and prey.y == sprite.y):
        count = 0
        if kind.target != NO_KIND:
            own = list_kind(state, kind.target, state.targets, 0)
            count = list_kinds(game, state, game.kinds[kind.target].family, state.targets, own)
        if count == 0:
            return pick(state, 4)
        if kind.picks_prey:
            sprite.prey = state.targets[pick(state, count)]
        else:
            _keep_nearest(state, sprite, count, False)
            sprite.prey = state.targets[0]
        state.sprites[sprite.prey].is_prey = True
    here, goal = cell_of(game, sprite), cell_of(game, state.sprites[sprite.prey])
    direction = first_step(game, state, here, goal)
    if direction == NO_DIRECTION and sprite.fallback:
        return first_step(game, state, here, sprite.fallback - 1)
    sprite.fallback = goal + 1
    return direction
