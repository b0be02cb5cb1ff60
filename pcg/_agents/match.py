"""`pcg.play`: plays episodes of one game, and summarises them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pcg._agents.episode import Episode, play_episode
from pcg._agents.human import Human
from pcg._agents.user import agent_from
from pcg._base.errors import InputError, user_errors, whole_number
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._base.statistics import estimate, share_interval
from pcg._base.writing import check_distinct
from pcg._games.user import game_from
from pcg._games.vgdl.files import game_path
from pcg._kernels.random import choose_seed

MAX_EPISODES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Match:
    """Played `episodes`, each with the agent's `result`, `score` and `seat`, and all `moves`."""

    game: str
    agent: str
    opponent: str | None
    seed: int
    episodes: Sequence[Episode]
    interrupted: bool = False
    _is_video: bool = field(default=False, repr=False)

    def summary(self) -> dict[str, Any]:
        """The statistics that `pcg play --json` prints, with 95% intervals."""
        count, results = len(self.episodes), [episode.result for episode in self.episodes]
        score = estimate(episode.score for episode in self.episodes)
        win_rate = results.count("win") / count if count else None
        distinct = len({(e.seat, e.score, *e.moves) for e in self.episodes})
        evidence = distinct if self.opponent else count  # a game that repeats tells nothing new
        score_interval = None
        if score.mean is not None and self.opponent:
            score_interval = share_interval(score.mean, evidence)
        elif score.mean is not None and score.margin is not None:
            score_interval = score.mean - score.margin, score.mean + score.margin
        first = self.episodes[:1]
        replays = [{"seed": e.seed, "actions": "".join(map(str, e.moves))} for e in first]
        return {
            **{name: getattr(self, name) for name in ("game", "agent", "opponent", "seed")},
            "episodes": count,
            "distinct_episodes": distinct,
            "wins": results.count("win"),
            "draws": results.count("draw"),
            "losses": results.count("loss"),
            "cut_short": sum(episode.is_cut_short for episode in self.episodes),
            "win_rate": win_rate,
            "win_rate_interval": None if win_rate is None else share_interval(win_rate, evidence),
            "score_mean": score.mean,
            "score_interval": score_interval,
            "ticks_mean": estimate(len(episode.moves) for episode in self.episodes).mean,
            "replay": replays[0] if replays and self._is_video else None,
        }


@protects_inputs
def play(
    game: Any,
    agent: Any = "human",
    opponent: Any = None,
    *,
    level: Any = None,
    episodes: int = 1,
    opening: int = 0,
    seed: int | None = None,
    png: Any = None,
    gif: Any = None,
    tileset: Any = None,
) -> Match:
    """Play a game. With two players, `agent` moves first in every other episode, from the first.

    Each of `game`, `agent` and `opponent` is a spec, such as "mcts:ms=50" or "my.py::Mine", a class
    or an object. The opponent is "best" for a human, and otherwise "random". Each pair of episodes
    starts with the same `opening` random moves. Ctrl-C keeps the episodes that were finished.
    A video game may be a VGDL file. Its `level` is a number or a file, and `png` and `gif` are
    paths for pictures of the first episode, which `tileset` gives your own art.
    """
    episodes = whole_number("episodes", episodes, 1, MAX_EPISODES)
    opening = whole_number("opening", opening, 0, 1000)
    seed, agents = choose_seed(seed), [agent_from(agent)]
    wants_pictures = any(given is not None for given in (png, gif, tileset))
    is_video = (path := game_path(game)) is not None
    if wants_pictures and not is_video:
        raise InputError("Only a video game can be saved as a PNG or GIF.")
    check_distinct([png, gif], "The PNG and the GIF")
    loaded: Any = game_from(game, level)
    if wants_pictures and path:
        from pcg._games.vgdl.pictures import art_for_pictures, write_pictures

        art = art_for_pictures(path, loaded, tileset, png, gif)
    if loaded.players == 2:
        default = "best" if isinstance(agents[0], Human) else "random"
        opponent = default if opponent is None else opponent
        agents.append(agent_from(opponent))
    elif opponent is not None:
        raise InputError(f"{label_of(game)} is for one player. Leave out the opponent.")
    has_human = any(isinstance(built, Human) for built in agents)
    finished: list[Episode] = []
    with user_errors("The game"), progress_bar("Playing") as progress, suppress(KeyboardInterrupt):
        players = [built.player(loaded) for built in agents]
        for number in range(episodes):
            if not has_human:
                progress(number / episodes)
            pair, seat = divmod(number, loaded.players)
            episode_seed = Random(f"{seed} {pair}").getrandbits(40)
            finished.append(play_episode(loaded, players, seat, episode_seed, opening))
    if wants_pictures and finished:
        write_pictures(loaded, finished[0].seed, list(map(str, finished[0].moves)), png, gif, art)
    return Match(
        _is_video=is_video,
        game=str(game) if is_video else label_of(game),
        agent=label_of(agent),
        opponent=None if opponent is None else label_of(opponent),
        seed=seed,
        episodes=finished,
        interrupted=len(finished) < episodes,
    )
