"""A process that performs the studio's long tasks one at a time, so that any can be stopped."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from pcg._base.errors import PcgError, describe
from pcg._base.interrupts import end_with_parent
from pcg._base.messages import message_of
from pcg._base.progress import progress_to
from pcg._kernels.cache import cache_folder
from pcg.cli._web.compiling import compiling

_REPORT_SECONDS = 0.1


class Progress(NamedTuple):
    share: float = 0.0
    is_compiling: bool = False


class Ending(NamedTuple):
    """How a task ended. A refusal would come again, and a fault may not."""

    result: Any = None
    refusal: str = ""
    fault: str = ""


class JobProcess:
    """The process outlives a task, since a new one takes seconds to load its kernels."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the server's locks
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end, os.getpid()), daemon=True)
        self._process.start()
        other_end.close()

    def begin(self, task: Callable[..., Any], arguments: tuple[Any, ...], folder: Path) -> None:
        """Start `task(*arguments)`, with `folder` as its working folder."""
        with suppress(OSError):  # `news` then reports that the process has died
            self._pipe.send((task, arguments, folder))

    def news(self) -> Progress | Ending | None:
        """The task's next report, or None if there is none for a moment."""
        try:
            return self._pipe.recv() if self._pipe.poll(_REPORT_SECONDS) else None
        except (EOFError, OSError):
            return Ending(fault="The work stopped unexpectedly. Perhaps memory ran out.")

    def memory(self) -> int:
        """The bytes that the process holds."""
        try:
            return int(psutil.Process(self._process.pid).memory_info().rss)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides what Ctrl-C stops
    end_with_parent(parent, is_from_main_thread=False)
    cache_folder()  # which may be named from the present working folder
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_perform(pipe, *pipe.recv()))


def _perform(
    pipe: Any, task: Callable[..., Any], arguments: tuple[Any, ...], folder: Path
) -> Ending:
    share, ended = 0.0, threading.Event()

    def note(done: float) -> None:
        nonlocal share
        share = float(done)

    def report() -> None:
        while not ended.wait(_REPORT_SECONDS):
            pipe.send(Progress(share, compiling()["is_compiling"]))

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        with chdir(folder), progress_to(note):
            return Ending(task(*arguments))
    except PcgError as error:
        return Ending(refusal=message_of(error))
    except Exception as error:
        return Ending(fault=f"The work failed with {describe(error)}.")
    finally:
        ended.set()
        reporter.join()
