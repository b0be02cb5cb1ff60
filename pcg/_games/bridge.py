"""Lets kernels play a Python game through a C callback, so each search is written only once."""

import ctypes
from collections.abc import Callable, Hashable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import user_errors
from pcg._games.game import Game, Move, Simulator
from pcg._games.world import DRAW, PLAYING, Actions
from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import inlined
from pcg._kernels.random import below

_COPY, _LIST, _PICK, _ADVANCE, _SCORE, _KEY = range(6)
_MOST_KEYS = 1_000_000
_CALL = ctypes.CFUNCTYPE(None, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


class PythonWorld(NamedTuple):
    """A world that calls a `Bridge`. After an error it gives draws and zeros, so kernels end."""

    call: Any
    answer: Floats
    listed: Actions
    outcomes: Integers
    movers: Integers
    counts: Integers  # the number of legal moves in each slot

    def copy_state(self, source: int, target: int, rng: Words) -> None:
        self.outcomes[target] = DRAW
        _ask(self, _COPY, source, target, below(rng, 2**53))

    def list_actions(self, slot: int, actions: Actions) -> int:
        _ask(self, _LIST, slot, 0, 0)
        for i in range(self.counts[slot]):
            actions[i] = self.listed[i]
        return int(self.counts[slot])

    def random_action(self, slot: int, scratch: Actions, rng: Words) -> int:
        return int(_ask(self, _PICK, slot, below(rng, self.counts[slot]), 0))

    def advance(self, slot: int, action: int) -> None:
        self.outcomes[slot] = DRAW
        _ask(self, _ADVANCE, slot, action, 0)

    def outcome_of(self, slot: int) -> int:
        return int(self.outcomes[slot])

    def mover_of(self, slot: int) -> int:
        return int(self.movers[slot])

    def score_of(self, slot: int) -> float:
        return _ask(self, _SCORE, slot, 0, 0)

    def key_of(self, slot: int) -> np.uint64:
        return np.uint64(_ask(self, _KEY, slot, 0, 0))


@inlined
def _ask(world: PythonWorld, operation: int, slot: int, first: int, second: int) -> float:
    world.answer[0] = 0.0
    world.call(operation, slot, first, second)
    return float(world.answer[0])


class Bridge(Simulator):
    """The simulator of a Python game. It holds the states, and numbers moves as it meets them."""

    def __init__(self, game: Game, slots: int, score: Callable[[Any], float]) -> None:
        self._game, self._score = game, score
        self._states: list[Any] = [None] * slots
        self._legal: list[Any] = [()] * slots
        self._actions: dict[Move, int] = {}
        self._moves: list[Move] = []
        self._keys: dict[Hashable, int] = {}
        self._errors: list[BaseException] = []
        self._rng = Random(0)
        listed = np.zeros(game._branching, np.int32)
        by_slot = np.zeros((3, slots), np.int64)
        self.world = PythonWorld(_CALL(self._call), np.zeros(1), listed, *by_slot)

    def load(self, state: Any) -> None:
        self._keys.clear()
        with user_errors("The game"):
            self._store(0, state)

    def move_of(self, action: int) -> Move:
        return self._moves[action]

    def action_of(self, move: Any) -> int:
        if move not in self._actions:
            self._actions[move] = len(self._moves)
            self._moves.append(move)
        return self._actions[move]

    def check(self) -> None:
        if self._errors:
            with user_errors("The game"):
                raise self._errors.pop()

    def _call(self, operation: int, slot: int, first: int, second: int) -> None:
        try:
            if not self._errors:
                self._perform(operation, slot, first, second)
        except BaseException as error:  # an exception cannot pass through compiled code
            self._errors.append(error)

    def _perform(self, operation: int, slot: int, first: int, second: int) -> None:
        world, state = self.world, self._states[slot]
        if operation == _ADVANCE:
            self._store(slot, self._game.play(state, self._moves[first], self._rng))
        elif operation == _PICK:
            world.answer[0] = self.action_of(self._legal[slot][first])
        elif operation == _COPY:
            if self._game.has_chance:
                self._rng.seed(second)
            self._states[first], self._legal[first] = state, self._legal[slot]
            for array in (world.outcomes, world.movers, world.counts):
                array[first] = array[slot]
        elif operation == _LIST:
            world.listed[: world.counts[slot]] = [*map(self.action_of, self._legal[slot])]
        else:
            world.answer[0] = self._score(state) if operation == _SCORE else self._key(state)

    def _store(self, slot: int, state: Any) -> None:
        self._states[slot] = state
        legal = self._legal[slot] = self._game.moves(state)
        self.world.counts[slot] = len(legal)
        if legal:
            self.world.movers[slot] = self._game.mover(state)
            self.world.outcomes[slot] = PLAYING
        else:
            winner = self._game.winner(state)
            self.world.outcomes[slot] = DRAW if winner is None else winner

    def _key(self, state: Any) -> int:
        """The state's serial number, or 0. Python's hashes will not do: hash(-1) == hash(-2)."""
        try:
            if len(self._keys) < _MOST_KEYS:
                return self._keys.setdefault(state, len(self._keys) + 1)
            return self._keys.get(state, 0)
        except TypeError:  # it cannot be hashed
            return 0
