"""Puts the ladder's steps into words, and into fields that a script can read."""

from functools import reduce
from typing import Any

from pcg._puzzles.family import Step
from pcg._puzzles.phrases import Phrases
from pcg.domains._pentominoes.grids import Cell
from pcg.domains._pentominoes.ladder import CASE_SPLIT, RUNGS
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import Placements
from pcg.domains._pentominoes.reasons import Case, Claim, Pocket, ReasonedStep


class Explainer:
    def __init__(self, placements: Placements, say: Phrases) -> None:
        self._placements, self._say = placements, say

    def step(self, step: ReasonedStep) -> Step:
        return Step(
            rule=RUNGS[step.rung],
            level=int(step.rung == CASE_SPLIT),
            text=self.conclusion(step),
            placed=[self._fields(step.placement)],
            struck=self._struck(step),
            focus=self._variable(step.variable),
            reasons=[*map(self.claim, step.claims), *map(self.case, step.cases)],
        )

    def conclusion(self, step: ReasonedStep) -> str:
        placements = self._placements
        claimed = [way for claim in step.claims for way in claim.rules_out]
        others = len(step.cases) or len(step.pockets) + sum(
            step.variable in (*placements.bits[way], FIRST_PIECE + placements.piece[way])
            for way in claimed
        )
        return self._say(
            RUNGS[step.rung],
            count=others + 1,
            task=self.task(step.variable),
            cell=self._cell(placements.cells[step.variable]) if step.variable < FIRST_PIECE else "",
            piece=placements.letter(step.placement),
            move=self.move(step.placement),
        )

    def where_to_start(self, step: ReasonedStep) -> str:
        piece = self._placements.letter(step.placement)
        if step.variable >= FIRST_PIECE:
            return self._say("nudge-piece", piece=piece)
        cell = self._cell(self._placements.cells[step.variable])
        return self._say("nudge-cell", piece=piece, cell=cell)

    def pocket(self, pocket: Pocket) -> str:
        first = self._placements.cells_in(pocket.cells)[0]
        return self._say("pocket", move=self.move(pocket.placement), cell=self._cell(first))

    def claim(self, claim: Claim) -> str:
        cells = self._short_cells(self._placements.cells_in(claim.cells))
        return self._say("claim", piece=LETTERS[claim.piece], cells=cells)

    def case(self, case: Case) -> str:
        move, task = self.move(case.placement), self.task(case.dead_end)
        if not case.chain:
            return self._say("case", move=move, task=task)
        moves = map(self.move, case.chain)
        chain = reduce(lambda a, b: self._say("then", first=a, second=b), moves)
        return self._say("case-with-chain", move=move, chain=chain, task=task)

    def task(self, variable: int) -> str:
        """The phrase for settling a variable, such as "to place the X"."""
        if variable < FIRST_PIECE:
            return self._say("to-cover", cell=self._cell(self._placements.cells[variable]))
        return self._say("to-place", piece=LETTERS[variable - FIRST_PIECE])

    def move(self, placement: int) -> str:
        cells = self._short_cells(self._placements.covered(placement))
        return self._say("move", piece=self._placements.letter(placement), cells=cells)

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
            self._fields(way, why="claim", owner=LETTERS[c.piece], claimed=self._cells(c.cells))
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
