"""Adapts a user's game: any object with `start`, `moves`, `play` and `winner`."""

import inspect
import math
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, one_of, user_errors
from pcg._games.bridge import Bridge
from pcg._games.game import Game, Move, Simulator
from pcg._games.vgdl.files import built_in_games, game_path, open_game

# A game seems endless after this many simulated moves in a row that meet no end of it. A wide but
# shallow search shows little, so one line of play, or else the real game, must also have been long.
MAX_IDLE_MOVES = 20_000_000
LONG_LINE, LONG_GAME = 1000, 500

_ROUNDING = 1e-6


def game_from(source: Any, level: Any = None) -> Game:
    """A game from a spec, a VGDL file, a class, a function that makes one, or an object."""
    if path := game_path(source):
        return open_game(path, level)
    if isinstance(source, str) and not re.search(r"::|\.py$", source):
        names = [*map(str.lower, registry.names("game")), *built_in_games()]
        if one_of("game", source.partition(":")[0], names) in built_in_games():
            raise InputError(f"A video game takes no options, as in {source!r}. Use --level.")
    plugin = registry.build("game", source)
    if level is not None:
        raise InputError("Only a video game has levels. Leave out the level.")
    return plugin if isinstance(plugin, Game) else UserGame(plugin)


class UserGame(Game):
    _branching = 4096

    def __init__(self, plugin: Any) -> None:
        self._plugin, self._last = plugin, None  # the latter is the state that was made last
        self._idle_moves = self._line = self._real_moves = 0
        self.players = getattr(plugin, "players", 2)
        name = type(plugin).__name__
        if self.players not in (1, 2):
            raise InputError(f"{name} must have 1 or 2 players, not {self.players!r}.")
        needed = ["start", "moves", "play", "winner"] + ["mover"] * (self.players == 2)
        if missing := [method for method in needed if not callable(getattr(plugin, method, None))]:
            raise InputError(f"{name} is not a game. It lacks the methods {', '.join(missing)}.")
        self.has_chance = _takes_rng(plugin.play)

    def __getattr__(self, name: str) -> Any:
        """Forward other attributes to the user's object, since the user's agents may need them."""
        if name == "_plugin" or name.startswith("__"):  # as asked of a copy that is still empty
            raise AttributeError(name)
        return getattr(self._plugin, name)

    def start(self, rng: Random) -> Any:
        with user_errors("The game's start"):
            plugin = self._plugin
            state = plugin.start(rng=rng) if _takes_rng(plugin.start) else plugin.start()
            before = repr(state), self.moves(state)
            if before[1] and self.play(state, before[1][0], Random(0)) is None:
                raise TypeError("play must return the next state")
            if before != (repr(state), self.moves(state)):
                raise TypeError("play must leave its state as it was, and return a new one")
        return state

    def moves(self, state: Any) -> Sequence[Move]:
        moves = list(self._plugin.moves(state))
        if len(moves) > self._branching:
            raise InputError(f"A state has {len(moves):,} moves. The limit is {self._branching:,}.")
        return moves

    def play(self, state: Any, move: Any, rng: Random | None = None) -> Any:
        self._idle_moves += 1
        if self._line < LONG_LINE:
            self._line = self._line + 1 if state is self._last else 1
        if self.has_chance:
            after = self._last = self._plugin.play(state, move, rng=rng or Random())
        else:
            after = self._last = self._plugin.play(state, move)
        return after

    def mover(self, state: Any) -> int:
        return _player("mover", self._plugin.mover(state)) if self.players == 2 else 0

    def winner(self, state: Any) -> int | None:
        self._idle_moves = self._line = 0  # a search has met an end
        winner = self._plugin.winner(state)
        if isinstance(winner, bool) and self.players == 1:
            return int(not winner)
        return None if winner is None else _player("winner", winner)

    def score(self, state: Any) -> float:
        score = float(self._plugin.score(state)) if hasattr(self._plugin, "score") else 0.0
        if not math.isfinite(score):
            raise InputError(f"The game's score must be a finite number, not {score}.")
        return score

    def estimate(self, state: Any) -> float:
        guess = float(self._plugin.estimate(state)) if hasattr(self._plugin, "estimate") else 0.0
        if not abs(guess) <= 1 + _ROUNDING:
            raise InputError(f"The game's estimate must be from -1 to 1, not {guess}.")
        return max(-1.0, min(1.0, guess))

    def text(self, state: Any) -> str:
        return str(self._plugin.text(state) if hasattr(self._plugin, "text") else state)

    def _begin(self, seed: int, chance: Random) -> Any:
        self._renew_work()
        return self.start(chance)

    def _step(self, state: Any, move: Any, chance: Random) -> Any:
        after = self.play(state, move, chance)
        self._real_moves += 1
        is_at_risk = self.players == 1 and self._idle_moves > MAX_IDLE_MOVES // 2
        if is_at_risk and self.score(after) != self.score(state):
            self._renew_work()
        return after

    def _renew_work(self) -> None:
        self._idle_moves = self._line = self._real_moves = 0

    def _overwork(self) -> str:
        is_long = self._line >= LONG_LINE or self._real_moves >= LONG_GAME
        if self._idle_moves <= MAX_IDLE_MOVES or not is_long:
            return ""
        return f"the agents tried over {MAX_IDLE_MOVES:,} moves and met no end of the game"

    def _simulator(self, slots: int) -> Simulator:
        return Bridge(self, slots, self.score if self.players == 1 else self.estimate)


def _takes_rng(method: Any) -> bool:
    return "rng" in inspect.signature(method).parameters


def _player(method: str, answer: Any) -> int:
    if answer not in (0, 1):
        raise InputError(f"The game's {method} returned {answer!r:.100}. Players are 0 and 1.")
    return int(answer)
