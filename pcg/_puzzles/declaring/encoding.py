"""`pcg.Encoding`: how genes make the clues of one puzzle, for a search to vary."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from itertools import chain, compress
from typing import Any, Self

from pcg._base.errors import InputError, one_of
from pcg._puzzles.declaring.style import Cell, orbit
from pcg._puzzles.forms.clues import Clues

Genes = list[int]
Clue = tuple[Any, ...]  # a field, and a place in it


class Encoding:
    """Genes with `sizes` options each, from which `clues(genes)` makes a puzzle's clues.

    `merit(genes, clues)` says from 0 to 1 how elegant they are, and a puzzle is not
    printed until `faults(clues)` is 0. The search begins from the genes
    `start`, if there are any. `note(genes)` may give a sentence for the maker of the book. Once the
    genes make a deducible puzzle, the search goes on with the encoding `then(genes)`, if any.
    """

    _solution: Mapping[Any, int] = {}  # if it is known, which saves a search for it

    def __init__(
        self,
        sizes: Sequence[int],
        clues: Callable[[Genes], Clues],
        *,
        merit: Callable[[Genes, Clues], float] = lambda genes, clues: 1.0,
        faults: Callable[[Clues], float] = lambda clues: 0,
        start: Genes | None = None,
        note: Callable[[Genes], str | None] = lambda genes: None,
        then: "Callable[[Genes], Encoding | None] | None" = None,
    ) -> None:
        if not sizes:
            raise InputError("An encoding needs at least one gene.")
        self.sizes, self.clues, self.merit = list(sizes), clues, merit
        self.faults, self.start, self.note, self.then = faults, start, note, then


class Hiding(Encoding):
    """Each gene shows or hides one of a full set of clues, or a pair that face each other.

    `costs` names the fields whose clues may be hidden, and how much each counts against the puzzle.
    A model's constraints and givens must say which `clue` they come from. Those in `kept` are
    always shown.
    """

    def __init__(
        self,
        clues: Clues,
        costs: Mapping[str, float],
        *,
        symmetric: bool = True,
        kept: Collection[Clue] = (),
    ) -> None:
        for field in costs:
            one_of("field of the clues", field, clues)
        symmetry = "half-turn" if symmetric else "none"
        groups = (group for field in costs for group in _groups(field, clues[field], symmetry))
        self._hide(clues, [g for g in groups if not any(map(kept.__contains__, g))], costs)

    def within(self, cells: Collection[Cell]) -> "Encoding | None":
        """The same, but with no clue of a grid outside these cells."""
        groups = [[c for c in group if len(c) < 3 or c[1:] in cells] for group in self._groups]
        return self._regrouped(groups)

    def _with_symmetry(self, symmetry: str) -> "Encoding | None":
        """A clue is left out unless all its images have one."""
        groups, offered = [group for group in self._groups if len(group[0]) < 3], self._offered()
        for field, r, c in sorted(clue for clue in offered if len(clue) == 3):
            cells = orbit(symmetry, (r, c), len(self._full[field]), len(self._full[field][0]))
            if cells[0] == (r, c) and offered.issuperset(group := [(field, *at) for at in cells]):
                groups.append(group)
        return self._regrouped(groups)

    def _offered(self) -> set[Clue]:
        return set(chain(*self._groups))

    def _regrouped(self, groups: list[list[Clue]]) -> Self | None:
        if not any(groups):
            return None
        full = _without(self._full, self._offered().difference(*groups))
        (other := copy(self))._hide(full, [*filter(None, groups)], self._costs)
        return other

    def _hide(self, clues: Clues, groups: list[list[Clue]], costs: Mapping[str, float]) -> None:
        self._full, self._groups, self._costs = clues, groups, costs
        total = sum(each := [costs[group[0][0]] * len(group) for group in groups])
        self._weights, self._counts = [cost / total for cost in each], [*map(len, groups)]
        super().__init__([2] * len(groups), self._shown, merit=self._sparseness)

    def _shown(self, genes: Genes) -> Clues:
        pairs = zip(self._groups, genes, strict=True)
        clues = _without(self._full, [clue for group, gene in pairs if not gene for clue in group])
        for field, value in self._full.items():
            if _is_list_of_clues(value):
                clues[field] = [list(item) for item in clues[field] if item is not None]
        return clues

    def _sparseness(self, genes: Genes, clues: Clues) -> float:
        return max(0.0, 1 - sum(compress(self._weights, genes)))


def _without(full: Clues, hidden: Collection[Clue]) -> Clues:
    clues = {name: _copied(value) for name, value in full.items()}
    for field, *place in hidden:
        holder = clues[field][place[0]] if place[1:] else clues[field]
        holder[place[-1]] = None
    return clues


def _is_list_of_clues(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], tuple)


def _copied(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return [item[:] if isinstance(item, list) else item for item in value]


def _groups(field: str, value: Any, symmetry: str) -> list[list[Clue]]:
    if not (value and isinstance(value[0], list)):
        return [[(field, i)] for i, item in enumerate(value) if item is not None]
    groups = dict[Cell, list[Clue]]()
    for r, row in enumerate(value):
        for c, item in enumerate(row):
            if item is not None:
                first = orbit(symmetry, (r, c), len(value), len(row))[0]
                groups.setdefault(first, []).append((field, r, c))
    return list(groups.values())
