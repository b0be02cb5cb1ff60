"""What stands in for a domain when scores and descriptors are told."""

from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import BadAnswerError, InputError
from pcg._kernels.bits import Floats, Words
from pcg._search.adapters.descriptors import DescriptorNames
from pcg._search.adapters.kernels import python_fitness
from pcg._search.descriptors import HALVES, Descriptors
from pcg._search.domain import Domain, Fitness
from pcg._search.scores import are_shares
from pcg._search.spaces.space import Space


class ToldDomain(Domain):
    """Remembers the descriptors that were told."""

    def __init__(self, space: Space, ranges: Any, archive: Any) -> None:
        self.space, self.names = space, DescriptorNames(ranges)
        self.further_shares = self.names.further
        self.archive = self.archive_for(archive)
        self._rows: dict[bytes, list[float]] = {}
        is_needed = self.names.declared or self.archive.descriptors > 2
        self._is_described = True if is_needed else None  # the first `tell` decides

    def note(self, genome: Words, descriptors: Any) -> list[float]:
        """Check and keep a valid genome's descriptors, and return them as a row."""
        if self._is_described not in (None, descriptors is not None):
            raise InputError("Tell descriptors with every valid genome, or with none.")
        row: list[float] = []
        if descriptors is not None:
            names = self.names if self._rows else DescriptorNames(self.names.declared)
            row = self._checked(names, descriptors)
            self.names.row_of(descriptors)  # the first sound ones fix the names
            self._rows[genome.tobytes()] = row
        self._is_described = descriptors is not None
        return row

    def _checked(self, names: DescriptorNames, descriptors: Any) -> list[float]:
        further = max(0, self.archive.descriptors - 2)
        try:
            row = names.row_of(descriptors)
            if are_shares(*names.pair_of(row), *names.further[:further]):
                return row
        except BadAnswerError:
            pass
        enough = f" The archive needs {2 + further}." * bool(further)
        raise InputError(
            f"descriptors must be the same named numbers each time, from 0 to 1 unless "
            f"they are in descriptor_ranges, not {descriptors!r:.200}.{enough}"
        )

    def fitness(self) -> Fitness:
        raise InputError("A run from AskTell has no fitness function. Give a domain.")

    def describer(self) -> Fitness:
        default = super().describer()

        def pair_of(genome: bitarray) -> tuple[float, float]:
            words = self.space._pack(genome)
            if not self._is_described:
                return default.evaluate(default.data, words)
            self.names.latest = self._rows.get(words.tobytes(), [])
            if self.names.latest:
                return self.names.pair_of(self.names.latest)
            self.further_shares[:] = 0  # its evaluation failed, so it lies where invalid ones do
            return 0.0, 0.0

        return python_fitness(pair_of, Space.of_bits(self.space.bits))

    def describe(self, genomes: Words) -> Descriptors:
        if not self._rows:
            return Descriptors(HALVES, super().describer().of_each(genomes))
        table = np.array([self._rows[genome.tobytes()] for genome in genomes])
        names = self.names
        return Descriptors(names.names, table.reshape(-1, len(names.names)), names.declared)

    def latest_descriptors(self, describer: Fitness, pair: Floats) -> dict[str, float]:
        if not self._is_described:
            return dict(zip(HALVES, pair.tolist(), strict=True))
        return dict(zip(self.names.names, self.names.latest, strict=False))
