"""The MCTS agent: its options, its memory between moves, and its final choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcg._agents import iteration
from pcg._agents.agent import Candidate, Decision, Player
from pcg._agents.budget import Budgeted, Meter, needs_two_players
from pcg._agents.iteration import ROLLOUTS
from pcg._agents.tree import (
    MAX_NODES,
    PROOFS,
    ROOT,
    children_of,
    claim_memory,
    clear,
    copy_subtree,
    empty_tree,
)
from pcg._bits import Words
from pcg._errors import number_within, one_of, whole_number
from pcg._games.game import MAX_MOVES, Game, Move
from pcg._games.world import SPARE_SLOTS
from pcg._jit import compiled
from pcg._options import limit, option
from pcg._random import generator

USUAL_ITERATIONS = 10_000

_SOLO_DEPTH, _USUAL_DEPTH = 10, 1000
PROVEN_VALUES = {"loss": 0.0, "draw": 0.5, "win": 1.0}
_MOST_CHILDREN = 2**16  # with chance, a node gathers the moves of all its states


@dataclass(frozen=True, kw_only=True)
class MCTS(Budgeted):
    """Monte Carlo tree search. With no option it is textbook UCT, at 10,000 iterations."""

    c: float = option(1.0, "UCB1's exploration constant")
    rollout: str = option("random", "or tactical, which wins and blocks at once; or none")
    reuse: bool = option(False, "keep the part of the tree that the game has reached")
    solver: bool = option(False, "prove wins and losses, and search them no further")
    depth: int | None = limit("moves in an iteration; else 10 for one player and 1,000 for two")

    def __post_init__(self) -> None:
        super().__post_init__()
        number_within("c", self.c, 0, 1000)
        one_of("rollout", self.rollout, ROLLOUTS)
        if self.depth is not None:
            whole_number("depth", self.depth, 1, MAX_MOVES)

    def player(self, game: Game) -> "TreePlayer":
        if self.solver:
            needs_two_players("mcts:solver=true", game.players, game.has_chance)
        return TreePlayer(self, game)

    def meter(self) -> Meter:
        return Meter(self.iterations if self.has_budget else USUAL_ITERATIONS, self.ms)


class TreePlayer(Player):
    def __init__(self, agent: MCTS, game: Game) -> None:
        self._agent = agent
        self.simulator = game._simulator(iteration.COPY + 1 + SPARE_SLOTS)
        self.search = _new_search(agent, game)
        self._spare = empty_tree(len(self.search.tree.nodes) if agent.reuse else 1)
        self._history: list[Move] | None = None
        self._kernel = compiled(
            iteration.iterate, self.simulator.world, self.search, generator(0), 0
        )
        if agent.ms:
            claim_memory(self.search.tree)
            claim_memory(self._spare)
        if agent.reuse:
            copy_subtree(self.search.tree, ROOT, self._spare)

    def forget(self) -> None:
        self._history = None

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        meter = self._agent.meter()
        self.begin(state, history)
        meter.spend(lambda count: self.iterate(rng, count))
        candidates = self.candidates()
        return Decision(candidates[0].move, meter.spent, candidates)

    def begin(self, state: Any, history: Sequence[Move]) -> None:
        self.simulator.load(state)
        tree, root = self.search.tree, self._node_after(history) if self._agent.reuse else None
        if root is None:
            clear(tree)
        else:
            copy_subtree(tree, root, self._spare)
            self.search, self._spare = self.search._replace(tree=self._spare), tree
        self._history = list(history)

    def iterate(self, rng: Words, count: int) -> int:
        done: int = self._kernel(self.simulator.world, self.search, rng, count)
        self.simulator.check()
        return done

    def candidates(self) -> list[Candidate]:
        """Best first: proven wins, then the most visited, and last the proven losses."""
        tree, descent = self.search.tree, self.search.progress[0]["descent"]
        # A reused root may have moves that chance has since ruled out.
        legal = (child for child in children_of(tree, ROOT) if tree.stats[child]["mark"] != descent)
        return sorted(map(self.candidate, legal), key=_merit, reverse=True)

    def candidate(self, child: int) -> Candidate:
        node, stats = self.search.tree.nodes[child], self.search.tree.stats[child]
        proof, visits = PROOFS[node["proof"]], int(stats["visits"])
        value = PROVEN_VALUES[proof] if proof else float(stats["value"]) if visits else None
        return Candidate(self.simulator.move_of(int(node["action"])), visits, value, proof)

    def _node_after(self, history: Sequence[Move]) -> int | None:
        if self._history is None or list(history[: len(self._history)]) != self._history:
            return None
        tree, node = self.search.tree, ROOT
        for move in history[len(self._history) :]:
            children = {tree.nodes[child]["action"]: child for child in children_of(tree, node)}
            if (action := self.simulator.action_of(move)) not in children:
                return None
            node = children[action]
        has_room = tree.size[0] < len(tree.nodes) * 0.9
        return node if children_of(tree, node) and has_room else None


def _merit(candidate: Candidate) -> tuple[bool, bool, int, float]:
    proof = candidate.proof
    return proof == "win", proof != "loss", candidate.visits, candidate.value or 0.0


def _new_search(agent: MCTS, game: Game) -> iteration.Search:
    depth = agent.depth or (_SOLO_DEPTH if game.players == 1 else _USUAL_DEPTH)
    is_open_ended = agent.iterations is None or agent.reuse or game.has_chance
    needed = MAX_NODES if is_open_ended else 1 + (agent.iterations or 0) * game._branching
    return iteration.Search(
        tree=empty_tree(min(MAX_NODES, needed)),
        settings=iteration.Settings(
            exploration=float(agent.c),
            depth=int(depth),
            rollout=ROLLOUTS.index(one_of("rollout", agent.rollout, ROLLOUTS)),
            proves=bool(agent.solver),
            is_solo=game.players == 1,
            has_chance=game.has_chance,
        ),
        path=np.zeros(depth + 1, np.int32),
        trail=np.zeros(depth, np.int32),
        scratch=np.zeros(2 * game._branching, np.int32),
        ordinals=np.arange(_MOST_CHILDREN, dtype=np.int32),
        progress=np.zeros(1, iteration.PROGRESS),
    )
