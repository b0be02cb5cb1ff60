"""The notes and errors for when a board cannot give all that was asked for."""

from collections.abc import Mapping, Sequence

from pcg._puzzles.records import GRADES, Puzzle, Request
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
    if request.count < len(grades):
        if len(grades) == len(GRADES):  # the default, which names no grade
            return []
        tip = f"Each grade needs a puzzle, so give a --count of at least {len(grades)}."
    if missing := [grade for grade in grades if not counts[grade]]:
        return [f"The mix lacks some grades: {', '.join(missing)}. {tip}"]
    if 2 * min(counts.values()) < request.count // len(grades):
        return [f"The mix is uneven: {', '.join(f'{n:,} {g}' for g, n in counts.items())}. {tip}"]
    return []


def too_few(request: Request, found: int, facts: str, remedies: Mapping[str, bool]) -> str:
    """The error message for too few puzzles. `facts` begins with the board's name."""
    is_graded = len(request.grades) < len(GRADES)
    kind = f"{' or '.join(request.grades)} " * is_graded
    remedies = {
        "a lower --count": found > 0,
        **remedies,
        "--difficulty mixed": is_graded,
        "fewer --exclude": bool(request.exclude),
    }
    tries = ", ".join(remedy for remedy, helps in remedies.items() if helps)
    return (
        f"Found {found:,} of the {request.count:,} {kind}puzzles asked for on {facts} "
        f"Try {tries}{' or ' * bool(tries)}another --board."
    )


def shortfall(plan: SearchPlan, board_name: str) -> str:
    """The error message for a board whose search gave too few puzzles."""
    request, pool = plan.request, plan.pool
    fewest, most = min(pool.hints.values()), max(pool.hints.values())
    hints = f"{f'{fewest} to ' * (fewest < most)}{most} hint{'s' * (most != 1)}"
    facts = [f"{board_name}, with {hints}, in {pool.spent:,} evaluations."]
    unique = sum(int(counts.sum()) for counts in plan.unique_challenges.values())
    is_unfinished = any(pool.unfinished.values())
    if unique < request.count:
        facts.append(
            f"On this board {unique:,} such challenges have one solution, "
            f"and a puzzle must also yield to reasoning."
        )
    elif not is_unfinished:
        facts.append("The search tried them all, and puzzles that leave the same to solve are one.")
    enough_hints = plan.board.size // (2 if GRADES[0] in request.grades else 4)
    remedies = {
        "a lower --count": (plan.available if pool.spent else unique) > 0,
        "a larger --budget": is_unfinished and unique >= request.count,
        "fewer --hints" if most > enough_hints else "more --hints": True,
    }
    return too_few(request, plan.available, " ".join(facts), remedies)
