"""Bit tricks for kernels, and bitstrings as rows of 64-bit words.

Bit `i` of a bitstring is bit `i % 64` of word `i // 64`. Numba turns `uint64` mixed with `int64`
into floats, so arithmetic on words belongs in these helpers.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from pcg._kernels.jit import inlined

Words = NDArray[np.uint64]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

ZERO = np.uint64(0)
ONE = np.uint64(1)


def _instruction(result: Any, emit: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(_typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(types.boolean, False))

        return result(types.uint64), generate

    return intrinsic(typed)


_Count = Callable[[Any], int]
_Reorder = Callable[[np.uint64], np.uint64]
popcount: _Count = _instruction(types.int64, lambda llvm, word, _: llvm.ctpop(word))
lowest_bit: _Count = _instruction(types.int64, lambda llvm, word, flag: llvm.cttz(word, flag))
reverse_bits: _Reorder = _instruction(types.uint64, lambda llvm, word, _: llvm.bitreverse(word))
reverse_bytes: _Reorder = _instruction(types.uint64, lambda llvm, word, _: llvm.bswap(word))


@inlined
def words_for(bits: int) -> int:
    return (bits + 63) >> 6


@inlined
def bit(index: int) -> np.uint64:
    """The mask of bit `index` within its own word."""
    return ONE << np.uint64(index & 63)


@inlined
def has_bit(words: Words, index: int) -> bool:
    return bool(words[index >> 6] & bit(index))


@inlined
def flip_bit(words: Words, index: int) -> None:
    words[index >> 6] ^= bit(index)


@inlined
def number_at(words: Words, start: int, width: int) -> int:
    """The number that up to 32 bits spell, with the most significant first."""
    if width == 1:
        return int(has_bit(words, start))
    shift = start & 63
    field = words[start >> 6] >> np.uint64(shift)
    if shift + width > 64:
        field |= words[(start >> 6) + 1] << np.uint64(64 - shift)
    return int(np.int64(reverse_bits(field) >> np.uint64(64 - width)))


@inlined
def set_number(words: Words, start: int, width: int, number: int) -> None:
    if width == 1:
        words[start >> 6] = words[start >> 6] & ~bit(start) | bit(start) * np.uint64(number & 1)
        return
    change = reverse_bits(np.uint64(number ^ number_at(words, start, width)))
    change, shift = change >> np.uint64(64 - width), start & 63
    words[start >> 6] ^= change << np.uint64(shift)
    if shift + width > 64:
        words[(start >> 6) + 1] ^= change >> np.uint64(64 - shift)


@inlined
def set_first_bits(words: Words, count: int) -> None:
    for w in range(count >> 6):
        words[w] = ~ZERO
    if count & 63:
        words[count >> 6] = bit(count) - ONE


@inlined
def count_bits(words: Words) -> int:
    count = 0
    for w in range(len(words)):
        count += popcount(words[w])
    return count


@inlined
def nth_set_bit(words: Words, n: int) -> int:
    """The index of the set bit that has `n` set bits below it."""
    w = 0
    while n >= popcount(words[w]):
        n -= popcount(words[w])
        w += 1
    word = words[w]
    for _ in range(n):
        word &= word - ONE
    return 64 * w + lowest_bit(word)


@inlined
def copy_words(target: np.ndarray, source: np.ndarray) -> None:
    for w in range(len(target)):
        target[w] = source[w]


@inlined
def equal_words(first: np.ndarray, second: np.ndarray) -> bool:
    for w in range(len(first)):  # noqa: SIM110  (kernels have no generators)
        if first[w] != second[w]:
            return False
    return True


def unpack(rows: Words, bits: int) -> NDArray[np.uint8]:
    """Unpack rows of words into rows of `bits` zeros and ones."""
    octets = np.ascontiguousarray(rows, dtype="<u8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=bits, bitorder="little")
