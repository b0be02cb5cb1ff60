"""What all MCTS agents share: their options, tree reuse between moves, and the final choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcg._agents import iteration
from pcg._agents.agent import Candidate, Decision, Player
from pcg._agents.budget import BudgetedAgent, Meter
from pcg._agents.policy import COPY, NO_ROLLOUT, REAL, ROLLOUTS, Plain, Policy, Settings, TreeSearch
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
from pcg._base.errors import number_within, one_of, whole_number
from pcg._base.options import limit, option
from pcg._games.game import MAX_MOVES, Game, Move
from pcg._games.world import SPARE_SLOTS, World, cell_of, signature_of
from pcg._kernels.bits import Words
from pcg._kernels.jit import compiled
from pcg._kernels.random import generator

DEFAULT_ITERATIONS, DEFAULT_TICKS = 10_000, 2000
PROVEN_VALUES = {"loss": 0.0, "draw": 0.5, "win": 1.0}

_SOLO_DEPTH, _TWO_PLAYER_DEPTH = 10, 1000
_MAX_CHILDREN = 2**16  # with chance, a node gathers the moves of all its states
_ORDINALS = np.arange(_MAX_CHILDREN, dtype=np.int32)
_NO_LIMIT = 2**62


@dataclass(frozen=True, kw_only=True)
class SimulatingAgent(BudgetedAgent):
    ticks: int | None = limit("simulated moves, for each real one")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ticks is not None:
            whole_number("ticks", self.ticks, 1, 10**10)

    @property
    def has_budget(self) -> bool:
        return super().has_budget or self.ticks is not None


@dataclass(frozen=True, kw_only=True)
class TreeAgent(SimulatingAgent):
    c: float = option(1.0, "UCB1's exploration constant")
    rollout: str = option("random", "or tactical, which wins and blocks at once; or none")
    reuse: bool = option(False, "keep the part of the tree that the game has reached")
    depth: int | None = limit("moves in an iteration; else 10 for one player and 1,000 for two")

    def __post_init__(self) -> None:
        super().__post_init__()
        number_within("c", self.c, 0, 1000)
        one_of("rollout", self.rollout, ROLLOUTS)
        if self.depth is not None:
            whole_number("depth", self.depth, 1, MAX_MOVES)


class TreePlayer(Player):
    """Plays by MCTS with a policy. `notes` is how many numbers the policy keeps in each node."""

    def __init__(
        self, agent: TreeAgent, game: Game, policy: Policy = None, notes: int = 0, **settings: Any
    ) -> None:
        self._agent, self._game = agent, game
        self.policy: Policy = policy or Plain()
        self._iterations, self._ticks = agent.iterations, agent.ticks
        if not agent.has_budget:
            default = (None, DEFAULT_TICKS) if game._is_video else (DEFAULT_ITERATIONS, None)
            self._iterations, self._ticks = default
        self.simulator = game._simulator(COPY + 1 + SPARE_SLOTS)
        if agent.ms:  # the clock bounds its searches already
            self.simulator.count_work_apart(_NO_LIMIT)
        self.search = self._new_search(notes, settings)
        self._spare = empty_tree(len(self.search.tree.nodes) if agent.reuse else 1, notes)
        self._history: list[Move] | None = None
        examples = self.policy, self.simulator.world, self.search, generator(0), 0
        self._kernel = compiled(iteration.iterate, *examples)
        if game._is_video and policy:
            self._locate = compiled(_locate, self.simulator.world)
        clear(self.search.tree)  # this and the copy below load their kernels before any timing
        if agent.ms:
            claim_memory(self.search.tree)
            claim_memory(self._spare)
        if agent.reuse:
            copy_subtree(self.search.tree, ROOT, self._spare)

    def forget(self) -> None:
        self._history = None

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        meter = self.meter()
        self.begin(state, history)
        self.think(meter, rng)
        candidates = self.candidates()
        return Decision(candidates[0].move, meter.spent, candidates)

    def meter(self) -> Meter:
        """Reset the count of ticks, and return a new meter for one move's budget."""
        self.search.progress["ticks"] = 0
        return Meter(self._iterations, self._agent.ms)

    def begin(self, state: Any, history: Sequence[Move]) -> None:
        """Root the search at `state`, keeping the matching subtree if the agent reuses its tree."""
        self.simulator.load(state)
        tree, root = self.search.tree, self._node_after(history) if self._agent.reuse else None
        if root is None:
            clear(tree)
        else:
            copy_subtree(tree, root, self._spare)
            self.search, self._spare = self.search._replace(tree=self._spare), tree
        self._history = list(history) if self._agent.reuse else None

    def think(self, meter: Meter, rng: Words, until: float = 1.0) -> None:
        """Search until the share `until` of the budget is spent."""
        most = max(1, round(until * self._ticks)) if self._ticks else _NO_LIMIT
        self.search.progress["most_ticks"] = most
        meter.spend(lambda count: self.iterate(rng, count), until)

    def iterate(self, rng: Words, count: int) -> int:
        done: int = self._kernel(self.policy, self.simulator.world, self.search, rng, count)
        self.simulator.check()
        return done

    def candidates(self) -> list[Candidate]:
        """The root's moves, best first: proven wins, the rest by visits, and proven losses."""
        return sorted(map(self.candidate, self.legal_children()), key=_rank, reverse=True)

    def legal_children(self) -> list[int]:
        """The root's legal children. A reused root may have others that chance has ruled out."""
        tree, descent = self.search.tree, self.search.progress[0]["descent"]
        marks = tree.stats["mark"]
        return [child for child in children_of(tree, ROOT) if marks[child] != descent]

    def candidate(self, child: int) -> Candidate:
        _, _, action, _, proven, _, _ = self.search.tree.nodes[child].item()
        mean, _, visits, _ = self.search.tree.stats[child].item()
        value = PROVEN_VALUES[proof] if (proof := PROOFS[proven]) else mean if visits else None
        return Candidate(self.simulator.move_of(action), visits, value, proof)

    def cell_and_signature(self) -> tuple[int, int]:
        """The avatar's cell and the state's signature, in the real game."""
        found: tuple[int, int] = self._locate(self.simulator.world)
        return found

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

    def _new_search(self, notes: int, changes: dict[str, Any]) -> TreeSearch:
        agent, game = self._agent, self._game
        depth = int(agent.depth or (_SOLO_DEPTH if game.players == 1 else _TWO_PLAYER_DEPTH))
        rollout = ROLLOUTS.index(one_of("rollout", agent.rollout, ROLLOUTS))
        iterations = min(self._iterations or MAX_NODES, self._ticks or MAX_NODES)
        # With chance, adding children to a node copies its old ones, which takes extra room.
        slack = (50 if agent.reuse else 1) * (4 if game.has_chance else 1)
        progress = np.zeros(1, iteration.PROGRESS)
        progress["most_ticks"] = _NO_LIMIT
        settings = Settings(
            exploration=float(agent.c),
            depth=depth,
            rollout_length=0 if rollout == NO_ROLLOUT else depth,
            rollout=rollout,
            proves=False,
            is_solo=game.players == 1,
            has_chance=game.has_chance,
        )
        return TreeSearch(
            tree=empty_tree(min(MAX_NODES, 1 + slack * iterations * game._branching), notes),
            settings=settings._replace(**changes),
            path=np.zeros(depth + 1, np.int32),
            trail=np.zeros(depth, np.int32),
            scratch=np.zeros(2 * game._branching, np.int32),
            ordinals=_ORDINALS,
            scores=np.zeros(_MAX_CHILDREN),
            progress=progress,
        )


def _locate(world: World) -> tuple[int, int]:
    return cell_of(world, REAL), signature_of(world, REAL)


def _rank(candidate: Candidate) -> tuple[bool, bool, int, float]:
    proof = candidate.proof
    return proof == "win", proof != "loss", candidate.visits, candidate.value or 0.0
