"""A domain small enough to reason about."""

from numba import njit

import pcg
from pcg._search.adapters.domain import domain_from


@njit
def _evaluate(bits):
    return 0.75 if bits[0] else 0.74, bits.sum() / len(bits)


class _Ones:
    evaluate = staticmethod(_evaluate)

    def __init__(self, bits):
        self.space = pcg.Space.of_bits(bits)


def ones(bits):
    """Quality is the share of ones. Only genomes that start with a one are typical."""
    return domain_from(_Ones(bits))
