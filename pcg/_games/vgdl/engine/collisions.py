"""Finds what each rule applies to: on a timer, at the level's edge, or in a collision.

A rule that met nothing when last run is skipped until a sprite of its kinds moves or is created.
"""

import numpy as np

from pcg._games.vgdl.engine.effects import apply, queue_timer
from pcg._games.vgdl.engine.grid import list_contacts, may_touch, overlaps
from pcg._games.vgdl.engine.movement import step_back
from pcg._games.vgdl.engine.records import NO_KIND, Game, Rule, Sprite, State
from pcg._games.vgdl.engine.sprites import count_all, is_overloaded, list_kinds
from pcg._games.vgdl.vocabulary import Effect
from pcg._kernels.jit import inlined


@inlined
def run_timers(game: Game, state: State) -> None:
    status, nobody = state.status, state.sprites[0]
    while status.timer_count and state.timers[status.timer_count - 1].due <= status.tick:
        status.timer_count -= 1
        number = state.timers[status.timer_count].rule
        rule = game.rules[number]
        state.subjects[0] = 0  # what addTimer queues is applied once, to no sprite
        count = 1
        if rule.first != NO_KIND:
            count = list_kinds(game, state, rule.subjects, state.subjects, 0)
        for i in range(count):
            sprite = state.sprites[state.subjects[i]]
            if is_overloaded(state):
                return
            if not (sprite.is_marked or sprite.is_disabled):
                score = status.score + rule.score  # a timer scores even if the condition fails
                apply(game, state, rule, sprite, nobody)
                status.score = score
        if rule.repeats:
            queue_timer(state, number, status.tick + max(1, rule.delay))


@inlined
def run_edges(game: Game, state: State) -> None:
    right, bottom = (game.width - 1) * game.block, (game.height - 1) * game.block
    for number in range(game.edge_rules):
        rule = game.rules[number]
        if not (state.touched[number] or _changed(state) & rule.first_mask):
            continue
        state.touched[number] = False
        for i in range(list_kinds(game, state, rule.subjects, state.subjects, 0)):
            sprite = state.sprites[state.subjects[i]]
            if is_overloaded(state):
                return
            is_inside = (0 <= sprite.x <= right) & (0 <= sprite.y <= bottom)
            if not (is_inside or sprite.is_marked or sprite.is_disabled):
                state.touched[number] = True
                apply(game, state, rule, sprite, state.sprites[0])


@inlined
def run_collisions(game: Game, state: State) -> None:
    status = state.status
    for number in range(game.edge_rules, game.collision_rules):
        rule, was_touched = game.rules[np.uint32(number)], state.touched[np.uint32(number)] != 0
        can_meet = bool(status.present & rule.first_mask) & bool(status.present & rule.second_mask)
        if can_meet & (was_touched | bool(_changed(state) & (rule.first_mask | rule.second_mask))):
            is_shielded = status.is_shielded and bool(state.shielded[number])
            state.touched[number] = is_shielded or _collide(game, state, rule, was_touched)
    if status.is_shielded:
        status.is_shielded = False
        for number in range(game.collision_rules):
            state.shielded[number] = False


@inlined
def _changed(state: State) -> np.uint64:
    kinds: np.uint64 = state.status.changed | state.status.changed_before
    return kinds


@inlined
def _collide(game: Game, state: State, rule: Rule, was_touched: bool) -> bool:
    """Apply the rule to each pair of sprites in contact. Returns whether there was any contact."""
    serial, is_touched = state.status.serial, False  # what the rule itself creates takes no part
    firsts = count_all(game, state, rule.subjects)
    state.status.work += firsts
    if is_overloaded(state) or (firsts > 2 and _seconds_touch_none(game, state, rule, firsts)):
        return False
    for i in range(rule.subjects.start, rule.subjects.stop):
        kind = np.uint32(game.lists[i])
        if was_touched or _changed(state) & (game.kinds[kind].bit | rule.second_mask):
            number = state.rosters[kind].first
            while number and state.sprites[number].serial < serial:
                sprite = state.sprites[number]
                if may_touch(game, state, sprite, rule.second_mask) and not sprite.is_marked:
                    is_touched |= _collide_one(game, state, rule, sprite, serial)
                number = sprite.next
    return is_touched


@inlined
def _seconds_touch_none(game: Game, state: State, rule: Rule, firsts: int) -> bool:
    """A shortcut: whether the second family is the smaller and touches none of the first."""
    family = game.kinds[rule.second].family
    if count_all(game, state, family) >= firsts:
        return False
    for i in range(family.start, family.stop):
        number = state.rosters[game.lists[i]].first
        while number:
            sprite = state.sprites[number]
            if may_touch(game, state, sprite, rule.first_mask) and (
                is_overloaded(state)
                or list_contacts(game, state, sprite, rule.first, state.status.serial)
            ):
                return False
            number = sprite.next
    return True


@inlined
def _collide_one(game: Game, state: State, rule: Rule, sprite: Sprite, serial: int) -> bool:
    count = 0 if is_overloaded(state) else list_contacts(game, state, sprite, rule.second, serial)
    for i in range(count - 1, -1, -1):
        other = state.sprites[np.uint16(state.contacts[i])]
        if sprite.is_marked or is_overloaded(state) or not overlaps(game, sprite, other.x, other.y):
            continue
        if rule.effect == Effect.stepBack and not rule.is_exact:  # by far the commonest
            step_back(game, state, sprite)
            state.status.score += rule.score
        else:
            apply(game, state, rule, sprite, other)
    return count > 0
