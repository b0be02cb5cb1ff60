"""One pentomino challenge, counted, graded, explained and drawn by the type's own solvers."""

import logging
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pcg._base.errors import InputError
from pcg._drawing.canvas import Drawing
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import CutOut, Nudge, Panel, Puzzle, Solved
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.assessment import Assessment, assess
from pcg.domains._pentominoes.challenge import Challenge, unplaced
from pcg.domains._pentominoes.deduction import deduce
from pcg.domains._pentominoes.explain import Explainer
from pcg.domains._pentominoes.front_matter import eye_rule
from pcg.domains._pentominoes.generate import listed_puzzle
from pcg.domains._pentominoes.grading import solve_by_steps
from pcg.domains._pentominoes.grids import OPEN, Grid, cells_marked, with_only
from pcg.domains._pentominoes.ids import id_of
from pcg.domains._pentominoes.nudges import nudge
from pcg.domains._pentominoes.pieces import SHAPES
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.playable import playable_board
from pcg.domains._pentominoes.reasons import reasoning
from pcg.domains._pentominoes.regions import Remainder, remainder_of
from pcg.domains._pentominoes.walkthrough import walkthrough

if TYPE_CHECKING:
    from pcg.domains._pentominoes.puzzle_type import PentominoType


class ExaminedChallenge(Examined):
    """Its board, parts and a `record`'s solution are drawn unchecked, so a stand-in can be too."""

    kind: "PentominoType"

    def __init__(
        self, kind: "PentominoType", grid: Grid, pieces: str, record: Puzzle | None = None
    ) -> None:
        self.kind, self._grid, self._pieces, self._record = kind, grid, pieces, record

    @cached_property
    def challenge(self) -> Challenge:
        return Challenge(self._grid, self._pieces)

    @cached_property
    def _assessed(self) -> Assessment:
        return assess(self.challenge)

    @property
    def record(self) -> Puzzle:
        return self._record or self.puzzle(1)

    @property
    def id(self) -> str:
        return "board" if self.challenge.has_spares else id_of(self.challenge)

    @property
    def solutions(self) -> int:
        return 1 if self._assessed.is_unique else len(self._assessed.tilings)

    @property
    def identity(self) -> Remainder:
        return remainder_of(self.challenge)

    @property
    def stated(self) -> tuple[str, Any]:
        return "grid", list(self._grid)

    def puzzle(self, number: int, listed: Mapping[str, Any] | None = None) -> Puzzle:
        return listed_puzzle(self._assessed, number, listed or {})

    def solved(self, say: Phrases, *, tells: bool) -> Solved:
        challenge, found, level, steps = self.challenge, self._assessed, None, []
        if self.solutions and not challenge.has_spares:
            level = deduce(challenge).level
            if level is None and solve_by_steps(challenge).is_solved:
                level = 1  # dead pockets can prove more than level 0 does
            explainer = Explainer(placements_on(challenge.board), say)
            steps = [explainer.step(step) for step in reasoning(challenge, found.opening)]
        return Solved(
            id=None if challenge.has_spares else self.id,
            grid=list(challenge.grid),
            solutions=len(found.tilings),
            solution=list(found.solution) if self.solutions else None,
            level=level,
            difficulty=found.grade,
            steps=steps,
            rating=found.rating,
        )

    def board(self) -> Drawing:
        return art.board(self._grid, self.kind._colours)

    def answer(self, *, is_small: bool = True) -> Drawing:
        solution = tuple(self._record.solution) if self._record else self._assessed.solution
        return art.board(solution, self.kind._colours)

    def blank(self) -> Drawing:
        return art.board(with_only(self._grid, ""))

    def alone(self) -> Drawing:
        return art.puzzle(self.challenge, self.kind._colours)

    def parts(self) -> list[Drawing]:
        return [
            art.icon(letter, self.kind._colours) for letter in unplaced(self._pieces, self._grid)
        ]

    def cut_outs(self) -> list[CutOut]:
        return [
            CutOut(
                art.cut_out(letter, self.kind._colours), tuple(cells_marked(SHAPES[letter], OPEN))
            )
            for letter in self._pieces
        ]

    def steps(self, say: Phrases) -> list[list[Panel]]:
        if self.challenge.has_spares:
            raise InputError("Steps need to know the pieces. Add a line such as 'Pieces: LPUVY'.")
        steps = walkthrough(self._assessed, say, self.kind._colours, shows_pieces=True)
        if left := len(self.challenge.remaining) + 1 - len(steps):
            logging.getLogger("pcg").warning(
                "Reasoning leaves %d of the pieces of %s unplaced, so the steps stop short.",
                left,
                self.id,
            )
        return steps

    def short_rules(self, say: Phrases, **slots: object) -> str:
        """Without the phrase, a translation uses those rules that hold for every puzzle."""
        has_no_short = say.is_translated("rule-fill") and not say.is_translated("short-rules")
        rules = ["rule-fill", "rule-turn"] if has_no_short else ["short-rules"]
        return " ".join(map(say, rules + eye_rule([self._grid], say)))

    def playable(self, say: Phrases) -> dict[str, Any]:
        return playable_board(self._assessed, say, self.kind._colours)

    def nudge(self, say: Phrases) -> Nudge:
        return nudge(self._assessed, say, self.kind._colours)
