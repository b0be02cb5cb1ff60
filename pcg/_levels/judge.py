"""Scores a level's typicality and quality by play-testing it. docs/levels.md has the scale."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers
from pcg._levels.builder import Draft, LevelBuilder
from pcg._levels.tester import Tester
from pcg._search.results.population import MIN_TYPICALITY, fitness_of

_SOUND, _PLAYABLE, _NEARLY_WON = 0.4, 0.5, 0.74
_EXAMPLE_PATIENCE = 400
_MAX_VERDICTS = 100_000
_NEAR_ENOUGH = 0.95  # of the wanted length
_LIKELY_CUT = 0.85  # a closer look seldom leaves less of a route than this
_GENOME_SECONDS, _LEVEL_SECONDS = 0.00005, 0.0004  # for each genome, and more for each new level


class Effort(NamedTuple):
    shortening: int  # how hard to look for a shorter win
    first_seed: int  # of the episodes of random play, counted from the judge's own
    episodes: int


USUAL, FINAL = Effort(1, 0, 16), Effort(6, 1000, 200)


class Verdict(NamedTuple):
    typicality: float
    quality: float = 0.0
    win: Integers = np.zeros(0, np.int64)  # the winning actions, if it had every test and was won
    random_wins: float = 0.0

    @property
    def fitness(self) -> float:
        return float(fitness_of(self.typicality, self.quality))


class Judge:
    """Judges one builder's levels. The tester learns from the example and the `samples`.

    After `begin_climb`, a level gets the dearer tests only while it might be the best so far. Any
    other keeps a hopeful score, which is still below the best.
    """

    def __init__(
        self,
        builder: LevelBuilder,
        tester: Tester,
        example: str,
        samples: Sequence[Draft],
        choice: str,
        length: int | None,
    ) -> None:
        self._builder, self.tester = builder, tester
        tester.learn(choice, [example, *(draft.text for draft in samples)])
        usual_patience, tester.patience = tester.patience, _EXAMPLE_PATIENCE
        walk = 2 * (sum(builder.plan.frame.shape) - 4)
        self.length = length or max(len(tester.route(example, FINAL.shortening).win), walk, 1)
        tester.patience, tester.seconds = max(usual_patience, 4 * self.length), 0.0
        self._verdicts: dict[str, Verdict] = {}
        self._is_lazy, self._plays = False, True
        self.stale = 0  # new levels since the best
        self._best = self._best_play = 0.0  # the best fitness, and how well that level played

    def begin_climb(self, *, plays: bool) -> None:
        """Forget the best level and the hopeful scores. Unless it `plays`, only looks count."""
        self._plays = plays
        self._is_lazy, self.stale, self._best, self._best_play = True, 0, 0.0, 0.0
        self._verdicts.clear()

    def verdict(self, draft: Draft) -> Verdict:
        self.tester.seconds += _GENOME_SECONDS
        if draft.soundness < 1:
            return Verdict(_SOUND * draft.soundness)
        if (text := draft.text) not in self._verdicts:
            if len(self._verdicts) >= _MAX_VERDICTS:
                self._verdicts.clear()
            self.tester.seconds += _LEVEL_SECONDS
            self.stale += 1
            self._verdicts[text] = self._staged(draft)
        return self._verdicts[text]

    def tested(self, draft: Draft, effort: Effort) -> Verdict:
        """The verdict after every test."""
        tester, test = self.tester, self.tester.playtest(draft.text)
        route = tester.route(draft.text, effort.shortening)
        first = tester.seed + effort.first_seed
        seeds = range(first, first + effort.episodes)
        if test.is_over_at_once(tester.seed):
            verdict = Verdict(_SOUND)
        elif not len(route.win):
            verdict = self._by_route(draft, effort.shortening)
        elif not len(win := tester.real_win(draft.text, test, effort.shortening)):
            verdict = Verdict(_NEARLY_WON)
        else:
            random_wins, fairness = test.random_wins(seeds), (1 + test.safe_starts(seeds)) / 2
            length = min(len(route.win), len(win), key=self._nearness)
            typicality, quality, *_ = self._scored(draft, route.cells, length)
            verdict = Verdict(
                typicality, quality * (1 - random_wins) ** 3 * fairness, win, random_wins
            )
        tester.seconds += test.seconds
        return Verdict(_PLAYABLE) if test.is_cut_short else verdict

    def _staged(self, draft: Draft) -> Verdict:
        if not self._is_lazy:
            return self.tested(draft, USUAL)
        if not self._plays:
            if (hope := _by_looks(draft, 1)).fitness > self._best:
                self._best, self.stale = hope.fitness, 0
            return hope
        if _by_looks(draft, (1 + self._best_play) / 2).fitness <= self._best:
            return _by_looks(draft, self._best_play / 2)
        for effort in (0, USUAL.shortening):
            if (hope := self._by_route(draft, effort)).fitness <= self._best:
                return hope
        if (verdict := self.tested(draft, USUAL)).fitness > self._best:
            self._best, self.stale = verdict.fitness, 0
            self._best_play = verdict.quality / _by_looks(draft, 1).quality
        return verdict

    def _by_route(self, draft: Draft, effort: int) -> Verdict:
        """The best verdict that a level can hope for, given its route."""
        win, cells, progress = self.tester.route(draft.text, effort)
        if not (length := float(len(win))):
            return Verdict(_PLAYABLE + (_NEARLY_WON - _PLAYABLE) * progress)
        if not effort:
            cut = _LIKELY_CUT if self.tester.breadth else 0
            length = min(length, max(cut * length, self.length))
        return self._scored(draft, cells, length)

    def _scored(self, draft: Draft, route: Integers, length: float) -> Verdict:
        in_play = self._builder.share_in_play(draft.grid, route)
        return _by_looks(draft, self._nearness(length) ** 2 * (0.3 + 0.7 * in_play))

    def _nearness(self, length: float) -> float:
        return min(1, min(length / self.length, self.length / length) / _NEAR_ENOUGH)


def _by_looks(draft: Draft, play: float) -> Verdict:
    """The verdict on a won level, given how well it plays, from 0 to 1."""
    typicality = MIN_TYPICALITY + (1 - MIN_TYPICALITY) * draft.likeness
    play *= 0.3 + 0.7 * draft.barring
    return Verdict(typicality, play * (0.5 + 0.5 * draft.likeness) * (0.6 + 0.4 * draft.spacing))
