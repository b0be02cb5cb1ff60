"""The `mcts` agent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcg._agents import by_formula
from pcg._agents.budget import needs_two_players
from pcg._agents.tree_player import TreeAgent, TreePlayer
from pcg._base.errors import InputError
from pcg._base.options import option
from pcg._formulas.syntax import parse, program_of
from pcg._games.game import Game, Move


@dataclass(frozen=True, kw_only=True)
class MCTS(TreeAgent):
    """Monte Carlo tree search. With no option it is textbook UCT."""

    solver: bool = option(False, "prove wins and losses, and search them no further")
    formula: str = option("", "select by this, such as mean + sqrt(depth) / visits, or a preset")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.formula:
            parse(self.formula)
            if self.solver or self.c != 1:
                raise InputError("A formula replaces UCB1. Leave out c and solver.")

    def player(self, game: Game) -> TreePlayer:
        if self.solver:
            needs_two_players("mcts:solver=true", game.players, game.has_chance)
        if self.formula:
            return _FormulaPlayer(self, game)
        return TreePlayer(self, game, proves=bool(self.solver))


class _FormulaPlayer(TreePlayer):
    def __init__(self, agent: MCTS, game: Game) -> None:
        program = program_of(parse(agent.formula), has_agent=game._is_video)
        explored = np.zeros(game._shape[0] * game._shape[1] + 1, np.int64)
        policy = by_formula.ByFormula(program, explored, np.zeros(1, np.int64))
        super().__init__(agent, game, policy, by_formula.NOTES * program.needs_agent)

    def forget(self) -> None:
        super().forget()
        self.policy.explored[:] = 0

    def begin(self, state: Any, history: Sequence[Move]) -> None:
        super().begin(state, history)
        if self.policy.program.needs_agent:
            explored, (cell, _) = self.policy.explored, self.cell_and_signature()
            explored[cell] += 1
            explored[-1] = max(explored[-1], explored[cell])
