"""The studio's routes. Each request carries its whole position, so tabs cannot meet."""

import mimetypes
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Flask, Response, abort, current_app, request
from werkzeug.exceptions import HTTPException

from pcg._agents.alphabeta import AlphaBeta
from pcg._agents.best import Best
from pcg._agents.human import Human
from pcg._agents.mcts import MCTS
from pcg._agents.user import agent_from
from pcg._base import registry
from pcg._base.errors import InputError
from pcg._games.connect4.game import Connect4, winning_cells
from pcg._games.positions import Position, open_position, replay
from pcg._kernels.random import generator
from pcg.cli._web import alphabeta_trace, arcade, mcts_trace, ucg_trace
from pcg.cli._web.fields import Fields

MAX_REQUEST_BYTES = 16_384
MAX_MS = 10_000

_GAME = Connect4()
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'"

# The options that a page may set: each one's default, least and most.
_CONTROLS: dict[str, dict[str, tuple[Any, Any, Any]]] = {
    "mcts": {"iterations": (10_000, 1, 10_000_000), "c": (1.0, 0, 100)},
    "best": {"ms": (500, 1, MAX_MS)},
    "alphabeta": {"depth": (8, 1, 42)},
}


def create_app(extra_agents: Sequence[str] = (), packs: Sequence[str] = ()) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, AGENTS=_menu(extra_agents))
    app.config.update(SHELF=arcade.shelf(packs))
    app.before_request(_refuse_strangers)
    app.after_request(_add_policy)
    app.register_error_handler(InputError, lambda error: ({"error": str(error)}, 400))
    app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))
    app.get("/", endpoint="page")(lambda: app.send_static_file("index.html"))
    app.get("/api/agents")(_agents)
    app.get("/api/games")(arcade.games)
    for view in (_position, _move, _mcts, _alphabeta, _ucg, arcade.frame, arcade.watch):
        app.post(f"/api/{view.__name__.lstrip('_')}")(view)
    return app


def warm_up() -> None:
    for agent in (MCTS(), AlphaBeta(), Best()):
        agent.player(_GAME)
    ucg_trace.record(size=8, evaluations=2, c=0.1, seed=0)
    arcade.warm_up()


def _menu(extra_agents: Sequence[str]) -> list[str]:
    """Every spec that will ever be loaded. A request only picks from these."""
    for spec in extra_agents:
        if isinstance(agent_from(spec), Human):
            raise InputError("human plays at the terminal. In the studio, you are the human.")
    installed = [name for name in registry.names("agent") if name not in ("human", "mo-mcts")]
    return list(dict.fromkeys([*extra_agents, *_CONTROLS, *installed]))


def _refuse_strangers() -> None:
    """Another site can make a browser call us, even by its own name, but cannot forge these."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "The studio answers only at 127.0.0.1 and localhost.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower():
        abort(403, "The studio answers only its own page.")


def _add_policy(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _agents() -> dict[str, Any]:
    menu = current_app.config["AGENTS"]
    return {"agents": [{"name": name, "controls": _CONTROLS.get(name, {})} for name in menu]}


def _position() -> dict[str, Any]:
    state = replay(_GAME, Fields("position").text("position", "")).state
    return {
        "position": state,
        "legal": _GAME.moves(state),
        "winner": _GAME.winner(state),
        "line": winning_cells(state),
    }


def _move() -> dict[str, Any]:
    fields = Fields("position", "agent", "seed", "iterations", "c", "ms", "depth")
    (state, history), name = _open(fields), fields.text("agent", "mcts")
    if name not in (menu := current_app.config["AGENTS"]):
        raise InputError(f"Unknown agent {name!r:.60}. Choose from: {', '.join(menu)}.")
    agent: Any = agent_from(name)
    options = {
        key: fields.number(key, *limits) if key == "c" else fields.whole(key, *limits)
        for key, limits in _CONTROLS.get(name, {}).items()
    }
    player = (replace(agent, **{"ms": MAX_MS, **options}) if options else agent).player(_GAME)
    rng, started = generator(fields.seed()), time.perf_counter()
    decision = player.decide(state, history, rng)
    return {
        "column": decision.move,
        "iterations": decision.iterations,
        "seconds": time.perf_counter() - started,
        "candidates": [candidate._asdict() for candidate in decision.candidates],
        "tree": mcts_trace.top_of_tree(player, decision),
    }


def _mcts() -> dict[str, Any]:
    fields = Fields("position", "iterations", "c", "seed")
    agent = MCTS(
        iterations=fields.whole("iterations", 50, 1, 2000), c=fields.number("c", 1, 0, 100)
    )
    return mcts_trace.record(agent, _GAME, _open(fields), fields.seed())


def _alphabeta() -> dict[str, Any]:
    fields = Fields("position", "depth", "pruning", "ordering", "seed")
    orders = fields.flag("ordering", False)
    agent = AlphaBeta(
        depth=fields.whole("depth", 3, 1, 6),
        pruning=fields.flag("pruning", True),
        deepening=False,
        killers=orders,
        table=orders,
    )
    return alphabeta_trace.record(agent, _GAME, _open(fields), fields.seed())


def _ucg() -> dict[str, Any]:
    fields = Fields("size", "evaluations", "c", "seed")
    return ucg_trace.record(
        size=fields.whole("size", 6, 3, 8),
        evaluations=fields.whole("evaluations", 200, 1, 2000),
        c=fields.number("c", 0.125, 0, 100),
        seed=fields.seed(),
    )


def _open(fields: Fields) -> Position:
    return open_position(_GAME, fields.text("position", ""))
