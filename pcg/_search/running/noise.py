"""Decides which genomes of a noisy fitness to evaluate again, and keeps the mean of each.

While the search goes on, a genome's samples are doubled for as long as its mean stays among the
best of late, so the searcher is not led by one lucky draw. The end of the budget goes to the elite.
Whichever then leads was still chosen partly by luck, so the last trials score it afresh.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from pcg._kernels.bits import Floats, Words
from pcg._search.results.population import MIN_TYPICALITY, Population, PopulationBuffer, fitness_of
from pcg._search.running.evaluators import NO_SCORES, Scores, is_sound
from pcg._search.scores import Scoring, quality_of, without_rounding

TALLY_BYTES = 400  # for each genome, beside its words

_REVIEW_SHARE = 0.2  # of the budget, kept for the elite
_FRESH_SHARE, _MOST_FRESH = 0.05, 500  # likewise, for the best
_MOST_SAMPLES = 8  # before the searcher is told
_RECENT, _PROMISING_SHARE = 100, 0.1
_LEAST_REVIEWED = 10
_HAIR = 1e-12  # by which the best stays first


@dataclass(slots=True)
class Tally:
    """The means of a genome's samples, and its place in the population if it has one."""

    genome: bytes
    samples: int = 0
    typicality: float = 0.0
    quality: float = 0.0
    raw: float = 0.0
    member: int | None = None

    @property
    def fitness(self) -> float:
        return fitness_of(self.typicality, self.quality)

    @property
    def words(self) -> Words:
        return np.frombuffer(self.genome, np.uint64).copy()


def review_points(budget: int) -> tuple[int, int]:
    """The evaluations after which the elite is sampled, and after which only the best is."""
    fresh = min(int(budget * _FRESH_SHARE), _MOST_FRESH)
    return budget - int(budget * _REVIEW_SHARE), budget - fresh


class Resampler:
    def __init__(self, scoring: Scoring, buffer: PopulationBuffer) -> None:
        self._scoring, self._buffer = scoring, buffer
        self._tallies: dict[bytes, Tally] = {}
        self._members: list[Tally] = []
        self._recent: deque[float] = deque(maxlen=_RECENT)
        self._reviews: list[Tally] = []
        self._best: Tally | None = None
        self._samples = np.zeros(len(buffer.scores), np.int64)  # of each member

    def _tally_of(self, genome: Words) -> Tally:
        key = genome.tobytes()
        return self._tallies.setdefault(key, Tally(key))

    def mean_of(self, genome: Words) -> Scores:
        tally = self._tally_of(genome)
        is_known = tally.samples or tally is self._best
        return (tally.typicality, tally.quality, tally.raw, None) if is_known else NO_SCORES

    def add_all(self, genomes: list[Words], samples: list[Scores]) -> dict[bytes, Scores]:
        """Add each sample to its tally. Returns, by genome, those that must stop the run."""
        bad = {}
        for genome, scores in zip(genomes, samples, strict=True):
            if is_sound(scores):
                self._add(self._tally_of(genome), *scores[:-1])
            else:
                bad[genome.tobytes()] = scores
        return bad

    def _add(self, tally: Tally, typicality: float, quality: float, raw: float = math.nan) -> None:
        tally.samples += 1
        tally.typicality += (without_rounding(typicality) - tally.typicality) / tally.samples
        tally.quality += (without_rounding(quality) - tally.quality) / tally.samples
        earlier = tally.raw * (tally.samples - 1) if tally.samples > 1 else 0.0
        tally.raw = (earlier + raw) / tally.samples  # it may be infinite
        if self._scoring.is_raw and math.isfinite(tally.raw):  # so that clipping biases nothing
            tally.quality = quality_of(self._scoring, tally.raw)
        self._store(tally)

    def next_round(self, genomes: list[Words]) -> list[Words]:
        """Each of these that is promising, once for each further sample that it should have."""
        tallies = list(map(self._tally_of, genomes))
        recent = sorted(self._recent or (tally.fitness for tally in tallies), reverse=True)
        cutoff = recent[int(len(recent) * _PROMISING_SHARE)]
        return [
            tally.words
            for tally in {tally.genome: tally for tally in tallies}.values()
            if tally.fitness >= cutoff and tally.typicality >= MIN_TYPICALITY
            for _ in range(min(tally.samples, _MOST_SAMPLES - tally.samples))
        ]

    def settle(self, genome: Words) -> None:
        """Note that the searcher has been told of this genome, which may have become a member."""
        self._recent.append((tally := self._tally_of(genome)).fitness)
        if self._buffer.genomes.size[0] > len(self._members):
            tally.member = len(self._members)
            self._members.append(tally)
            self._store(tally)

    def to_review(self, count: int) -> list[Words]:
        """Up to `count` of the elite: those with the fewest samples for their rank."""
        if not self._reviews and self._members:
            fitness = self._standing()
            size = max(_LEAST_REVIEWED, count, math.ceil(len(fitness) / 10))
            elite = np.argsort(-fitness, kind="stable")[:size]
            need = np.argsort(
                self._samples[elite] * np.sqrt(1 + np.arange(len(elite))), kind="stable"
            )
            self._reviews = [self._members[m] for m in elite[need[: max(count, len(elite) // 10)]]]
        chosen, self._reviews[:count] = self._reviews[:count], []
        return [tally.words for tally in chosen]

    def to_confirm(self, count: int) -> list[Words]:
        """The best, `count` times. It is chosen once, and its earlier samples are dropped."""
        if self._best is None and self._members:
            self._best = self._members[self._standing().argmax()]
            self._best.samples = 0
        return [self._best.words] * count if self._best else []

    def reported(self, population: Population) -> Population:
        """The members that are still typical. None is put above the fresh score of the best."""
        population = population._with(samples=self._samples[: len(population)])
        population = population._take(np.arange(len(population)))  # a copy
        scores, best = population._scores, self._best
        if best and best.samples and best.typicality >= MIN_TYPICALITY:
            lucky = population.fitness >= best.fitness
            lucky[best.member] = False
            scores["typicality"][lucky] = best.typicality
            scores["quality"][lucky] = max(0.0, best.quality - _HAIR)
            if self._scoring.is_raw:
                population._extras["raw"][lucky] = best.raw
        return population._take(scores["typicality"] >= MIN_TYPICALITY)

    def _standing(self) -> Floats:
        scores = self._buffer.scores[: len(self._members)]
        is_untypical = scores["typicality"] < MIN_TYPICALITY
        standing: Floats = fitness_of(scores["typicality"], scores["quality"]) - is_untypical
        return standing

    def _store(self, tally: Tally) -> None:
        if tally.member is not None:
            scores = self._buffer.scores[tally.member]
            scores["typicality"], scores["quality"] = tally.typicality, tally.quality
            self._samples[tally.member] = tally.samples
            if self._scoring.is_raw:
                self._buffer.raws[tally.member] = tally.raw
