"""`pcg.Ties`: an encoding of regions, each of which holds so many marks of a solution."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from pcg._puzzles.declaring.encoding import Encoding, Genes
from pcg._puzzles.forms.clues import Clues
from pcg.grids import Cell, beside, numbered


class Ties(Encoding):
    """It makes the field `regions`. Each region has a core, whose cells have its label in `cores`.
    A gene ties another cell to a neighbour. At the start, the share `small` of the regions have
    only what no other can reach."""

    def __init__(
        self,
        rows: int,
        columns: int,
        cores: Mapping[Cell, Cell],
        rng: Random,
        *,
        small: float = 0.0,
        merit: Callable[[Genes, Clues], float] = lambda genes, clues: 1.0,
    ) -> None:
        self._cores, self._parents = cores, dict[Cell, Cell]()

        def near(cell: Cell) -> list[Cell]:
            return [(r, c) for r, c in beside(cell) if 0 <= r < rows and 0 <= c < columns]

        waiting = {label for label in dict.fromkeys(cores.values()) if rng.random() < small}
        for turn in False, True:
            reached = [
                cell
                for cell in rng.sample([*cores], len(cores))
                if (cores[cell] in waiting) == turn
            ]
            for cell in reached:
                for other in near(cell):
                    if other not in self._parents and other not in cores:
                        self._parents[other] = cell
                        reached.append(other)
        self._near = [*map(near, self._parents)]
        start = [near(cell).index(parent) for cell, parent in self._parents.items()]
        super().__init__([*map(len, self._near)], self._regions, merit=merit, start=start)

    def _regions(self, genes: Genes) -> Clues:
        labels, choices = dict(self._cores), zip(self._parents, self._near, genes, strict=True)
        ties = {cell: near[gene] for cell, near, gene in choices}
        for cell, parent in self._parents.items():
            path = [cell]
            while path[-1] not in labels and ties[path[-1]] not in path:
                path.append(ties[path[-1]])
            is_ring = path[-1] not in labels
            labels |= {cell: labels[parent]} if is_ring else dict.fromkeys(path, labels[path[-1]])
        return {"regions": numbered(labels)}

    @staticmethod
    def pairs(marks: Sequence[Cell], rng: Random, slack: float = 1.0) -> dict[Cell, Cell]:
        """Cores that each join a mark to another, which is at most `slack` farther than the
        nearest. There are none if their paths would cross."""
        cores = {mark: mark for mark in marks}
        single = sorted(marks, key=lambda mark: (sum(mark), rng.random()))
        while single:
            at = first = single.pop()
            single.remove(last := min(single, key=lambda m: _gap(m, first) + slack * rng.random()))
            while last not in beside(at):
                nearer = [
                    b for b in beside(at) if _gap(b, last) < _gap(at, last) and b not in cores
                ]
                if not nearer:
                    return {}
                cores[at := rng.choice(nearer)] = first
            cores[last] = first
        return cores


def _gap(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])
