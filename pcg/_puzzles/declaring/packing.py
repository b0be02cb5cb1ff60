"""`pcg.Packing`: an encoding for clues that take up room, of which a search chooses some."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from copy import copy
from typing import Any

from pcg._puzzles.declaring.encoding import Encoding, Genes, Hiding
from pcg._puzzles.declaring.style import Cell
from pcg._puzzles.forms.clues import Clues

_RANKS = 4  # of a candidate, of which the lowest leaves it out
_FEW = 8
_KEPT = 2  # clues of each field, so that each rule has a part in a puzzle


class Packing(Encoding):
    """Candidate clues that take up room, as thermometers do. No two that share a spot are shown.

    `pools` has each field's candidates, best first, with their spots, and `room` is how many spots
    a field may take. A gene is a candidate's rank, and they take their spots in that order, so one
    change puts a candidate in and lets others fill the gaps. What is not needed is then hidden.
    """

    def __init__(
        self,
        pools: Mapping[str, Mapping[tuple[int, ...], Collection[Hashable]]],
        *,
        cost: float = 0.2,
        room: float = float("inf"),
    ) -> None:
        items = [(f, item, set(spots)) for f, pool in pools.items() for item, spots in pool.items()]
        self._pack(items, dict.fromkeys(pools, cost), dict.fromkeys(pools, room), {})

    def within(self, cells: Collection[Cell]) -> "Packing":
        """The same, but with no clue of a grid outside these cells. If that leaves few of those,
        the candidates may take all the room."""
        rest = self._rest
        assert isinstance(rest, Hiding)
        fewer = rest.within(cells) or rest._shown([0] * len(rest.sizes))
        rooms = self._rooms if len(cells) > _FEW else dict.fromkeys(self._rooms, float("inf"))
        (other := copy(self))._pack(self._items, self._costs, rooms, fewer)
        return other

    def _pack(self, items: list[Any], costs: Any, rooms: Any, rest: Encoding | Clues) -> None:
        self._items, self._costs, self._rooms, self._rest = items, costs, rooms, rest
        start = [_RANKS // 2] * len(items)
        super().__init__([_RANKS] * len(items), self._clues, start=start, then=self._packed)

    def _chosen(self, genes: Genes) -> list[int]:
        taken, rooms, chosen = set[Hashable](), dict(self._rooms), []
        for number in sorted(range(len(genes)), key=genes.__getitem__, reverse=True):
            field, _, spots = self._items[number]
            if genes[number] and taken.isdisjoint(spots) and rooms[field] > 0:
                taken |= spots
                rooms[field] -= len(spots)
                chosen.append(number)
        return chosen

    def _hiding(self, numbers: Sequence[int], kept: int = 0) -> Any:
        """Its first genes are those of these candidates."""
        (hiding := object.__new__(Hiding))._solution, groups = self._solution, []
        clues: Clues = {field: [] for field in self._costs}
        for field, item, _ in map(self._items.__getitem__, numbers):
            groups += [[(field, len(clues[field]))]] * (len(clues[field]) >= kept)
            clues[field].append(item)
        rest = self._rest
        if isinstance(rest, Hiding):
            hiding._hide(rest._full | clues, groups + rest._groups, {**rest._costs, **self._costs})
        elif groups:
            hiding._hide(rest | clues, groups, self._costs)  # type: ignore[operator]
        return hiding if groups or isinstance(rest, Hiding) else None

    def _clues(self, genes: Genes) -> Clues:
        hiding = self._hiding(self._chosen(genes) or [0])
        return hiding.clues([1] * len(hiding.sizes))  # type: ignore[no-any-return]

    def _packed(self, genes: Genes) -> Encoding | None:
        chosen = self._chosen(genes)
        is_whole = len({self._items[number][0] for number in chosen}) == len(self._costs)
        return self._hiding(chosen, _KEPT) if is_whole else None
