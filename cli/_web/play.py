"""The routes of the Play screen: Connect-4 against an agent."""

import shlex
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, current_app

from pcg._agents.best import Best
from pcg._agents.human import Human
from pcg._agents.user import agent_from
from pcg._base import registry
from pcg._base.errors import InputError
from pcg._games.connect4.game import Connect4, winning_cells
from pcg._games.positions import open_position, replay
from pcg._kernels.random import generator
from pcg.cli._web.fields import Fields
from pcg.cli._web.mcts_trace import top_of_tree

GAME = Connect4()
MAX_MS = 10_000

# The options that a page may set: each one's default, least and most. None is a time, since
# a search that the clock ends cannot be repeated.
_CONTROLS: dict[str, dict[str, tuple[Any, Any, Any]]] = {
    "mcts": {"iterations": (10_000, 1, 10_000_000), "c": (1.0, 0, 100)},
    "best": {"iterations": (300_000, 1, 10_000_000)},
    "alphabeta": {"depth": (8, 1, 42)},
}

blueprint = Blueprint("play", __name__)


def warm_up() -> None:
    for name in ("mcts", "alphabeta", "best"):
        agent_from(name).player(GAME)


def agent_menu(extra_agents: Sequence[str]) -> list[str]:
    """The specs of the opponents on offer. A request can only pick one, never name a file."""
    for spec in extra_agents:
        if isinstance(agent_from(spec), Human):
            raise InputError("human plays at the terminal. In the studio, you are the human.")
    installed = [name for name in registry.names("agent") if name not in ("human", "mo-mcts")]
    return list(dict.fromkeys([*extra_agents, *_CONTROLS, *installed]))


@blueprint.get("/agents")
def agents() -> dict[str, Any]:
    menu = current_app.config["AGENTS"]
    return {"agents": [{"name": name, "controls": _CONTROLS.get(name, {})} for name in menu]}


@blueprint.post("/position")
def position() -> dict[str, Any]:
    """A position's legal columns, winner and winning line. The Tutorial uses this route too."""
    state = replay(GAME, Fields("position").text("position", "")).state
    return {
        "position": state,
        "legal": GAME.moves(state),
        "winner": GAME.winner(state),
        "line": winning_cells(state),
    }


@blueprint.post("/move")
def move() -> dict[str, Any]:
    fields = Fields("position", "agent", "seed", "iterations", "c", "depth")
    state, history = open_position(GAME, fields.text("position", ""))
    name = fields.choice("agent", "mcts", current_app.config["AGENTS"])
    agent: Any = agent_from(name)
    options = {
        key: fields.number(key, *limits) if key == "c" else fields.whole(key, *limits)
        for key, limits in _CONTROLS.get(name, {}).items()
    }
    player = (replace(agent, **{"ms": MAX_MS, **options}) if options else agent).player(GAME)
    rng, started = generator(fields.seed()), time.perf_counter()
    decision = player.decide(state, history, rng)
    seconds = time.perf_counter() - started
    is_cut_short = bool(options) and 1000 * seconds >= MAX_MS
    if is_cut_short:
        options["iterations"] = decision.iterations
    return {
        "command": _command(name, options, state, fields.seed()),
        # The best agent shares its time between two searches, which no one count can repeat.
        "is_timed": is_cut_short and name == "best" if options else _is_timed(agent),
        "column": decision.move,
        "iterations": decision.iterations,
        "seconds": seconds,
        "candidates": [candidate._asdict() for candidate in decision.candidates],
        "tree": top_of_tree(player, decision),
    }


def _is_timed(agent: Any) -> bool:
    return bool(getattr(agent, "ms", None)) or (isinstance(agent, Best) and not agent.has_budget)


def _command(name: str, options: dict[str, Any], position: str, seed: int) -> str:
    """The `pcg move` command that runs the same search."""
    settings = ",".join(f"{key}={value}".removesuffix(".0") for key, value in options.items())
    spec = f"{name}:{settings}" if options else name
    columns = position or '""'
    return f"pcg move connect4 --agent {shlex.quote(spec)} --position {columns} --seed {seed}"
