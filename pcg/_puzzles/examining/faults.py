"""What an editor asks of a puzzle's clues: which clash, which are spare, and what is in doubt."""

import logging
import time
from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pcg._kernels.bits import Integers
from pcg._puzzles.engine.deduction import count
from pcg._puzzles.engine.tables import DIFFERENT
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Variable
from pcg._puzzles.telling.words import Words

_SECONDS = 1.2  # for each question
_PATIENCE = 2000  # dead ends, for each count
_ORDERS = 6  # in which clues are dropped from a clash

Place = tuple[Any, ...]  # a field, and where in it
_Item = TypeVar("_Item")


class Clue(NamedTuple):
    """A given, or the constraints that one clue makes. It has a place if it may be hidden."""

    name: str
    place: Place | None
    variables: list[int]
    rules: list[int]


class Switchboard:
    """Counts a model's solutions with only some of its clues, which go by their indexes."""

    def __init__(self, model: Model, words: Words) -> None:
        self._model, self._engine = model, model._engine()
        self._end = time.perf_counter() + _SECONDS
        variables, rules, found = model._variables, self._engine.rules, dict[Any, Clue]()
        for number, value, place in model._givens:
            shown = words.value(variables.choices.get(number, value))
            text = words("given", value=shown, cell=words.place(variables.places[number]))
            found[number] = Clue(text, place, [number], [])
        for number, (name, place, *_) in enumerate(() if variables.choices else model._constraints):
            if name[0] in ("row", "column", "box"):  # which is a clue only if it has a total
                is_clue = rules["kind"][number] != DIFFERENT
            else:
                is_clue = name[0] == "region" or name[1:2] not in ((), (None,))
            if (place or is_clue) and not rules["is_implied"][number]:
                text = words.slots_for(name, model._scope(number))["name"]
                found.setdefault(place or text, Clue(text, place, [], [])).rules.append(number)
        self.clues, self._all = list(found.values()), set(range(len(found)))

    def clash(self) -> list[Clue]:
        """Clues with no solution, of which none can be spared. The smallest of a few tries."""
        rng, best = Random(0), self._all
        for turn in range(_ORDERS):
            kept, order = self._all, rng.sample(sorted(self._all), len(self._all))
            for clue in self._in_time(order, "" if turn else "a smaller clash"):
                kept = kept if self._solutions(kept - {clue}, 1) else kept - {clue}
            best = min(best, kept, key=len)
        pairs = self._in_time(map(set, combinations(self._all, 2)) if len(best) > 2 else ())
        best = next((pair for pair in pairs if not self._solutions(pair, 1, patience=0)), best)
        return [self.clues[clue] for clue in sorted(best)]

    def unneeded(self) -> list[Clue]:
        """Those without any one of which there is still just one solution."""
        own = (n for n in self._in_time(self._all, "more spare clues") if self.clues[n].place)
        return [self.clues[n] for n in own if self._solutions(self._all - {n}, 2) == 1]

    def others(self, first: Integers) -> Iterator[dict[Variable, int]]:
        """Solutions that between them differ from the first wherever any does."""
        engine, differs = self._engine, np.zeros(len(first), bool)
        for number, _ in self._in_time(self._model._variables.shown, "more cells in doubt"):
            engine.domains[:-1] = engine.start
            engine.domains[number] &= ~first[number]
            if engine.domains[number] and not differs[number] and count(engine, 1, _PATIENCE) == 1:
                differs |= engine.first[:-1] != first
                yield self._model._decided(engine.first)

    def _solutions(self, shown: set[int], most: int, patience: int = _PATIENCE) -> int:
        """It is below 0 if the count gives up."""
        engine, hidden = self._engine, [self.clues[n] for n in self._all - shown]
        variables = [number for clue in hidden for number in clue.variables]
        engine.domains[:-1], engine.on[:] = engine.given, True
        engine.domains[variables] = engine.whole[variables]
        engine.on[[rule for clue in hidden for rule in clue.rules]] = False
        return count(engine, most, patience)

    def _in_time(self, items: Iterable[_Item], missed: str = "") -> Iterator[_Item]:
        for item in items:
            if time.perf_counter() > self._end:
                if missed:
                    logging.getLogger("pcg").warning("Time ran out, so there may be %s.", missed)
                return
            yield item
