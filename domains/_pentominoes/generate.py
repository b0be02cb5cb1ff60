"""Makes a booklet's puzzles: searches each board, then chooses, confirms and orders them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcg._base.errors import InputError, PcgError
from pcg._puzzles.family import GRADES, UNGRADED, Batch, Puzzle, Request
from pcg.domains._pentominoes import front_matter
from pcg.domains._pentominoes.boards import boards_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grading import run_ladder
from pcg.domains._pentominoes.ids import challenge_of, id_of
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.regions import remainder_of
from pcg.domains._pentominoes.search_plan import SearchPlan
from pcg.domains._pentominoes.selection import GradedPuzzle, booklet_order
from pcg.domains._pentominoes.series import used_on
from pcg.domains._pentominoes.shortfalls import mix_notes, sharing_notes, shortfall
from pcg.domains._pentominoes.stand_ins import stand_ins


def generate(request: Request, progress: Callable[[float], None]) -> Batch:
    boards = boards_from(request.board)
    if request.count < len(boards):
        raise InputError(f"{len(boards)} boards need a --count of at least {len(boards)}.")
    request.check_printable(stand_ins(request, boards))
    earlier = [challenge_of(text) for text in request.exclude]
    worked = front_matter.example([board.grid for board in boards])
    remainders = {remainder_of(puzzle) for puzzle in [*earlier, worked]}
    found: list[GradedPuzzle] = []
    spent, notes = 0, []
    # Small boards first: they have few hard puzzles, so the large ones make up the mix.
    for i, board in enumerate(sorted(boards, key=lambda board: board.size)):
        count = len(range(i, request.count, len(boards)))
        budget = max(1, request.budget * count // request.count)
        plan = SearchPlan(
            replace(request, count=count, budget=budget, seed=request.seed + i),
            board,
            used_on(board, earlier + [puzzle.challenge for puzzle in found], remainders),
            Counter(str(puzzle.grade) for puzzle in found),
            lambda share, i=i: progress((i + share) / len(boards)),  # type: ignore[misc]
        )
        plan.run()
        if plan.available < count:
            raise PcgError(shortfall(plan, boards[board]))
        chosen = plan.chosen()
        found += [_confirmed(plan.pool.challenge_of(one), one.grade) for one in chosen]
        remainders.update(map(plan.pool.remainder_of, chosen))
        spent += plan.pool.spent
        notes += sharing_notes(plan, chosen, boards[board])
    puzzles = [puzzle_of(one, number) for number, one in enumerate(booklet_order(found), 1)]
    return Batch(puzzles, spent, notes + mix_notes(request, puzzles))


def graded_puzzle(challenge: Challenge) -> GradedPuzzle:
    """Grade a challenge, checking that backtracking and the ladder agree on its one solution."""
    placements, every = placements_on(challenge.board), tilings(challenge)
    if len(every) != 1:
        raise InputError(f"{id_of(challenge)} is not a puzzle: it has {len(every):,} solutions.")
    result = run_ladder(challenge, top_tier=len(GRADES) - 1)
    if not np.isin(result.steps["placement"], every).all():
        raise _disagreement(challenge)
    return GradedPuzzle(challenge, placements.grid(every[0]), result.grade, result.effort)


def puzzle_of(found: GradedPuzzle, number: int) -> Puzzle:
    return Puzzle(
        number=number,
        id=id_of(found.challenge),
        grid=list(found.challenge.grid),
        pieces=found.challenge.pieces,
        solution=list(found.solution),
        difficulty=found.grade or UNGRADED,
    )


def _confirmed(challenge: Challenge, grade: str) -> GradedPuzzle:
    try:
        found = graded_puzzle(challenge)
    except InputError:
        raise _disagreement(challenge) from None
    if found.grade != grade:
        raise _disagreement(challenge)
    return found


def _disagreement(challenge: Challenge) -> PcgError:
    return PcgError(f"The two solvers disagree on {id_of(challenge)}. That is a fault in pcg.")
