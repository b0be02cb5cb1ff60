"""The one interface for running tasks in parallel, on local cores or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from pcg._base.errors import InputError, whole_number
from pcg._workers import bundles, cluster, local

_T = TypeVar("_T")


class Workers:
    """`jobs` local workers, by default one for each core, or the Dask cluster at `scheduler`."""

    def __init__(self, jobs: int | None, scheduler: str | None = None) -> None:
        if scheduler is not None and jobs is not None:
            raise InputError("A cluster has its own workers. Leave out --jobs or --scheduler.")
        self.count = local.core_count() if jobs is None else whole_number("jobs", jobs, 1, 1024)
        self.scheduler = scheduler

    def portable(self, kind: str, source: Any) -> Any:
        """A plugin in a form that these workers can load. A task opens it with `unbundled`."""
        is_remote_spec = self.scheduler is not None and isinstance(source, str)
        return bundles.bundled(kind, source) if is_remote_spec else source

    def in_processes(self, perform: Callable[[Any], _T], tasks: Sequence[Any]) -> Iterator[_T]:
        """Perform each task in another process, and yield the results as they finish."""
        if not tasks:
            return iter(())
        if self.scheduler is None:
            return local.on_cores(perform, tasks, self.count)
        return cluster.on_cluster(perform, tasks, self.scheduler)

    def in_threads(self, perform: Callable[[Any], _T], tasks: Sequence[Any]) -> Iterator[_T]:
        """Perform the tasks in threads, and yield the results in order. Suits GIL-free kernels."""
        with ThreadPoolExecutor(self.count) as threads:
            yield from threads.map(perform, tasks)
