"""Effects that spawn sprites, or replace them with others."""

import numpy as np

from pcg._games.vgdl.engine.chance import draw_double, pick
from pcg._games.vgdl.engine.grid import overlaps
from pcg._games.vgdl.engine.movement import face, faces
from pcg._games.vgdl.engine.records import Game, Rule, Sprite, State, length_of
from pcg._games.vgdl.engine.sprites import count_all, create, gain, held, kill, list_kind, remove
from pcg._games.vgdl.vocabulary import Effect
from pcg._kernels.jit import inlined, subroutine


@subroutine
def apply(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> bool:
    """Apply a spawning or transforming effect. Returns whether its condition held."""
    effect = rule.effect
    if effect == Effect.cloneSprite:
        create(game, state, sprite.kind, sprite.x, sprite.y, False)
    elif effect < Effect.transformTo:
        return draw_double(state) < rule.chance and _spawn(game, state, rule, sprite, other)
    elif effect == Effect.transformTo and not sprite.is_disabled:
        _replace(game, state, rule, sprite, other, rule.kind)
    elif effect == Effect.transformToAll:
        _replace_all(game, state, rule, other)
    elif effect == Effect.transformIfCount:
        holds = rule.least <= count_all(game, state, game.kinds[rule.counted].family) <= rule.most
        _replace(game, state, rule, sprite, other, rule.kind if holds else rule.other_kind)
        return bool(holds)
    elif effect == Effect.transformToRandomChild and length_of(rule.choices):
        kind = game.lists[rule.choices.start + pick(state, length_of(rule.choices))]
        _replace(game, state, rule, sprite, other, np.int64(kind))
    elif effect == Effect.transformToSingleton:
        _replace_all(game, state, rule, other)
        new = state.sprites[_replace(game, state, rule, sprite, other, rule.kind)]
        if new.number and rule.takes_facing:
            new.is_oriented = True
            face(new, -other.facing_x, -other.facing_y)
    return True


@inlined
def _spawn(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> bool:
    effect, x, y = rule.effect, np.int64(sprite.x), np.int64(sprite.y)
    if effect == Effect.spawnIfHasMore:
        if held(game, state, sprite, rule.resource) < rule.limit:
            return False
        gain(game, state, sprite, rule.resource, -rule.spend)
    elif effect == Effect.spawnIfHasLess and held(game, state, sprite, rule.resource) > rule.limit:
        return False
    elif effect >= Effect.spawnBehind:
        if rule.steps_back and overlaps(game, other, other.last_x, other.last_y):
            return False
        x = (other.last_x if rule.steps_back else other.x) + int(rule.step_x) * game.block
        y = (other.last_y if rule.steps_back else other.y) + int(rule.step_y) * game.block
    create(game, state, rule.kind, int(x), int(y), False)
    return True


@inlined
def _replace_all(game: Game, state: State, rule: Rule, other: Sprite) -> None:
    for i in range(list_kind(state, rule.kind, state.targets, 0)):
        _replace(game, state, rule, state.sprites[state.targets[i]], other, rule.other_kind)


@subroutine
def _replace(
    game: Game, state: State, rule: Rule, old: Sprite, other: Sprite, kind: np.int64
) -> int:
    """Replace `old` with a sprite of `kind`, and return its number. If that is 0, `old` stays."""
    is_forced = Effect.transformToAll <= rule.effect <= Effect.transformIfCount
    is_swap = rule.effect == Effect.transformToSingleton
    new = create(game, state, int(kind), old.x, old.y, is_forced)
    if not new.number:
        return 0
    new.last_x, new.last_y = old.last_x, old.last_y
    for resource in range(game.resource_count):
        gain(game, state, new, resource, held(game, state, old, resource))
    if not is_swap:
        new.health = old.health
    are_oriented = old.is_oriented and new.is_oriented
    if are_oriented if is_swap else rule.forces_facing or (are_oriented and faces(new, 0.0, 0.0)):
        face(new, old.facing_x, old.facing_y)
    if game.kinds[old.kind].is_avatar and game.kinds[kind].is_avatar:
        state.status.avatar, state.status.avatar_kind = new.number, kind
        remove(state, old)
    else:
        kill(game, state, old)
    if rule.kills_second and not is_swap:
        remove(state, other)
    return int(np.int64(new.number))
