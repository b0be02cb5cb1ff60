"""The moves of MAP-Elites that change a genome's reals, by what the other elites have.

Elites tend to lie near one smooth surface (Vassiliades and Mouret), so a step along the line to
another gains far more often than a step in any direction.
"""

from pcg._kernels.bits import Integers, Words, number_at, set_number
from pcg._kernels.jit import inlined
from pcg._kernels.random import gaussian, uniform
from pcg._search.spaces.genes import REAL, REAL_BITS, TOP_LEVEL
from pcg._search.spaces.space import Space
from pcg.searchers._steps import shifted

_LINE = 0.4  # the deviation of a step along the line, as a share of the way to the mate
_MOST_NOISE, _NOISE_SPAN = 0.1, 100  # as a share of the range; the most over the least
_LEAST_SPREAD = 0.1


def reals_in(space: Space) -> Integers:
    """The first bit of each real."""
    layout = space._genes.layout
    starts: Integers = layout["start"][layout["kind"] == REAL]
    return starts


@inlined
def draw_in(reals: Integers, genome: Words, rng: Words) -> None:
    """Bring the reals some way toward their middles, where many random ones never lie at once."""
    pull = 1 - _LEAST_SPREAD ** uniform(rng)
    for start in reals:
        level = number_at(genome, start, REAL_BITS)
        set_number(genome, start, REAL_BITS, shifted(level, pull * (TOP_LEVEL / 2 - level)))


@inlined
def step_along(reals: Integers, genome: Words, mate: Words, rng: Words) -> None:
    """Step toward the mate or away from it, with noise of a random scale."""
    share, noise = _LINE * gaussian(rng), TOP_LEVEL * _MOST_NOISE / _NOISE_SPAN ** uniform(rng)
    for start in reals:
        level = number_at(genome, start, REAL_BITS)
        step = share * (number_at(mate, start, REAL_BITS) - level) + noise * (2 * uniform(rng) - 1)
        set_number(genome, start, REAL_BITS, shifted(level, step))


@inlined
def graft(reals: Integers, genome: Words, mate: Words, rng: Words) -> None:
    """Take some of the mate's reals as they are. Between two good values there may be none."""
    chance = uniform(rng) ** 2
    for start in reals:
        if uniform(rng) < chance:
            set_number(genome, start, REAL_BITS, number_at(mate, start, REAL_BITS))
