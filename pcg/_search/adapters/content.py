"""The optional methods by which a user's domain says what its content is."""

from collections.abc import Hashable
from typing import Any

from bitarray import bitarray

from pcg._base.errors import InputError, user_errors
from pcg._search.domain import NO_WAY_BACK, Domain
from pcg._search.sets.distance import Measure, python_measure


class UserContent(Domain):
    _plugin: Any

    def canonical(self, genome: bitarray) -> Hashable:
        if not hasattr(self._plugin, "canonical"):
            return super().canonical(genome)
        with user_errors(f"The domain's canonical, for the genome {genome.to01()},"):
            key: Hashable = self._plugin.canonical(self.space.decode(genome))
            hash(key)
        return key

    @property
    def has_canonical(self) -> bool:
        return hasattr(self._plugin, "canonical")

    def text(self, genome: bitarray) -> str:
        content = self.space.decode(genome)
        if not hasattr(self._plugin, "text"):
            return genome.to01() if isinstance(content, bitarray) else str(content)
        with user_errors(f"The domain's text, for the genome {genome.to01()},"):
            return str(self._plugin.text(content))

    def content(self, genome: bitarray) -> Any:
        if not self._has("content"):
            return super().content(genome)
        with user_errors(f"The domain's content, for the genome {genome.to01()},"):
            return self._plugin.content(self.space.decode(genome))

    def genome_of(self, content: Any) -> bitarray:
        if not self._has("genome"):
            if self._has("content"):
                raise InputError(f"{NO_WAY_BACK} Or give the domain a genome(content) method.")
            return self.space.encode(content)
        with user_errors("The domain's genome method"):
            decoded = self._plugin.genome(content)
        return self.space.encode(decoded)

    def measure(self) -> Measure | None:
        if not self._has("distance"):
            return None
        make = self._plugin.content if self._has("content") else lambda decoded: decoded
        return python_measure(
            self.space, lambda genome: make(self.space.decode(genome)), self._plugin.distance
        )

    def _has(self, method: str) -> bool:
        return callable(getattr(self._plugin, method, None))
