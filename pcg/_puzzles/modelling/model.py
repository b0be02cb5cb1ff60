"""`pcg.Model`: a puzzle as variables with small domains, and named constraints over them."""

from array import array
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._puzzles.engine import tables
from pcg._puzzles.engine.counter import count_solutions
from pcg._puzzles.engine.deduction import deduce
from pcg._puzzles.engine.pairs import OVERLAP_EFFORT
from pcg._puzzles.engine.tables import MAX_FAMILIES, MAX_TOTAL, RULE, Engine, engine_for
from pcg._puzzles.modelling.automata import (
    Automaton,
    checked_values,
    sum_automaton,
    table_automaton,
)

Cell = tuple[int, int]  # a row and a column, from 0
Variable = Any  # a cell, or an edge as its two corners
Name = str | tuple[Any, ...]  # a phrase's name, with any number and cell for its slots
Clue = tuple[Any, ...]  # a field of the clues, and the place in it

LINE_EFFORT = 1.7

_FIELDS = RULE.itemsize // 8
_pack_rule = Struct(f"{_FIELDS}q").pack  # a search may build a model for each evaluation
_SAMPLE_PATIENCE = 2000


class Given(NamedTuple):
    variable: int
    value: int
    clue: Clue | None


class Model:
    """Variables that each take one of `values`. docs/puzzle-types.md describes the constraints.

    Each constraint has a `name` for the steps, and takes these options: the `clue` that it comes
    from, the `effort` of using it, and whether it is `implied` by the others.
    """

    def __init__(self, variables: Iterable[Variable], values: Iterable[int]) -> None:
        self._variables = list(variables)
        self._index = {variable: number for number, variable in enumerate(self._variables)}
        if not self._variables or len(self._index) < len(self._variables):
            raise InputError("A model needs at least one variable, and each only once.")
        self._values = checked_values(values)
        self._all = sum(1 << value for value in self._values)
        self._rules, self._scopes, self._data = array("q"), array("q"), array("i", [0])
        self._names: list[Name] = []
        self._clues: list[Clue | None] = []
        self._givens: list[Given] = []
        self._families: dict[str, int] = {}
        self._room = 0

    def copy(self) -> "Model":
        """A model to add to, so that the constraints of an empty grid can be made just once."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _families=dict(self._families))
        for name in ("_rules", "_scopes", "_data", "_names", "_clues", "_givens"):
            setattr(twin, name, getattr(self, name)[:])
        return twin

    def give(self, variable: Variable, value: int, *, clue: Clue | None = None) -> None:
        if value not in self._values:
            raise InputError(
                f"The clue {value} at {place_name(variable)} must be from {self._values[0]} to "
                f"{self._values[-1]}."
            )
        self._givens.append(Given(self._numbers([variable])[0], int(value), clue))

    def all_different(self, variables: Iterable[Variable], name: Name, **options: Any) -> None:
        self._add_different(self._numbers(variables), name, options)

    def count(
        self,
        variables: Iterable[Variable],
        totals: int | Iterable[int],
        name: Name,
        *,
        value: int = 1,
        **options: Any,
    ) -> None:
        """The number of variables that have `value` is this total, or one of these."""
        if totals is None:
            raise InputError(f"The count {name} has no total. Leave it out for a blank clue.")
        scope, allowed = self._numbers(variables), 0
        for total in [totals] if isinstance(totals, int | np.integer) else totals:
            allowed |= 1 << min(int(total), MAX_TOTAL + 1) if 0 <= total <= len(scope) else 0
        if allowed >> MAX_TOTAL + 1 and not (
            isinstance(totals, range) and totals.start <= MAX_TOTAL and len(scope) in totals
        ):
            raise InputError(f"A count above {MAX_TOTAL} must be a range that ends with them all.")
        self._add(tables.COUNT, scope, name, 1 << value, allowed, **options)

    def sum(
        self,
        variables: Iterable[Variable],
        total: int,
        name: Name,
        *,
        distinct: bool = False,
        **options: Any,
    ) -> None:
        scope = self._numbers(variables)
        if distinct and len(scope) > 1:
            self._add_different(scope, name, options)
        total = min(int(total), 1 + len(scope) * self._values[-1])
        automaton = sum_automaton(self._values, len(scope), total, distinct)
        self._add_automaton(scope, automaton, name, False, options)

    def table(
        self,
        variables: Iterable[Variable],
        rows: Iterable[Sequence[int]],
        name: Name,
        **options: Any,
    ) -> None:
        """The variables take the values of one of these rows."""
        automaton = table_automaton(rows if isinstance(rows, tuple) else tuple(map(tuple, rows)))
        self._add_automaton(self._numbers(variables), automaton, name, False, options)

    def automaton(
        self, variables: Iterable[Variable], automaton: Automaton, name: Name, **options: Any
    ) -> None:
        self._add_automaton(self._numbers(variables), automaton, name, True, options)

    def differing_lines(
        self, lines: Sequence[Sequence[Variable]], name: Name, **options: Any
    ) -> None:
        if len({len(line) for line in lines}) != 1:
            raise InputError("The lines that must differ need to be of one length.")
        scope = self._numbers(variable for line in lines for variable in line)
        self._add(tables.LINES, scope, name, 0, len(lines[0]), **options)

    def loop(self, edges: Iterable[Variable], name: Name, **options: Any) -> None:
        """The edges with the value 1 make one loop, which never touches itself."""
        edges = list(edges)
        if any(edge not in sides_of(edge[0])[:2] for edge in edges):
            raise InputError("An edge is a corner, and then the next one to its right or below it.")
        meeting: dict[Hashable, list[Variable]] = {}
        for edge in edges:
            for corner in edge:
                meeting.setdefault(corner, []).append(edge)
        for at in meeting.values():
            self.count(at, (0, 2), "corner", effort=1)
        points = {corner: number for number, corner in enumerate(meeting)}
        data = self._store(
            array("i", [points[corner] for edge in edges for corner in edge]), len(points)
        )
        self._add(tables.LOOP, self._numbers(edges), name, 0, len(points), data, **options)
        faces: dict[Cell | None, int] = {}
        sides = [faces.setdefault(f, len(faces)) for edge in edges for f in self._faces(edge)]
        data = self._store(array("i", sides), 2 * len(faces))
        self._add(tables.SIDES, self._numbers(edges), "sides", 0, len(faces), data, implied=True)

    def _faces(self, edge: Variable) -> list[Cell | None]:
        """The cells on each side of an edge, or None for one that lacks any of its four edges."""
        (r, c), (s, _) = edge
        cells = [(r - (r == s), c - (r != s)), (r, c)]
        return [
            cell if all(map(self._index.__contains__, sides_of(cell))) else None for cell in cells
        ]

    def connected(
        self, cells: Iterable[Cell], name: Name, *, value: int = 1, **options: Any
    ) -> None:
        """The cells that have `value` are joined side to side in one area."""
        places = {cell: place for place, cell in enumerate(cells)}
        if not all(isinstance(line, int | np.integer) for cell in places for line in cell):
            raise InputError("connected takes cells, as (row, column). For edges, use loop.")
        pairs = array("i")
        for (r, c), place in places.items():
            for beside in ((r + 1, c), (r, c + 1)):
                pairs.extend([place, places[beside]] if beside in places else [])
        scope, data = self._numbers(places), self._store(pairs, 0)
        self._add(tables.CONNECTED, scope, name, 1 << value, len(pairs) // 2, data, **options)

    def random_solution(self, rng: Random) -> dict[Variable, int] | None:
        """Each variable's value in some solution, or None if none is soon found."""
        engine, state = self._engine(), np.array([rng.getrandbits(64)], np.uint64)
        found = np.zeros_like(engine.start)
        if count_solutions(engine, found, 1, _SAMPLE_PATIENCE, state) != 1:
            return None
        return self._decided(found)

    def deduced(self) -> dict[Variable, int]:
        """The values that follow from one constraint at a time."""
        engine = self._engine()
        deduce(engine, hardest=OVERLAP_EFFORT - 1)
        return self._decided(engine.domains)

    def _decided(self, domains: np.ndarray) -> dict[Variable, int]:
        pairs = zip(self._variables, domains.tolist(), strict=True)
        return {variable: d.bit_length() - 1 for variable, d in pairs if not d & (d - 1)}

    def _scope(self, rule: int) -> list[Variable]:
        start, size = self._rules[rule * _FIELDS + 1 : rule * _FIELDS + 3]
        return [self._variables[number] for number in self._scopes[start : start + size]]

    def _numbers(self, variables: Iterable[Variable]) -> list[int]:
        try:
            return [*map(self._index.__getitem__, variables)]
        except KeyError as error:
            raise InputError(f"The model has no variable {error}.") from None

    def _store(self, data: "array[int]", room: int) -> int:
        if room > self._room:
            self._room = room
        self._data += data
        return len(self._data) - len(data)

    def _add_different(self, scope: list[int], name: Name, options: Any) -> None:
        if len(scope) > len(self._values):
            self._add(tables.COUNT, scope, name, **options)  # allows no total, so it is broken
        else:
            every = self._all * (len(scope) == len(self._values))
            self._add(tables.DIFFERENT, scope, name, every, **options)

    def _add_automaton(
        self, scope: list[int], automaton: Automaton, name: Name, is_ordered: bool, options: Any
    ) -> None:
        if not scope:
            self._add(tables.COUNT, scope, name, 0, automaton._data[2], **options)
            return
        data = self._store(automaton._data, (len(scope) + 1) * automaton._states)
        self._add(tables.AUTOMATON, scope, name, 0, 0, data, is_ordered, **options)

    def _add(
        self,
        kind: int,
        scope: list[int],
        name: Name,
        values: int = 0,
        number: int = 0,
        data: int = 0,
        is_ordered: bool = False,
        /,
        *,
        clue: Clue | None = None,
        effort: float = LINE_EFFORT,
        implied: bool = False,
    ) -> None:
        if len(set(scope)) < len(scope) or not effort >= 0:
            raise InputError(f"The constraint {name} repeats a variable, or has a negative effort.")
        key = name if isinstance(name, str) else name[0]
        family = self._families.setdefault(key, len(self._families))
        if family >= MAX_FAMILIES:
            raise InputError(f"A model may have at most {MAX_FAMILIES} kinds of name.")
        start, size, cost = len(self._scopes), len(scope), round(100 * effort)
        self._rules.frombytes(
            _pack_rule(kind, start, size, values, number, data, cost, family, implied, is_ordered)
        )
        self._scopes.fromlist(scope)
        self._names.append(name)
        self._clues.append(clue)

    def _start(self) -> np.ndarray:
        """The domains that the givens leave."""
        start = [self._all] * len(self._variables)
        for variable, value, _ in self._givens:
            if not start[variable] >> value & 1:
                raise InputError(f"There are two clues at {place_name(self._variables[variable])}.")
            start[variable] = 1 << value
        return np.array(start)

    def _engine(self) -> Engine:
        rules, scopes = np.array(self._rules, np.int64).view(RULE), np.array(self._scopes, np.int64)
        return engine_for(
            rules, scopes, np.array(self._data, np.int32), self._start(), self._all, self._room
        )

    def _has_rules_of(self, other: "Model") -> bool:
        """Whether only the givens differ, so that one engine serves both."""
        parts = "_rules", "_scopes", "_data", "_all", "_variables"
        return all(getattr(self, part) == getattr(other, part) for part in parts)


def sides_of(cell: Cell) -> list[Variable]:
    """A cell's four edges, each from its upper or left corner."""
    (r, c), last = cell, (cell[0] + 1, cell[1] + 1)
    return [(cell, (r, c + 1)), (cell, (r + 1, c)), ((r, c + 1), last), ((r + 1, c), last)]


def place_name(variable: Variable) -> str:
    match variable:
        case (int(row), int(column)):
            return f"row {row + 1}, column {column + 1}"
    return str(variable)
