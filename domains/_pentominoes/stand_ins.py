"""Stand-ins for a booklet's puzzles, which show before the search what room they will need."""

from collections.abc import Mapping

from pcg._base.errors import InputError
from pcg._puzzles.family import Puzzle, Request
from pcg.domains._pentominoes.candidate_pool import hints_for
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.pieces import LETTERS, SHAPES
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.solutions import solutions_of


def stand_ins(request: Request, boards: Mapping[Challenge, str]) -> list[list[Puzzle]]:
    """Samples with a puzzle on each board. For each grade, they run from narrow pieces to wide."""
    hints = {(g, board): hints_for(request, g, board) for g in request.grades for board in boards}
    solutions = {board: _a_solution(board, name) for board, name in boards.items()}

    def stand_in(board: Challenge, grade: str, skipped: int) -> Puzzle:
        by_width = sorted(board.pieces, key=lambda letter: len(SHAPES[letter][0]))
        count = board.size - hints[grade, board]
        return Puzzle(
            number=request.count,
            id=f"P1-{len(board.grid)}X{len(board.grid[0])}-{list(boards).index(board)}",
            grid=list(board.grid),
            pieces="".join(sorted(by_width[: skipped + count][-count:])),
            solution=solutions[board],
            difficulty=grade,
        )

    return [
        [stand_in(board, grade, skipped) for board in boards]
        for grade in request.grades
        for skipped in range(len(LETTERS))
    ]


def _a_solution(board: Challenge, name: str) -> list[str]:
    try:
        return list(placements_on(board.grid).grid(solutions_of(board)[0, 0]))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
