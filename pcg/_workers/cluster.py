"""Performs tasks on a Dask cluster. Dask repeats those of a worker that dies."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from pcg._base.errors import InputError, PcgError, describe

_T = TypeVar("_T")
_CONNECT_SECONDS = 10


def on_cluster(perform: Callable[[Any], _T], tasks: Sequence[Any], address: str) -> Iterator[_T]:
    """Perform each task on the cluster at `address`, and yield the results as they finish."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In a clone of pcg, run: pip install ".[cluster]"'
        ) from None
    with _client(distributed, address) as client:
        if not client.nthreads():
            logging.getLogger("pcg").warning("Waiting for a worker to join %s.", address)
        try:
            futures = [client.submit(_run, _Opaque(perform, task), pure=False) for task in tasks]
            for future in distributed.as_completed(futures, loop=client.loop):
                yield future.result()
        except PcgError:
            raise
        except distributed.KilledWorker as error:
            raise PcgError("A run killed every worker that tried it. Is memory short?") from error
        except (CancelledError, OSError) as error:
            raise PcgError(f"The scheduler at {address} was lost.") from error
        except Exception as error:
            raise _failure(error) from error


class _Opaque:
    """Hides a task from Dask, which would otherwise search its tuples for tasks of its own."""

    def __init__(self, perform: Callable[[Any], Any], task: Any) -> None:
        self.perform, self.task = perform, task


def _client(distributed: Any, address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise InputError(f"{address!r} is not an address such as tcp://127.0.0.1:8786.") from None
    except OSError:
        raise PcgError(f"No Dask scheduler answers at {address}. Start one first.") from None


def _run(opaque: _Opaque) -> Any:
    try:
        return opaque.perform(opaque.task)
    except OSError as error:  # which the client could not tell from a lost connection
        raise _failure(error) from None


def _failure(error: Exception) -> PcgError:
    return PcgError(
        f"The cluster could not do a run: {describe(error)}. "
        f"It needs the same pcg, and whatever the plugins import or open."
    )
