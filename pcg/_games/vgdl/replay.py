"""`pcg.replay`: a video game played by given actions."""

import logging
from collections import Counter
from dataclasses import dataclass
from typing import Any

from pcg._base.errors import InputError
from pcg._base.inputs import protects_inputs
from pcg._base.writing import check_distinct
from pcg._games.vgdl.files import find_game, open_game
from pcg._games.vgdl.pictures import art_for_pictures, states_of, write_pictures
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._kernels.random import choose_seed


@dataclass(frozen=True, kw_only=True)
class Replay:
    """The result of `replay`. `score`, `n`, `x` and `y` have an entry after each tick played."""

    seed: int
    score: list[int]
    n: list[int]  # live sprites
    x: list[float]  # of the avatar, in cells
    y: list[float]
    counts: dict[str, int]  # live sprites at the end, by type
    winner: str  # "win", "lose" or "none"
    ended: bool
    text: str  # the last state


@protects_inputs
def replay(
    game: Any,
    actions: str = "",
    *,
    level: Any = None,
    seed: int | None = None,
    png: Any = None,
    gif: Any = None,
    tileset: Any = None,
) -> Replay:
    """Play the letters U, D, L, R, S (use) and N (nothing), one a tick, until the game ends.

    `game` is a built-in name or a VGDL file, and `level` a number or a file. `png` and `gif` are
    paths for the last frame and for the whole episode, and `tileset` has your own art for them.
    """
    letters = "".join("".join(actions).replace(",", " ").upper().split())
    if stray := [i for i, letter in enumerate(letters) if letter not in ACTIONS][:1]:
        raise InputError(
            f"Action {stray[0] + 1} is {letters[stray[0]]!r}. Use U, D, L, R, S (use) or N (wait)."
        )
    seed = choose_seed(seed)
    check_distinct([png, gif], "The PNG and the GIF")
    live, rows = open_game(path := find_game(game), level), []
    art = art_for_pictures(path, live, tileset, png, gif)
    for state in states_of(live, seed, letters):
        rows.append((int(live.score(state)), live._live_count(state), *live._avatar_place(state)))
    score, n, x, y = ([row[i] for row in rows[1:]] for i in range(4))
    if len(score) < len(letters):
        message = "Warning: the game ended after %s of the %s actions."
        logging.getLogger("pcg").warning(message, f"{len(score):,}", f"{len(letters):,}")
    if png is not None or gif is not None:
        write_pictures(live, seed, letters[: len(score)], png, gif, art)
    return Replay(
        seed=seed,
        score=score,  # type: ignore[arg-type]
        n=n,  # type: ignore[arg-type]
        x=x,
        y=y,
        counts=dict(Counter(name for name, _, _ in live.sprites(state))),
        winner=live._verdict(state),
        ended=not live.moves(state),
        text=live.text(state),
    )
