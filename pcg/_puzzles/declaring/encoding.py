"""`pcg.Encoding`: how genes make the clues of one puzzle, for a search to vary."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain, compress, pairwise
from statistics import fmean
from typing import Any

from pcg._base.errors import InputError, one_of
from pcg._puzzles.forms.clues import Clues

Genes = list[int]


class Encoding:
    """Genes with `sizes` options each, from which `clues(genes)` makes a puzzle's clues.

    `merit(genes, clues)` says from 0 to 1 how elegant they are. The search begins from the genes
    `start`, if there are any. `note(genes)` may give a sentence for the maker of the book.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        clues: Callable[[Genes], Clues],
        *,
        merit: Callable[[Genes, Clues], float] = lambda genes, clues: 1.0,
        start: Genes | None = None,
        note: Callable[[Genes], str | None] = lambda genes: None,
    ) -> None:
        if not sizes:
            raise InputError("An encoding needs at least one gene.")
        self.sizes, self.clues, self.merit = list(sizes), clues, merit
        self.start, self.note = start, note


class Hiding(Encoding):
    """Each gene shows or hides one of a full set of clues, or a pair that face each other.

    `costs` names the fields whose clues may be hidden, and how much each counts against the puzzle.
    A model's constraints and givens must say which `clue` they come from.
    """

    def __init__(self, clues: Clues, costs: Mapping[str, float], *, symmetric: bool = True) -> None:
        for field in costs:
            one_of("field of the clues", field, clues)
        groups = [g for field in costs for g in _groups(field, clues[field], symmetric)]
        self._hide(clues, groups, [costs[group[0][0]] * len(group) for group in groups])

    def _hide(self, clues: Clues, groups: list[list[Any]], costs: list[float]) -> None:
        self._full, self._groups, self._costs, total = clues, groups, costs, sum(costs)
        self._weights = [cost / total for cost in costs]
        super().__init__([2] * len(costs), self._shown, merit=self._sparseness)

    def _shown(self, genes: Genes) -> Clues:
        clues = {name: _copied(value) for name, value in self._full.items()}
        for group in (group for group, gene in zip(self._groups, genes, strict=True) if not gene):
            for field, *place in group:
                holder = clues[field][place[0]] if place[1:] else clues[field]
                holder[place[-1]] = None
        for field, value in self._full.items():
            if _is_list_of_clues(value):
                clues[field] = [list(item) for item in clues[field] if item is not None]
        return clues

    def _sparseness(self, genes: Genes, clues: Clues) -> float:
        return max(0.0, 1 - sum(compress(self._weights, genes)))


def joined(parts: Sequence[Encoding | Clues]) -> Encoding:
    """One encoding for those of several rules, and their fixed clues."""
    encodings = [part for part in parts if isinstance(part, Encoding)]
    fixed = {k: v for part in parts if not isinstance(part, Encoding) for k, v in part.items()}
    if len(hidings := [one for one in encodings if isinstance(one, Hiding)]) == len(encodings):
        (whole := object.__new__(Hiding))._hide(
            fixed | {field: value for one in hidings for field, value in one._full.items()},
            [group for one in hidings for group in one._groups],
            [cost for one in hidings for cost in one._costs],
        )
        return whole
    ends = accumulate((len(one.sizes) for one in encodings), initial=0)
    spans = [(one, slice(*span)) for one, span in zip(encodings, pairwise(ends), strict=True)]

    def clues(genes: Genes) -> Clues:
        made = dict(fixed)
        for one, span in spans:
            made |= one.clues(genes[span])
        return made

    def merit(genes: Genes, clues: Clues) -> float:
        return fmean([one.merit(genes[span], clues) for one, span in spans])

    starts = [one.start or [n - 1 for n in one.sizes] for one in encodings]
    start = [*chain(*starts)] if any(one.start for one in encodings) else None
    return Encoding([n for one in encodings for n in one.sizes], clues, merit=merit, start=start)


def _is_list_of_clues(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], tuple)


def _copied(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return [item[:] if isinstance(item, list) else item for item in value]


def _groups(field: str, value: Any, symmetric: bool) -> list[list[Any]]:
    if not (value and isinstance(value[0], list)):
        return [[(field, i)] for i, item in enumerate(value) if item is not None]
    last_row, last_column, groups = len(value) - 1, len(value[0]) - 1, dict[Any, list[Any]]()
    for r, row in enumerate(value):
        for c, item in enumerate(row):
            if item is not None:
                first = min((r, c), (last_row - r, last_column - c)) if symmetric else (r, c)
                groups.setdefault(first, []).append((field, r, c))
    return list(groups.values())
