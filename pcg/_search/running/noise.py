"""Decides which genomes of a noisy fitness to evaluate again, and keeps the mean of each.

While the search goes on, a genome's samples are doubled for as long as its mean stays among the
best of late, so the searcher is not led by one lucky draw. The end of the budget goes to the elite.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from pcg._kernels.bits import Words
from pcg._search.results.population import MIN_TYPICALITY, PopulationBuffer, fitness_of
from pcg._search.scores import Scoring, quality_of, without_rounding

REVIEW_SHARE = 0.2  # of the budget, kept for the elite
TALLY_BYTES = 400  # for each genome, beside its words

_MOST_SAMPLES = 8  # before the searcher is told
_RECENT, _PROMISING_SHARE = 100, 0.1
_LEAST_REVIEWED = 10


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


class Resampler:
    def __init__(self, scoring: Scoring, buffer: PopulationBuffer) -> None:
        self._scoring, self._buffer = scoring, buffer
        self._tallies: dict[bytes, Tally] = {}
        self._members: list[Tally] = []
        self._recent: deque[float] = deque(maxlen=_RECENT)
        self._reviews: list[Tally] = []
        self.samples = np.zeros(len(buffer.scores), np.int64)  # of each member

    def tally_of(self, genome: Words) -> Tally:
        key = genome.tobytes()
        return self._tallies.setdefault(key, Tally(key))

    def add(self, tally: Tally, typicality: float, quality: float, raw: float = math.nan) -> None:
        tally.samples += 1
        tally.typicality += (without_rounding(typicality) - tally.typicality) / tally.samples
        tally.quality += (without_rounding(quality) - tally.quality) / tally.samples
        tally.raw = (tally.raw * (tally.samples - 1) + raw) / tally.samples  # it may be infinite
        if self._scoring.is_raw and math.isfinite(tally.raw):  # so that clipping biases nothing
            tally.quality = quality_of(self._scoring, tally.raw)
        self._store(tally)

    def next_round(self, tallies: list[Tally]) -> list[Tally]:
        """Each of these that is promising, once for each further sample that it should have."""
        recent = sorted(self._recent or (tally.fitness for tally in tallies), reverse=True)
        cutoff = recent[int(len(recent) * _PROMISING_SHARE)]
        return [
            tally
            for tally in {tally.genome: tally for tally in tallies}.values()
            if tally.fitness >= cutoff and tally.typicality >= MIN_TYPICALITY
            for _ in range(min(tally.samples, _MOST_SAMPLES - tally.samples))
        ]

    def settle(self, tally: Tally) -> None:
        """Note that the searcher has been told of this genome, which may have become a member."""
        self._recent.append(tally.fitness)
        if self._buffer.genomes.size[0] > len(self._members):
            tally.member = len(self._members)
            self._members.append(tally)
            self._store(tally)

    def to_review(self, count: int) -> list[Tally]:
        """Up to `count` of the elite: those with the fewest samples for their rank."""
        if not self._reviews and self._members:
            scores = self._buffer.scores[: len(self._members)]
            fitness = fitness_of(scores["typicality"], scores["quality"])
            fitness[scores["typicality"] < MIN_TYPICALITY] -= 1
            size = max(_LEAST_REVIEWED, count, math.ceil(len(scores) / 10))
            elite = np.argsort(-fitness, kind="stable")[:size]
            need = np.argsort(
                self.samples[elite] * np.sqrt(1 + np.arange(len(elite))), kind="stable"
            )
            self._reviews = [self._members[m] for m in elite[need[: max(count, len(elite) // 10)]]]
        chosen, self._reviews[:count] = self._reviews[:count], []
        return chosen

    def _store(self, tally: Tally) -> None:
        if tally.member is not None:
            scores = self._buffer.scores[tally.member]
            scores["typicality"], scores["quality"] = tally.typicality, tally.quality
            self.samples[tally.member] = tally.samples
            if self._scoring.is_raw:
                self._buffer.raws[tally.member] = tally.raw
