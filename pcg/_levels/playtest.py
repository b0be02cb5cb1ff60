"""Play-tests a level with a strong agent, a random one and an idle one."""

from typing import NamedTuple

from pcg._agents.best import Best
from pcg._games.vgdl.cost import MOVE_SECONDS, tick_seconds
from pcg._games.vgdl.engine.records import LAST_TICK
from pcg._games.vgdl.game import VideoGame
from pcg._kernels.random import generator
from pcg._levels.replays import Replayer
from pcg._levels.roles import Roles

_SETUP_SECONDS = 0.005
_GRACE_TICKS = 15  # that a person needs to look at a level
# Sprites can pile up, so an attempt gets this long for each tick of a move's budget.
_MAX_TICK_SECONDS = 0.005


class Attempt(NamedTuple):
    actions: str
    is_won: bool
    progress: float  # from 0 to 1


class Playtest:
    """Plays one level. The strong agent gives up after `patience` ticks without progress."""

    def __init__(self, game: VideoGame, roles: Roles, *, ticks: int, patience: int) -> None:
        self._game, self._roles, self._ticks = game, roles, ticks
        self._patience = LAST_TICK + 1 if roles.is_won_by_survival else patience
        self._replayer = Replayer(game)
        self._goals = [game._tables.numbers[name] for name in roles.goals]
        self._moves, self._tick_seconds = 0, 0.0  # the latter summed over the moves

    @property
    def seconds(self) -> float:
        """The time spent so far, by a model and not a clock, so that a seed repeats a result."""
        ticks = self._moves * self._ticks + self._replayer.ticks
        mean_tick = self._tick_seconds / max(1, self._moves)
        return _SETUP_SECONDS + self._moves * MOVE_SECONDS + ticks * mean_tick

    @property
    def is_cut_short(self) -> bool:
        """Whether sprites piled up so much that the random and idle episodes were not finished."""
        return self._replayer.is_overworked

    def is_over_at_once(self, seed: int) -> bool:
        game, start = self._game, self._game._begin(seed)
        return not any(game.moves(game._step(start, move)) for move in game._options(start))

    def attempt(self, seed: int) -> Attempt:
        game, rng = self._game, generator(seed)
        player = Best(ticks=self._ticks).player(game)
        state, actions = game._begin(seed), list[str]()
        most = fewest = self._goals_left(state)
        score, advanced_at, stop = 0, 0, self.seconds + _MAX_TICK_SECONDS * self._ticks
        while game.moves(state) and len(actions) < advanced_at + self._patience:
            if self.seconds > stop:
                break
            actions.append(str(player.decide(state, actions, rng).move))
            state = game._step(state, actions[-1])
            left, points = self._goals_left(state), int(game.score(state))
            if left < fewest or points > score:
                advanced_at = len(actions)
            most, fewest, score = max(most, left), min(fewest, left), max(score, points)
            self._moves += 1
            self._tick_seconds += tick_seconds(game, state)
        lasted = len(actions) / (LAST_TICK + 1) * self._roles.is_won_by_survival
        progress = (max(lasted, 1 - fewest / most if most else 0) + score / (score + 5)) / 2
        return Attempt("".join(actions), game.winner(state) == 0, progress)

    def shortened(self, win: str, seed: int) -> str:
        return win if self._roles.is_won_by_survival else self._replayer.shortened(win, seed)

    def random_wins(self, seeds: range) -> float:
        """The random agent's share of wins; or 1, if doing nothing wins."""
        if self._replayer.idle_play_wins(seeds[0]):
            return 1.0
        return sum(map(self._replayer.random_play_wins, seeds)) / len(seeds)

    def safe_starts(self, seeds: range) -> float:
        """The share of the seeds on which an idle player survives the first few ticks."""
        return sum(self._replayer.survives_idle(seed, _GRACE_TICKS) for seed in seeds) / len(seeds)

    def _goals_left(self, state: bytes) -> int:
        return int(self._game._view(state)["rosters"]["count"][self._goals].sum())
