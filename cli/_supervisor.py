"""Runs a command in a child process, so that a plugin that crashes or hangs cannot end in silence.

The parent passes Ctrl-C and SIGTERM on, kills a child that will not stop, and explains a crash.
"""

import faulthandler
import os
import re
import signal
import sys
import threading
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import NoReturn

from pcg._base.errors import is_ours
from pcg._base.interrupts import end_with_parent, interrupt

_GRACE_SECONDS = 5  # for the child to stop, after a second request
_KEPT = "Finished work is kept. A long search has a checkpoint, at -o or in unfinished-N.run."


def supervise() -> None:
    """Fork, and return in the child alone. Where that cannot be done, carry on unsupervised."""
    requests = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN]
    if not hasattr(os, "fork") or threading.active_count() > 1:
        return
    reader, writer = os.pipe()
    parent, earlier = (
        os.getpid(),
        signal.pthread_sigmask(signal.SIG_BLOCK, [*requests, signal.SIGUSR1]),
    )
    try:
        if child := os.fork():
            _Parent(child, requests).wait(reader, earlier)
        end_with_parent(parent)
        faulthandler.enable(writer, all_threads=False)
        _listen(requests)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _listen(requests: list[signal.Signals]) -> None:
    """Act once on each request, which may come directly, from the parent as SIGUSR1, or both."""
    counts = Counter[bool]()

    def hear(number: int, frame: FrameType | None) -> None:
        is_passed_on = number == signal.SIGUSR1
        counts[is_passed_on] += 1
        if counts[is_passed_on] > counts[not is_passed_on]:
            _interrupt_when_safe(number, frame)

    for number in [*requests, signal.SIGUSR1]:
        signal.signal(number, hear)


def _interrupt_when_safe(_: int, frame: FrameType | None) -> None:
    """LLVM calls back into Python, where an exception is lost and spoils the compile. So wait."""
    stack = traceback.walk_stack(frame) if frame else ()
    if any("llvmlite" in caller.f_code.co_filename for caller, _line in stack):
        signal.signal(signal.SIGALRM, _interrupt_when_safe)
        signal.setitimer(signal.ITIMER_REAL, 0.01)
    else:
        interrupt()


class _Parent:
    def __init__(self, child: int, requests: list[signal.Signals]) -> None:
        self._child, self._requests, self._was_killed = child, 0, False
        for number in [*requests, signal.SIGALRM]:
            signal.signal(number, self._pass_on)

    def _pass_on(self, number: int, _: object) -> None:
        """Nobody is there to repeat a SIGTERM, so an alarm does that."""
        self._requests += 1
        self._was_killed = number == signal.SIGALRM and self._requests > 2
        with suppress(ProcessLookupError):
            os.kill(self._child, signal.SIGKILL if self._was_killed else signal.SIGUSR1)
        if self._requests == 2:
            signal.alarm(_GRACE_SECONDS)
        elif self._requests == 1 and number == signal.SIGTERM:
            signal.alarm(2 * _GRACE_SECONDS)

    def wait(self, crash_log: int, mask: set[int | signal.Signals]) -> NoReturn:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        code = os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])
        if code < 0:
            with suppress(OSError):
                print(
                    f"Error: {self._cause(-code, crash_log)} {_KEPT}", file=sys.stderr, flush=True
                )
        os._exit(1 if code < 0 else code)

    def _cause(self, number: int, crash_log: int) -> str:
        if self._was_killed:
            return "pcg did not stop when asked, so it was killed. Is a plugin in an endless loop?"
        os.set_blocking(crash_log, False)
        try:
            log = os.read(crash_log, 2**16).decode(errors="replace")
        except BlockingIOError:
            return f"pcg was ended by a signal ({signal.strsignal(number)}). Did memory run out?"
        libraries = (sys.prefix, sys.base_prefix, "<")
        frames = re.findall(r'File "(.*)", line (\d+)', log)
        places = [
            f"{Path(file).name}, line {line}"
            for file, line in frames[:-1]  # the last is the script that started pcg
            if not (file.startswith(libraries) or is_ours(file))
        ]
        if places:
            return f"A plugin crashed at {places[0]} ({signal.strsignal(number)})."
        return f"Compiled code, perhaps a plugin's, crashed ({signal.strsignal(number)})."
