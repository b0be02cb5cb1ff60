"""The interface of every agent, and the random agent."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from pcg._games.game import Game, Move
from pcg._kernels.bits import Words
from pcg._kernels.random import draw_below


class Candidate(NamedTuple):
    """A search's statistics and verdict for one legal move."""

    move: Move
    visits: int
    value: float | None  # with two players, from 0 (the mover loses) to 1 (wins)
    proof: str | None = None  # "win", "draw" or "loss"
    is_bound: bool = False  # pruning showed only that the value is no higher


class Decision(NamedTuple):
    move: Move
    iterations: int = 0
    candidates: Sequence[Candidate] = ()


class Player(ABC):
    """An agent set up for one game. Its constructor compiles all the kernels that it needs."""

    @abstractmethod
    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        """Choose a move in `state`, which is not over. `history` is the moves that led to it."""

    def forget(self) -> None:  # noqa: B027
        """Discard all that was learnt from earlier moves, before another episode."""

    def see_end(self, state: Any, history: Sequence[Move]) -> None:  # noqa: B027
        """Receive the final state of an episode."""


class Agent(ABC):
    """A way to play, not yet tied to a game. A subclass is a dataclass whose fields are options."""

    @abstractmethod
    def player(self, game: Game) -> Player: ...


class Random(Agent):
    """Plays any legal move."""

    def player(self, game: Game) -> Player:
        return _RandomPlayer(game)


class _RandomPlayer(Player):
    def __init__(self, game: Game) -> None:
        self._game = game

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        moves = self._game.moves(state)
        return Decision(moves[draw_below(rng, len(moves))])
