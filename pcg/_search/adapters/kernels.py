"""Makes kernels of a user's functions, whether they are plain Python or Numba."""

import ctypes
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from bitarray import bitarray
from numba.extending import is_jitted, register_jitable

from pcg._base.errors import BadAnswerError, InputError
from pcg._kernels.bits import Floats, Integers, Words, copy_words
from pcg._kernels.jit import kernel
from pcg._search.domain import Fitness
from pcg._search.spaces.genes import Genes, decode, decode_numbers
from pcg._search.spaces.space import Space


def is_numba(plugin: Any, method: str) -> bool:
    function = getattr(plugin, method)
    if is_jitted(getattr(function, "__func__", None)):
        raise InputError(f"A Numba `{method}` takes no self. Put @staticmethod above @njit.")
    return bool(is_jitted(function))


class NumberReader(NamedTuple):
    genes: Genes
    values: Integers
    numbers: np.ndarray  # in a plain space this is `values`, which saves a copy
    is_plain: bool


def reader_of(space: Space) -> NumberReader:
    numbers = space._number_buffer()
    values = numbers if space._is_plain else np.zeros(len(numbers), np.int64)
    return NumberReader(space._genes, values, numbers, space._is_plain)


@register_jitable  # type: ignore[untyped-decorator]
def read(reader: NumberReader, genome: Words) -> np.ndarray:
    """The array that a user's Numba function receives for a genome."""
    if reader.is_plain:
        decode(reader.genes, genome, reader.values)
    else:
        decode_numbers(reader.genes, genome, reader.values, reader.numbers)
    return reader.numbers


def jitted(wrapper: Callable[..., Any]) -> Any:
    """Mark a function that calls a user's Numba code. It may allocate, and is never cached."""
    wrapper.__module__ = "user"  # so that compiling it gives no "first time" notice
    return numba.njit(wrapper, nogil=True)


def compile_for(function: Any, data: Any, rule: str) -> None:
    """Compile `function(data, genome)`. `rule` says what the user's code in it must do."""
    try:
        function.compile((numba.typeof(data), numba.typeof(np.zeros(1, np.uint64))))
    except numba.core.errors.NumbaError as error:
        raise InputError(f"A Numba {rule}. Numba says: {error}") from None


class _FitnessBridge(NamedTuple):
    """A C pointer to a Python fitness, and its buffers, so that the compiled loop can call it."""

    call: Any
    genome: Words
    scores: Floats
    raw: Floats


def python_fitness(
    evaluate: Callable[[Any], Any], space: Space, raw: Floats | None = None
) -> Fitness:
    """A kernel that calls `evaluate`, which returns a quality or a pair and may fill in `raw`."""
    words, scores = np.zeros(space._words, np.uint64), np.zeros(2)
    bits = bitarray(buffer=words.data, endian="little")
    result: Any = scores.data  # a memoryview is quick, and takes nothing but numbers
    size, is_plain = space.bits, space._is_bits
    errors: list[BaseException] = []

    def call() -> None:
        try:
            genome = bitarray(bits[:size], "big")
            answer = evaluate(genome if is_plain else space.decode(genome))
        except BaseException as error:  # exceptions cannot pass through compiled code
            errors.append(error)
            return
        try:
            try:
                result[0], result[1] = answer
            except TypeError:
                result[0], result[1] = 1.0, answer
        except (TypeError, ValueError, OverflowError):
            result[0] = math.nan
            errors.append(BadAnswerError(f"returned {answer!r:.200}"))

    pointer = ctypes.CFUNCTYPE(None)(call)
    bridge = _FitnessBridge(pointer, words, scores, np.zeros(0) if raw is None else raw)
    return Fitness(_call_python, bridge, errors)


@kernel
def _call_python(bridge: _FitnessBridge, genome: Words) -> tuple[float, float]:
    copy_words(bridge.genome, genome)
    bridge.scores[0] = math.nan  # stays so if the call fails
    bridge.call()
    return bridge.scores[0], bridge.scores[1]
