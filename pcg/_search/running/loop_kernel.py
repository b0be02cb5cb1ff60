"""The compiled loop that asks, evaluates, records and tells, and kernels for its idle parts."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import kernel
from pcg._search.results.population import PopulationBuffer, fitness_of, record
from pcg._search.scores import without_rounding
from pcg._search.searcher import PROPOSED
from pcg._search.starts.steering import Widener, widen

BAD_SCORES, BAD_DESCRIPTORS, ENOUGH = -1, -2, -3  # the loop's answers, beside those of `ask`

STATUS = np.dtype(
    [
        ("spent", np.int64),
        ("stop_at", np.int64),
        ("least_valid", np.float64),  # any lower typicality marks content not to be described
        ("is_valid", np.int64),
        ("first", np.float64),  # of the two scores or descriptors that were out of range
        ("second", np.float64),
    ]
)


def spend(
    ask: Callable[[Any, Words], int],
    asker: Any,
    tell: Callable[[Any, Words, float], None],
    state: Any,
    evaluate: Callable[[Any, Words], tuple[float, float]],
    data: Any,
    describe: Callable[[Any, Words], tuple[float, float]],
    describer: Any,
    offer: Callable[[Any, Words, float, float], bool],
    keeper: Any,
    has_keeper: bool,
    descriptors: Floats,
    further: Floats,
    scores: Floats,
    raw: Floats,
    population: PopulationBuffer,
    is_locked: bool,
    widener: Widener,
    asked: Words,
    genome: Words,
    status: np.ndarray,
) -> int:
    now = status[0]
    while now["spent"] < now["stop_at"]:
        answer = ask(asker, asked)
        if answer != PROPOSED:
            return answer
        if is_locked:
            widen(widener, asked, genome)
        now["spent"] += 1
        typicality, quality = evaluate(data, genome)
        if not (0 <= typicality <= 1 and 0 <= quality <= 1):
            typicality, quality = without_rounding(typicality), without_rounding(quality)
            if not (0 <= typicality <= 1 and 0 <= quality <= 1):
                now["first"], now["second"] = typicality, quality
                return BAD_SCORES
        record(population, genome, typicality, quality, raw, now["spent"])
        if len(descriptors):
            now["is_valid"] = typicality >= now["least_valid"]
            first, second = describe(describer, genome) if now["is_valid"] else (0.0, 0.0)
            descriptors[0], descriptors[1] = first, second
            for i in range(2, len(descriptors)):
                descriptors[i] = further[i - 2] if now["is_valid"] else 0.0
            for i in range(len(descriptors)):
                descriptors[i] = without_rounding(descriptors[i])
                if not 0 <= descriptors[i] <= 1:
                    now["first"], now["second"] = first, second
                    return BAD_DESCRIPTORS
        if len(scores):
            scores[0], scores[1] = typicality, quality
        if has_keeper and offer(keeper, genome, typicality, quality):
            return ENOUGH
        tell(state, asked, fitness_of(typicality, quality))
    return PROPOSED


@kernel
def no_descriptors(nothing: int, genome: Words) -> tuple[float, float]:
    return 0.0, 0.0


@kernel
def keep_nothing(nothing: int, genome: Words, typicality: float, quality: float) -> bool:
    return False


def ask_once(ask: Callable[[Any, Words], int], state: Any, genome: Words) -> int:
    return ask(state, genome)


@kernel
def already_asked(nothing: int, genome: Words) -> int:
    return PROPOSED


@kernel
def stored_scores(scores: Floats, genome: Words) -> tuple[float, float]:
    return scores[0], scores[1]
