"""Adapts a user's domain: any object with a `space` and an `evaluate`."""

import copy
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, user_errors
from pcg._search.adapters.content import UserContent
from pcg._search.adapters.descriptors import DescriptorNames, UserDescriptors
from pcg._search.adapters.fitness import fitness_from
from pcg._search.adapters.kernels import python_fitness as python_fitness
from pcg._search.adapters.pictures import UserPictures
from pcg._search.archive import Archive
from pcg._search.domain import Domain, Fitness
from pcg._search.scores import Raw
from pcg._search.spaces.space import Space


def domain_from(source: Any) -> Domain:
    """A domain from a spec, a class, a function that makes one, or an object."""
    plugin = registry.build("domain", source)
    if hasattr(plugin, "_as_domain"):  # a puzzle type
        plugin = plugin._as_domain()
    return plugin if isinstance(plugin, Domain) else UserDomain(plugin)


class UserDomain(UserContent, UserDescriptors, UserPictures):
    def __init__(self, plugin: Any) -> None:
        self._plugin = plugin
        with user_errors("The domain's space"):
            space = getattr(plugin, "space", None)
        if not (isinstance(space, Space) and callable(getattr(plugin, "evaluate", None))):
            raise InputError(
                f"{type(plugin).__name__} is not a domain. It needs a `space`, such as "
                f"pcg.Space.of_bits(32), and an `evaluate` that returns a quality from 0 to 1."
            )
        self.space = space
        raw = getattr(plugin, "raw", None)
        self.raw = raw if isinstance(raw, Raw) else None
        self.is_constrained = callable(getattr(plugin, "violations", None))
        self.is_noisy = getattr(plugin, "noisy", False) is True
        self._names = DescriptorNames(getattr(plugin, "descriptor_ranges", None))
        if hasattr(plugin, "descriptors"):
            self.further_shares = self._names.further
        if isinstance(archive := getattr(plugin, "archive", None), Archive):
            self.archive = archive

    def fitness(self) -> Fitness:
        return fitness_from(self._plugin, self)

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
