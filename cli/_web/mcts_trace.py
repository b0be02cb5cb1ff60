"""Records MCTS by running its kernel one iteration at a time, and reading its tree after each."""

import heapq
from itertools import pairwise
from typing import Any

from pcg._agents.agent import Decision, Player
from pcg._agents.best import Connect4Player
from pcg._agents.mcts import MCTS
from pcg._agents.tree import ROOT, children_of
from pcg._agents.tree_player import TreePlayer
from pcg._games.game import Game
from pcg._games.positions import Position
from pcg._kernels.bits import Words
from pcg._kernels.random import generator
from pcg.cli._web.ucb_terms import ucb_terms

_TOP_BRANCHES = 150


def record(agent: MCTS, game: Game, position: Position, seed: int) -> dict[str, Any]:
    player, rng = agent.player(game), generator(seed)
    player.begin(*position)
    iterations = [_iteration(player, rng) for _ in range(agent.iterations or 0)]
    candidates = player.candidates()
    return {
        "iterations": iterations,
        "column": candidates[0].move,
        "candidates": [candidate._asdict() for candidate in candidates],
    }


def _iteration(player: TreePlayer, rng: Words) -> dict[str, Any]:
    """Run one iteration, and return its selection, rollout and backed-up statistics."""
    search, tree = player.search, player.search.tree
    before = tree.stats[: tree.size[0]].copy()
    player.iterate(rng, 1)
    _, nodes, actions, reward, *_ = search.progress[0].item()
    path = search.path[:nodes].tolist()
    moves = [player.simulator.move_of(action) for action in search.trail[:actions].tolist()]
    choices = []
    for parent, chosen in pairwise(path):
        if chosen < len(before) and before[chosen]["visits"]:  # or else it is the expansion
            children = [
                ucb_terms(before, parent, child, search.settings.exploration)
                | {"move": player.candidate(child).move}
                for child in children_of(tree, parent)
            ]
            choices.append({"visits": int(before[parent]["visits"]), "children": children})
    return {
        "path": path,
        "moves": moves[: nodes - 1],
        "choices": choices,
        "rollout": moves[nodes - 1 :],
        "reward": reward,
        "visits": tree.stats["visits"][path].tolist(),
        "values": tree.stats["value"][path].tolist(),
    }


def top_of_tree(player: Player, decision: Decision) -> dict[str, Any]:
    """The most visited branches of the agent's tree, or only the root's moves if it keeps none."""
    top = {candidate.move: candidate._asdict() for candidate in decision.candidates}
    root = {"visits": sum(child["visits"] for child in top.values()), "children": [*top.values()]}
    searcher = player.ranker if isinstance(player, Connect4Player) else player
    if isinstance(searcher, TreePlayer):
        tree = searcher.search.tree
        firsts = {child: top[searcher.candidate(child).move] for child in children_of(tree, ROOT)}
        frontier = sorted((-entry["visits"], node, entry) for node, entry in firsts.items())
        for _ in range(_TOP_BRANCHES):
            if not frontier:
                break
            _, node, entry = heapq.heappop(frontier)
            below = {n: searcher.candidate(n)._asdict() for n in children_of(tree, node)}
            entry["children"] = [child for child in below.values() if child["visits"]]
            for child, found in below.items():
                heapq.heappush(frontier, (-found["visits"], child, found))
    return root
