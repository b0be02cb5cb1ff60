"""Random numbers for kernels. A generator is one word of SplitMix64 state, owned by one run."""

import math
import secrets

import numpy as np

from pcg._base.errors import whole_number
from pcg._kernels.bits import ONE, Words, bit
from pcg._kernels.jit import inlined


def choose_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0, 2**64 - 1)


def generator(seed: int) -> Words:
    return np.random.default_rng(seed).integers(2**64, size=1, dtype=np.uint64)


def draw_below(rng: Words, limit: int) -> int:
    """Call `below` from Python, without NumPy's warning that the words overflow."""
    with np.errstate(over="ignore"):
        return below(rng, limit)


@inlined
def mix(word: np.uint64) -> np.uint64:
    """SplitMix64's output function, which also serves as a hash."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inlined
def random_word(rng: Words) -> np.uint64:
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    return mix(rng[0])


@inlined
def uniform(rng: Words) -> float:
    """A number from 0 up to, but never, 1."""
    return float(np.int64(random_word(rng) >> np.uint64(11))) * 2.0**-53


@inlined
def below(rng: Words, limit: int) -> int:
    return int(uniform(rng) * limit)


@inlined
def shuffle(rng: Words, items: np.ndarray, count: int) -> None:
    for i in range(1, count):
        other = below(rng, i + 1)
        items[i], items[other] = items[other], items[i]


@inlined
def gaussian(rng: Words) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - uniform(rng)))
    return radius * math.cos(2.0 * math.pi * uniform(rng))


@inlined
def random_bits(rng: Words, words: Words, count: int) -> None:
    for w in range(len(words)):
        words[w] = random_word(rng)
    if count & 63:
        words[count >> 6] &= bit(count) - ONE
