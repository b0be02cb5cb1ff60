"""The solver's steps, each with only the reasons that it needs."""

from collections.abc import Iterator
from typing import NamedTuple

from pcg.domains._pentominoes.chains import refute
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.claim_steps import Claim, claimed_steps
from pcg.domains._pentominoes.claims import POCKETED
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.pockets import dead_pocket
from pcg.domains._pentominoes.step_solver import (
    CASE_SPLIT,
    CLAIMED_CELL,
    LIMITS,
    PAST_EXPERT,
    StepSolver,
    step_solver_on,
    take_steps,
)

OPENING = CASE_SPLIT + 1  # in place of a technique, for the piece that is given on an empty board


class Pocket(NamedTuple):
    placement: int
    cells: int


class Case(NamedTuple):
    placement: int
    chain: list[int]
    dead_end: int  # a variable


class ReasonedStep(NamedTuple):
    """A piece placed, and what rules out each other way to settle the variable."""

    technique: int
    tier: int
    variable: int
    placement: int
    ways: list[int]  # all that fit, the placement among them
    pockets: list[Pocket]
    claims: list[Claim]  # each may rest on those before it
    cases: list[Case]


def reasoning(challenge: Challenge, opening: int | None = None) -> Iterator[ReasonedStep]:
    placements = placements_on(challenge.board)
    solver = step_solver_on(placements)
    cells, pieces = placements.left_open(challenge)
    if opening is not None:
        variable = FIRST_PIECE + int(placements.piece[opening])
        yield ReasonedStep(OPENING, 0, variable, opening, [opening], [], [], [])
        cells, pieces = _after(solver, opening, cells, pieces)
    while step := step_on(placements, solver, cells, pieces):
        yield step
        cells, pieces = _after(solver, step.placement, cells, pieces)


def step_on(
    placements: Placements, solver: StepSolver, cells: int, pieces: int
) -> ReasonedStep | None:
    """The easiest, where these cells and pieces are left."""
    if not take_steps(solver, cells, pieces, PAST_EXPERT, 1):
        return None
    return _Position(placements, solver, cells, pieces).explain()


def _after(solver: StepSolver, placement: int, cells: int, pieces: int) -> tuple[int, int]:
    covers, piece, _ = solver.moves[placement].item()
    return cells ^ covers, pieces ^ piece


class _Position:
    """Reads what the solver noted while it found its latest step."""

    def __init__(self, placements: Placements, solver: StepSolver, cells: int, pieces: int) -> None:
        self._placements, self._solver, self._open = placements, solver, (cells, pieces)
        moves = solver.moves
        self._fitting = moves[(moves["cells"] & ~cells | moves["piece"] & ~pieces) == 0]

    def explain(self) -> ReasonedStep:
        solver = self._solver
        technique, tier, variable, placement, *_ = solver.steps[0].item()
        claims: list[Claim] = []
        if technique == CLAIMED_CELL:
            variable, placement, claims = self._simplest_claim()
        ways = self._ways(variable)
        pockets = [self._pocket(way) for way in ways if solver.verdict[way] == POCKETED]
        rest = [way for way in self._sound(variable) if way != placement]
        cases = [self._case(way, tier) for way in rest if technique == CASE_SPLIT]
        return ReasonedStep(technique, tier, variable, placement, ways, pockets, claims, cases)

    def _ways(self, variable: int) -> list[int]:
        numbers = self._fitting["placement"]
        ways: list[int] = numbers[(self._solver.settles[numbers] == variable).any(axis=1)].tolist()
        return ways

    def _sound(self, variable: int) -> list[int]:
        return [way for way in self._ways(variable) if self._solver.verdict[way] != POCKETED]

    def _pocket(self, placement: int) -> Pocket:
        """The smallest dead pocket that the placement leaves, since it is the easiest to see."""
        cells, pieces = _after(self._solver, placement, *self._open)
        found = []
        while pocket := dead_pocket(self._solver.chains.geometry, cells, pieces):
            found.append(pocket)
            cells ^= pocket
        return Pocket(placement, min(found, key=int.bit_count))

    def _case(self, placement: int, tier: int) -> Case:
        chains = self._solver.chains
        left = _after(self._solver, placement, *self._open)
        at = refute(chains, self._fitting, *left, LIMITS[tier][1])
        end, chain = chains.links[at], list[int]()
        while at:
            chain.insert(0, int(chains.links[at]["placement"]))
            at = chains.links[at]["parent"]
        tried = [placement, *chain]
        return Case(placement, chain, self._dead_end(tried, int(end["cells"]), int(end["pieces"])))

    def _dead_end(self, tried: list[int], cells: int, pieces: int) -> int:
        """The plainest variable with no way left: a cell beside the tries, or else a piece."""
        solver, settled = self._solver, set()
        for covers, piece, way in self._fitting.tolist():
            fits = not (covers & ~cells | piece & ~pieces)
            if fits and not dead_pocket(solver.chains.geometry, cells ^ covers, pieces ^ piece):
                settled.update(solver.settles[way].tolist())
        beside = 0
        for way in tried:
            beside |= int(self._placements.borders[way])
        order = (v for bits in (cells & beside, pieces << FIRST_PIECE, cells) for v in _bits(bits))
        return next(variable for variable in order if variable not in settled)

    def _simplest_claim(self) -> tuple[int, int, list[Claim]]:
        numbers = self._fitting["placement"]
        sound = numbers[self._solver.verdict[numbers] != POCKETED].tolist()
        steps = claimed_steps(dict(zip(sound, self._solver.settles[sound].tolist(), strict=True)))
        return min(steps, key=lambda step: (len(step[2]), len(self._ways(step[0]))))


def _bits(bits: int) -> Iterator[int]:
    return (i for i in range(bits.bit_length()) if bits >> i & 1)
