"""The Python interface of a game. States are values: playing a move makes a new one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from random import Random
from typing import Any

from pcg._base.errors import InputError
from pcg._games.world import World

Move = Hashable

MAX_MOVES = 10_000  # in an episode, after which it is a draw


class Simulator(ABC):
    """The world that one agent searches, with conversions to and from Python states and moves."""

    world: World

    @abstractmethod
    def load(self, state: Any) -> None:
        """Put the state in slot 0."""

    def move_of(self, action: int) -> Move:
        return action

    def action_of(self, move: Any) -> int:
        return int(move)

    def count_work_apart(self, steps: int) -> None:  # noqa: B027
        """Give a video game's simulator its own spare work. Call this before using `world`."""

    def check(self) -> None:  # noqa: B027
        """Raise any error that occurred while a kernel ran, since the kernel could not raise it."""


class Game(ABC):
    """A game for one player or two. docs/games.md describes the members that agents may use."""

    players = 2
    has_chance = False
    _branching: int  # the most moves that a state can have
    _is_video = False
    _shape = (1, 1)  # a video game's rows and columns
    _noun = "move"
    _joiner = " "  # between the moves of a position

    @abstractmethod
    def start(self, rng: Random) -> Any: ...

    @abstractmethod
    def moves(self, state: Any) -> Sequence[Move]:
        """The legal moves, which are empty once the game is over."""

    @abstractmethod
    def play(self, state: Any, move: Any, rng: Random | None = None) -> Any: ...

    @abstractmethod
    def mover(self, state: Any) -> int: ...

    @abstractmethod
    def winner(self, state: Any) -> int | None: ...

    @abstractmethod
    def score(self, state: Any) -> float: ...

    @abstractmethod
    def text(self, state: Any) -> str: ...

    @abstractmethod
    def _simulator(self, slots: int) -> Simulator: ...

    def _begin(self, seed: int, chance: Random) -> Any:
        """The first state of a real episode. `chance` is the generator made from `seed`."""
        return self.start(chance)

    def _step(self, state: Any, move: Any, chance: Random) -> Any:
        """The state after a move in a real episode, as opposed to a simulated one."""
        return self.play(state, move, chance)

    def _renew_work(self) -> None:  # noqa: B027
        """Start counting the work of play again, as `_begin` does for each episode."""

    def _overwork(self) -> str:
        """Why play must be cut short, if it has passed its limit of counted work; or else ""."""
        return ""

    def _is_abandoned(self, state: Any) -> bool:
        """Whether the game ended at one of pcg's limits, and not by its own rules."""
        return False

    def _options(self, state: Any) -> Sequence[Move]:
        """The moves that are accepted, which may be more than agents are offered."""
        return self.moves(state)

    def _name_of(self, move: Any) -> str:
        """The move as a person types it: the tuple (1, 2) is 1,2."""
        return re.sub(r"""[\s()'"]""", "", str(move))

    def _player_name(self, player: int) -> str:
        return f"Player {player}" if self.players == 2 else "You"

    def _names_in(self, position: str) -> list[str]:
        return position.split()

    def _read_move(self, state: Any, name: str) -> Move:
        legal = {self._name_of(move): move for move in self._options(state)}
        typed = self._name_of(name)
        matches = [typed] if typed in legal else [n for n in legal if n.lower() == typed.lower()]
        if len(matches) != 1:
            raise InputError(f"{self._why_illegal(name)}. Choose from: {' '.join(legal):.300}")
        return legal[matches[0]]

    def _why_illegal(self, name: str) -> str:
        return f"{name!r:.40} is not a legal move there"
