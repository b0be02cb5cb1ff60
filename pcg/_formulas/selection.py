"""Lets a searcher on the UCB core select by a formula in place of UCB1."""

from typing import Any, NamedTuple

import numpy as np

from pcg._formulas import machine
from pcg._formulas.machine import LANES, Program
from pcg._kernels import ucb
from pcg._kernels.jit import generic

Rule = Any


class Ucb1(NamedTuple):
    """The rule that stands for plain UCB1. A search that has it compiles no formula code."""

    unused: int = 0


@generic
def has_formula(rule: Rule) -> bool:
    return False


@generic
def select(
    rule: Rule, stats: ucb.Statistics, children: ucb.Nodes, parent: int, depth: int, descent: int
) -> int:
    return ucb.NO_CHILD


@generic
def note_reward(rule: Rule, path: ucb.Nodes, reward: float) -> None:
    """Update the rule's own statistics. A searcher calls this with each of its backups."""


class Formula(NamedTuple):
    program: Program
    others: ucb.Statistics  # the mean if the search keeps the max, and the reverse
    keeps_max: bool

    def has_formula(self) -> bool:
        return True

    def select(
        self, stats: ucb.Statistics, children: ucb.Nodes, parent: int, depth: int, descent: int
    ) -> int:
        cells, best, best_score = self.program.cells, ucb.NO_CHILD, -np.inf
        own, other = (machine.MAX, machine.MEAN) if self.keeps_max else (machine.MEAN, machine.MAX)
        for start in range(0, len(children), LANES):
            lanes = min(LANES, len(children) - start)
            for lane in range(lanes):
                child = children[start + lane]
                cells[own, lane] = stats[child]["value"]
                cells[other, lane] = self.others[child]["value"]
                cells[machine.VISITS, lane] = stats[child]["visits"]
                cells[machine.PARENT_VISITS, lane] = stats[parent]["visits"]
                cells[machine.DEPTH, lane] = depth
            machine.run(self.program, lanes)
            for lane in range(lanes):
                child, score = children[start + lane], cells[self.program.result, lane]
                if score > best_score and stats[child]["mark"] != descent:
                    best, best_score = child, score
        return best

    def note_reward(self, path: ucb.Nodes, reward: float) -> None:
        ucb.back_up(self.others, path, reward, not self.keeps_max)


def rule_of(formula: str, nodes: int, keeps_max: bool) -> Rule:
    if not formula:
        return Ucb1()
    from pcg._formulas.syntax import parse, program_of

    return Formula(program_of(parse(formula), has_agent=False), ucb.statistics(nodes), keeps_max)
