"""Records alpha-beta by running its kernel one node at a time, and reading its stack."""

from dataclasses import replace
from typing import Any

from pcg._agents import minimax
from pcg._agents.alphabeta import AlphaBeta, MinimaxPlayer
from pcg._base.errors import InputError
from pcg._games.game import Game
from pcg._games.positions import Position
from pcg._kernels.random import generator

MAX_NODES = 20_000

_SOURCES = ("searched", "ended", "estimated", "remembered")


def record(agent: AlphaBeta, game: Game, position: Position, seed: int) -> dict[str, Any]:
    """The search as a list of events, one for entering each node and one for leaving it."""
    player = agent.player(game)
    search = player.search
    minimax.begin(search, player.prepare(position.state, generator(seed)), agent.depth or 1)
    events: list[dict[str, Any]] = []
    for nodes in range(MAX_NODES + 1):
        ply = int(search.status[0]["ply"])
        tried = search.frames[ply]["tried"]
        if not player.visit(1):
            unpruned = replace(agent, pruning=False, table=False).player(game)
            return {
                "events": events,
                "nodes": nodes,
                "unpruned_nodes": unpruned.decide(*position, generator(seed)).iterations,
                "column": player.simulator.move_of(int(search.frames[0]["best"])),
                "value": int(search.frames[0]["value"]),
            }
        frame = search.frames[ply + 1]
        move = player.simulator.move_of(int(search.actions[ply, tried]))
        events.append({"move": move, "window": [int(frame["alpha"]), int(frame["beta"])]})
        events += [_exit_event(player, p) for p in range(ply + 1, search.status[0]["ply"], -1)]
    raise InputError(f"That search has over {MAX_NODES:,} nodes to draw. Lower the depth.")


def _exit_event(player: MinimaxPlayer, ply: int) -> dict[str, Any]:
    """The event of leaving a node, whose frame lasts until the next node at its ply is entered."""
    search, frame = player.search, player.search.frames[ply]
    skipped = search.actions[ply, frame["tried"] : frame["count"]].tolist()
    return {
        "value": int(frame["value"]),
        "source": _SOURCES[frame["source"]],
        "skipped": [player.simulator.move_of(action) for action in skipped],
        "parent_value": int(search.frames[ply - 1]["value"]),
        "parent_window": list(map(int, minimax.window(search, ply - 1))),
    }
