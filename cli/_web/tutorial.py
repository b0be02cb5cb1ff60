"""The routes of the Tutorial screen: recordings of MCTS and alpha-beta on a Connect-4 position."""

from typing import Any

from flask import Blueprint

from pcg._agents.alphabeta import AlphaBeta
from pcg._agents.mcts import MCTS
from pcg._games.positions import open_position
from pcg.cli._web import alphabeta_trace, mcts_trace
from pcg.cli._web.fields import Fields
from pcg.cli._web.play import GAME

blueprint = Blueprint("tutorial", __name__)


def warm_up() -> None:
    for agent in (MCTS(), AlphaBeta()):
        agent.player(GAME)


@blueprint.post("/mcts")
def mcts() -> dict[str, Any]:
    fields = Fields("position", "iterations", "c", "seed")
    iterations, c = fields.whole("iterations", 50, 1, 2000), fields.number("c", 1, 0, 100)
    position = open_position(GAME, fields.text("position", ""))
    return mcts_trace.record(MCTS(iterations=iterations, c=c), GAME, position, fields.seed())


@blueprint.post("/alphabeta")
def alphabeta() -> dict[str, Any]:
    fields = Fields("position", "depth", "pruning", "ordering", "seed")
    orders = fields.flag("ordering", False)
    depth, prunes = fields.whole("depth", 3, 1, 6), fields.flag("pruning", True)
    agent = AlphaBeta(depth=depth, pruning=prunes, deepening=False, killers=orders, table=orders)
    position = open_position(GAME, fields.text("position", ""))
    return alphabeta_trace.record(agent, GAME, position, fields.seed())
