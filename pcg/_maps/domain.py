"""A brief as a domain, and the search for one map of it."""

import ctypes
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._base.errors import BadAnswerError
from pcg._kernels.bits import Words, copy_words
from pcg._kernels.jit import kernel
from pcg._maps.brief import Brief
from pcg._maps.judging import Judge, OwnJudge, describe, evaluate, evaluate_with_own, judge_of
from pcg._maps.layout import Layout, layout_in
from pcg._maps.terrain import space_for
from pcg._search.domain import Domain, Fitness
from pcg._search.running.loop import Keeper, Stopped, run
from pcg._search.searcher import Searcher
from pcg._search.starts.steering import Steering

SEARCHER = "ucg-plus:saltations=0"

_POLISH, _PATIENCE, _BUDGET = 1, 2, 24  # evaluations for each cell
_FIRSTS = 12
_LEAST_CELLS = 1000  # as which a smaller map counts


class MapDomain(Domain):
    descriptor_names = "floor", "way"

    def __init__(self, brief: Brief, own: Callable[[Layout], Any] | None = None) -> None:
        """`own` is a user's fitness, for the maps that meet the brief."""
        self._brief, self._own = brief, own
        self.space = space_for(brief.style.kinds, *brief.template.shape)

    @cached_property
    def _judge(self) -> Judge:
        return judge_of(self._brief)

    def fitness(self) -> Fitness:
        judge, score, errors = judge_of(self._brief), np.zeros(1), list[BaseException]()
        if not (own := self._own):
            return Fitness(evaluate, judge)

        def call() -> None:
            try:
                answer = own(layout_in(judge, self._brief))
                if not (isinstance(answer, int | float | np.number) and 0 <= answer <= 1):
                    raise BadAnswerError(f"returned {answer!r:.200}")
                score[0] = answer
            except BaseException as error:  # exceptions cannot pass through compiled code
                errors.append(error)

        return Fitness(
            evaluate_with_own, OwnJudge(judge, ctypes.CFUNCTYPE(None)(call), score), errors
        )

    def describer(self) -> Fitness:
        return Fitness(describe, judge_of(self._brief))

    def layout(self, genome: bitarray) -> Layout:
        evaluate(self._judge, self.space._pack(genome).copy())
        return layout_in(self._judge, self._brief)

    def canonical(self, genome: bitarray) -> bytes:
        return self.layout(genome).grid.tobytes()

    @cached_property
    def ffes_per_result(self) -> int:  # type: ignore[override]
        return 4 * max(_LEAST_CELLS, self._brief.template.size)


class Best(NamedTuple):
    genome: bitarray
    typicality: float
    quality: float
    evaluations: int


class _Watch(NamedTuple):
    genome: Words  # the best
    figures: np.ndarray  # its typicality and quality, the evaluations, and when to stop
    polish: float
    patience: float


def best_map(domain: MapDomain, searcher: Searcher, seed: int, budget: int | None) -> Best:
    """It begins from the best of a few collapses, as no move shifts a whole coast.

    With no budget, it stops a while after the brief is met, or once it has stalled.
    """
    cells, rng = max(_LEAST_CELLS, domain._brief.template.size), np.random.default_rng(seed)
    waits = (budget, budget) if budget else (_POLISH * cells, _PATIENCE * cells)
    watch = _Watch(np.zeros(domain.space._words, np.uint64), np.zeros(4), *map(float, waits))
    watch.figures[3], budget = watch.patience, budget or _BUDGET * cells
    firsts = rng.integers(2**64, size=(min(_FIRSTS, budget), domain.space._words), dtype=np.uint64)
    firsts[:, -1] >>= np.uint64(-domain.space.bits % 64)
    start = firsts[Fitness(evaluate, domain._judge).of_each(firsts).sum(axis=1).argmax()]
    steering = Steering(domain.space, [domain.space._unpack(start)], {})
    try:
        left = max(1, budget - len(firsts))
        run(
            domain, searcher, budget=left, seed=seed, keeper=Keeper(_note, watch), steering=steering
        )
    except Stopped as stop:
        raise stop.as_error() from stop.__cause__
    typicality, quality, spent, _ = watch.figures.tolist()
    return Best(domain.space._unpack(watch.genome), typicality, quality, int(spent) + len(firsts))


@kernel
def _note(watch: _Watch, genome: Words, typicality: float, quality: float) -> bool:
    figures = watch.figures
    figures[2] += 1
    if typicality > figures[0] or (typicality == figures[0] and quality > figures[1]):
        if figures[0] < 1:
            figures[3] = figures[2] + (watch.polish if typicality == 1 else watch.patience)
        figures[0], figures[1] = typicality, quality
        copy_words(watch.genome, genome)
    return bool(figures[2] >= figures[3])
