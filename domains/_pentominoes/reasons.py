"""The ladder's steps, each with only the reasons that it needs."""

from collections.abc import Iterator
from typing import NamedTuple

from pcg.domains._pentominoes.chains import refute
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.claims import POCKETED
from pcg.domains._pentominoes.ladder import (
    CASE_SPLIT,
    LIMITS,
    PAST_EXPERT,
    Ladder,
    climb,
    ladder_on,
)
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.pockets import dead_pocket


class Pocket(NamedTuple):
    placement: int
    cells: int


class Claim(NamedTuple):
    piece: int
    cells: int
    rules_out: list[int]


class Case(NamedTuple):
    placement: int
    chain: list[int]
    dead_end: int  # a variable


class ReasonedStep(NamedTuple):
    """A piece placed, and what rules out each other way to settle the variable."""

    rung: int
    tier: int
    variable: int
    placement: int
    pockets: list[Pocket]
    claims: list[Claim]  # each may rest on those before it
    cases: list[Case]


def reasoning(challenge: Challenge) -> Iterator[ReasonedStep]:
    placements = placements_on(challenge.board)
    ladder = ladder_on(placements)
    cells, pieces = placements.left_open(challenge)
    while climb(ladder, cells, pieces, PAST_EXPERT, 1):
        step = _Position(ladder, cells, pieces).explain()
        yield step
        cells, pieces = _after(ladder, step.placement, cells, pieces)


def _after(ladder: Ladder, placement: int, cells: int, pieces: int) -> tuple[int, int]:
    covers, piece, _ = ladder.moves[placement].item()
    return cells ^ covers, pieces ^ piece


class _Position:
    """Reads what the ladder noted while it found its latest step."""

    def __init__(self, ladder: Ladder, cells: int, pieces: int) -> None:
        self._ladder, self._open = ladder, (cells, pieces)
        moves = ladder.moves
        self._fitting = moves[(moves["cells"] & ~cells | moves["piece"] & ~pieces) == 0]

    def explain(self) -> ReasonedStep:
        ladder = self._ladder
        rung, tier, variable, placement, *_ = ladder.steps[0].item()
        numbers = self._fitting["placement"]
        ways = numbers[(ladder.settles[numbers] == variable).any(axis=1)].tolist()
        pockets = [self._pocket(way) for way in ways if ladder.verdict[way] == POCKETED]
        rest = [way for way in ways if way != placement and ladder.verdict[way] != POCKETED]
        if rung == CASE_SPLIT:
            cases = [self._case(way, tier) for way in rest]
            return ReasonedStep(rung, tier, variable, placement, pockets, [], cases)
        return ReasonedStep(rung, tier, variable, placement, pockets, self._claims(rest), [])

    def _pocket(self, placement: int) -> Pocket:
        """The smallest dead pocket that the placement leaves, since it is the easiest to see."""
        cells, pieces = _after(self._ladder, placement, *self._open)
        found = []
        while pocket := dead_pocket(self._ladder.chains.geometry, cells, pieces):
            found.append(pocket)
            cells ^= pocket
        return Pocket(placement, min(found, key=int.bit_count))

    def _case(self, placement: int, tier: int) -> Case:
        chains = self._ladder.chains
        left = _after(self._ladder, placement, *self._open)
        at = refute(chains, self._fitting, *left, LIMITS[tier][1])
        case = Case(placement, [], int(chains.links[at]["dead_end"]))
        while at:
            case.chain.insert(0, int(chains.links[at]["placement"]))
            at = chains.links[at]["parent"]
        return case

    def _claims(self, waiting: list[int]) -> list[Claim]:
        """The claims that rule out these placements, and the claims that those depend on."""
        ladder, moves = self._ladder, self._fitting
        needed: dict[int, Claim] = {}
        while waiting:
            placement = waiting.pop()
            number = int(ladder.verdict[placement])
            piece, cells = ladder.claims[number].item()
            claim = needed.get(number, Claim(piece, 0, []))
            if placement in claim.rules_out:
                continue
            shared = cells & int(ladder.moves[placement]["cells"])
            cell = 0 if shared & claim.cells else shared & -shared
            needed[number] = Claim(piece, claim.cells | cell, [*claim.rules_out, placement])
            avoiding = moves[(moves["piece"] == 1 << piece) & (moves["cells"] & cell != cell)]
            waiting += [n for n in avoiding["placement"].tolist() if ladder.verdict[n] != POCKETED]
        return [needed[number] for number in sorted(needed)]
