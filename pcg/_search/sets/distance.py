"""Measures of how far apart two genomes are, where 1 means different enough.

A measure is a named tuple with a `distance` method, which kernels inline. It compares a candidate
with the result that is kept in a slot, and may `remember` what it worked out about that result.
"""

import ctypes
import math
from collections.abc import Callable, Hashable, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._base.errors import BadAnswerError
from pcg._kernels.bits import (
    Floats,
    Integers,
    Words,
    copy_words,
    equal_words,
    flip_bit,
    has_bit,
    popcount,
)
from pcg._kernels.jit import generic
from pcg._search.spaces.genes import GeneComparer, comparer_of, gene_distance
from pcg._search.spaces.space import Space

ENOUGH_GENES = 0.25  # the share that must differ, where the domain has no distance of its own

_COMPARE, _REMEMBER = range(2)


class Measure(NamedTuple):
    data: Any  # a named tuple with the methods below
    errors: Sequence[BaseException] = ()  # filled by Python code that `distance` calls
    counts_genes: bool = False  # if so, it asks less of genomes that are partly locked


@generic
def distance(data: Any, candidate: Words, kept: Words, slot: int) -> float:
    """How far the candidate is from the genome that is kept in this slot. NaN means a fault."""
    return math.nan


@generic
def remember(data: Any, candidate: Words, slot: int) -> None:
    """Note that the candidate is now kept in this slot."""


class _Bits(NamedTuple):
    symmetries: Integers  # a row each: bit -> the bit that it comes from
    images: Words  # of the latest candidate, and then under each symmetry
    enough: float

    def distance(self, candidate: Words, kept: Words, slot: int) -> float:
        if not equal_words(self.images[0], candidate):
            copy_words(self.images[0], candidate)
            for row in range(len(self.symmetries)):
                image, sources = self.images[row + 1], self.symmetries[row]
                for index in range(len(sources)):
                    if has_bit(image, index) != has_bit(candidate, sources[index]):
                        flip_bit(image, index)
        least = 64 * len(kept)
        for row in range(len(self.images)):
            differing = 0
            for w in range(len(kept)):
                differing += popcount(self.images[row, w] ^ kept[w])
            least = min(least, differing)
        return least / self.enough


def bit_measure(space: Space, enough: float, symmetries: Sequence[Integers] = ()) -> Measure:
    """Counts the bits that differ, under whichever symmetry leaves the fewest."""
    table = np.array(symmetries, np.int64).reshape(len(symmetries), space.bits)
    return Measure(
        _Bits(table, np.zeros((1 + len(table), space._words), np.uint64), float(enough)), (), True
    )


class _Genes(NamedTuple):
    comparer: GeneComparer
    enough: float

    def distance(self, candidate: Words, kept: Words, slot: int) -> float:
        return gene_distance(self.comparer, candidate, kept) / self.enough


def gene_measure(space: Space) -> Measure:
    """The measure for a domain that has none of its own."""
    if space._is_bits:
        return bit_measure(space, ENOUGH_GENES * space.bits)
    return Measure(_Genes(comparer_of(space._genes), ENOUGH_GENES), counts_genes=True)


class _Bridge(NamedTuple):
    """A C pointer to a distance in Python, with its buffers."""

    call: Any
    candidate: Words
    request: Integers  # what to do, and the slot
    answer: Floats

    def distance(self, candidate: Words, kept: Words, slot: int) -> float:
        copy_words(self.candidate, candidate)
        self.request[0], self.request[1], self.answer[0] = _COMPARE, slot, math.nan
        self.call()
        return float(self.answer[0])

    def remember(self, candidate: Words, slot: int) -> None:
        copy_words(self.candidate, candidate)
        self.request[0], self.request[1] = _REMEMBER, slot
        self.call()


def python_measure(
    space: Space, prepare: Callable[[bitarray], Any], compare: Callable[[Any, Any], Any]
) -> Measure:
    """A measure that prepares each genome once, and compares what it prepared."""
    words, request, answer = np.zeros(space._words, np.uint64), np.zeros(2, np.int64), np.zeros(1)
    kept: dict[int, Any] = {}
    latest: dict[bytes, Any] = {}
    errors: list[BaseException] = []

    def call() -> None:
        try:
            if (key := words.tobytes()) not in latest:
                latest.clear()
                latest[key] = prepare(space._unpack(words))
            task, slot = request.tolist()
            if task == _REMEMBER:
                kept[slot] = latest[key]
            elif not errors:
                answer[0] = _checked(compare(latest[key], kept[slot]))
        except BaseException as error:  # exceptions cannot pass through compiled code
            errors.append(error)

    return Measure(_Bridge(ctypes.CFUNCTYPE(None)(call), words, request, answer), errors)


class _Least(NamedTuple):
    first: Any
    second: Any

    def distance(self, candidate: Words, kept: Words, slot: int) -> float:
        second = distance(self.second, candidate, kept, slot)
        return min(distance(self.first, candidate, kept, slot), second) if second > 0 else second

    def remember(self, candidate: Words, slot: int) -> None:
        remember(self.first, candidate, slot)
        remember(self.second, candidate, slot)


def with_keys(measure: Measure, space: Space, key_of: Callable[[bitarray], Hashable]) -> Measure:
    """The same measure, but for genomes with equal keys, which are no distance apart."""
    keys = python_measure(space, key_of, lambda a, b: 0.0 if a == b else math.inf)
    return Measure(_Least(measure.data, keys.data), keys.errors, measure.counts_genes)


def _checked(answer: Any) -> float:
    if isinstance(answer, Real | np.bool_) and float(answer) >= 0:
        return float(answer)
    raise BadAnswerError(f"returned {answer!r:.200}")
