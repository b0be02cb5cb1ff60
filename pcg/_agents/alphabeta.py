"""The alpha-beta agent: its options, iterative deepening, and its final choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from pcg._agents import minimax
from pcg._agents.agent import Candidate, Decision, Player
from pcg._agents.budget import BudgetedAgent, Meter, needs_two_players
from pcg._agents.minimax import MAX_DEPTH, MAX_ESTIMATE
from pcg._base.errors import whole_number
from pcg._base.options import limit, option
from pcg._games.game import Game, Move
from pcg._kernels.bits import Words
from pcg._kernels.jit import compiled
from pcg._kernels.random import draw_below, generator

DEFAULT_NODES = 100_000

_TABLE_ENTRIES = 2**19


@dataclass(frozen=True, kw_only=True)
class AlphaBeta(BudgetedAgent):
    """Minimax with alpha-beta pruning. An iteration is a node; with no limit it visits 100,000."""

    depth: int | None = limit("plies to look ahead")
    pruning: bool = option(True, "skip the moves that cannot change the value")
    deepening: bool = option(True, "search to each depth in turn")
    killers: bool = option(True, "first try the moves that last caused cut-offs at that ply")
    table: bool = option(True, "remember the positions that have been searched")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.depth is not None:
            whole_number("depth", self.depth, 1, MAX_DEPTH)

    def player(self, game: Game) -> "MinimaxPlayer":
        needs_two_players("alphabeta", game.players, game.has_chance)
        return MinimaxPlayer(self, game)


class MinimaxPlayer(Player):
    def __init__(self, agent: AlphaBeta, game: Game) -> None:
        self._agent, self._game = agent, game
        plies = MAX_DEPTH + 1
        self.simulator = game._simulator(plies)
        self.search = minimax.MinimaxSearch(
            frames=np.zeros(plies, minimax.FRAME),
            actions=np.zeros((plies, game._branching), np.int32),
            results=np.zeros(game._branching, minimax.RESULT),
            table=np.zeros(_TABLE_ENTRIES if agent.table else 0, minimax.ENTRY),
            killers=np.zeros((plies, 2 if agent.killers else 0), np.int32),
            status=np.zeros(1, minimax.STATUS),
            prunes=bool(agent.pruning),
        )
        self.search.table["key"] = 0  # commit the memory now, before any move is timed
        self._arguments = self.simulator.world, self.search, generator(0)
        self._kernel = compiled(minimax.visit, *self._arguments, 0)

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        agent = self._agent
        nodes = agent.iterations if agent.has_budget or agent.depth else DEFAULT_NODES
        meter, actions = Meter(nodes, agent.ms), self.prepare(state, rng)
        deepest = agent.depth or MAX_DEPTH
        root, found = self.search.frames[0], dict[int, Candidate]()
        for horizon in range(1 if agent.deepening else deepest, deepest + 1):
            minimax.begin(self.search, actions, horizon)
            is_complete = meter.spend(self.visit)
            found.update(self._candidates(found))
            actions.sort(key=lambda action: action != root["best"])
            if not is_complete or not root["is_guess"] or abs(root["value"]) > MAX_ESTIMATE:
                break
        # If every move that there was time to search loses, play one that was not searched.
        if root["value"] < -MAX_ESTIMATE and root["tried"] < len(actions):
            actions.insert(0, actions.pop(root["tried"]))
        candidates = [found[action] for action in actions if action in found]
        return Decision(self.simulator.move_of(actions[0]), meter.spent, candidates)

    def prepare(self, state: Any, rng: Words) -> list[int]:
        """Forget the last move's search. Returns the root's actions, shuffled to break ties."""
        self.simulator.load(state)
        self.search.killers[:] = -1
        # A new salt makes every table entry stale, and this step keeps each position's slot.
        self.search.status["salt"] += np.uint64(_TABLE_ENTRIES)
        actions = [self.simulator.action_of(move) for move in self._game.moves(state)]
        Random(draw_below(rng, 2**53)).shuffle(actions)
        return actions

    def visit(self, most: int) -> int:
        done: int = self._kernel(*self._arguments, most)
        self.simulator.check()
        return done

    def _candidates(self, earlier: dict[int, Candidate]) -> dict[int, Candidate]:
        found = {}
        for i in range(self.search.frames[0]["tried"]):
            action = int(self.search.actions[0, i])
            value, visits, is_guess, is_bound = self.search.results[i].item()
            proof = "loss" if value < -MAX_ESTIMATE else None
            if not is_bound and (value > MAX_ESTIMATE or not (is_guess or value)):
                proof = "win" if value else "draw"
            found[action] = Candidate(
                self.simulator.move_of(action),
                visits + (earlier[action].visits if action in earlier else 0),
                (max(-MAX_ESTIMATE, min(MAX_ESTIMATE, value)) + MAX_ESTIMATE) / (2 * MAX_ESTIMATE),
                proof,
                is_bound and not proof,
            )
        return found
