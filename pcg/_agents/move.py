"""`pcg.move`: what an agent plays in given positions."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcg._agents.tree_player import TreeAgent
from pcg._agents.user import agent_from
from pcg._base.errors import InputError, user_errors
from pcg._base.progress import progress_bar
from pcg._games.game import Game
from pcg._games.positions import Position, open_position, read_positions
from pcg._games.user import game_from
from pcg._kernels.random import choose_seed, generator

_warn = logging.getLogger("pcg").warning


@dataclass(frozen=True, kw_only=True)
class Choice:
    """An agent's move. Each of `candidates` has a `move`, `visits`, `value` and `proof`."""

    position: str
    move: Any
    iterations: int
    seconds: float
    seed: int
    candidates: Sequence[Any]


def move(
    game: Any,
    agent: Any = "best",
    *,
    positions: str | Sequence[str | os.PathLike[str]] | os.PathLike[str] = "",
    level: Any = None,
    seed: int | None = None,
) -> list[Choice]:
    """Ask an agent for its move in each position, which is the moves so far, such as "4453".

    `positions` is one, the `Path` of a file with one a line, or a list of these. Each is searched
    afresh from the same seed, so its answer does not depend on the others.
    """
    seed = choose_seed(seed)
    loaded, built = game_from(game, level), agent_from(agent)
    if isinstance(built, TreeAgent) and built.reuse:
        _warn("Warning: reuse does nothing here, as each position is searched afresh.")
    with user_errors("The game"):
        opened = _open_all(loaded, positions, seed)
        player, choices = built.player(loaded), []
        with progress_bar("Thinking") as progress:
            for text, (state, history) in opened:
                player.forget()
                loaded._renew_work()
                rng, started = generator(seed), time.perf_counter()
                decision = player.decide(state, history, rng)
                seconds = time.perf_counter() - started
                if why := loaded._overwork():
                    _warn("Warning: the move for %.60r may be a poor one, as %s.", text, why)
                choice = Choice(position=text, seconds=seconds, seed=seed, **decision._asdict())
                choices.append(choice)
                if len(opened) > 1:
                    progress(len(choices) / len(opened))
    return choices


def _open_all(game: Game, source: Any, seed: int) -> list[tuple[str, Position]]:
    texts = []
    for given in [source] if isinstance(source, str | int | os.PathLike) else source:
        if isinstance(given, os.PathLike):
            lines = read_positions(game, Path(given)).items()
            texts += [(f"{given}, line {number}: ", text) for number, text in lines]
        else:
            texts.append(("", str(given)))
    opened = []
    for place, text in texts:
        try:
            position = open_position(game, text, seed)
        except InputError as error:
            raise InputError(f"{place}{error}") from error.__cause__
        opened.append((game._joiner.join(map(game._name_of, position.history)), position))
    return opened
