"""Effects that move or turn sprites. None changes a last position, so stepBack undoes them too."""

from pcg._games.vgdl.engine.chance import draw_double, pick
from pcg._games.vgdl.engine.grid import place
from pcg._games.vgdl.engine.movement import (
    drift_of,
    face,
    move_actively,
    shift,
    step_back,
    step_of,
)
from pcg._games.vgdl.engine.records import MAX_WORK, NO_KIND, POOL, Game, Rule, Sprite, State
from pcg._games.vgdl.engine.sprites import kill, list_kind, list_kinds
from pcg._games.vgdl.vocabulary import Effect
from pcg._kernels.jit import inlined, subroutine


@subroutine
def apply(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> None:
    effect = rule.effect
    if effect == Effect.stepBack:
        _step_back(game, state, rule, sprite, other)
    elif effect == Effect.undoAll:
        _undo_all(game, state, rule)
    elif effect == Effect.bounceForward:
        _bounce_forward(game, state, sprite, other)
    elif effect == Effect.reverseDirection:
        face(sprite, -sprite.facing_x, -sprite.facing_y)
    elif effect == Effect.flipDirection:
        x, y = step_of(pick(state, 4))
        face(sprite, x, y)
    elif effect == Effect.turnAround:
        _turn_around(game, state, sprite)
    elif effect == Effect.wrapAround:
        _wrap_around(game, state, rule, sprite)
    elif effect == Effect.attractGaze:
        _attract_gaze(game, state, rule, sprite, other)
    elif effect == Effect.align:
        place(game, state, sprite, other.x, other.y)
        if rule.orients:
            face(sprite, other.facing_x, other.facing_y)
    elif effect == Effect.pullWithIt:
        _pull(game, state, rule, sprite, other)
    elif effect == Effect.teleportToExit:
        _teleport(game, state, sprite, game.kinds[other.kind].target)
    elif effect == Effect.setSpeedForAll:
        for i in range(list_kinds(game, state, game.kinds[rule.kind].family, state.targets, 0)):
            state.sprites[state.targets[i]].speed = rule.amount


@inlined
def _step_back(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> None:
    x, y = drift_of(sprite)
    if not (rule.is_exact and other.number and (x == 0) != (y == 0)):
        step_back(game, state, sprite)
    elif x:
        place(game, state, sprite, other.x - int(x) * game.block, sprite.y)
    else:
        place(game, state, sprite, sprite.x, other.y - int(y) * game.block)


@inlined
def _undo_all(game: Game, state: State, rule: Rule) -> None:
    for i in range(rule.choices.start, rule.choices.stop):
        kind = game.kinds[game.lists[i]]
        if kind.is_avatar or state.status.changed & kind.bit:  # a dead avatar has no updates
            for j in range(list_kind(state, game.lists[i], state.targets, 0)):
                step_back(game, state, state.sprites[state.targets[j]])


@inlined
def _bounce_forward(game: Game, state: State, sprite: Sprite, pusher: Sprite) -> None:
    drift_x, drift_y = drift_of(pusher)
    x = -drift_x if drift_x * pusher.facing_x < 0 else drift_x
    y = -drift_y if drift_y * pusher.facing_y < 0 else drift_y
    move_actively(game, state, sprite, x, y, pusher.speed)
    face(sprite, x, y)


@inlined
def _turn_around(game: Game, state: State, sprite: Sprite) -> None:
    step_back(game, state, sprite)
    for _ in range(2):
        sprite.rest = game.kinds[sprite.kind].cooldown
        move_actively(game, state, sprite, 0.0, 1.0, 0.0)
    face(sprite, -sprite.facing_x, -sprite.facing_y)


@inlined
def _wrap_around(game: Game, state: State, rule: Rule, sprite: Sprite) -> None:
    near, far = int(rule.amount * game.block), (1 + rule.amount) * game.block
    x, y = int(sprite.x), int(sprite.y)
    if sprite.facing_x:
        x = near if sprite.facing_x > 0 else int(game.width * game.block - far)
    elif sprite.facing_y:
        y = near if sprite.facing_y > 0 else int(game.height * game.block - far)
    place(game, state, sprite, x, y)
    sprite.rest = 0


@inlined
def _attract_gaze(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> None:
    if sprite.is_oriented and other.is_oriented and draw_double(state) < rule.chance:
        face(sprite, other.facing_x, other.facing_y)
        if rule.aligns and abs(sprite.facing_x) == 1 and sprite.facing_y == 0:
            place(game, state, sprite, sprite.x, other.y)
        elif rule.aligns:
            place(game, state, sprite, other.x, sprite.y)


@inlined
def _pull(game: Game, state: State, rule: Rule, sprite: Sprite, puller: Sprite) -> None:
    """Move the sprite with `puller`, at most once a tick for each line of the game's file."""
    status, pull = state.status, rule.line * POOL + int(sprite.number)
    status.work += status.pull_count if status.pull_count < POOL else MAX_WORK
    for i in range(status.pull_count):
        if state.pulls[i] == pull:
            return
    state.pulls[min(status.pull_count, POOL - 1)] = pull
    status.pull_count = min(status.pull_count + 1, POOL)
    x, y = drift_of(puller)
    shift(game, state, sprite, x, y, puller.speed)
    if rule.is_exact:
        place(game, state, sprite, puller.x, puller.y)


@inlined
def _teleport(game: Game, state: State, sprite: Sprite, exit_kind: int) -> None:
    count = 0 if exit_kind == NO_KIND else list_kind(state, exit_kind, state.targets, 0)
    if count == 0:
        kill(game, state, sprite)
        return
    way_out = state.sprites[state.targets[pick(state, count)]]
    place(game, state, sprite, way_out.x, way_out.y)
    sprite.rest = 0
    if way_out.is_oriented:
        face(sprite, way_out.facing_x, way_out.facing_y)
