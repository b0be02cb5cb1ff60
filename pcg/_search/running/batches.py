"""Decides how many genomes a run scores at once, and in how many processes."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.errors import whole_number
from pcg._base.registry import label_of
from pcg._search.adapters.searcher import searcher_from
from pcg._search.domain import Domain
from pcg._search.running.evaluators import Evaluator, local_evaluator, worker_evaluator
from pcg._search.searcher import MAX_BATCH
from pcg._workers.workers import Workers

_DEFAULT_BATCH = 16

_warn = logging.getLogger("pcg").warning


class Batches(NamedTuple):
    size: int = 1
    workers: int = 1

    @contextmanager
    def evaluator(self, source: Any, domain: Domain) -> Iterator[Evaluator | None]:
        """The evaluator for a domain that was made from `source`. None leaves it to the loop."""
        if self.size > 1 and self.workers > 1:
            with worker_evaluator(source, self.size, self.workers) as evaluator:
                yield evaluator
        else:
            yield local_evaluator(domain, self.size) if self.size > 1 else None


def batches_for(domain: Any, searcher: Any, batch: int | None, jobs: int | None) -> Batches:
    """Giving `batch` or `jobs` turns batches on, and so does a costly domain."""
    if batch is None:
        batch = _DEFAULT_BATCH if jobs is not None or _is_costly(domain) else 1
    batch = whole_number("batch", batch, 1, MAX_BATCH)
    workers = min(batch, Workers(jobs).count) if batch > 1 or jobs is not None else 1
    if batch == 1 and jobs not in (None, 1):
        _warn("A batch of 1 runs on one core, so the number of jobs has no effect.")
    if batch > 1 and not searcher_from(searcher).takes_batches:
        _warn("%s proposes one genome at a time, so it runs on one core.", label_of(searcher))
        return Batches()
    return Batches(batch, workers)


def _is_costly(domain: Any) -> bool:
    is_installed = isinstance(domain, str) and registry.is_installed("domain", domain)
    return is_installed and getattr(registry.resolve("domain", domain)[0], "is_costly", False)
