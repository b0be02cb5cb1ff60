"""Adapts a user's agent: any object with `choose(game, state, rng)`."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pcg._agents.agent import Agent, Decision, Player
from pcg._base import registry
from pcg._base.errors import InputError, user_errors
from pcg._games.game import Game, Move
from pcg._kernels.bits import Words
from pcg._kernels.random import draw_below


def agent_from(source: Any) -> Agent:
    """An agent from a spec, a class, a function that makes one, or an object."""
    plugin = registry.build("agent", source)
    return plugin if isinstance(plugin, Agent) else _UserAgent(plugin)


class _UserAgent(Agent):
    def __init__(self, plugin: Any) -> None:
        if not callable(getattr(plugin, "choose", None)):
            raise InputError(
                f"{type(plugin).__name__} is not an agent. It needs a method "
                "choose(game, state, rng) that returns a move."
            )
        self._plugin = plugin

    def player(self, game: Game) -> Player:
        return _UserPlayer(self._plugin, game)


class _UserPlayer(Player):
    def __init__(self, plugin: Any, game: Game) -> None:
        self._plugin, self._game = plugin, game

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        name, legal = type(self._plugin).__name__, self._game._options(state)
        with user_errors(f"The agent {name}"):
            move = self._plugin.choose(self._game, state, Random(draw_below(rng, 2**53)))
            if move not in legal:
                raise InputError(
                    f"The agent {name} chose {move!r:.100}, not one of {legal!r:.200}."
                )
        return Decision(legal[legal.index(move)])
