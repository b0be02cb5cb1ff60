"""How a model holds its variables and constraints, and puts them into an engine."""

from array import array
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from struct import Struct
from typing import Any, NamedTuple, Self

import numpy as np

from pcg._base.errors import InputError
from pcg._kernels.bits import Integers
from pcg._puzzles.engine.deduction import prepare
from pcg._puzzles.engine.ladder import Ladder, ladder_for
from pcg._puzzles.engine.tables import AUTOMATON, NONE, RULE, Engine, values_in
from pcg._puzzles.forms.techniques import trait_number
from pcg._puzzles.modelling.places import Variable, place_name, spot_of

Name = str | tuple[Any, ...]  # a phrase's name, with any number, cell and detail for its slots
Clue = tuple[Any, ...]  # a field of the clues, and the place in it

LINE_EFFORT = 1.7
TACIT = 1 << 20  # in the mask of a model's kinds

_pack_rule = Struct(f"{RULE.itemsize // 8 - 1}qd").pack
_OPEN_CHOICES = 4
_NO_DATA = array("i")


class Given(NamedTuple):
    variable: int
    value: int
    clue: Clue | None


class Constraint(NamedTuple):
    name: tuple[Any, ...]
    clue: Clue | None
    scope: list[int]
    data: "array[int]"  # which the engine reads where it lies


class Choice(NamedTuple):
    """Whether a variable has one value. A numbering has these, as no mask holds its values."""

    variable: Variable
    value: int


class Variables:
    """A model's variables, which its copies share, as they do the parts that any of them made."""

    def __init__(self, wholes: dict[Variable, int], hidden: frozenset[Variable]) -> None:
        self.wholes, self.hidden = wholes, hidden
        self.places = [key.variable if type(key) is Choice else key for key in wholes]
        self.choices = {n: key.value for n, key in enumerate(wholes) if type(key) is Choice}
        self.domains, self.has_helpers = list(wholes.values()), bool(hidden or self.choices)
        self.numbers = {variable: number for number, variable in enumerate(wholes)}
        self.parts: dict[Hashable, tuple[Any, ...]] = {}

    @cached_property
    def shown(self) -> list[tuple[int, Variable]]:
        return [(number, v) for number, v in enumerate(self.places) if v not in self.hidden]

    @cached_property
    def grid_size(self) -> int:
        """A numbered cell is many variables, of which only a few are ever open."""
        cells = {self.places[number] for number in self.choices}
        return len(self.shown) - len(self.choices) + _OPEN_CHOICES * len(cells)

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        return {
            "whole": np.array(self.domains, np.int64),
            "is_hidden": np.array([variable in self.hidden for variable in self.places]),
            "spots": np.array([spot_of(key) for key in self.wholes], np.int64),
        }

    @cached_property
    def candidates(self) -> int:
        return sum(map(int.bit_count, self.domains))

    @cached_property
    def spare(self) -> int:
        """The values that a solve of the empty grid would have to remove."""
        return self.candidates - len(self.domains)

    def values_of(self, numbers: Iterable[int]) -> int:
        """A mask of those that any of these variables may take."""
        mask = 0
        for number in numbers:
            mask |= self.domains[number]
        return mask


_NO_VARIABLES = Variables({}, frozenset())


class Store:
    def __init__(self) -> None:
        self._variables = _NO_VARIABLES
        self._rules, self._scopes, self._masks = bytearray(), array("q"), array("q")
        self._constraints: list[Constraint] = []
        self._givens: list[Given] = []
        self._kinds = self._room = 0

    def copy(self) -> Self:
        """A model to add to, so that the constraints of an empty grid can be made just once."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._rules, twin._scopes, twin._masks = self._rules[:], self._scopes[:], self._masks[:]
        twin._constraints, twin._givens = self._constraints[:], self._givens[:]
        return twin

    def _part(self) -> tuple[Any, ...]:
        lists = self._rules, self._scopes, self._masks, self._constraints, self._givens
        return *lists, self._kinds, self._room

    def _include(self, part: tuple[Any, ...]) -> None:
        rules, scopes, masks, constraints, givens, kinds, room = part
        self._rules += rules
        self._scopes += scopes
        self._masks += masks
        self._constraints += constraints
        self._givens += givens
        self._kinds |= kinds
        if room > self._room:
            self._room = room

    def _numbers(self, variables: Iterable[Variable]) -> list[int]:
        try:
            return [*map(self._variables.numbers.__getitem__, variables)]
        except KeyError as error:
            raise InputError(f"The model has no variable {error}.") from None

    def _scope(self, rule: int) -> list[Variable]:
        return [*map(self._variables.places.__getitem__, self._constraints[rule].scope)]

    def _add(
        self,
        kind: int,
        scope: list[int],
        name: Name,
        masks: int | list[int] = 0,
        number: int = 0,
        data: "array[int]" = _NO_DATA,
        is_ordered: bool = False,
        /,
        *,
        clue: Clue | None = None,
        effort: float = LINE_EFFORT,
        implied: bool = False,
        tacit: bool = False,
    ) -> None:
        """`masks` has the values that count, or that must all appear, for all or for each."""
        if len(set(scope)) < len(scope) or not effort >= 0:
            raise InputError(f"The constraint {name} repeats a variable, or has a negative effort.")
        name = (name,) if isinstance(name, str) else name
        label, spot = NONE, 0
        if len(name) > 2 and isinstance(name[1], int) and 0 <= name[1] <= 9:
            label, spot = name[1], spot_of(name[2])
        values = masks if isinstance(masks, int) else 0
        head = kind, len(scope), values, number, data.buffer_info()[0], trait_number(name[0])
        self._rules += _pack_rule(*head, label, spot, implied, is_ordered, False, 0, 0, effort)
        if tacit:  # a twin makes its silent findings
            self._rules += _pack_rule(*head, label, spot, True, is_ordered, True, 0, 0, 0.0)
            self._kinds |= TACIT
        self._scopes.fromlist(scope * (1 + tacit))
        self._masks.fromlist(
            ([masks] * len(scope) if isinstance(masks, int) else masks) * (1 + tacit)
        )
        self._constraints += [Constraint(name, clue, scope, data)] * (1 + tacit)
        self._kinds |= 1 << kind
        if kind >= AUTOMATON:
            room = (len(scope) + 1) * data[0] // 2 if kind == AUTOMATON else number
            self._room = max(self._room, room)

    def _engine(self, ladder: Ladder | None = None, earlier: Engine | None = None) -> Engine:
        """An engine that holds this model. An earlier one is patched, if it has the room."""
        variables, sizes = self._variables, (len(self._constraints), len(self._scopes), self._room)
        if not variables.shown:
            raise InputError("A model needs at least one variable, and each only once.")
        engine = earlier
        if not (engine and engine.holds(len(variables.places), variables.candidates, *sizes)):
            rules, places, room = (size * (2 if earlier else 1) for size in sizes)
            engine = Engine(len(variables.places), variables.candidates, rules, places, room)
            (ladder or ladder_for(())).fit(engine)
        if engine.model is None or engine.model._variables is not variables:
            engine.shown_count, engine.grid_size = len(variables.shown), variables.grid_size
            for name, column in variables.columns.items():
                getattr(engine, name)[:] = column
        engine.model, engine.rule_count = self, sizes[0]  # which keeps the rules' data alive
        engine.rule_bytes[: len(self._rules)] = self._rules
        engine.scopes[: sizes[1]], engine.masks[: sizes[1]] = self._scopes, self._masks
        engine.given[:] = self._start() if self._givens else engine.whole
        engine.is_given[:] = False
        if self._givens:
            engine.is_given[[given.variable for given in self._givens]] = True
        prepare(engine, self._kinds)
        return engine

    @property
    def _is_plain(self) -> bool:
        """Whether a step's premises can all be seen on the board, or pencilled in."""
        return not (self._variables.has_helpers or self._kinds & TACIT)

    def _start(self) -> list[int]:
        """The domains that the givens leave."""
        start = self._variables.domains[:]
        for variable, value, _ in self._givens:
            if not start[variable] >> value & 1:
                place = place_name(self._variables.places[variable])
                raise InputError(f"There are two clues at {place}.")
            start[variable] = 1 << value
        return start

    def _masks_of(self, values: Mapping[Variable, int]) -> list[int]:
        """Each variable's value as a mask, or 0 where there is none."""
        places, choices = enumerate(self._variables.places), self._variables.choices
        own = ((choices.get(n), values.get(place)) for n, place in places)
        return [
            0 if v is None else 1 << (v if choice is None else v == choice) for choice, v in own
        ]

    def _given(self) -> dict[Variable, int]:
        places, choices = self._variables.places, self._variables.choices
        return {places[number]: choices.get(number, value) for number, value, _ in self._givens}

    def _decided(self, domains: Integers | Sequence[int]) -> dict[Variable, int]:
        """The shown variables that have one value left."""
        masks = domains.tolist() if isinstance(domains, np.ndarray) else domains
        choices, shown = self._variables.choices, self._variables.shown
        singles = (
            (n, v, masks[n].bit_length() - 1) for n, v in shown if not masks[n] & masks[n] - 1
        )
        return {v: choices.get(n, value) for n, v, value in singles if value or n not in choices}

    def _values(self) -> list[int]:
        """Those that any shown variable may take."""
        choices, shown = self._variables.choices, self._variables.shown
        mask = self._variables.values_of(n for n, _ in shown if n not in choices)
        return sorted({*values_in(mask), *choices.values()})
