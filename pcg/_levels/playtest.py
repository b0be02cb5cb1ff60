"""Play-tests a level with a planner, a strong agent, a random one and an idle one."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pcg._agents.best import Best
from pcg._games.vgdl.cost import MOVE_SECONDS, tick_seconds
from pcg._games.vgdl.engine.records import LAST_TICK
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._kernels.bits import Integers
from pcg._kernels.random import generator
from pcg._levels.planner import Breadth, Kinds
from pcg._levels.replays import Replayer
from pcg._levels.roles import Roles

_GRACE_TICKS = 15  # that a person needs to look at a level
# Sprites can pile up, so an attempt gets this long for each tick of a move's budget.
_MAX_TICK_SECONDS = 0.005


class Attempt(NamedTuple):
    win: Integers  # the actions, or none if it was not won
    progress: float  # from 0 to 1


class Playtest:
    """Plays one level. The strong agent gives up after `patience` ticks without progress."""

    def __init__(self, game: VideoGame, roles: Roles, kinds: Kinds, patience: int) -> None:
        self._game, self._roles, self._kinds = game, roles, kinds
        self._patience = LAST_TICK + 1 if roles.is_won_by_survival else patience
        self.replayer = Replayer(game)
        self._agent_seconds = 0.0

    @property
    def seconds(self) -> float:
        """The time spent so far, by a model and not a clock, so that a seed repeats a result."""
        return self._agent_seconds + self.replayer.seconds

    @property
    def is_cut_short(self) -> bool:
        """Whether sprites piled up so much that the random and idle episodes were not finished."""
        return self.replayer.is_overworked

    @property
    def has_movers(self) -> bool:
        """Whether the level starts with anything but the avatar that acts by itself."""
        game = self._game
        return int(game._view(game._start)["rosters"]["count"][game._moving_kinds].sum()) > 1

    def is_over_at_once(self, seed: int) -> bool:
        game, start = self._game, self._game._begin(seed)
        return not any(game.moves(game._step(start, move)) for move in game._options(start))

    def planned(self, seed: int, breadth: Breadth) -> Attempt:
        plan = self.replayer.plan(seed, self._kinds, breadth, LAST_TICK)
        most = self._goals_left(self._game._start)
        return Attempt(plan.actions, _progress(plan.fewest_goals, most, plan.best_score))

    def played(self, seed: int, ticks: int) -> Attempt:
        """An episode of the strong agent, which cannot foresee luck. It has `ticks` a move."""
        game, rng = self._game, generator(seed)
        player = Best(ticks=ticks).player(game)
        state, actions = game._begin(seed), list[str]()
        most = fewest = self._goals_left(state)
        score, advanced_at, stop = 0, 0, self._agent_seconds + _MAX_TICK_SECONDS * ticks
        while game.moves(state) and len(actions) < advanced_at + self._patience:
            if self._agent_seconds > stop:
                break
            actions.append(str(player.decide(state, actions, rng).move))
            state = game._step(state, actions[-1])
            left, points = self._goals_left(state), int(game.score(state))
            if left < fewest or points > score:
                advanced_at = len(actions)
            most, fewest, score = max(most, left), min(fewest, left), max(score, points)
            self._agent_seconds += MOVE_SECONDS + ticks * tick_seconds(game, state)
        lasted = len(actions) / (LAST_TICK + 1) * self._roles.is_won_by_survival
        win = [ACTIONS.index(letter) for letter in actions] * (game.winner(state) == 0)
        return Attempt(np.array(win, np.int64), _progress(fewest, most, score, lasted))

    def shortened(self, win: Integers, seed: int, breadths: Iterable[Breadth]) -> Integers:
        """The shortest of this win and those that the planner finds at each breadth."""
        for breadth in () if self._roles.is_won_by_survival else breadths:
            shorter = self.replayer.plan(seed, self._kinds, breadth, len(win) - 1).actions
            win = shorter if len(shorter) else win
        return win

    def straightened(self, win: Integers, seed: int) -> Integers:
        return win if self._roles.is_won_by_survival else self.replayer.straightened(win, seed)

    def random_wins(self, seeds: range) -> float:
        """The random agent's share of wins; or 1, if doing nothing wins."""
        if self.replayer.idle_play_wins(seeds[0]):
            return 1.0
        return sum(map(self.replayer.random_play_wins, seeds)) / len(seeds)

    def safe_starts(self, seeds: range) -> float:
        """The share of the seeds on which an idle player survives the first few ticks."""
        return sum(self.replayer.survives_idle(seed, _GRACE_TICKS) for seed in seeds) / len(seeds)

    def _goals_left(self, state: bytes) -> int:
        return int(self._game._view(state)["rosters"]["count"][self._kinds.goals].sum())


def _progress(goals_left: int, goals: int, score: int, lasted: float = 0.0) -> float:
    return (max(lasted, 1 - goals_left / goals if goals else 0) + score / (score + 5)) / 2
