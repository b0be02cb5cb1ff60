"""Adapts a user's `descriptors`, which returns a pair, a longer tuple or a dict of numbers."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import BadAnswerError, InputError
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import Callback, bind, inlined
from pcg._search.adapters.kernels import (
    NumberReader,
    compile_for,
    is_numba,
    jitted,
    python_fitness,
    read,
    reader_of,
)
from pcg._search.archive import MAX_DESCRIPTORS
from pcg._search.descriptors import UNNAMED, Descriptors, Range
from pcg._search.domain import Domain, Fitness
from pcg._search.scores import number_of

_UNDECLARED = math.nan, math.nan


class DescriptorNames:
    """Reads answers as rows of numbers. The first dict fixes the names and their order."""

    def __init__(self, declared: Any) -> None:
        self.declared = _checked_ranges({} if declared is None else declared)
        self.names, self._is_fixed = tuple(self.declared) or UNNAMED, False
        self.latest: list[float] = []
        self.further = np.full(MAX_DESCRIPTORS - 2, np.nan)  # the shares after the latest pair

    def row_of(self, answer: Any) -> list[float]:
        numbers = answer
        if isinstance(answer, Mapping):
            if not self._is_fixed and answer and all(isinstance(name, str) for name in answer):
                self.names = tuple({**answer, **self.declared})
            numbers = [answer.get(name) for name in (*self.names, *answer.keys() - {*self.names})]
        try:
            row = list(map(number_of, numbers))
        except (TypeError, ValueError, OverflowError):
            row = []
        if len(row) != len(self.names):
            wanted = "" if self.names is UNNAMED else f", not a number for each of {self.names},"
            raise BadAnswerError(f"returned {answer!r:.200}{wanted}")
        self._is_fixed, self.latest = True, row
        return row

    def ranges(self) -> list[Range]:
        return [self.declared.get(name, _UNDECLARED) for name in self.names]

    def pair_of(self, row: Sequence[float]) -> tuple[float, float]:
        shares = [_share(value, *ends) for value, ends in zip(row, self.ranges(), strict=True)]
        if further := shares[2:MAX_DESCRIPTORS]:
            self.further[: len(further)] = further
        return shares[0], shares[1] if len(shares) > 1 else 0.0


def _checked_ranges(declared: Any) -> dict[str, Range]:
    try:
        ranges = {name: (low, high) for name, (low, high) in declared.items()}
        if all(
            isinstance(name, str) and isinstance(low, Real) and 0 < float(high - low) < math.inf
            for name, (low, high) in ranges.items()
        ):
            return {name: (float(low), float(high)) for name, (low, high) in ranges.items()}
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    raise InputError(
        f"descriptor_ranges must give each name a low and a higher number, as in "
        f"{{'rooms': (0, 20)}}, not {declared!r:.200}."
    )


@inlined
def _share(value: float, low: float, high: float) -> float:
    """Where a value lies in its range, from 0 to 1. Without a range, it is its own share."""
    if math.isnan(low) or math.isnan(value):
        return value
    return min(max((value - low) / (high - low), 0.0), 1.0)


class _Describing(NamedTuple):
    reader: NumberReader
    ranges: Floats
    latest: Floats  # all the descriptors of the last genome
    further: Floats


class UserDescriptors(Domain):
    _plugin: Any
    _names: DescriptorNames

    def describer(self) -> Fitness:
        if not hasattr(self._plugin, "descriptors"):
            return super().describer()
        names, function = self._names, self._plugin.descriptors
        if not is_numba(self._plugin, "descriptors"):
            return python_fitness(lambda c: names.pair_of(names.row_of(function(c))), self.space)
        ranges = np.array(names.ranges())
        data = _Describing(reader_of(self.space), ranges, np.zeros(len(ranges)), names.further)
        rule = "`descriptors` must take an array and return a tuple of numbers"
        compile_for(_compiled(function), data, rule)
        return Fitness(_compiled(function), data)

    def describe(self, genomes: Words) -> Descriptors:
        if not hasattr(self._plugin, "descriptors"):
            return super().describe(genomes)
        names, space = self._names, self.space
        if is_numba(self._plugin, "descriptors"):
            describe, data, _ = self.describer()
            rows, table = np.ascontiguousarray(genomes), np.zeros((len(genomes), len(names.names)))
            example = np.zeros(space._words, np.uint64)
            bind(_fill, Callback(describe, (data, example)), data, rows, table)()
        else:
            answers = (self._plugin.descriptors(space.decode(space._unpack(g))) for g in genomes)
            numbers = np.fromiter((n for answer in answers for n in names.row_of(answer)), float)
            table = numbers.reshape(len(genomes), len(names.names))
        return Descriptors(names.names, table, names.declared)

    def latest_descriptors(self, describer: Fitness, pair: Floats) -> dict[str, float]:
        if not hasattr(self._plugin, "descriptors"):
            return super().latest_descriptors(describer, pair)
        is_compiled = isinstance(describer.data, _Describing)
        row = describer.data.latest.tolist() if is_compiled else self._names.latest
        return dict(zip(self._names.names, row, strict=True))


@lru_cache(maxsize=16)
def _compiled(function: Any) -> Any:
    def describe(data: _Describing, genome: Words) -> tuple[float, float]:
        row = np.asarray(function(read(data.reader, genome)), np.float64)
        if len(row) != len(data.latest):
            raise ValueError("it must give two numbers, or one for each of descriptor_ranges")
        for i in range(len(row)):
            data.latest[i] = row[i]
            if 2 <= i < MAX_DESCRIPTORS:
                data.further[i - 2] = _share(row[i], data.ranges[i, 0], data.ranges[i, 1])
        first = _share(row[0], data.ranges[0, 0], data.ranges[0, 1])
        return first, _share(row[1], data.ranges[1, 0], data.ranges[1, 1]) if len(row) > 1 else 0.0

    return jitted(describe)


def _fill(describe: Any, data: _Describing, genomes: Words, table: Floats) -> None:
    for i in range(len(genomes)):
        describe(data, genomes[i])
        for column in range(len(data.latest)):
            table[i, column] = data.latest[column]
