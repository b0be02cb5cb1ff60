"""Measures and reserves memory, and refuses work that cannot fit before any of it is done."""

import mmap
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from pcg._base.errors import InputError

# By the controller that /proc names, which is none in version 2: its folder, and its files.
_CGROUPS = {
    "": ("sys/fs/cgroup", "memory.max", "memory.current", ""),
    "memory": ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
}
_SAMPLE = 4096
_TRIFLE = 1 << 20  # bytes, which take less time to use than to ask about


def untouched_zeros(count: int, dtype: Any) -> np.ndarray:
    """Zeros that cost only the pages that are used. NumPy's would clear megabytes at a time."""
    pages = mmap.mmap(-1, count * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, dtype)


def projected_bytes(allocate: Callable[[int], Any], count: int) -> int:
    """The bytes of the arrays in `allocate(count)`, extrapolated from two small calls."""
    if count <= 2 * _SAMPLE:
        return _bytes_in(allocate(count))
    small, large = _bytes_in(allocate(_SAMPLE)), _bytes_in(allocate(2 * _SAMPLE))
    return small + (large - small) * (count - _SAMPLE) // _SAMPLE


def free_bytes() -> int:
    """The memory that is free on the machine, in any container, and under any process limit."""
    limits = [psutil.virtual_memory().available, *_free_in_cgroups(Path("/"))]
    with suppress(AttributeError):  # only some systems limit a process
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(limit - process.memory_info().vms)
    return int(min(limits))


def check_fits(needed: int, budget: int) -> None:
    if needed > _TRIFLE and needed > (free := free_bytes()):
        fitting = int(0.5 * budget * free / needed)  # half, as up to that much of the need is fixed
        raise InputError(
            f"A budget of {budget:,} may need {needed / 1e9:,.1f} GB of memory, but "
            f"{free / 1e9:,.1f} GB is free. Lower it to {fitting:,} or less."
        )


def _free_in_cgroups(root: Path) -> Iterator[int]:
    """What is left under each limit on this process's control group and on those above it."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            if controller in _CGROUPS:
                mount, *files, prefix = _CGROUPS[controller]
                own = Path(group.lstrip("/"))
                for folder in (root / mount / level for level in (own, *own.parents)):
                    with suppress(OSError, ValueError):  # the group is hidden, or has no limit
                        limit, used = (int((folder / name).read_text()) for name in files)
                        stat = (folder / "memory.stat").read_text()
                        cached = re.findall(rf"^{prefix}(?:in)?active_file (\d+)", stat, re.M)
                        yield max(0, limit - used + sum(map(int, cached)))


def _bytes_in(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    return sum(map(_bytes_in, value)) if isinstance(value, tuple) else 0
