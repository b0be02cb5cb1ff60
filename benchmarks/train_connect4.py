"""Learns the weights with which `best` judges Connect-4, by temporal differences in self-play.

It sees no solved position. Rerunning it rewrites pcg/_games/connect4/weights.npz.
"""

import numpy as np

from pcg._games.connect4 import patterns as patterns
from pcg._games.connect4.expert import ExpertWorld
from pcg._games.connect4.game import STATE, board_after
from pcg._games.world import DRAW, PLAYING, advance, copy_state, list_actions, outcome_of
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, generator, uniform

ROUNDS, GAMES_A_ROUND = 40, 200_000
FIRST_RATE, LAST_RATE = 0.006, 0.0005
EXPLORATION, LONGEST_OPENING, DECAY = 0.08, 10, 0.5


@inlined
def value_of(world, weights, slot):
    state = world.states[slot]
    if state["outcome"] != PLAYING:
        return 0.0 if state["outcome"] == DRAW else 1.0 - 2 * state["outcome"]
    patterns.read_columns(state["own"], state["filled"], state["mover"], world.columns)
    return patterns.evaluate(weights, 1.0, world.columns, state["mover"])


@inlined
def best_action(world, weights, slot, actions, count, rng):
    sign, best, best_value = 1 - 2 * world.states[slot]["mover"], 0, -2.0
    for i in range(count):
        copy_state(world, slot, slot + 1, rng)
        advance(world, slot + 1, actions[i])
        value = sign * value_of(world, weights, slot + 1)
        if value > best_value:
            best, best_value = i, value
    return best, sign * best_value


@kernel
def learn(world, weights, actions, targets, was_best, rng, games, rate):
    """Slot n holds the position after n moves."""
    for _ in range(games):
        ply, opening = 0, below(rng, LONGEST_OPENING + 1)
        while outcome_of(world, ply) == PLAYING:
            count = list_actions(world, ply, actions)
            best, targets[ply] = best_action(world, weights, ply, actions, count, rng)
            chosen = below(rng, count) if ply < opening or uniform(rng) < EXPLORATION else best
            was_best[ply] = chosen == best
            copy_state(world, ply, ply + 1, rng)
            advance(world, ply + 1, actions[chosen])
            ply += 1
        target = value_of(world, weights, ply)
        for slot in range(ply - 1, -1, -1):
            target = targets[slot] + DECAY * was_best[slot] * (target - targets[slot])
            step = rate * (target - value_of(world, weights, slot))
            for patch in range(patterns.PATCH_COUNT):
                weights[patterns.weight_number(world.columns, slot & 1, patch)] += step


def main():
    weights, rng = np.zeros(patterns.WEIGHT_COUNT, np.float32), generator(1)
    world = ExpertWorld(np.zeros(44, STATE), np.zeros(0, np.int8), np.zeros(7, np.int64))
    world.states[0] = board_after("")
    scratch = np.zeros(7, np.int32), np.zeros(43), np.zeros(43, np.bool_)
    for rate in np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS):
        learn(world, weights, *scratch, rng, GAMES_A_ROUND, rate)
    stored = np.clip(np.round(weights / patterns.UNIT), -127, 127).astype(np.int8)
    np.savez_compressed(patterns.WEIGHTS_FILE, weights=stored)


if __name__ == "__main__":
    main()
