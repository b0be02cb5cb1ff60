"""The strongest agent that we have for each kind of game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pcg._agents.agent import Candidate, Decision, Player
from pcg._agents.budget import Meter
from pcg._agents.explorer import ExplorerPlayer, Tuning
from pcg._agents.mcts import MCTS
from pcg._agents.tree_player import PROVEN_VALUES, SimulatingAgent
from pcg._games.connect4 import solver as solving
from pcg._games.connect4.expert import ExpertConnect4
from pcg._games.connect4.game import Connect4, board_after
from pcg._games.game import Game, Move
from pcg._kernels.bits import ZERO, Words

DEFAULT_MS = 100

_SHARE_FOR_MCTS = 0.5
_POSITIONS_PER_ITERATION = 8  # the solver visits this many in about one MCTS iteration's time


@dataclass(frozen=True, kw_only=True)
class Best(SimulatingAgent):
    """The strongest that we have for the game."""

    def player(self, game: Game) -> Player:
        ms = self.ms if self.has_budget or game._is_video else DEFAULT_MS
        agent = MCTS(iterations=self.iterations, ms=ms, ticks=self.ticks, reuse=True)
        if game._is_video:
            return ExplorerPlayer(agent, game, Tuning())
        if isinstance(game, Connect4):
            return Connect4Player(replace(agent, c=0.3, rollout="none", solver=True), game)
        return replace(agent, solver=game.players == 2 and not game.has_chance).player(game)


class Connect4Player(Player):
    """Plays Connect-4: MCTS ranks the columns, and a solver tries to prove them in that order."""

    def __init__(self, agent: MCTS, game: Game) -> None:
        self._agent, self._game = agent, game
        self.ranker = agent.player(ExpertConnect4())
        self._solver = solving.new_solver()
        solving.start_search(self._solver, ZERO, ZERO, solving.AT_LEAST_WIN)
        solving.continue_search(self._solver, 0)

    def forget(self) -> None:
        self.ranker.forget()
        self._solver.table[:] = 0

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        meter = self.ranker.meter()
        self.ranker.begin(state, history)
        self.ranker.think(meter, rng, _SHARE_FOR_MCTS)
        candidates = self.ranker.candidates()
        if candidates[0].proof != "win":
            unsafe = set(self._game.moves(state)) - {candidate.move for candidate in candidates}
            candidates += [Candidate(move, 0, 0.0, "loss") for move in sorted(unsafe, key=str)]
        if self._agent.iterations or self._agent.ms:  # ticks alone would not limit the solver
            self._prove(state, candidates, meter)
        return Decision(_choose(candidates).move, meter.spent, candidates)

    def _prove(self, state: str, candidates: list[Candidate], meter: Meter) -> None:
        for i, candidate in enumerate(candidates):
            proofs = [other.proof for other in candidates]
            if "win" in proofs or proofs.count("loss") == len(proofs) - 1:
                return
            if candidate.proof:
                continue
            after = self._game.play(state, candidate.move)
            if (holds := self._solve(after, solving.AT_LEAST_DRAW, meter)) == solving.OPEN:
                return
            if holds == solving.NO:
                candidates[i] = _proven(candidate, "win")
                return
            candidates[i] = candidate._replace(value=min(candidate.value or 0, 0.45), is_bound=True)
            if "draw" not in proofs:  # one draw is enough
                if (wins := self._solve(after, solving.AT_LEAST_WIN, meter)) == solving.OPEN:
                    return
                candidates[i] = _proven(candidate, "loss" if wins == solving.YES else "draw")

    def _solve(self, state: str, need: int, meter: Meter) -> int:
        """Whether the mover can get the result `need`: YES, NO, or OPEN if the budget ran out."""
        if not self._game.moves(state):  # on a tiny budget, MCTS may not prove even a finished game
            is_drawn = self._game.winner(state) is None
            return solving.YES if is_drawn and need == solving.AT_LEAST_DRAW else solving.NO
        board = board_after(state)
        solving.start_search(self._solver, board["own"], board["filled"], need)
        meter.spend(self._work)
        return solving.answer_of(self._solver)

    def _work(self, iterations: int) -> int:
        done = solving.continue_search(self._solver, iterations * _POSITIONS_PER_ITERATION)
        return done // _POSITIONS_PER_ITERATION


def _proven(candidate: Candidate, proof: str) -> Candidate:
    return candidate._replace(value=PROVEN_VALUES[proof], proof=proof)


def _choose(ranked: list[Candidate]) -> Candidate:
    """The top-ranked unexamined move, unless an examined one that is not lost is worth more."""
    alive = [candidate for candidate in ranked if candidate.proof != "loss"] or ranked[:1]
    examined = [candidate for candidate in alive if candidate.proof or candidate.is_bound]
    first_open = [candidate for candidate in alive if candidate not in examined][:1]
    return max(examined + first_open, key=lambda candidate: candidate.value or 0.0)
