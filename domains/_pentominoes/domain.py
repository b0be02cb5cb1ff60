"""The pentomino domain: a search for hints that leave one solution, reached by deduction."""

from dataclasses import dataclass

import numpy as np
from bitarray import bitarray

from pcg._bits import Integers
from pcg._domain import Domain, Fitness
from pcg._drawing.canvas import Drawing
from pcg._errors import one_of, whole_number
from pcg._options import option
from pcg._puzzles import GRADES
from pcg.domains._pentominoes import art, grids
from pcg.domains._pentominoes.boards import board_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.deduction import solver_for
from pcg.domains._pentominoes.encodings import Bench, paper_encoding, tiling_encoding
from pcg.domains._pentominoes.pieces import MAX_HINTS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.scoring import aim_at
from pcg.domains._pentominoes.solutions import solutions_of


@dataclass(kw_only=True, eq=False)
class Pentominoes(Domain):
    """Pentomino hint puzzles with one solution, reached by deduction."""

    board: str | grids.Grid = option("6x10", "a size, a name or a file")
    hints: int = option(3, "pieces already placed")
    encoding: str = option("paper", "paper (free placements) or tiling (parts of a tiling)")
    difficulty: str = option("any", "any, or the grade to aim at")
    tilings: Integers | None = None  # narrows the tiling encoding to these

    def __post_init__(self) -> None:
        self.hints = whole_number("hints", self.hints, 0, MAX_HINTS)
        grade = one_of("difficulty", self.difficulty, ("any", *GRADES))
        self._aim = aim_at(None if grade == "any" else grade)
        board = self.board if isinstance(self.board, tuple) else board_from(self.board)
        self._placements = placements_on(board)
        if one_of("encoding", self.encoding, ("paper", "tiling")) == "paper":
            self._encoding = paper_encoding(self._placements, self.hints)
        else:
            tilings = solutions_of(board)[:, 0] if self.tilings is None else self.tilings
            self._encoding = tiling_encoding(tilings, self.hints)
        self.space = self._encoding.space

    def fitness(self) -> Fitness:
        bench = Bench(
            tables=self._encoding.tables,
            genes=self.space._genes,
            choices=np.zeros(len(self.space._genes.layout), np.int64),
            hints=np.zeros(self.hints, np.int64),
            solver=solver_for(self._placements),
            aim=self._aim,
        )
        return Fitness(self._encoding.evaluate, bench)

    def challenge(self, genome: bitarray) -> Challenge | None:
        """None where the hints repeat a piece or overlap."""
        choices, hints = np.array(self.space.decode(genome)), np.zeros(self.hints, np.int64)
        if not self._encoding.find_hints(self._encoding.tables, choices, hints):
            return None
        return Challenge(self._placements.grid(hints))

    def canonical(self, genome: bitarray) -> grids.Grid | None:
        challenge = self.challenge(genome)
        return grids.canonical(challenge.grid) if challenge else None

    def text(self, genome: bitarray) -> str:
        challenge = self.challenge(genome)
        return "\n".join(challenge.grid) if challenge else "(hints that clash)"

    def draw(self, genome: bitarray) -> Drawing:
        challenge = self.challenge(genome)
        return art.board(challenge.grid if challenge else self._placements.board)
