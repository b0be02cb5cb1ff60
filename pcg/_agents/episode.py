"""Plays one episode: a game from its start to its end."""

import logging
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from pcg._agents.agent import Player
from pcg._games.game import MAX_MOVES, Game, Move
from pcg._kernels.random import generator


class Episode(NamedTuple):
    """The record of one episode, from the agent's point of view, whichever seat it had."""

    result: str  # "win", "draw" or "loss"
    score: float  # with two players, 1, a half or 0
    moves: Sequence[Move]  # both players'
    seat: int  # 0 if the agent was the first player
    seed: int  # of the game's chance
    is_cut_short: bool = False  # by one of pcg's limits, so that it has no winner


def play_episode(
    game: Game, players: Sequence[Player], seat: int, seed: int, opening: int = 0
) -> Episode:
    """Play an episode with `players[0]` in `seat`. `seed` fixes all chance, and the opening."""
    chance = Random(seed)
    seated = list(reversed(players) if seat else players)
    rngs = [generator(Random(f"{seed} {seat} {i}").getrandbits(64)) for i in range(len(players))]
    for player in players:
        player.forget()
    state, history = _random_opening(game, seed, chance, opening)
    while len(history) < MAX_MOVES and game.moves(state):
        mover = game.mover(state)
        move = seated[mover].decide(state, history, rngs[mover]).move
        if why := game._overwork():
            message = "Warning: a game was cut short after %s moves, with no winner: %s."
            logging.getLogger("pcg").warning(message, f"{len(history):,}", why)
            break
        history.append(move)
        state = game._step(state, move, chance)
    for player in players:
        player.see_end(state, history)
    winner = None if game.moves(state) else game.winner(state)
    is_cut_short = bool(game.moves(state) or game._is_abandoned(state))
    if game.players == 1:
        result, score = "win" if winner == 0 else "loss", game.score(state)
    elif winner is None:
        result, score = "draw", 0.5
    else:
        result, score = ("win", 1.0) if winner == seat else ("loss", 0.0)
    return Episode(result, score, history, seat, seed, is_cut_short)


def _random_opening(game: Game, seed: int, chance: Random, opening: int) -> tuple[Any, list[Move]]:
    """The state and history after `opening` random moves, stopping before one that ends play."""
    state, history = game._begin(seed, chance), list[Move]()
    while len(history) < opening and game.moves(state):
        move = chance.choice(game.moves(state))
        if not game.moves(after := game._step(state, move, chance)):
            break
        state = after
        history.append(move)
    return state, history
