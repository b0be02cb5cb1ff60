"""The limits on a budget of fitness evaluations, and the memory that one needs."""

from pcg._base.errors import whole_number
from pcg._base.memory import check_fits, projected_bytes
from pcg._search.results.population import population_buffer
from pcg._search.searcher import Searcher
from pcg._search.spaces.space import Space

MAX_BUDGET = 10**9  # genomes are numbered in 32 bits
_ANALYSIS_BYTES = 56  # per member, for a raw figure, a pair of descriptors and finding the elite
_OVERHEAD_BYTES = 200_000_000  # for compiling and saving, which a large run must leave room for


def check_budget(space: Space, searcher: Searcher, budget: int) -> int:
    """Refuse a budget that cannot be run. Returns the most bytes that it should take."""
    budget = whole_number("budget", budget, 1, 10**18)
    members = space._at_most(budget)
    needed = projected_bytes(lambda count: population_buffer(space, count), members)
    needed += members * _ANALYSIS_BYTES + searcher.memory(space, budget)
    needed += min(needed, _OVERHEAD_BYTES)
    check_fits(needed, budget)
    whole_number("budget", budget, 1, MAX_BUDGET)
    return needed
