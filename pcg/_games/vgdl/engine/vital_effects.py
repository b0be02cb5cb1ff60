"""Effects on life, health and resources."""

from pcg._games.vgdl.description import MAX_KINDS
from pcg._games.vgdl.engine.movement import drift_of
from pcg._games.vgdl.engine.records import Game, Rule, Sprite, State
from pcg._games.vgdl.engine.sprites import gain, held, kill, list_kind, remove
from pcg._games.vgdl.vocabulary import Effect
from pcg._kernels.jit import inlined, subroutine


@subroutine
def apply(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> bool:
    """Apply an effect on life, health or resources. Returns whether its condition held."""
    effect = rule.effect
    if effect == Effect.killAll:
        _kill_all(game, state, rule.kind)
    elif effect == Effect.shieldFrom:
        _shield(game, state, rule, sprite)
    elif effect == Effect.addHealthPoints or effect == Effect.addHealthPointsToMax:
        return _heal(game, state, rule, sprite, other)
    elif effect == Effect.changeResource:
        return _change_resource(game, state, rule, sprite, other)
    elif effect >= Effect.collectResource:
        return _collect(game, state, rule, sprite, other)
    elif _is_fatal(game, state, rule, sprite, other):
        kill(game, state, sprite)
        if effect == Effect.killBoth:
            kill(game, state, other)
        if effect == Effect.killIfOtherHasMore and rule.subtracts:
            gain(game, state, other, rule.resource, -rule.limit)
    else:
        return False
    return True


@inlined
def _is_fatal(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> bool:
    effect = rule.effect
    if effect == Effect.killIfFromAbove:
        return bool(sprite.last_y > other.last_y + game.block // 2 and other.y > other.last_y)
    if Effect.killIfFrontal <= effect <= Effect.killIfNotFrontal:
        (x, y), (other_x, other_y) = drift_of(sprite), drift_of(other)
        is_head_on = x == -other_x and y == -other_y
        return (x == 0 and y == 0) or is_head_on == bool(effect == Effect.killIfFrontal)
    if effect == Effect.killIfHasMore:
        return bool(held(game, state, sprite, rule.resource) >= rule.limit)
    if effect == Effect.killIfHasLess:
        return bool(held(game, state, sprite, rule.resource) <= rule.limit)
    if effect == Effect.killIfOtherHasMore:
        return bool(held(game, state, other, rule.resource) >= rule.limit)
    if effect == Effect.subtractHealthPoints:
        sprite.health -= rule.value
        return bool(sprite.health <= rule.limit)
    return True


@inlined
def _kill_all(game: Game, state: State, kind: int) -> None:
    """Kill each sprite of a kind. Repeats, as from a pile, are skipped until a sprite is made."""
    request = state.status.serial * MAX_KINDS + kind
    if state.status.latest_kill_all != request:
        state.status.latest_kill_all = request
        for i in range(list_kind(state, kind, state.targets, 0)):
            kill(game, state, state.sprites[state.targets[i]])


@inlined
def _heal(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> bool:
    most = game.kinds[sprite.kind].most_health
    if rule.effect == Effect.addHealthPoints and sprite.health + rule.value >= most:
        return False
    sprite.health = min(sprite.health + rule.value, most)
    if rule.kills_second and other.number:
        kill(game, state, other)
    return True


@inlined
def _shield(game: Game, state: State, rule: Rule, sprite: Sprite) -> None:
    for i in range(rule.choices.start, rule.choices.stop):
        state.status.work += 1
        if game.rules[game.lists[i]].first == sprite.kind:
            state.shielded[game.lists[i]] = state.status.is_shielded = True


@inlined
def _change_resource(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> bool:
    capacity = game.capacities[rule.resource] if rule.resource >= 0 else 0
    if held(game, state, sprite, rule.resource) + rule.value > capacity:
        return False
    gain(game, state, sprite, rule.resource, rule.value)
    if rule.kills_resource:
        remove(state, other)
    return True


@inlined
def _collect(game: Game, state: State, rule: Rule, sprite: Sprite, collector: Sprite) -> bool:
    kind, is_plain = game.kinds[sprite.kind], rule.effect == Effect.collectResource
    if not kind.is_resource:
        return bool(is_plain)
    room = game.capacities[kind.resource] - held(game, state, collector, kind.resource)
    if room <= 0 if is_plain else held(game, state, collector, rule.resource) < rule.value:
        return False
    if rule.kills_resource:
        remove(state, sprite)
    if is_plain or kind.value <= room:
        gain(game, state, collector, kind.resource, min(kind.value, room))
        return True
    return False
