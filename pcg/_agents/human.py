"""The `human` agent, which asks for each move at the terminal."""

import sys
from collections.abc import Sequence
from typing import Any

from pcg._agents.agent import Agent, Decision, Player
from pcg._base.errors import InputError
from pcg._games.game import Game, Move
from pcg._kernels.bits import Words


class Human(Agent):
    """You, at the terminal. Type a move, or quit."""

    def player(self, game: Game) -> Player:
        return _HumanPlayer(game)


class _HumanPlayer(Player):
    def __init__(self, game: Game) -> None:
        self._game = game

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        game = self._game
        self._show(state, history)
        legal = " ".join(map(game._name_of, game._options(state)))
        while True:
            print(f"{game._player_name(game.mover(state))} to play ({legal:.200}): ", end="")
            sys.stdout.flush()
            line = sys.stdin.readline()
            try:
                return Decision(game._read_move(state, line.strip()))
            except InputError as error:
                if not line or line.strip().lower() in ("q", "quit", "exit"):
                    print()
                    raise KeyboardInterrupt from None
                print(f"No: {error}, or quit.")

    def see_end(self, state: Any, history: Sequence[Move]) -> None:
        game = self._game
        winner = None if game.moves(state) else game.winner(state)
        self._show(state, history)
        if game.players == 1:
            print(f"You {'won' if winner == 0 else 'did not win'}, scoring {game.score(state):g}.")
        else:
            print("A draw." if winner is None else f"{game._player_name(winner)} wins.")

    def _show(self, state: Any, history: Sequence[Move]) -> None:
        last = f"Last {self._game._noun}: {self._game._name_of(history[-1])}\n" if history else ""
        print(f"\n{last}{self._game.text(state)}")
