"""The notes and errors for when a board cannot give all that was asked for."""

from collections.abc import Mapping, Sequence

from pcg._base.messages import Message
from pcg._puzzles.forms.records import GRADES, Puzzle, Request
from pcg.domains._pentominoes.search_plan import SearchPlan
from pcg.domains._pentominoes.selection import PuzzleCandidate


def sharing_notes(
    plan: SearchPlan, chosen: Sequence[PuzzleCandidate], board_name: str
) -> list[str]:
    notes = []
    solutions = {candidate.solution for candidate in chosen}
    if len(solutions) < len(chosen):
        notes.append(
            f"{board_name} has too few solutions for {len(chosen):,} such puzzles, so they share "
            f"{len(solutions):,}, counting turns and flips as one. No two puzzles are the same."
        )
    if reused := sum(candidate.solution in plan.used.solutions for candidate in chosen):
        notes.append(
            f"{board_name} has no unused solution left for such puzzles, so {reused:,} of them "
            f"have an earlier puzzle's solution, with other hints."
        )
    return notes


def mix_notes(request: Request, puzzles: Sequence[Puzzle]) -> list[str]:
    grades = request.grades
    counts = {grade: sum(puzzle.difficulty == grade for puzzle in puzzles) for grade in grades}
    tip = "More hints make easier puzzles; fewer hints and larger boards make harder ones."
    plain_tip = "Larger boards make harder puzzles."
    if request.count < len(grades):
        if len(grades) == len(GRADES):  # the default, which names no grade
            return []
        tip = f"Each grade needs a puzzle, so give a --count of at least {len(grades)}."
        plain_tip = f"Each grade needs a puzzle, so ask for at least {len(grades)}."
    if missing := [grade for grade in grades if not counts[grade]]:
        fault = f"The mix lacks some grades: {', '.join(missing)}."
    elif 2 * min(counts.values()) < request.count // len(grades):
        fault = f"The mix is uneven: {', '.join(f'{n:,} {g}' for g, n in counts.items())}."
    else:
        return []
    return [Message(f"{fault} {tip}", plain_cause=f"{fault} {plain_tip}")]


def too_few(
    request: Request,
    found: int,
    board: str,
    remedies: Mapping[str, str],
    *,
    effort: str = "",
    reason: str = "",
    may_have_some: bool = False,
) -> Message:
    """The error message for too few puzzles, with the board's own `remedies` among the usual ones.

    `effort` is a clause on what the search spent, and `reason` a sentence on why it fell short.
    `may_have_some` says that a search for fewer could succeed, though this one found none.
    """
    is_graded = len(request.grades) < len(GRADES)
    kind = f"{' or '.join(request.grades)} " * is_graded
    tries = {"count": "a lower --count"} if found or may_have_some else {}
    tries.update(remedies)
    if is_graded:
        tries["difficulty"] = "--difficulty mixed"
    if request.exclude:
        tries["exclude"] = "fewer --exclude"
    tries["board"] = "another --board"
    result = f"Found {found:,} of the {request.count:,} {kind}puzzles asked for on {board}"
    return Message(
        f"{result}{effort}. {reason}".strip(), tries, plain_cause=f"{result}. {reason}".strip()
    )


def shortfall(plan: SearchPlan, board_name: str) -> Message:
    """The error message for a board whose search gave too few puzzles."""
    request, pool = plan.request, plan.pool
    fewest, most = min(pool.hints.values()), max(pool.hints.values())
    hints = f"{f'{fewest} to ' * (fewest < most)}{most} hint{'s' * (most != 1)}"
    unique = sum(int(counts.sum()) for counts in plan.unique_challenges.values())
    reason, remedies = "", {}
    if unique < request.count:
        reason = (
            f"On this board {unique:,} such challenges have one solution, "
            f"and a puzzle must also yield to reasoning."
        )
    elif any(pool.unfinished.values()):
        remedies["budget"] = "a larger --budget"
    else:
        reason = "The search tried them all, and puzzles that leave the same to solve are one."
    enough_hints = plan.board.size // (2 if GRADES[0] in request.grades else 4)
    remedies["hints"] = "fewer --hints" if most > enough_hints else "more --hints"
    return too_few(
        request,
        plan.available,
        board_name,
        remedies,
        effort=f", with {hints}, in {pool.spent:,} evaluations",
        reason=reason,
        may_have_some=unique > 0 and not pool.spent,
    )
