"""Makes one kernel of a user's `evaluate` and `violations`."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import overload

from pcg._base.errors import InputError
from pcg._kernels.bits import Floats, Words
from pcg._search.adapters.kernels import (
    NumberReader,
    compile_for,
    is_numba,
    jitted,
    python_fitness,
    read,
    reader_of,
)
from pcg._search.domain import Domain, Fitness
from pcg._search.scores import (
    Scoring,
    invalid_typicality,
    quality_of,
    read_scores,
    read_violations,
    valid_typicality,
)


class _Judging(NamedTuple):
    reader: NumberReader
    scoring: Scoring
    raw: Floats


def fitness_from(plugin: Any, domain: Domain) -> Fitness:
    scoring, evaluate = domain.scoring(), plugin.evaluate
    violations = plugin.violations if scoring.is_constrained else None
    is_compiled, raw = is_numba(plugin, "evaluate"), np.zeros(int(scoring.is_raw))
    if violations and is_numba(plugin, "violations") != is_compiled:
        raise InputError("`evaluate` and `violations` must both be Numba functions, or neither.")
    if is_compiled:
        data = _Judging(reader_of(domain.space), scoring, raw)
        rule = "`evaluate` must take an array and return one or two numbers, and `violations` one"
        compile_for(_compiled(evaluate, violations), data, rule)
        return Fitness(_compiled(evaluate, violations), data)

    def judge(content: Any) -> tuple[float, float]:
        invalid = read_violations(violations(content)) if violations else None
        typicality, quality, raw[:] = invalid or read_scores(scoring, evaluate(content))
        return typicality, quality

    return python_fitness(judge if violations or scoring.is_raw else evaluate, domain.space, raw)


@lru_cache(maxsize=16)
def _compiled(evaluate: Any, violations: Any) -> Any:
    count = violations or _no_violations

    def judge(data: _Judging, genome: Words) -> tuple[float, float]:
        genes = read(data.reader, genome)
        amount = np.float64(count(genes))
        if amount < 0 or math.isnan(amount):
            raise ValueError("violations must return a number from 0 up")
        if amount:
            return invalid_typicality(amount), 0.0
        typicality, figure = _as_pair(evaluate(genes))
        if len(data.raw):
            data.raw[0] = figure
        return (
            valid_typicality(data.scoring, np.float64(typicality)),
            quality_of(data.scoring, np.float64(figure)),
        )

    return jitted(judge)


@jitted
def _no_violations(genes: np.ndarray) -> float:
    return 0.0


def _as_pair(answer: Any) -> Any:
    """An answer as typicality and quality. Only Numba calls this, and it chooses by the type."""


@overload(_as_pair)
def _choose_pair(answer):  # type: ignore[no-untyped-def]  # Numba compares it with the lambdas
    is_number = isinstance(answer, numba.types.Number | numba.types.Boolean)
    return (lambda answer: (1.0, answer)) if is_number else (lambda answer: answer)
