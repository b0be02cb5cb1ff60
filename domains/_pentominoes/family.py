"""Pentominoes as a kind of puzzle that booklets can print, and commands solve and draw."""

from collections.abc import Callable, Sequence

from pcg._drawing.canvas import Drawing
from pcg._puzzles import Batch, Family, FrontMatter, Puzzle, Request, Solved, Source
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.boards import NAMED_BOARDS, challenge_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.deduction import SOLVED, deduce
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.explain import steps_of
from pcg.domains._pentominoes.generate import generate
from pcg.domains._pentominoes.grids import Grid, canonical, keeping
from pcg.domains._pentominoes.ids import challenge_of, id_of
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.scoring import grade_of, work_in

_RULES = (
    "A pentomino is five squares joined edge to edge. There are twelve, each named for the "
    "letter that it looks like.",
    "Fill the board with all twelve. Use each piece once, leave no gaps and let none overlap.",
    "You may turn a piece and flip it over. The pieces already on the board stay where they are; "
    "the rest are shown under it, to cross off as you go.",
    "Every puzzle has exactly one solution, and reasoning alone will reach it.",
)
_TIPS = (
    "Start in a corner or a narrow gap, where few pieces fit.",
    "Each closed-off area must hold 5, 10, 15… squares.",
    "When you are stuck, pencil in one choice and follow what it forces. If that leaves a square "
    "that nothing can cover, the choice was wrong.",
)


class PentominoFamily(Family):
    boards = tuple(NAMED_BOARDS)

    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        return generate(request, progress)

    def solve(self, source: Source) -> Solved:
        challenge = challenge_from(source)
        placements = placements_on(challenge.board)
        every, deduction = tilings(challenge), deduce(challenge)
        is_solved = deduction.outcome == SOLVED
        return Solved(
            id=id_of(challenge),
            grid=list(challenge.grid),
            solutions=len(every),
            solution=list(placements.grid(every[0])) if len(every) else None,
            level=deduction.level,
            difficulty=grade_of(work_in(deduction.steps).effort) if is_solved else None,
            steps=steps_of(deduction, placements),
        )

    def read(self, source: Source) -> tuple[str, list[str]]:
        challenge = challenge_from(source)
        return id_of(challenge), list(challenge.grid)

    def check_id(self, text: str) -> str:
        return id_of(challenge_of(text))

    def draw(self, grid: Sequence[str]) -> Drawing:
        return art.board(tuple(grid))

    def draw_parts(self, puzzle: Puzzle) -> Drawing:
        return art.tray(Challenge(tuple(puzzle.grid), puzzle.pieces).remaining)

    def front_matter(self, puzzles: list[Puzzle], seed: int) -> FrontMatter:
        # The cover and the example show other boards, so that they give no answer away.
        used = canonical(keeping(tuple(puzzles[0].grid), ""))

        def a_tiling(*names: str) -> Grid:
            board = next(NAMED_BOARDS[n] for n in names if canonical(NAMED_BOARDS[n]) != used)
            every = tilings(Challenge(board))
            return placements_on(board).grid(every[seed % len(every)])

        answer = a_tiling("5x12", "6x10")
        example = next(
            start
            for count in range(4, len(LETTERS))
            if deduce(Challenge(start := keeping(answer, LETTERS[:count]))).outcome == SOLVED
        )
        figures = {
            "The twelve pieces": art.all_pieces(),
            "A puzzle and its answer": art.before_and_after(example, answer),
        }
        return FrontMatter(
            art.poster(a_tiling("8x8-centre", "8x8-corners")), _RULES, figures, _TIPS
        )
