"""The interface that a run needs from a searcher: ask and tell, over state in plain arrays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pcg._base.memory import projected_bytes
from pcg._kernels.bits import Floats, Words
from pcg._kernels.random import generator
from pcg._search.archive import Archive
from pcg._search.spaces.space import Space

# What `ask` can answer.
PROPOSED = 0  # it wrote a genome, and `tell` comes next
EXHAUSTED = 1  # it has proposed every genome of the space
FULL = 2  # it needs `Searcher.enlarge` before it can go on
FAILED = 3  # a user's code went wrong
WAITING = 4  # it cannot go on until it is told of the genomes that it has proposed

MAX_BATCH = 4096


@dataclass
class Details:
    """What a searcher in Python can learn of the genome being told. The run fills it in."""

    scores: Floats  # typicality and quality
    descriptors: Callable[[], dict[str, float] | None] = dict  # None for invalid content


class Search(NamedTuple):
    """A search in progress. `ask` and `tell` are kernels."""

    ask: Callable[[Any, Words], int]
    tell: Callable[[Any, Words, float], None]
    state: Any
    errors: Sequence[BaseException] = ()  # filled by Python code that the kernels call
    descriptors: Floats | None = None  # if given, the run fills in their shares before each `tell`
    details: Details | None = None


class Searcher(ABC):
    """A search algorithm for any domain. A subclass is a dataclass whose fields are options."""

    # Whether it can be asked for several genomes, and then told of them in the same order.
    takes_batches = False
    may_repeat = True  # whether it can propose a genome twice

    @abstractmethod
    def start(self, space: Space, budget: int, rng: Words) -> Search:
        """Begin a search. `budget` only sizes the arrays: the run does the counting."""

    def filling(self, archive: Archive) -> "Searcher":
        """This searcher, for a run whose coverage and QD-score are those of this archive."""
        return self

    def memory(self, space: Space, budget: int) -> int:
        """The bytes that a search with this budget allocates at its start."""
        budget = min(budget, 2 * space._at_most(budget))  # no state outgrows its space
        return projected_bytes(lambda count: self.start(space, count, generator(0)).state, budget)

    def enlarge(self, search: Search) -> Search:
        """The same search with larger arrays, after it answers FULL: kernels cannot allocate."""
        raise NotImplementedError(f"{type(self).__name__} answered FULL but cannot be enlarged")
