"""Connect-4 with expert knowledge: positions keep their values, but the search is far smaller.

Moves that lose at once are left out, a game ends as soon as its winner is certain, and positions
are scored by the learnt weights of patterns.py.
"""

from typing import NamedTuple

import numpy as np

from pcg._games.connect4 import patterns as patterns
from pcg._games.connect4.bitboard import COLUMNS, list_columns, playable, safe_moves, threats
from pcg._games.connect4.game import Connect4, Connect4World
from pcg._games.connect4.solver import AT_LEAST_DRAW, is_refuted
from pcg._games.world import PLAYING, Actions, advance
from pcg._kernels.bits import ZERO, Integers, Words


class ExpertWorld(NamedTuple):
    states: np.ndarray
    weights: np.ndarray
    columns: Integers  # scratch

    def copy_state(self, source: int, target: int, rng: Words) -> None:
        self.states[target] = self.states[source]

    def list_actions(self, slot: int, actions: Actions) -> int:
        own, filled = self.states[slot]["own"], self.states[slot]["filled"]
        wins, safe = threats(own, filled) & playable(filled), safe_moves(own, filled)
        return list_columns(wins if wins else safe if safe else playable(filled), actions)

    def advance(self, slot: int, action: int) -> None:
        advance(Connect4World(self.states), slot, action)
        state = self.states[slot]
        own, filled = state["own"], state["filled"]
        if state["outcome"] != PLAYING:
            return
        if threats(own, filled) & playable(filled):
            state["outcome"] = state["mover"]
        elif safe_moves(own, filled) == ZERO or is_refuted(own, filled, AT_LEAST_DRAW):
            state["outcome"] = 1 - state["mover"]

    def outcome_of(self, slot: int) -> int:
        return int(self.states[slot]["outcome"])

    def mover_of(self, slot: int) -> int:
        return int(self.states[slot]["mover"])

    def score_of(self, slot: int) -> float:
        state = self.states[slot]
        patterns.read_columns(state["own"], state["filled"], state["mover"], self.columns)
        return patterns.evaluate(self.weights, patterns.UNIT, self.columns, state["mover"])


class ExpertConnect4(Connect4):
    def _world(self, states: np.ndarray) -> ExpertWorld:
        return ExpertWorld(states, patterns.load_weights(), np.zeros(COLUMNS, np.int64))
