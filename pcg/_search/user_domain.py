"""Adapts a user's domain: any object with a `space` and an `evaluate`."""

import copy
import ctypes
import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numba
import numpy as np
from bitarray import bitarray
from numba.extending import is_jitted

from pcg._base import registry
from pcg._base.errors import BadAnswerError, InputError, user_errors
from pcg._kernels.bits import Floats, Words, copy_words
from pcg._kernels.jit import kernel
from pcg._search.descriptors import GeneReader
from pcg._search.domain import Domain, Fitness
from pcg._search.genes import decode
from pcg._search.space import Space
from pcg._search.user_content import UserContent
from pcg._search.user_pictures import UserPictures


def domain_from(source: Any) -> Domain:
    """A domain from a spec, a class, a function that makes one, or an object."""
    plugin = registry.build("domain", source)
    return plugin if isinstance(plugin, Domain) else UserDomain(plugin)


class UserDomain(UserContent, UserPictures):
    def __init__(self, plugin: Any) -> None:
        self._plugin = plugin
        with user_errors("The domain's space"):
            space = getattr(plugin, "space", None)
        if not (isinstance(space, Space) and callable(getattr(plugin, "evaluate", None))):
            raise InputError(
                f"{type(plugin).__name__} is not a domain. It needs a `space`, such as "
                f"pcg.Space.of_bits(32), and an `evaluate` that returns (typicality, quality)."
            )
        self.space = space

    def fitness(self) -> Fitness:
        return self._kernel_of("evaluate")

    def twin(self) -> "UserDomain":
        """A copy whose calls leave the plugin's own counts alone, or else this domain itself."""
        try:
            twin = copy.deepcopy(self._plugin)
            for name, shared in vars(type(twin)).items():  # a log may be kept on the class
                if isinstance(shared, list | dict | set) and name[:2] != "__":
                    setattr(twin, name, copy.copy(getattr(twin, name)))
            return UserDomain(twin)
        except Exception:  # it holds a lock, a process or the like
            return self

    def describer(self) -> Fitness:
        is_declared = hasattr(self._plugin, "descriptors")
        return self._kernel_of("descriptors") if is_declared else super().describer()

    def _kernel_of(self, method: str) -> Fitness:
        evaluate = getattr(self._plugin, method)
        if is_jitted(getattr(evaluate, "__func__", None)):
            raise InputError(f"A Numba `{method}` takes no self. Put @staticmethod above @njit.")
        if is_jitted(evaluate):
            values = np.zeros(len(self.space._genes.layout), np.int64)
            return Fitness(_compiled(evaluate), GeneReader(self.space._genes, values))
        return python_fitness(evaluate, self.space)


@lru_cache(maxsize=16)
def _compiled(evaluate: Any) -> Callable[[Any, Words], tuple[float, float]]:
    def evaluate_genes(decoder: GeneReader, genome: Words) -> tuple[float, float]:
        decode(decoder.genes, genome, decoder.values)
        typicality, quality = evaluate(decoder.values)
        return np.float64(typicality), np.float64(quality)

    evaluate_genes.__module__ = evaluate.__module__  # never cached, so no "first time" notice
    compiled: Any = numba.njit(evaluate_genes, nogil=True)
    examples = GeneReader(Space([2])._genes, np.zeros(1, np.int64)), np.zeros(1, np.uint64)
    try:
        compiled.compile(tuple(map(numba.typeof, examples)))
    except numba.core.errors.NumbaError as error:
        raise InputError(
            "A Numba `evaluate` or `descriptors` must take an array of integers and return two "
            f"numbers. Numba says: {error}"
        ) from None
    return compiled  # type: ignore[no-any-return]


class _FitnessBridge(NamedTuple):
    """A C pointer to a Python fitness, and its buffers, so that the compiled loop can call it."""

    call: Any
    genome: Words
    scores: Floats


def python_fitness(evaluate: Callable[[Any], Any], space: Space) -> Fitness:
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
            result[0], result[1] = answer
        except (TypeError, ValueError, OverflowError):
            result[0] = math.nan
            errors.append(BadAnswerError(f"returned {answer!r:.200}"))

    bridge = _FitnessBridge(ctypes.CFUNCTYPE(None)(call), words, scores)
    return Fitness(_call_python, bridge, errors)


@kernel
def _call_python(bridge: _FitnessBridge, genome: Words) -> tuple[float, float]:
    copy_words(bridge.genome, genome)
    bridge.scores[0] = math.nan  # stays so if the call fails
    bridge.call()
    return bridge.scores[0], bridge.scores[1]
