"""Runs a booklet's searches on its workers' threads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import NamedTuple

from pcg._base.interrupts import deferred_interrupt
from pcg._puzzles.forms.records import Request
from pcg._search.domain import Domain
from pcg._search.running.loop import Loop, Outcome, Stopped, run
from pcg._search.searcher import Searcher


class Run(NamedTuple):
    domain: Domain
    budget: int
    seed: int


@contextmanager
def outcomes_of(runs: Sequence[Run], request: Request) -> Iterator[Iterator[Outcome]]:
    """The outcomes in order, as they come. The domains must be of one class."""
    for first in runs[:1]:  # compile here, as Ctrl-C could not stop a thread that was compiling
        Loop(first.domain, request.searcher, budget=1, seed=0)
    with deferred_interrupt() as interrupted:
        perform = partial(outcome_of, searcher=request.searcher, interrupted=interrupted)
        yield request.workers.in_threads(perform, runs)
    if interrupted.is_set():
        raise KeyboardInterrupt


def outcome_of(one: Run, searcher: Searcher, interrupted: Event | None = None) -> Outcome:
    def check_interrupt(_: float) -> None:  # only the main thread gets Ctrl-C itself
        if interrupted and interrupted.is_set():
            raise KeyboardInterrupt

    try:
        return run(one.domain, searcher, budget=one.budget, seed=one.seed, progress=check_interrupt)
    except Stopped as stop:
        raise stop.as_error() from stop.__cause__
