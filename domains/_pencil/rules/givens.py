"""Values that are printed in the grid."""

from collections.abc import Mapping
from random import Random

import pcg
from pcg.grids import Cell, Clues, entries


class Givens(pcg.Rule):
    """A search may show the share `offered` of the cells, each at a `cost`. With all of them on
    offer, it shows them in pairs if they are `symmetric`."""

    fields = {"givens": "grid"}

    def __init__(self, offered: float = 1.0, cost: float = 1.0, *, symmetric: bool = True) -> None:
        self._offered, self._cost, self._is_symmetric = offered, cost, symmetric and offered == 1

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for cell, value in entries(clues["givens"]):
            model.give(cell, value, clue=("givens", *cell))

    def genes(
        self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random
    ) -> pcg.Encoding | Clues:
        is_whole = self._offered == 1
        offered = {c: v for c, v in solution.items() if is_whole or rng.random() < self._offered}
        clues = {"givens": board.grid(offered)}
        return (
            pcg.Hiding(clues, {"givens": self._cost}, symmetric=self._is_symmetric)
            if offered
            else clues
        )
