"""Adapts a user's searcher: a class made with `(space, rng)` that has `ask` and `tell`."""

import ctypes
import inspect
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._base import registry
from pcg._base.errors import BadAnswerError, InputError, user_errors
from pcg._kernels.bits import Floats, Integers, Words, copy_words
from pcg._kernels.jit import kernel
from pcg._search.searcher import EXHAUSTED, FAILED, PROPOSED, WAITING, Details, Search, Searcher
from pcg._search.spaces.space import Space

NOT_YET = object()  # from the `ask` of a searcher that must first be told of its genomes

_DETAILS: dict[str, Callable[[Details], Any]] = {
    "typicality": lambda details: float(details.scores[0]),
    "quality": lambda details: float(details.scores[1]),
    "descriptors": lambda details: details.descriptors(),
}


def searcher_from(source: Any) -> Searcher:
    """A searcher from a spec or a class."""
    if isinstance(source, Searcher):
        return source
    plugin, options = (
        registry.resolve("searcher", source) if isinstance(source, str) else (source, {})
    )
    if inspect.isclass(plugin) and issubclass(plugin, Searcher):
        return plugin(**options)
    if not is_searcher(plugin):
        raise InputError(
            f"{getattr(plugin, '__name__', plugin)} is not a searcher. Give a class "
            f"with __init__(self, space, rng), ask(self) and tell(self, genome, fitness)."
        )
    return UserSearcher(plugin, options)


def is_searcher(plugin: Any) -> bool:
    return inspect.isclass(plugin) and (
        issubclass(plugin, Searcher) or (hasattr(plugin, "ask") and hasattr(plugin, "tell"))
    )


class _SearcherBridge(NamedTuple):
    ask: Any
    tell: Any
    genome: Words
    fitness: Floats
    answer: Integers


class UserSearcher(Searcher):
    def __init__(self, plugin: Any, options: dict[str, Any]) -> None:
        self._plugin, self._options = plugin, options
        self.takes_batches = getattr(plugin, "takes_batches", False) is True

    def memory(self, space: Space, budget: int) -> int:
        return 0  # unknown for a user's searcher

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        with user_errors(f"Making the searcher {self._plugin.__name__}(space, rng)"):
            searcher = self._plugin(space, np.random.default_rng(rng), **self._options)
        words = np.zeros(space._words, np.uint64)
        fitness, answer = np.zeros(1), np.zeros(1, np.int64)
        errors: list[BaseException] = []
        starts = deque(space.starts)
        asked: deque[tuple[bitarray, bool]] = deque()  # each with whether it is a start
        wanted, details = _wanted_details(searcher.tell), Details(np.zeros(2))

        def ask() -> None:
            try:
                if errors:
                    return
                is_start = bool(starts)
                proposal = starts.popleft() if is_start else searcher.ask()
                if proposal is NOT_YET:
                    answer[0] = WAITING
                    return
                if proposal is not None:
                    asked.append((_as_genome(proposal, space.bits), is_start))
                    words[:] = space._pack(asked[-1][0])
                answer[0] = EXHAUSTED if proposal is None else PROPOSED
            except BaseException as error:  # exceptions cannot pass through compiled code
                errors.append(error)

        def tell() -> None:
            try:
                genome, is_start = asked.popleft()
                if is_start and hasattr(searcher, "tell_start"):
                    searcher.tell_start(genome, float(fitness[0]))
                else:
                    more = {name: _DETAILS[name](details) for name in wanted}
                    searcher.tell(genome, float(fitness[0]), **more)
            except BaseException as error:
                errors.append(error)

        pointer = ctypes.CFUNCTYPE(None)
        bridge = _SearcherBridge(pointer(ask), pointer(tell), words, fitness, answer)
        pair = np.zeros(2) if "descriptors" in wanted else None
        return Search(_ask, _tell, bridge, errors, pair, details if wanted else None)


def _wanted_details(tell: Any) -> list[str]:
    """The details that `tell` names after its first two parameters, whatever those are called."""
    try:
        parameters = list(inspect.signature(tell).parameters.values())
    except (TypeError, ValueError):  # a compiled class may have no signature
        return []
    later = (p for n, p in enumerate(parameters) if n >= 2 or p.kind == p.KEYWORD_ONLY)
    return [p.name for p in later if p.name in _DETAILS and p.kind != p.POSITIONAL_ONLY]


def _as_genome(proposal: Any, bits: int) -> bitarray:
    try:
        values = proposal.tolist() if isinstance(proposal, np.ndarray) else proposal
        if len(values) == bits == len(genome := bitarray(values)):
            return genome
    except (TypeError, ValueError):
        pass
    raise BadAnswerError(f"returned {proposal!r:.200} from ask, not {bits} zeros and ones")


@kernel
def _ask(bridge: _SearcherBridge, genome: Words) -> int:
    bridge.answer[0] = FAILED  # stays so if the call fails
    bridge.ask()
    copy_words(genome, bridge.genome)
    return int(bridge.answer[0])


@kernel
def _tell(bridge: _SearcherBridge, genome: Words, fitness: float) -> None:
    bridge.fitness[0] = fitness
    bridge.tell()
