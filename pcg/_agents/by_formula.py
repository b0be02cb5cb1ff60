"""MCTS selection by a user's formula, after Bravi, Khalifa, Holmgård and Togelius."""

from typing import NamedTuple

import numpy as np

from pcg._agents import policy
from pcg._agents.policy import COPY, IN_ROLLOUT, TreeSearch
from pcg._agents.tree import ROOT
from pcg._formulas import machine
from pcg._formulas.machine import LANES, Program
from pcg._games.vgdl.vocabulary import USE
from pcg._games.world import World, cell_of, pose_of
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined

NOTES = 2
_USELESS, _CELL = range(NOTES)


class ByFormula(NamedTuple):
    program: Program
    explored: Integers  # real visits to each cell, followed by their maximum
    pose: Integers  # the avatar's, before the latest action

    def select_child(self, search: TreeSearch, node: int, depth: int, rng: Words) -> int:
        untried = policy.untried_child(search, node)
        if untried >= 0:
            return untried
        tree, cells = search.tree, self.program.cells
        first, count = tree.nodes[node]["first"], tree.nodes[node]["children"]
        for start in range(0, count, LANES):
            lanes = min(LANES, count - start)
            for lane in range(lanes):
                child = np.uint32(first + start + lane)
                is_visited = tree.stats[child]["visits"] > 0  # or else it is illegal just now
                mean, most = tree.stats[child]["value"], tree.nodes[child]["high"]
                cells[machine.MEAN, lane] = policy.rescaled(search, node, mean) if is_visited else 0
                cells[machine.MAX, lane] = policy.rescaled(search, node, most) if is_visited else 0
                cells[machine.VISITS, lane] = tree.stats[child]["visits"]
                cells[machine.PARENT_VISITS, lane] = tree.stats[node]["visits"]
                cells[machine.DEPTH, lane] = depth + 1
                if self.program.needs_agent:
                    _set_inputs(self, search, first + start + lane, depth, lane)
            machine.run(self.program, lanes)
            for lane in range(lanes):
                search.scores[start + lane] = cells[self.program.result, lane]
        return policy.random_best_child(search, node, rng)

    def observe(self, world: World, search: TreeSearch, node: int, depth: int) -> None:
        if node == IN_ROLLOUT or not self.program.needs_agent:
            return
        notes, pose = search.tree.notes, pose_of(world, COPY)
        if node == ROOT:
            notes[node, _USELESS] = 0
        else:
            is_useless = pose == self.pose[0] and search.trail[depth - 1] != USE
            notes[node, _USELESS] = notes[search.path[depth - 1], _USELESS] + is_useless
        notes[node, _CELL], self.pose[0] = cell_of(world, COPY), pose

    def back_up(self, world: World, search: TreeSearch, reward: float) -> None:
        policy.back_up_means(search, reward, True)


@inlined
def _set_inputs(formula: ByFormula, search: TreeSearch, child: int, depth: int, lane: int) -> None:
    """Write a child's agent variables, which need a video game, into its lane of the program."""
    cells, notes = formula.program.cells, search.tree.notes
    action = search.tree.nodes[child]["action"]
    reverses = repeats = 0
    for i in range(depth):
        repeats += search.trail[i] == action
        reverses += action < USE and search.trail[i] == action ^ 2  # ^ 2 reverses a direction
    cells[machine.REVERSES, lane], cells[machine.REPEATS, lane] = reverses, repeats
    cells[machine.USELESS, lane] = notes[child, _USELESS]
    cells[machine.EXPLORED, lane] = formula.explored[int(notes[child, _CELL])]
    cells[machine.EXPLORED_MAX, lane] = formula.explored[len(formula.explored) - 1]
