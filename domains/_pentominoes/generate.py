"""Makes a booklet's puzzles: searches each board, then confirms and orders them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from pcg._base.errors import InputError, PcgError
from pcg._puzzles.forms.records import GRADES, UNGRADED, Batch, Puzzle, Request
from pcg.domains._pentominoes import front_matter
from pcg.domains._pentominoes.assessment import Assessment, confirmed
from pcg.domains._pentominoes.boards import Creatures, Trays, are_creatures, boards_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.creatures.search import creature_budget, creatures
from pcg.domains._pentominoes.ids import challenge_of, id_of
from pcg.domains._pentominoes.regions import remainder_of
from pcg.domains._pentominoes.search_plan import SearchPlan
from pcg.domains._pentominoes.series import Earlier, Share, used_on
from pcg.domains._pentominoes.shortfalls import mix_notes, sharing_notes, shortfall
from pcg.domains._pentominoes.stand_ins import stand_ins
from pcg.domains._pentominoes.trays import trays


def default_budget(request: Request) -> int:
    is_sparse = request.hints in (1, 2)  # few such challenges are puzzles
    budget = (3000 if is_sparse else 300) * max(request.count, 100)
    kinds = are_creatures(request.board)
    return max(creature_budget(request.count) if is_creature else budget for is_creature in kinds)


def generate(request: Request, progress: Callable[[float], None]) -> Batch:
    boards = boards_from(request.board)
    if request.count < len(boards):
        raise InputError(f"{len(boards)} boards need a --count of at least {len(boards)}.")
    if request.rungs and (request.hints == 0 or any(isinstance(board, Trays) for board in boards)):
        raise InputError("needs= and allows= choose among hints, and an empty board has none.")
    request.check_printable(stand_ins(request, boards))
    challenges = [challenge_of(text) for text in request.exclude]
    remainders = set(map(remainder_of, [*challenges, *front_matter.examples()]))
    found: list[Assessment] = []
    spent, notes = 0, list[str]()
    # Small boards first: they have few hard puzzles, so the large ones make up the mix.
    for i, board in enumerate(sorted(boards, key=lambda board: board.size)):
        count = len(range(i, request.count, len(boards)))
        budget = max(1, request.budget * count // request.count)
        share = _MAKERS[type(board)](
            replace(request, count=count, budget=budget, seed=request.seed + i),
            board,
            boards[board],
            Earlier(challenges, remainders, Counter(str(puzzle.grade) for puzzle in found)),
            lambda done, i=i: progress((i + done) / len(boards)),
        )
        found += share.puzzles
        for puzzle in share.puzzles:
            request.keep(id_of(puzzle.challenge))
        challenges += [puzzle.challenge for puzzle in share.puzzles]
        remainders.update(remainder_of(puzzle.challenge) for puzzle in share.puzzles)
        spent, notes = spent + share.evaluations, notes + share.notes
    is_ladder = all(isinstance(board, Trays) for board in boards)
    puzzles = [_puzzle_of(one, n) for n, one in enumerate(_in_order(found, is_ladder), 1)]
    is_mix_promised = not is_ladder or len(request.grades) < len(GRADES)
    return Batch(puzzles, spent, notes + mix_notes(request, puzzles) * is_mix_promised)


def listed_puzzle(found: Assessment, number: int, listed: Mapping[str, Any]) -> Puzzle:
    """The puzzle of a manifest's entry. One that was printed before ratings keeps its grade."""
    if not found.is_unique:
        count = len(found.tilings)
        raise InputError(f"{id_of(found.challenge)} is not a puzzle: it has {count:,} solutions.")
    if listed.get("rating") is None and listed.get("difficulty", "") == found.step_grade:
        found = found._replace(grade=found.step_grade, rating=None)
    return _puzzle_of(found, number)


def _on_one_board(
    request: Request,
    board: Challenge,
    name: str,
    earlier: Earlier,
    progress: Callable[[float], None],
) -> Share:
    used = used_on(board, earlier.challenges, earlier.remainders)
    plan = SearchPlan(request, board, used, earlier.graded, progress)
    try:
        plan.run()
    except KeyboardInterrupt:
        for candidate in plan.chosen():
            request.keep(id_of(plan.pool.challenge_of(candidate)))
        raise
    if plan.available < request.count:
        raise PcgError(shortfall(plan, name))
    chosen = plan.chosen()
    puzzles = [confirmed(plan.pool.challenge_of(one), one.grade) for one in chosen]
    return Share(puzzles, plan.pool.spent, sharing_notes(plan, chosen, name))


_MAKERS: dict[type, Callable[..., Share]] = {
    Challenge: _on_one_board,
    Creatures: creatures,
    Trays: trays,
}


def _in_order(puzzles: Iterable[Assessment], is_ladder: bool) -> list[Assessment]:
    def stage(puzzle: Assessment) -> int:
        return puzzle.challenge.size if is_ladder else GRADES.index(puzzle.grade)

    return sorted(puzzles, key=lambda puzzle: (stage(puzzle), puzzle.rating))


def _puzzle_of(found: Assessment, number: int) -> Puzzle:
    return Puzzle(
        number=number,
        id=id_of(found.challenge),
        grid=list(found.challenge.grid),
        pieces=found.challenge.pieces,
        solution=list(found.solution),
        difficulty=found.grade or UNGRADED,
        rating=found.rating,
    )
