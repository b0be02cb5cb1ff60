"""Stand-ins for a booklet's puzzles, which show before the search what room they will need."""

from collections.abc import Mapping

from pcg._base.errors import InputError
from pcg._puzzles.forms.records import Puzzle, Request
from pcg.domains._pentominoes.boards import Board, Creatures, Trays
from pcg.domains._pentominoes.candidate_pool import hints_for
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.creatures.outlines import longest_side
from pcg.domains._pentominoes.creatures.search import hint_counts
from pcg.domains._pentominoes.grids import Grid, painted, with_only
from pcg.domains._pentominoes.named_boards import rectangle
from pcg.domains._pentominoes.pieces import FORMS, LETTERS, SHAPES
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.solutions import solutions_of
from pcg.domains._pentominoes.trays import tray


def stand_ins(request: Request, boards: Mapping[Board, str]) -> list[list[Puzzle]]:
    """Samples with a puzzle on each board. For each grade, they run from narrow pieces to wide."""
    hints = {(g, board): _hints(request, g, board) for g in request.grades for board in boards}
    solutions = {board: _a_solution(board, name) for board, name in boards.items()}

    def stand_in(board: Board, grade: str, skipped: int) -> Puzzle:
        pieces = board.pieces if isinstance(board, Challenge) else LETTERS
        by_width = sorted(pieces, key=lambda letter: len(SHAPES[letter][0]))
        grid = with_only(solutions[board], "")
        count = board.size - hints[grade, board]
        return Puzzle(
            number=request.count,
            id=f"P1-{len(grid)}X{len(grid[0])}-{list(boards).index(board)}",
            grid=list(grid),
            pieces="".join(sorted(by_width[: skipped + count][-count:])),
            solution=list(solutions[board]),
            difficulty=grade,
        )

    return [
        [stand_in(board, grade, skipped) for board in boards]
        for grade in request.grades
        for skipped in range(len(LETTERS))
    ]


def _hints(request: Request, grade: str, board: Board) -> int:
    if isinstance(board, Creatures):
        return hint_counts(request, grade, board.size)[-1]
    return 0 if isinstance(board, Trays) else hints_for(request, grade, board)


def _a_solution(board: Board, name: str) -> Grid:
    """For creatures it is a square of their usual side, in which only one piece is placed."""
    if isinstance(board, Creatures):
        side = longest_side(board.size) - 1
        return painted(rectangle(side, side), [("I", FORMS["I"][0])])
    board = tray(board.size) if isinstance(board, Trays) else board
    try:
        return placements_on(board.grid).grid(solutions_of(board)[0, 0])
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
