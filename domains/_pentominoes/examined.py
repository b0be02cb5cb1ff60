"""One pentomino challenge, counted, graded, explained and drawn by the type's own solvers."""

import logging
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from pcg._base.errors import InputError
from pcg._drawing.canvas import Drawing
from pcg._kernels.bits import Integers
from pcg._puzzles.examined import Examined
from pcg._puzzles.family import CutOut, Nudge, Panel, Puzzle, Solved
from pcg._puzzles.phrases import Phrases
from pcg._puzzles.puzzle_type import PuzzleType
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.challenge import Challenge, unplaced
from pcg.domains._pentominoes.deduction import deduce
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.explain import Explainer
from pcg.domains._pentominoes.generate import graded_puzzle, puzzle_of
from pcg.domains._pentominoes.grading import run_ladder
from pcg.domains._pentominoes.grids import OPEN, Grid, cells_marked, with_only
from pcg.domains._pentominoes.ids import id_of
from pcg.domains._pentominoes.pieces import SHAPES
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.reasons import reasoning
from pcg.domains._pentominoes.regions import Remainder, remainder_of
from pcg.domains._pentominoes.walkthrough import nudge, walkthrough


class ExaminedChallenge(Examined):
    """Its board, parts and a known `solution` are drawn unchecked, so a stand-in can be too."""

    def __init__(
        self, kind: PuzzleType, grid: Grid, pieces: str, solution: Grid | None = None
    ) -> None:
        self.kind, self._grid, self._pieces, self._known = kind, grid, pieces, solution

    @cached_property
    def challenge(self) -> Challenge:
        return Challenge(self._grid, self._pieces)

    @property
    def empty_board(self) -> Grid:
        return with_only(self._grid, "")

    @cached_property
    def _tilings(self) -> Integers:
        return tilings(self.challenge)

    @property
    def _solution(self) -> Grid:
        return self._known or placements_on(self.challenge.board).grid(self._tilings[0])

    @property
    def id(self) -> str:
        return "board" if self.challenge.has_spares else id_of(self.challenge)

    @property
    def solutions(self) -> int:
        return len(self._tilings)

    @property
    def identity(self) -> Remainder:
        return remainder_of(self.challenge)

    @property
    def stated(self) -> tuple[str, Any]:
        return "grid", list(self._grid)

    def puzzle(self, number: int, listed: Mapping[str, Any] | None = None) -> Puzzle:
        return puzzle_of(graded_puzzle(self.challenge), number)

    def solved(self, *, tells: bool) -> Solved:
        challenge, level, grade, steps = self.challenge, None, None, []
        if self.solutions and not challenge.has_spares:
            result, level = run_ladder(challenge), deduce(challenge).level
            if level is None and result.is_solved:  # dead pockets can prove more than level 0 does
                level = 1
            explainer = Explainer(placements_on(challenge.board), self.kind._english)
            grade, steps = result.grade, [explainer.step(step) for step in reasoning(challenge)]
        return Solved(
            id=None if challenge.has_spares else self.id,
            grid=list(challenge.grid),
            solutions=self.solutions,
            solution=list(self._solution) if self.solutions else None,
            level=level,
            difficulty=grade,
            steps=steps,
        )

    def board(self) -> Drawing:
        return art.board(self._grid)

    def answer(self, *, is_small: bool = True) -> Drawing:
        return art.board(self._solution)

    def blank(self) -> Drawing:
        return art.board(self.empty_board)

    def alone(self) -> Drawing:
        return art.puzzle(self.challenge)

    def parts(self) -> list[Drawing]:
        return [art.icon(letter) for letter in unplaced(self._pieces, self._grid)]

    def cut_outs(self) -> list[CutOut]:
        return [
            CutOut(art.cut_out(letter), tuple(cells_marked(SHAPES[letter], OPEN)))
            for letter in self._pieces
        ]

    def steps(self, say: Phrases) -> list[list[Panel]]:
        if self.challenge.has_spares:
            raise InputError("Steps need to know the pieces. Add a line such as 'Pieces: LPUVY'.")
        steps = walkthrough(self.challenge, say, shows_pieces=True)
        if left := len(self.challenge.remaining) + 1 - len(steps):
            logging.getLogger("pcg").warning(
                "Reasoning leaves %d of the pieces of %s unplaced, so the steps stop short.",
                left,
                self.id,
            )
        return steps

    def nudge(self, say: Phrases) -> Nudge:
        return Nudge(nudge(self.challenge, say))
