"""Seeks the least changes that give a puzzle one solution, which deduction reaches."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice, takewhile
from random import Random
from typing import Any

from pcg._base.errors import InputError, PcgError
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.encoding import Encoding, Hiding
from pcg._puzzles.declaring.packing import Packing
from pcg._puzzles.declaring.rule import board_of
from pcg._puzzles.declaring.style import SYMMETRIES, orbit
from pcg._puzzles.engine.deduction import count, deduce, is_solved, set_limits
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.engine.tables import NONE
from pcg._puzzles.examining.changes import Change, changed, clue_at, differences, small_changes
from pcg._puzzles.examining.faults import Place
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.modelling.places import Variable
from pcg.grids import entries

_SECONDS, _MOST_REPAIRS = 2.3, 5
_SOLUTIONS = 16  # that it aims at
_PATIENCE = 100  # dead ends. A puzzle that needs more is past deduction
_NO_TRIAL = 1e5  # an effort

Values = Mapping[Variable, int]


class Mender:
    """It aims at a few solutions, and adds those of their clues that let deduction go furthest."""

    def __init__(self, kind: Declaration, clues: Clues) -> None:
        self._kind, self._clues, self._rng = kind, clues, Random(0)
        self._end, self._ladder = time.perf_counter() + _SECONDS, ladder_for(kind._ladder())
        self._shape = rows, columns = kind.shape(clues)
        names = [
            n for n in SYMMETRIES[1:] if rows == columns or n not in ("quarter-turn", "diagonal")
        ]
        own = (name for name in names if self._keeps(name, clues))
        self._symmetry = max(own, key=lambda n: len(orbit(n, (0, 1), rows, columns)), default="")

    def repairs(self, suspects: Iterable[Place | None]) -> list[Change]:
        """Least first. Each begins by removing one suspect, or nothing if that is None."""
        starts = [{place: None} if place else {} for place in suspects]
        aims = [(s, values) for s in self._in_time(starts) for values in self._solutions(s)]
        offers = [(start, self._offered(start, values)) for start, values in aims]
        tried = chain(
            (self._filled(start, self._groups(offered)) for start, offered in offers[:1]),
            (start | {p: v} for start, offered in offers for p, v in offered.items() if p in start),
            starts,
            (self._filled(start, self._groups(offered)) for start, offered in offers[1:]),
            (
                self._filled(s, [{p: v} for p, v in own.items()])
                for s, own in offers
                if self._symmetry
            ),
        )
        own = (differences(self._kind, self._clues, c) for c in self._kind.nearby(self._clues))
        found = self._sound(tried) or self._sound(
            chain(own, small_changes(self._kind, self._clues))
        )
        found.sort(key=lambda change: (len(change), not self._is_symmetric(change)))
        symmetric = [*filter(self._is_symmetric, found)][:1]
        others = (c for c in found if c not in symmetric and len(c) == len(found[0]))
        best = [*symmetric, *others][:_MOST_REPAIRS]
        return [change for change in found if change in best]

    def _sound(self, changes: Iterable[Change]) -> list[Change]:
        """The different ones that mend it."""
        found: list[Change] = []
        for change in islice(filter(self._mends, self._in_time(changes)), 10 * _MOST_REPAIRS):
            net = {p: new for p, new in change.items() if new != clue_at(self._clues, p)}
            found += [net] * (net not in found)
        return found

    def _filled(self, start: Change, groups: list[Change]) -> Change:
        """Add the most telling group until it is mended, and then drop those that it can spare."""
        added: list[Change] = []

        def joined(parts: list[Change]) -> Change:
            return start | {place: value for part in parts for place, value in part.items()}

        while groups and not self._mends(joined(added)):
            scores = [(self._left(joined([*added, g])), len(g)) for g in self._in_time(groups)]
            if len(scores) < len(groups):
                break
            added.append(groups.pop(scores.index(min(scores))))
        for group in added[:-1]:
            fewer = [other for other in added if other is not group]
            added = fewer if self._mends(joined(fewer)) else added
        return joined(added)

    def _solutions(self, start: Change) -> list[Values]:
        with suppress(InputError):
            model = self._kind.model(changed(self._kind, self._clues, start))
            tries = (model.random_solution(self._rng) for _ in self._in_time(range(_SOLUTIONS)))
            return [*{repr(values): values for values in takewhile(bool, tries) if values}.values()]
        return []

    def _offered(self, start: Change, values: Values) -> Change:
        """The clues that a solution could have, and that the puzzle lacks."""
        kind, full = self._kind, dict[str, Any]()
        clues = changed(kind, self._clues, start)
        for rule in kind._rules if kind.hides_clues else ():
            with suppress(PcgError, KeyError):
                genes = rule.genes(board_of(kind._rules, self._shape, clues), values, self._rng)
                if isinstance(genes, Encoding) and genes.then and not isinstance(genes, Packing):
                    genes = genes.then(genes.start or [])
                full |= genes._full if isinstance(genes, Hiding) else {}
        if kind.fields.get("givens") == "grid":
            full["givens"] = kind.solution(clues, values)
        for field in (field for field in full if kind.fields[field] == "lists"):
            own = self._clues[field]
            full[field] = own + [list(item) for item in full[field] if list(item) not in own]
        offered = differences(kind, clues, full).items()
        return {p: new for p, new in offered if p in start or clue_at(self._clues, p) is None}

    def _groups(self, offered: Change) -> list[Change]:
        """Each clue, with the images that the puzzle's symmetry asks for."""

        def group(field: str, *where: int) -> tuple[Place, ...]:
            is_mirrored = self._symmetry and len(where) == 2
            cells = (
                orbit(self._symmetry, (where[0], where[1]), *self._shape)
                if is_mirrored
                else [where]
            )
            return tuple((field, *cell) for cell in sorted(cells))

        groups = dict.fromkeys(group(*place) for place in offered)
        return [{p: offered[p] for p in places if p in offered} for places in groups]

    def _left(self, change: Change) -> float:
        """The values that are still in doubt, without any supposition."""
        with suppress(InputError):
            engine = self._kind.model(changed(self._kind, self._clues, change))._engine(
                self._ladder
            )
            set_limits(engine, effort=self._ladder.efforts[self._ladder.chain] - 1e-6)
            left = deduce(engine)
            return left if engine.failed == NONE else math.inf
        return math.inf

    def _mends(self, change: Change) -> bool:
        with suppress(InputError):
            engine = self._kind.model(changed(self._kind, self._clues, change))._engine(
                self._ladder
            )
            engine.domains[:-1] = engine.start
            if count(engine, 2, _PATIENCE) == 1:
                set_limits(engine, effort=_NO_TRIAL)
                deduce(engine)
                return is_solved(engine)
        return False

    def _in_time(self, items: Iterable[Any]) -> Iterator[Any]:
        return takewhile(lambda _: time.perf_counter() < self._end, items)

    def _keeps(self, symmetry: str, clues: Clues) -> bool:
        fields = (field for field, form in self._kind.fields.items() if form == "grid")
        grids = [{cell for cell, _ in entries(clues[field])} for field in fields]
        images = (
            cells.issuperset(orbit(symmetry, c, *self._shape)) for cells in grids for c in cells
        )
        return any(grids) and all(images)

    def _is_symmetric(self, change: Change) -> bool:
        clues = changed(self._kind, self._clues, change)
        return bool(self._symmetry) and self._keeps(self._symmetry, clues)
