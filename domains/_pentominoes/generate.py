"""A booklet's puzzles: searched for, chosen, confirmed and put in order of effort."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from pcg._errors import PcgError, whole_number
from pcg._puzzles import GRADES, Batch, Puzzle, Request
from pcg.domains._pentominoes.boards import board_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.deduction import SOLVED, deduce
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import Grid
from pcg.domains._pentominoes.hunt import Hunt
from pcg.domains._pentominoes.ids import id_of
from pcg.domains._pentominoes.pieces import MAX_HINTS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.scoring import grade_of, work_in
from pcg.domains._pentominoes.selection import choose


def generate(request: Request, progress: Callable[[float], None]) -> Batch:
    whole_number("hints", request.hints, 0, MAX_HINTS)
    board = board_from(request.board)
    hunt = Hunt(request, board, progress)
    hunt.gather()
    if hunt.supply < request.count:
        raise PcgError(_shortfall(request, hunt))
    placements = placements_on(board)
    finds = choose(hunt.finds.values(), request.count)
    confirmed = [confirm(Challenge(placements.grid(hunt.hints_of(find)))) for find in finds]
    confirmed.sort(key=lambda item: item[0])
    puzzles = [
        Puzzle(
            number=number,
            id=id_of(challenge),
            grid=list(challenge.grid),
            pieces=challenge.pieces,
            solution=list(solution),
            difficulty=grade_of(effort),
        )
        for number, (effort, challenge, solution) in enumerate(confirmed, 1)
    ]
    return Batch(puzzles, hunt.spent, _notes(request, hunt, puzzles))


def confirm(challenge: Challenge) -> tuple[int, Challenge, Grid]:
    """Have both solvers agree on the one solution. Returns it, after the effort that it took."""
    placements = placements_on(challenge.board)
    every, deduction = tilings(challenge), deduce(challenge)
    deduced = np.sort([*placements.hints(challenge), *deduction.laid])
    if deduction.outcome != SOLVED or not np.array_equal(every, [deduced]):
        raise PcgError(f"The two solvers disagree on {id_of(challenge)}. That is a fault in pcg.")
    return work_in(deduction.steps).effort, challenge, placements.grid(deduced)


def _notes(request: Request, hunt: Hunt, puzzles: list[Puzzle]) -> list[str]:
    notes = []
    if len(hunt.covered) < request.count:
        notes.append(
            f"This board has too few solutions for {request.count:,} such puzzles, so they share "
            f"{len(hunt.covered):,}, counting turns and flips as one. No two puzzles are the same."
        )
    graded = Counter(puzzle.difficulty for puzzle in puzzles)
    missing = [grade for grade in GRADES if not graded[grade]]
    if request.difficulty == "mixed" and request.count >= len(GRADES) and missing:
        notes.append(
            f"The mix lacks some grades: {', '.join(missing)}. "
            f"More hints make easier ones, and fewer make harder ones."
        )
    return notes


def _shortfall(request: Request, hunt: Hunt) -> str:
    is_graded = request.difficulty != "mixed"
    hints = f"{request.hints} hint{'s' * (request.hints != 1)}"
    facts = [
        f"Found {hunt.supply:,} of the {request.count:,} {f'{request.difficulty} ' * is_graded}"
        f"puzzles asked for, with {hints}, in {hunt.spent:,} evaluations."
    ]
    is_hopeless = hunt.unique_challenges < request.count
    if is_hopeless:
        facts.append(
            f"On this board {hunt.unique_challenges:,} such challenges have one solution, "
            f"and a puzzle must also yield to deduction."
        )
    elif not hunt.unfinished:
        facts.append("The search tried them all.")
    wants_fewer = request.hints > (3 if request.difficulty in GRADES[1:] else 6)
    cures = {
        "a lower --count": hunt.supply > 0,
        "a larger --budget": bool(hunt.unfinished) and hunt.spent >= request.budget,
        "fewer --hints" if wants_fewer else "more --hints": True,
        "--difficulty mixed": is_graded,
    }
    tries = ", ".join(cure for cure, helps in cures.items() if helps)
    return f"{' '.join(facts)} Try {tries} or another --board."
