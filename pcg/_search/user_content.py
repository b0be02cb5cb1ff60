"""The optional methods by which a user's domain says what its content is."""

from collections.abc import Hashable
from typing import Any

from bitarray import bitarray

from pcg._base.errors import user_errors
from pcg._search.domain import Domain


class UserContent(Domain):
    _plugin: Any

    def canonical(self, genome: bitarray) -> Hashable:
        if not hasattr(self._plugin, "canonical"):
            return super().canonical(genome)
        with user_errors(f"The domain's canonical, for the genome {genome.to01()},"):
            key: Hashable = self._plugin.canonical(self.space.decode(genome))
            hash(key)
        return key

    def text(self, genome: bitarray) -> str:
        content = self.space.decode(genome)
        if not hasattr(self._plugin, "text"):
            return genome.to01() if isinstance(content, bitarray) else str(content)
        with user_errors(f"The domain's text, for the genome {genome.to01()},"):
            return str(self._plugin.text(content))
