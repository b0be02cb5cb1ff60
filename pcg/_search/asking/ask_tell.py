"""`pcg.AskTell`: a search that a user's own loop drives, with no domain."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, overload

import numpy as np

from pcg._base import registry
from pcg._base.errors import BadAnswerError, InputError, whole_number
from pcg._base.files import FilePath
from pcg._base.interrupts import deferred_interrupt
from pcg._kernels.random import choose_seed
from pcg._search.adapters.searcher import searcher_from
from pcg._search.archive import Archive
from pcg._search.asking.saved import ASK, FAIL, TELL, Call, Saved, read_search, write_search
from pcg._search.asking.tickets import Ticket, Tickets
from pcg._search.asking.told_domain import ToldDomain
from pcg._search.descriptors import UNNAMED, Range
from pcg._search.running.budget import check_budget
from pcg._search.running.evaluators import Scores
from pcg._search.running.loop import Loop, Outcome, Stopped
from pcg._search.scores import Raw, are_shares, read_scores, read_violations
from pcg._search.search import Run, error_of
from pcg._search.searcher import MAX_BATCH
from pcg._search.spaces.space import Space
from pcg._search.starts.files import read_starts
from pcg._search.starts.steering import steer

_warn = logging.getLogger("pcg").warning


class AskTell:
    """A search of `space` in which you `ask` for genomes, score them and `tell` the scores.

    `searcher`, `budget`, `seed`, `start`, `lock` and `archive` are as for `search`. `raw`, `noisy`
    and `descriptor_ranges` are as on a domain, and `constrained` lets you tell violations.
    """

    def __init__(
        self,
        space: Space,
        searcher: Any = "ucg",
        *,
        budget: int,
        seed: int | None = None,
        raw: Raw | None = None,
        constrained: bool = False,
        noisy: bool = False,
        descriptor_ranges: Mapping[str, Range] | None = None,
        start: Any = None,
        lock: Any = None,
        archive: Archive | None = None,
    ) -> None:
        if not isinstance(space, Space):
            raise InputError(
                f"AskTell takes a space, such as Space.of_bits(32), not {space!r:.99}."
            )
        if not isinstance(raw, Raw | None):
            raise InputError(f"raw must be like pcg.Raw(worst=500, best=0), not {raw!r:.99}.")
        domain = self._domain = ToldDomain(space, descriptor_ranges, archive)
        domain.raw, domain.is_constrained, domain.is_noisy = raw, bool(constrained), bool(noisy)
        self._searcher = searcher_from(searcher).filling(domain.archive)
        check_budget(space, self._searcher, budget)
        self._label, self._budget = registry.label_of(searcher), int(budget)
        self._seed, self._batch, self._starts = choose_seed(seed), 1, read_starts(domain, start)
        self._steering = steer(domain, self._starts, lock)
        self._loop = Loop(
            domain,
            self._searcher,
            self._budget,
            self._seed,
            steering=self._steering,
            is_driven=True,
        )
        self._tickets = Tickets(self._loop, self._searcher.takes_batches, self._attempt)
        self._pending: dict[int, Ticket] = {}
        self._calls: list[Call] = []
        self._has_failed = self._has_warned = self._must_wait = False

    @property
    def pending(self) -> list[Ticket]:
        """The tickets that have no score yet, oldest first."""
        return list(self._pending.values())

    @property
    def failures(self) -> list[Ticket]:
        """The tickets whose evaluations failed."""
        return [self._ticket(call.number) for call in self._calls if call.kind == FAIL]

    @property
    def is_over(self) -> bool:
        """Whether there is nothing more to ask for or to tell."""
        return self._has_failed or (self._tickets.is_idle and not self._loop.can_ask)

    def ask_tickets(self, count: int = 1) -> list[Ticket]:
        """Up to `count` more genomes to score. There are none while the searcher needs a score."""
        size = whole_number("count", count, 1, MAX_BATCH)
        if size > 1 and not self._searcher.takes_batches:
            self._warn_once("proposes one genome at a time, so each batch has one")
            size = 1
        return [] if self._has_failed or self._must_wait else self._issue(size)

    @overload
    def ask(self) -> Any: ...
    @overload
    def ask(self, count: int) -> list[Any]: ...
    def ask(self, count: int | None = None) -> Any:
        """The next genome to score, as `evaluate` would receive it, or None once the search ends.

        Given a `count`, it returns a list of up to that many, which is empty at the end.
        """
        tickets = self.ask_tickets(1 if count is None else count)
        if not tickets and self._pending and not self._has_failed:
            raise InputError(
                f"Tell the scores of what you have asked for first: {len(self._pending):,} still "
                f"to go. Until then, ask_tickets gives an empty list."
            )
        if count and 0 < len(tickets) < count and self._loop.can_ask:
            self._warn_once("sometimes needs scores before it can go on, so a batch may be short")
        genomes = [ticket.genome for ticket in tickets]
        return genomes if count is not None else next(iter(genomes), None)

    def tell(
        self, genome: Any, score: Any = None, *, descriptors: Any = None, violations: Any = None
    ) -> None:
        """Give the score of a genome, a ticket or its number, in any form that `evaluate` returns.

        A genome with violations needs no score. After an InputError, nothing has changed.
        """
        number = self._number_of(genome)
        if violations is not None and not self._domain.is_constrained:
            raise InputError("To tell violations, make the AskTell with constrained=True.")
        try:
            invalid = None if violations is None else read_violations(violations)
        except BadAnswerError:
            raise InputError(f"violations must be 0 or more, not {violations!r:.99}.") from None
        scores = invalid or self._checked(score)
        row = [] if invalid else self._domain.note(self._tickets.genomes[number - 1], descriptors)
        self._redeem(Call(TELL, number, scores, tuple(row)))

    def fail(self, genome: Any) -> None:
        """Report an evaluation that gave no score. It costs an FFE, and counts as the worst."""
        self._redeem(Call(FAIL, self._number_of(genome)))

    def run(self) -> Run:
        """The run so far. A score joins it once its batch, and every earlier one, has been told."""
        if waiting := self._tickets.held:
            _warn(
                "The run lacks %d scores, since others asked for before or with them are untold.",
                waiting,
            )
        if failures := sum(call.kind == FAIL for call in self._calls):
            _warn("%d of the evaluations failed.", failures)
        run = self._run()
        if warning := run._range_warning():
            _warn("Warning: %s", warning)
        return run

    def save(self, path: FilePath) -> None:
        """Write the search as it stands, for `AskTell.load`. The file is also a saved run."""
        domain, run, names = self._domain, self._run(), self._domain.names
        options: dict[str, Any] = {"constrained": domain.is_constrained, "noisy": domain.is_noisy}
        options |= {"descriptor_ranges": names.declared, "start": self._starts}
        options["lock"] = self._steering.description().get("lock")
        genomes = np.array(self._tickets.genomes, np.uint64)
        told_names = None if names.names is UNNAMED else list(names.names)
        saved = Saved(domain.space, self._label, options, told_names, self._calls, genomes)
        run._save(path, "search", partial(write_search, run, saved))

    @classmethod
    def load(cls, path: FilePath, searcher: Any = None) -> "AskTell":
        """Resume a saved search, with its pending tickets. Give a `searcher` of your own again."""
        saved = read_search(Path(path))
        if searcher is None and not registry.is_installed("searcher", saved.searcher):
            raise InputError(f"{path} was made by {saved.searcher}. Give that searcher to load.")
        search = cls(saved.space, searcher or saved.searcher, **saved.options)
        if not all(search._repeats(call, saved) for call in saved.calls):
            raise InputError(
                f"{search._label} does not propose the genomes that are in {path}, so it cannot "
                f"resume. Use the same searcher and version of pcg, or give the file as the start "
                f"of a new search. pcg.load_run opens its results."
            )
        return search

    def _repeats(self, call: Call, saved: Saved) -> bool:
        """Make a saved call again, and say whether it went as it did before."""
        if call.kind == ASK:
            first = len(self._tickets.genomes)
            self._issue(call.number)
            genomes = self._tickets.genomes[first:]
            return all(map(np.array_equal, genomes, saved.genomes[first:]))
        if call.number not in self._pending:
            return False
        if call.kind == TELL and (call.descriptors or not self._domain.is_constrained):
            row = call.descriptors or None
            told = dict(zip(saved.names, row, strict=False)) if saved.names and row else row
            self._domain.note(self._tickets.genomes[call.number - 1], told)
        self._redeem(call)
        return True

    def _issue(self, count: int) -> list[Ticket]:
        self._batch = max(self._batch, count)
        self._calls.append(Call(ASK, count))
        tickets = list(map(self._ticket, self._tickets.issue(count)))
        self._pending |= {ticket.number: ticket for ticket in tickets}
        self._must_wait = not tickets  # so that polling leaves no trail of calls
        return tickets

    def _redeem(self, call: Call) -> None:
        self._calls.append(call)
        del self._pending[call.number]
        self._must_wait, (typicality, quality, raw) = False, call.scores
        scores: Scores = typicality, quality, raw, None
        if call.kind == FAIL:
            scores = self._loop.scores_of_failure(self._tickets.genomes[call.number - 1])
        self._tickets.redeem(call.number, scores)

    def _run(self) -> Run:
        outcome = self._loop.outcome()
        ending = "exhausted" if outcome.exhausted else "budget"
        ending = "failed" if self._has_failed else ending if self.is_over else "interrupted"
        return self._record(outcome, ending)

    def _warn_once(self, habit: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            _warn("%s %s.", self._label, habit)

    def _ticket(self, number: int) -> Ticket:
        space = self._domain.space
        return Ticket(number, space.decode(space._unpack(self._tickets.genomes[number - 1])))

    def _number_of(self, genome: Any) -> int:
        if isinstance(genome, Ticket | int | np.integer):
            number = genome.number if isinstance(genome, Ticket) else int(genome)
            if number not in self._pending:
                raise InputError(f"Ticket {number} is not waiting for a score. Tell each once.")
            return number
        for ticket in self._pending.values():
            if ticket.genome is genome:
                return ticket.number
        wanted = _plain(genome)
        for number in self._pending:
            if _plain(self._ticket(number).genome) == wanted:
                return number
        raise InputError(
            f"{genome!r:.200} is not waiting for a score. Tell each genome from ask once, by "
            f"itself and as you got it."
        )

    def _checked(self, score: Any) -> tuple[float, float, float]:
        try:
            scores = read_scores(self._domain.scoring(), score)
            if are_shares(*scores[:2]):
                return scores
        except BadAnswerError:
            pass
        raise InputError(
            f"A score is a quality or (typicality, quality), each from 0 to 1, not {score!r:.99}. "
            f"For a figure on another scale, give AskTell raw=pcg.Raw(worst=..., best=...)."
        )

    def _attempt(self, action: Callable[[], int]) -> None:
        try:
            with deferred_interrupt() as interrupted:  # so that no batch is left half told
                self._loop.attempt(action)
        except Stopped as stop:
            self._has_failed = True
            raise error_of(stop, self._record) from stop.__cause__
        if interrupted.is_set():
            raise KeyboardInterrupt

    def _record(self, outcome: Outcome, ending: str) -> Run:
        return Run(
            domain="ask-tell",
            searcher=self._label,
            seed=self._seed,
            budget=self._budget,
            evaluations=outcome.evaluations,
            seconds=outcome.seconds,
            ending=ending,
            population=outcome.population,
            batch=self._batch,
            archive=self._domain.archive,
            _live_domain=self._domain,
        )


def _plain(content: Any) -> Any:
    """Content as it would come back from JSON, so that a copy is known for what it is."""
    content = content.tolist() if hasattr(content, "tolist") else content
    return list(map(_plain, content)) if isinstance(content, list | tuple) else content
