"""What a match needs from an agent."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from pcg._games.game import Game, Move
from pcg._kernels.bits import Words
from pcg._kernels.random import draw_below


class Candidate(NamedTuple):
    """What a search made of one move."""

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
    """An agent at one game. Making one compiles all that it needs."""

    @abstractmethod
    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        """`history` is the moves that led to `state`, which is not over."""

    def forget(self) -> None:  # noqa: B027
        """Drop all that earlier moves taught, before another episode."""

    def see_end(self, state: Any, history: Sequence[Move]) -> None:  # noqa: B027
        """The episode is over."""


class Agent(ABC):
    """A way to play that knows no game. A subclass is a dataclass whose fields are options."""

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
