"""Applies a rule's effect, and keeps the queue of timers."""

from pcg._games.vgdl.engine import creating_effects, moving_effects, vital_effects
from pcg._games.vgdl.engine.records import (
    LAST_TICK,
    MAX_TIMERS,
    MAX_WORK,
    Game,
    Rule,
    Sprite,
    State,
)
from pcg._games.vgdl.vocabulary import Effect
from pcg._kernels.jit import call_at, inlined


@inlined
def apply(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> None:
    """Apply the rule's effect and add its score. At an edge or a timer, `other` is sprite 0."""
    call_at(game.effect_kernel, (game, state, rule, sprite, other))


def effect_kernel(game: Game, state: State, rule: Rule, sprite: Sprite, other: Sprite) -> None:
    effect, holds = rule.effect, True
    state.status.work += 1
    if rule.needs_second and not other.number:
        holds = False
    elif effect < Effect.killSprite:
        moving_effects.apply(game, state, rule, sprite, other)
    elif effect < Effect.cloneSprite:
        holds = vital_effects.apply(game, state, rule, sprite, other)
    elif effect < Effect.addTimer:
        holds = creating_effects.apply(game, state, rule, sprite, other)
    else:
        queue_timer(state, rule.later, state.status.tick + rule.delay)
    if holds and effect == Effect.subtractHealthPoints:
        state.status.score += rule.fatal_score
    elif holds or not rule.scores_if_done:
        state.status.score += rule.score


@inlined
def queue_timer(state: State, rule: int, due: int) -> None:
    """Queue a rule for the tick `due`. Of timers due together, the last queued fires first."""
    status, at = state.status, state.status.timer_count
    if at == MAX_TIMERS:
        status.work += MAX_WORK
    elif due <= LAST_TICK:
        while at and state.timers[at - 1].due < due:
            state.timers[at] = state.timers[at - 1]
            at -= 1
        state.timers[at].due, state.timers[at].rule = due, rule
        status.work += status.timer_count - at
        status.timer_count += 1
