"""Refuses work that cannot fit in memory, before any of it is done."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from pcg._base.errors import InputError

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_SAMPLE = 4096


def projected_bytes(allocate: Callable[[int], Any], count: int) -> int:
    """The bytes of the arrays in `allocate(count)`, extrapolated from two small calls."""
    if count <= 2 * _SAMPLE:
        return _bytes_in(allocate(count))
    small, large = _bytes_in(allocate(_SAMPLE)), _bytes_in(allocate(2 * _SAMPLE))
    return small + (large - small) * (count - _SAMPLE) // _SAMPLE


def free_bytes() -> int:
    limits = [psutil.virtual_memory().available]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    with suppress(AttributeError):  # only some systems limit a process
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(limit - process.memory_info().vms)
    return int(min(limits))


def check_fits(needed: int, budget: int) -> None:
    if needed > (free := free_bytes()):
        raise InputError(
            f"A budget of {budget:,} may need {needed / 1e9:,.1f} GB of memory, but "
            f"{free / 1e9:,.1f} GB is free. Lower it to {budget * free // needed:,} or less."
        )


def _bytes_in(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    return sum(map(_bytes_in, value)) if isinstance(value, tuple) else 0
