"""Multi-objective MCTS, after Perez-Liebana and others. Its objectives are score and exploring."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pcg._agents import policy
from pcg._agents.agent import Candidate, Decision
from pcg._agents.policy import COPY, TreeSearch
from pcg._agents.tree_player import TreeAgent, TreePlayer
from pcg._base.errors import InputError, one_of
from pcg._base.options import option
from pcg._games.game import Game, Move
from pcg._games.world import World, cell_of, outcome_of, score_of
from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Words
from pcg._kernels.pareto import FRONT_WIDTH, hypervolume, join_front, scaled
from pcg._kernels.random import draw_below

MODES = ("pareto", "sum", "mixed")

_ENDING_BONUS = 1e6
_SUMS = FRONT_WIDTH  # where a node's notes hold each objective's sum, after its Pareto front


class Objectives(NamedTuple):
    pheromone: Floats  # by cell
    bounds: Floats  # (2, 2): each objective's least and greatest value in this search
    weights: Floats  # of the objectives, in the modes sum and mixed
    is_pareto: bool

    def select_child(self, search: TreeSearch, node: int, depth: int, rng: Words) -> int:
        untried = policy.untried_child(search, node)
        if untried >= 0:
            return untried
        tree, weight, bounds = search.tree, policy.weight_at(search, node), self.bounds
        for i in range(tree.nodes[node]["children"]):
            child, worth = tree.nodes[node]["first"] + i, 0.0
            if self.is_pareto:
                worth = hypervolume(tree.notes[child], bounds)
            else:
                for k in range(2):
                    mean = tree.notes[child, _SUMS + k] / max(1, tree.stats[child]["visits"])
                    worth += self.weights[k] * scaled(mean, bounds[k, 0], bounds[k, 1])
            search.scores[i] = worth + ucb.exploration_term(tree.stats, child, weight)
        return policy.random_best_child(search, node, rng)

    def back_up(self, world: World, search: TreeSearch, reward: float) -> None:
        policy.back_up_means(search, reward, False)
        outcome, notes = outcome_of(world, COPY), search.tree.notes
        bonus = _ENDING_BONUS * (int(outcome == 0) - int(outcome == 1))
        point = score_of(world, COPY) + bonus, 1 - self.pheromone[cell_of(world, COPY)] + bonus
        for k in range(2):
            self.bounds[k, 0] = min(self.bounds[k, 0], point[k])
            self.bounds[k, 1] = max(self.bounds[k, 1], point[k])
        joins_front = self.is_pareto
        for i in range(search.progress[0]["nodes"] - 1, -1, -1):
            node = search.path[i]
            notes[node, _SUMS] += point[0]
            notes[node, _SUMS + 1] += point[1]
            if joins_front:
                joins_front = join_front(notes[node], point[0], point[1])


@dataclass(frozen=True, kw_only=True)
class MultiObjective(TreeAgent):
    """Multi-objective MCTS for video games: the score, and keeping off its own trail."""

    mode: str = option("pareto", "or a baseline: sum weighs both alike, mixed draws one each move")

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("mode", self.mode, MODES)
        if self.reuse:
            raise InputError("mo-mcts cannot reuse its tree, as the trail changes at each move.")

    def player(self, game: Game) -> TreePlayer:
        if not game._is_video:
            raise InputError("mo-mcts needs a video game, where it can leave a trail. Use mcts.")
        return _ObjectivesPlayer(self, game)


class _ObjectivesPlayer(TreePlayer):
    def __init__(self, agent: MultiObjective, game: Game) -> None:
        self._mode, self._trail = one_of("mode", agent.mode, MODES), np.zeros(game._shape)
        weights, is_pareto = np.full(2, 0.5), self._mode == "pareto"
        objectives = Objectives(self._trail.reshape(-1), np.zeros((2, 2)), weights, is_pareto)
        super().__init__(agent, game, objectives, FRONT_WIDTH + 2)

    def forget(self) -> None:
        super().forget()
        self._trail[:] = 0

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        if self._mode == "mixed":
            self.policy.weights[:] = np.eye(2)[draw_below(rng, 2)]
        return super().decide(state, history, rng)

    def begin(self, state: Any, history: Sequence[Move]) -> None:
        super().begin(state, history)
        self.policy.bounds[:] = np.inf, -np.inf
        self.policy.pheromone[self.cell_and_signature()[0]] = 1
        self._trail[:] = diffused(self._trail)

    def candidates(self) -> list[Candidate]:
        """The root's moves. Pareto mode ranks them by the best equal-weight sum on each front."""
        if not self.policy.is_pareto:
            return super().candidates()
        notes, bounds = self.search.tree.notes, self.policy.bounds.tolist()

        def rank(child: int) -> tuple[float, int]:
            count, *numbers = notes[child, :FRONT_WIDTH].tolist()
            points = (numbers[2 * i : 2 * i + 2] for i in range(int(count)))
            sums = (scaled(x, *bounds[0]) + scaled(y, *bounds[1]) for x, y in points)
            return max(sums, default=-1), self.search.tree.stats[child]["visits"]

        return list(map(self.candidate, sorted(self.legal_children(), key=rank, reverse=True)))


def diffused(pheromone: Floats) -> Floats:
    """The pheromone grid after one tick of spreading and fading. Cells off the grid hold none."""
    around = np.zeros_like(pheromone)
    around[1:] += pheromone[:-1]
    around[:-1] += pheromone[1:]
    around[:, 1:] += pheromone[:, :-1]
    around[:, :-1] += pheromone[:, 1:]
    return 0.4 * around / 4 + 0.6 * 0.99 * pheromone
