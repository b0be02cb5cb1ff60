"""A game's random draws. They use Java's 48-bit generator, so that a seed replays in GVGAI."""

from pcg._games.vgdl.engine.records import State
from pcg._kernels.jit import inlined

_MULTIPLIER, _MASK = 0x5DEECE66D, 2**48 - 1


@inlined
def generator_for(seed: int) -> int:
    return (seed ^ _MULTIPLIER) & _MASK


@inlined
def _bits(state: State, count: int) -> int:
    word: int = (state.status.generator * _MULTIPLIER + 11) & _MASK
    state.status.generator = word
    return word >> (48 - count)


@inlined
def draw_float(state: State) -> float:
    return _bits(state, 24) / 2**24


@inlined
def draw_double(state: State) -> float:
    high = _bits(state, 26)
    return ((high << 27) + _bits(state, 27)) / 2**53


@inlined
def pick(state: State, count: int) -> int:
    """A random integer from 0 to count - 1."""
    draw = _bits(state, 31)
    if count & (count - 1) == 0:
        return (count * draw) >> 31
    while draw - draw % count + count > 2**31:
        draw = _bits(state, 31)
    return draw % count
