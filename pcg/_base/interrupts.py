"""How a process stops: it can defer Ctrl-C to keep its work, and it ends with its parent."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_PR_SET_PDEATHSIG = 1
_POLL_SECONDS = 0.2

_deferring: list[threading.Event] = []  # one for each `deferred_interrupt` block, innermost last


def interrupt(*_: object) -> None:
    """Act on Ctrl-C: set the event of a block that defers it, or else raise KeyboardInterrupt."""
    if not _deferring or _deferring[-1].is_set():
        raise KeyboardInterrupt
    _deferring[-1].set()


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """Yield an event that Ctrl-C sets. A second Ctrl-C ends the block, in case it hangs."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    if is_default := signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    _deferring.append(interrupted)
    try:
        yield interrupted
    except KeyboardInterrupt:
        interrupted.set()
    finally:
        _deferring.pop()
        if is_default:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def end_with_parent(parent: int, *, is_from_main_thread: bool = True) -> None:
    """Make this process end when the process `parent` does, even if that is killed."""
    # Linux does it even to stuck native code, but does it when the parent's thread ends.
    if sys.platform == "linux" and is_from_main_thread:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() == parent:
            return
    threading.Thread(target=_wait_for_parent, args=[parent], daemon=True).start()


def _wait_for_parent(parent: int) -> None:
    import psutil

    # Windows never gives an orphan a new parent, and may put a launcher between the two.
    while psutil.pid_exists(parent) if sys.platform == "win32" else os.getppid() == parent:
        time.sleep(_POLL_SECONDS)
    os._exit(1)
