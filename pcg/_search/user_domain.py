"""Adapts a user's domain: any object with a `space` and an `evaluate`."""

import copy
from functools import lru_cache
from typing import Any

import numpy as np

from pcg._base import registry
from pcg._base.errors import InputError, user_errors
from pcg._kernels.bits import Words
from pcg._search.descriptors import GeneReader
from pcg._search.domain import Domain, Fitness
from pcg._search.space import Space
from pcg._search.user_content import UserContent
from pcg._search.user_descriptors import DescriptorNames, UserDescriptors
from pcg._search.user_kernels import compile_for, is_numba, jitted, read, reader_of
from pcg._search.user_kernels import python_fitness as python_fitness
from pcg._search.user_pictures import UserPictures


def domain_from(source: Any) -> Domain:
    """A domain from a spec, a class, a function that makes one, or an object."""
    plugin = registry.build("domain", source)
    return plugin if isinstance(plugin, Domain) else UserDomain(plugin)


class UserDomain(UserContent, UserDescriptors, UserPictures):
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
        self._names = DescriptorNames(getattr(plugin, "descriptor_ranges", None))

    def fitness(self) -> Fitness:
        evaluate = self._plugin.evaluate
        if not is_numba(self._plugin, "evaluate"):
            return python_fitness(evaluate, self.space)
        rule = "`evaluate` must take an array of integers and return two numbers"
        compile_for(_compiled(evaluate), reader := reader_of(self.space), rule)
        return Fitness(_compiled(evaluate), reader)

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


@lru_cache(maxsize=16)
def _compiled(evaluate: Any) -> Any:
    def evaluate_genes(reader: GeneReader, genome: Words) -> tuple[float, float]:
        typicality, quality = evaluate(read(reader, genome))
        return np.float64(typicality), np.float64(quality)

    return jitted(evaluate_genes)
