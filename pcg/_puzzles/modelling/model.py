"""`pcg.Model`: a puzzle as variables with small domains, and named constraints over them."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from pcg._base.errors import InputError
from pcg._puzzles.engine import tables
from pcg._puzzles.engine.deduction import count, deduce, set_limits, solutions_of
from pcg._puzzles.engine.tables import MAX_TOTAL, MAX_VALUE, values_in
from pcg._puzzles.modelling.automata import (
    Automaton,
    checked_values,
    sets_automaton,
    sum_automaton,
    table_automaton,
)
from pcg._puzzles.modelling.graphs import Links, edges_at_points, faces_of, graph_table, squares_by
from pcg._puzzles.modelling.places import Variable, place_name
from pcg._puzzles.modelling.store import Choice, Given, Name, Store, Variables

Counted = int | Iterable[int] | Mapping[Variable, int | Iterable[int]]

_WHOLE = int | np.integer
_HASHED = int, np.integer, range, tuple
_SAMPLE_PATIENCE, _MOST_PARTS, _MOST_NUMBERED = 2000, 8192, 225


class Model(Store):
    """Variables that each take one of `values`. docs/puzzle-types.md describes the constraints.

    Each constraint has a `name` for the steps, and takes these options: the `clue` that it comes
    from, the `effort` of using it, whether it is `implied` by the others, and whether it is
    `tacit`, so that what it finds of helpers, or only rules out, goes without saying.
    """

    def __init__(self, variables: Iterable[Variable] | None = None, values: Iterable[int] = ()):
        super().__init__()
        if variables is not None:
            self.add(variables, values)

    def add(
        self,
        variables: Iterable[Variable] | Mapping[Variable, Iterable[int]],
        values: Iterable[int] | None = None,
        *,
        hidden: bool = False,
    ) -> None:
        """More variables, with these values or each with its own. A hidden one is a helper, which
        is no part of a solution."""
        old, listed = self._variables, list(variables)
        if values is not None:
            new = dict.fromkeys(listed, _domain(*values))
        elif isinstance(variables, Mapping):
            new = {variable: _domain(*own) for variable, own in variables.items()}
        else:
            raise InputError("Give the variables their values, or a dict of each one's own.")
        if not (listed or hidden) or len(old.wholes | new) < len(old.wholes) + len(listed):
            raise InputError("A model needs at least one variable, and each only once.")
        self._variables = _shared(
            (*old.wholes.items(), *new.items()), old.hidden.union(listed * hidden)
        )

    def part(self, add: Callable[..., None], *arguments: Hashable) -> None:
        """Add the constraints that `add(model, *arguments)` does. Copies of a model remember them,
        so that a search builds only the part that it has changed."""
        parts = self._variables.parts
        if (part := parts.get(key := (add, arguments))) is None:
            blank = Model()
            blank._variables = self._variables
            add(blank, *arguments)
            if blank._variables is not self._variables:
                raise InputError("A part of a model cannot add variables.")
            if len(parts) >= _MOST_PARTS:
                parts.clear()
            part = parts[key] = blank._part()
        self._include(part)

    def give(self, variable: Variable, value: int, *, clue: tuple[Any, ...] | None = None) -> None:
        numbers = self._variables.numbers
        if self._variables.choices and Choice(variable, 1) in numbers:
            if Choice(variable, value) not in numbers:
                raise InputError(
                    f"The clue {value} at {place_name(variable)} is not one of the numbers."
                )
            variable, value = Choice(variable, value), 1
        if (number := numbers.get(variable)) is None:
            raise InputError(f"The model has no variable {variable}.")
        if value not in (values := values_in(self._variables.domains[number])):
            raise InputError(
                f"The clue {value} at {place_name(variable)} must be from {values[0]} to "
                f"{values[-1]}."
            )
        self._givens.append(Given(number, int(value), clue))

    def all_different(self, variables: Iterable[Variable], name: Name, **options: Any) -> None:
        self._add_different(self._numbers(variables), name, options)

    def count(
        self,
        variables: Iterable[Variable],
        totals: int | Iterable[int],
        name: Name,
        *,
        value: Counted = 1,
        **options: Any,
    ) -> None:
        """The number of variables that have `value` is this total, or one of these."""
        if totals is None:
            raise InputError(f"The count {name} has no total. Leave it out for a blank clue.")
        scope = self._numbers(variables)
        allowed = _totals(totals if isinstance(totals, _HASHED) else (*totals,), len(scope))
        self._add(tables.COUNT, scope, name, self._counted(scope, value), allowed, **options)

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
        values = values_in(self._variables.values_of(scope)) or (0,)
        total = min(int(total), 1 + len(scope) * values[-1])
        automaton = sum_automaton(values, len(scope), total, distinct)
        self._add_automaton(scope, automaton, name, False, options)

    def combinations(
        self,
        variables: Iterable[Variable],
        sets: Iterable[Sequence[int]],
        name: Name,
        **options: Any,
    ) -> None:
        """The variables take one of these sets of different values, in any order."""
        values = values_in(self._variables.values_of(scope := self._numbers(variables))) or (0,)
        automaton = sets_automaton(values, tuple(map(tuple, sets)))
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
        self,
        lines: Sequence[Sequence[Variable]],
        name: Name,
        *,
        anagrams: bool = False,
        **options: Any,
    ) -> None:
        """They are `anagrams` if other constraints give them all the same values, in any order."""
        if len({len(line) for line in lines}) != 1:
            raise InputError("The lines that must differ need to be of one length.")
        scope = self._numbers(variable for line in lines for variable in line)
        self._add(tables.LINES, scope, name, int(anagrams), len(lines[0]), **options)

    def loop(self, edges: Iterable[Variable], name: Name, **options: Any) -> None:
        """The edges with the value 1 make one loop, which never touches itself."""
        edges = list(edges)
        meeting, scope = edges_at_points(edges), self._numbers(edges)
        for point, at in meeting.items():
            self.count(at, (0, 2), ("corner", None, None, point), effort=1)
        points = {point: number for number, point in enumerate(meeting)}
        ends = array("i", [points[point] for edge in edges for point in edge])
        self._add(tables.LOOP, scope, name, 0, len(points), ends, **options)
        if faces := faces_of(edges):
            sides = array("i", [faces[square] for edge in edges for square in squares_by(edge)])
            clue = options.get("clue")
            self._add(
                tables.SIDES, scope, "sides", 0, max(sides) + 1, sides, implied=True, clue=clue
            )

    def connected(
        self,
        cells: Iterable[Variable],
        name: Name,
        *,
        value: Counted = 1,
        links: Links | None = None,
        **options: Any,
    ) -> None:
        """The variables that have `value` are joined in one area, side to side or by `links`.

        A link's end that is none of the variables is always in the area.
        """
        graph, nodes = graph_table(cells := list(cells), links)
        masks = self._counted(scope := self._numbers(cells), value)
        self._add(tables.CONNECTED, scope, name, masks, nodes, graph, **options)

    def areas(
        self,
        cells: Iterable[Variable],
        name: Name,
        *,
        sizes: Mapping[int, int] | None = None,
        links: Links | None = None,
        **options: Any,
    ) -> None:
        """Each joined area of one value has the size given for it, or by default that value."""
        by_value = (v if sizes is None else sizes.get(v, 0) for v in range(MAX_VALUE + 1))
        self._add_areas(cells := list(cells), name, [-1] * len(cells), by_value, links, options)

    def islands(
        self,
        cells: Iterable[Variable],
        numbers: Mapping[Variable, int],
        name: Name,
        *,
        value: int = 0,
        links: Links | None = None,
        **options: Any,
    ) -> None:
        """Each joined area of `value` holds just one cell that has a number, which is its size."""
        if not all(numbers.values()):
            raise InputError("An island's number is at least 1.")
        self.count(numbers, 0, name, value=set(range(MAX_VALUE + 1)) - {value}, effort=0)
        cells = list(cells)
        sizes = [0] * (MAX_VALUE + 1) + [min(numbers.get(c, 0), len(cells) + 1) for c in cells]
        self._add_areas(cells, name, _mask(value), sizes, links, options)

    def shapes(
        self, shapes: Iterable[Iterable[Variable]], value: int, name: Name, **options: Any
    ) -> None:
        """The variables of one shape have `value`, and those that are only in others do not."""
        variables, data = _shapes_table(*(listed := [*map(tuple, shapes)]))
        self._add(
            tables.SHAPES,
            self._numbers(variables),
            name,
            _mask(value),
            len(listed),
            data,
            **options,
        )

    def numbering(
        self, cells: Iterable[Variable], name: Name, *, links: Links | None = None
    ) -> None:
        """Add variables that take the numbers from 1, once each, with each linked to the next."""
        graph, nodes = graph_table(cells := list(cells), links)
        if not len(cells) == nodes <= _MOST_NUMBERED:
            raise InputError(f"A numbering links its own cells, and at most {_MOST_NUMBERED}.")
        self.add(choices := [Choice(c, n + 1) for n in range(nodes) for c in cells], (0, 1))
        self._add(tables.NUMBERING, self._numbers(choices), name, 0, nodes, graph, True, effort=0)
        for n, cell in enumerate(cells):
            places, numbers = choices[n * nodes : (n + 1) * nodes], choices[n::nodes]
            for own, key, effort in (places, "place-of", 1), (numbers, "number-at", 4):
                self.count(own, (0, 1), name, effort=0)
                self.count(own, range(1, nodes + 1), (key, n + 1, cell), effort=effort)

    def random_solution(self, rng: Random) -> dict[Variable, int] | None:
        """Each variable's value in some solution, or None if none is soon found."""
        engine = self._engine()
        is_found = count(engine, 1, _SAMPLE_PATIENCE, rng.getrandbits(64)) == 1
        return self._decided(engine.first) if is_found else None

    def has_solution(self) -> bool:
        return solutions_of(self._engine())[0] > 0

    def deduced(self) -> dict[Variable, int]:
        """The values that follow from one constraint at a time."""
        set_limits(engine := self._engine(), effort=0.0)
        deduce(engine)
        return self._decided(engine.domains)

    def _counted(self, scope: list[int], value: Counted) -> int | list[int]:
        if type(value) is not int and isinstance(value, Mapping):
            return [_mask(value[self._variables.places[number]]) for number in scope]
        return _mask(value)

    def _add_different(self, scope: list[int], name: Name, options: Any) -> None:
        values = self._variables.values_of(scope)
        if len(scope) > values.bit_count():
            self._add(tables.COUNT, scope, name, **options)  # allows no total, so it is broken
        else:
            every = values * (len(scope) == values.bit_count())
            self._add(tables.DIFFERENT, scope, name, every, **options)

    def _add_areas(
        self, cells: list[Variable], name: Name, masks: Any, sizes: Any, links: Any, options: Any
    ) -> None:
        graph, nodes = graph_table(cells, links)
        if nodes > len(cells):
            raise InputError(f"The links of {name} must join its own variables.")
        graph.extend(sizes)
        self._add(tables.AREAS, self._numbers(cells), name, masks, nodes, graph, True, **options)

    def _add_automaton(
        self, scope: list[int], automaton: Automaton, name: Name, is_ordered: bool, options: Any
    ) -> None:
        if scope:
            self._add(tables.AUTOMATON, scope, name, 0, 0, automaton._data, is_ordered, **options)
        else:
            self._add(tables.COUNT, scope, name, 0, automaton._data[2], **options)


@lru_cache(8)
def _shared(wholes: tuple[tuple[Variable, int], ...], hidden: frozenset[Variable]) -> Variables:
    """Models with the same variables share their parts, even if neither is a copy."""
    return Variables(dict(wholes), hidden)


@lru_cache(4096)
def _domain(*values: int) -> int:
    return _mask(checked_values(values))


@lru_cache(4096)
def _totals(totals: Any, most: int) -> int:
    allowed = 0
    for total in [totals] if isinstance(totals, _WHOLE) else totals:
        allowed |= 1 << min(int(total), MAX_TOTAL + 1) if 0 <= total <= most else 0
    if allowed >> MAX_TOTAL + 1 and not (
        isinstance(totals, range) and totals.start <= MAX_TOTAL and most in totals
    ):
        raise InputError(f"A count above {MAX_TOTAL} must be a range that ends with them all.")
    return allowed


@lru_cache(4096)
def _shapes_table(*shapes: tuple[Variable, ...]) -> tuple[list[Variable], "array[int]"]:
    seats, data = dict[Variable, int](), array("i")
    for shape in shapes:
        data.extend([len(shape), *(seats.setdefault(variable, len(seats)) for variable in shape)])
    return list(seats), data


def _mask(values: int | Iterable[int]) -> int:
    if type(values) is int or isinstance(values, _WHOLE):
        return 1 << int(values) if 0 <= values <= MAX_VALUE else 0
    return sum(map(_mask, set(values)))
