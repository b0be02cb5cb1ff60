"""Scores a level's typicality and quality by play-testing it. docs/levels.md has the scale."""

from typing import NamedTuple

from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._levels.builder import Draft, LevelBuilder
from pcg._levels.playtest import Playtest
from pcg._search.population import MIN_TYPICALITY

_SOUND, _PLAYABLE, _NEARLY_WON = 0.4, 0.5, 0.74
_RANDOM_EPISODES = 16
_MIN_PATIENCE, _EXAMPLE_PATIENCE = 120, 400
_MAX_VERDICTS = 100_000


class Verdict(NamedTuple):
    typicality: float
    quality: float = 0.0
    win: str = ""  # the winning actions, if it was won


class Judge:
    def __init__(
        self, example: LevelText, builder: LevelBuilder, length: int | None, ticks: int, seed: int
    ) -> None:
        self._example, self._roles, self._ticks, self.seed = example, builder.roles, ticks, seed
        self.length = length or self._default_length(builder)
        self.verdicts: dict[str, Verdict] = {}
        self.seconds = 0.0  # spent on play-tests, by their model of time

    def verdict(self, draft: Draft) -> Verdict:
        if draft.soundness < 1:
            return Verdict(_SOUND * draft.soundness)
        if draft.text not in self.verdicts:
            if len(self.verdicts) >= _MAX_VERDICTS:
                self.verdicts.clear()
            test = self.playtest(draft.text)
            self.verdicts[draft.text] = self._played(test, draft.likeness)
            self.seconds += test.seconds
        return self.verdicts[draft.text]

    def playtest(self, layout: str, patience: int | None = None) -> Playtest:
        game = game_of(self._example._replace(layout=layout))
        patience = patience or max(_MIN_PATIENCE, 4 * self.length)
        return Playtest(game, self._roles, ticks=self._ticks, patience=patience)

    def _played(self, test: Playtest, likeness: float) -> Verdict:
        if test.is_over_at_once(self.seed):
            return Verdict(_SOUND)
        attempt = test.attempt(self.seed)
        if not attempt.is_won:
            return Verdict(_PLAYABLE + (_NEARLY_WON - _PLAYABLE) * attempt.progress)
        win = test.shortened(attempt.actions, self.seed)
        seeds = range(self.seed, self.seed + _RANDOM_EPISODES)
        skill, fairness = (1 - test.random_wins(seeds)) ** 3, (1 + test.safe_starts(seeds)) / 2
        if test.is_cut_short:
            return Verdict(_PLAYABLE)
        nearness = min(len(win) / self.length, self.length / len(win))
        typicality = MIN_TYPICALITY + (1 - MIN_TYPICALITY) * likeness
        return Verdict(typicality, nearness * skill * fairness, win)

    def _default_length(self, builder: LevelBuilder) -> int:
        """The length of the example's win, or of a walk around the level if that is longer."""
        test = self.playtest(self._example.layout, _EXAMPLE_PATIENCE)
        attempt = test.attempt(self.seed)
        win = test.shortened(attempt.actions, self.seed) if attempt.is_won else ""
        return max(len(win), 2 * (sum(builder.plan.frame.shape) - 4), 1)
