"""Automata, which say what a line of values may be. Sums and tables are automata too."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import combinations, groupby
from operator import itemgetter
from typing import Any

from pcg._base.errors import InputError
from pcg._puzzles.engine.tables import MAX_VALUE

MAX_STATES = 50_000


class Automaton:
    """Reads a line from the state `start`. `step(state, value)` gives the next state, or None to
    refuse the value. The line is allowed if `is_final(state)` at its end.

    Making one explores all its states, so keep it for the next puzzle, as with `functools.cache`.
    """

    def __init__(
        self,
        values: Iterable[int],
        start: Hashable,
        step: Callable[[Any, int], Hashable | None],
        is_final: Callable[[Any], bool],
    ) -> None:
        known = checked_values(values)
        numbers, states, rows = {start: 0}, [start], array("i")
        for state in states:
            row = [bool(is_final(state))] + [-1] * (max(known) + 1)
            for value in known:
                if (after := step(state, value)) is not None:
                    if after not in numbers:
                        numbers[after] = len(states)
                        states.append(after)
                    row[1 + value] = numbers[after]
            rows.extend(row)
            if len(states) > MAX_STATES:
                raise InputError(f"A rule is too large: it has more than {MAX_STATES:,} states.")
        self._states, self._data = len(states), array("i", [len(states), max(known) + 1]) + rows


def checked_values(values: Iterable[int]) -> tuple[int, ...]:
    known = tuple(sorted(set(map(int, values))))
    if not known or known[0] < 0 or known[-1] > MAX_VALUE:
        raise InputError(f"A model's values must be whole numbers from 0 to {MAX_VALUE}.")
    return known


@lru_cache(4096)
def sum_automaton(values: tuple[int, ...], size: int, total: int, distinct: bool) -> Automaton:
    if not distinct:
        return Automaton(
            values, 0, lambda so_far, v: so_far + v if so_far + v <= total else None, total.__eq__
        )
    sets = (each for each in combinations(values, size) if sum(each) == total)
    return sets_automaton(values, tuple(sets))


@lru_cache(4096)
def sets_automaton(values: tuple[int, ...], combinations: tuple[tuple[int, ...], ...]) -> Automaton:
    """It accepts each set of different values, in any order."""
    sets = [sum(1 << value for value in each) for each in combinations]

    def step(used: int, value: int) -> int | None:
        more = used | 1 << value
        return more if more != used and any(more & whole == more for whole in sets) else None

    return Automaton(values, 0, step, sets.__contains__)


@lru_cache(4096)
def table_automaton(rows: tuple[tuple[int, ...], ...]) -> Automaton:
    """A state is the endings that are left, so that equal ones are shared."""

    def state_of(endings: tuple[tuple[int, ...], ...]) -> int:
        if endings not in states:
            states[endings], onward = len(moves), dict[int, int]()
            moves.append((() in endings, onward))
            for value, group in groupby(filter(None, endings), itemgetter(0)):
                onward[value] = state_of(tuple([ending[1:] for ending in group]))
        return states[endings]

    states, moves = dict[Hashable, int](), list[tuple[bool, dict[int, int]]]()
    start, values = (
        state_of(tuple(sorted(set(rows)))),
        {value for row in rows for value in row} or {0},
    )
    return Automaton(values, start, lambda at, v: moves[at][1].get(v), lambda at: moves[at][0])
