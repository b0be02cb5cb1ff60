"""Puts the solver's steps into words, and into fields that a script can read."""

from functools import reduce
from typing import Any

from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import Step
from pcg.domains._pentominoes.claim_steps import Claim
from pcg.domains._pentominoes.grids import Cell
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import Placements
from pcg.domains._pentominoes.reasons import OPENING, Case, Pocket, ReasonedStep
from pcg.domains._pentominoes.step_solver import CASE_SPLIT, TECHNIQUES

RULES = (*TECHNIQUES, "opening")


class Explainer:
    """Words that stand alone, and so name cells by row and column."""

    def __init__(self, placements: Placements, say: Phrases) -> None:
        self._placements, self._say = placements, say

    def step(self, step: ReasonedStep) -> Step:
        return Step(
            rule=RULES[step.technique],
            technique=RULES[step.technique],
            level=int(step.technique >= CASE_SPLIT),
            text=self.conclusion(step),
            placed=[self._fields(step.placement)],
            struck=self._struck(step),
            focus=self._variable(step.variable),
            reasons=[*(self.claim(c, step) for c in step.claims), *map(self.case, step.cases)],
        )

    def conclusion(self, step: ReasonedStep) -> str:
        if step.technique == OPENING and not self._say.is_translated("opening"):
            return self._say("nudge-gift", move=self.move(step.placement))
        return self._phrase(
            RULES[step.technique],
            count=len(step.cases) + 1 if step.cases else len(step.ways),
            task=self.task(step.variable),
            cell=self.cell(step.variable) if step.variable < FIRST_PIECE else "",
            piece=self._placements.letter(step.placement),
            move=self.move(step.placement),
        )

    def pocket(self, pocket: Pocket) -> str:
        first = self._placements.cells_in(pocket.cells)[0]
        return self._phrase("pocket", move=self.move(pocket.placement), cell=self._cell(first))

    def claim(self, claim: Claim, step: ReasonedStep) -> str:
        """A claim that matters through other pieces, and not by the step's own ways, names them."""
        cells = self._short_cells([self._placements.cells[claim.cell]])
        move = self.move(claim.rules_out[0])
        text = self._phrase("claim", piece=LETTERS[claim.piece], cells=cells, move=move)
        others = {self._placements.letter(way) for way in claim.rules_out if way not in step.ways}
        if not others or not self._say.is_translated("claim-narrows"):
            return text
        return " ".join([text, *(self._say("claim-narrows", piece=p) for p in sorted(others))])

    def case(self, case: Case) -> str:
        move, task = self.move(case.placement), self.task(case.dead_end, is_dead_end=True)
        if not case.chain:
            return self._phrase("case", move=move, task=task)
        moves = map(self.move, case.chain)
        chain = reduce(lambda a, b: self._say("then", first=a, second=b), moves)
        return self._phrase("case-with-chain", move=move, chain=chain, task=task)

    def task(self, variable: int, *, is_dead_end: bool = False) -> str:
        """The phrase for settling a variable, such as "to place the X"."""
        if variable < FIRST_PIECE:
            return self._say("to-cover", cell=self.cell(variable))
        return self._say("to-place", piece=LETTERS[variable - FIRST_PIECE])

    def move(self, placement: int) -> str:
        cells = self._short_cells(self._placements.covered(placement))
        return self._phrase("move", piece=self._placements.letter(placement), cells=cells)

    def cell(self, variable: int) -> str:
        return self._cell(self._placements.cells[variable])

    def _phrase(self, name: str, **slots: object) -> str:
        return self._say(name, **slots)

    def _cell(self, cell: Cell, phrase: str = "cell") -> str:
        return self._say(phrase, row=cell[0] + 1, column=cell[1] + 1)

    def _short_cells(self, cells: list[Cell]) -> str:
        return " ".join(self._cell(cell, "short-cell") for cell in sorted(cells))

    def _struck(self, step: ReasonedStep) -> list[dict[str, Any]]:
        struck = [
            self._fields(pocket.placement, why="pocket", pocket=self._cells(pocket.cells))
            for pocket in step.pockets
        ]
        struck += [
            self._fields(way, why="claim", owner=LETTERS[c.piece], claimed=self._cells(1 << c.cell))
            for c in step.claims
            for way in c.rules_out
        ]
        for case in step.cases:
            chain, dead_end = list(map(self._fields, case.chain)), self._variable(case.dead_end)
            struck.append(self._fields(case.placement, why="chain", chain=chain, dead_end=dead_end))
        return struck

    def _fields(self, placement: int, **more: Any) -> dict[str, Any]:
        cells = self._cells(int(self._placements.masks[placement]))
        return {"piece": self._placements.letter(placement), "cells": cells, **more}

    def _cells(self, cells: int) -> list[list[int]]:
        return [[r + 1, c + 1] for r, c in self._placements.cells_in(cells)]

    def _variable(self, variable: int) -> dict[str, Any]:
        if variable < FIRST_PIECE:
            return {"cell": self._cells(1 << variable)[0]}
        return {"piece": LETTERS[variable - FIRST_PIECE]}


class Captioner(Explainer):
    """Words under a picture, which point at its marks."""

    @staticmethod
    def can_use(say: Phrases) -> bool:
        return all(say.is_translated(name) for name in say.texts if name.startswith("picture-"))

    def task(self, variable: int, *, is_dead_end: bool = False) -> str:
        if variable >= FIRST_PIECE:
            return super().task(variable)
        return self._phrase("to-cover-cross" if is_dead_end else "to-cover-ring")

    def _phrase(self, name: str, **slots: object) -> str:
        return self._say(f"picture-{name}", **slots)
