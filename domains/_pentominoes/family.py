"""Pentominoes as a kind of puzzle that booklets can print, and commands solve and draw."""

import logging
from collections.abc import Callable, Hashable, Sequence
from importlib.resources import files

from pcg._base.errors import InputError
from pcg._drawing.canvas import Drawing
from pcg._puzzles.family import Batch, Family, FrontMatter, Panel, Puzzle, Request, Solved, Source
from pcg._puzzles.phrases import Phrases, phrases_in
from pcg.domains._pentominoes import art, front_matter
from pcg.domains._pentominoes.boards import challenge_from
from pcg.domains._pentominoes.challenge import Challenge, unplaced
from pcg.domains._pentominoes.deduction import deduce
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.explain import Explainer
from pcg.domains._pentominoes.generate import generate, graded_puzzle, puzzle_of
from pcg.domains._pentominoes.grading import run_ladder
from pcg.domains._pentominoes.grids import with_only
from pcg.domains._pentominoes.ids import challenge_of, id_of
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.reasons import reasoning
from pcg.domains._pentominoes.regions import remainder_of
from pcg.domains._pentominoes.walkthrough import nudge, walkthrough


class PentominoFamily(Family[Puzzle]):
    """Pentomino hint puzzles: fill a board with the pieces that are not yet placed."""

    name, title_phrase, searcher = "pentominoes", "title", "ucg"
    boards = tuple(NAMED_BOARDS)
    phrases = files(__package__).joinpath("phrases.txt").read_text("utf-8")

    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        return generate(request, progress)

    def default_budget(self, request: Request) -> int:
        is_sparse = request.hints in (1, 2)  # few such challenges are puzzles
        return (3000 if is_sparse else 300) * max(request.count, 100)

    def check_source(self, source: Source) -> None:
        challenge_from(source)

    def puzzle(self, puzzle_id: str, number: int) -> Puzzle:
        return puzzle_of(graded_puzzle(challenge_of(puzzle_id)), number)

    def solve(self, source: Source, pieces: str | None = None, *, tells: bool = True) -> Solved:
        challenge = challenge_from(source, pieces)
        placements, every = placements_on(challenge.board), tilings(challenge)
        level, grade, steps = None, None, []
        if len(every) and not challenge.has_spares:
            result, level = run_ladder(challenge), deduce(challenge).level
            if level is None and result.is_solved:  # dead pockets can prove more than level 0 does
                level = 1
            explainer = Explainer(placements, Phrases(phrases_in(self.phrases)))
            grade, steps = result.grade, [explainer.step(step) for step in reasoning(challenge)]
        return Solved(
            id=None if challenge.has_spares else id_of(challenge),
            grid=list(challenge.grid),
            solutions=len(every),
            solution=list(placements.grid(every[0])) if len(every) else None,
            level=level,
            difficulty=grade,
            steps=steps,
        )

    def picture(self, source: Source, *, solved: bool = False) -> tuple[str, Drawing]:
        if solved:
            return _solution_picture(self.solve(source))
        challenge = challenge_from(source)
        return "board" if challenge.has_spares else id_of(challenge), art.puzzle(challenge)

    def identity(self, puzzle: Puzzle) -> Hashable:
        return remainder_of(_challenge(puzzle))

    def stated(self, puzzle_id: str) -> tuple[str, list[str]]:
        return "grid", list(challenge_of(puzzle_id).grid)

    def check_id(self, text: str) -> str:
        return id_of(challenge_of(text))

    def draw(self, puzzle: Puzzle) -> Drawing:
        return art.board(tuple(puzzle.grid))

    def draw_answer(self, puzzle: Puzzle) -> Drawing:
        return art.board(tuple(puzzle.solution))

    def draw_blank(self, puzzle: Puzzle) -> Drawing:
        return art.board(with_only(tuple(puzzle.grid), ""))

    def draw_parts(self, puzzle: Puzzle) -> list[Drawing]:
        return [art.icon(letter) for letter in unplaced(puzzle.pieces, puzzle.grid)]

    def draw_cut_outs(self, puzzles: Sequence[Puzzle]) -> list[Drawing]:
        used = set().union(*(puzzle.pieces for puzzle in puzzles))
        return [art.cut_out(letter) for letter in LETTERS if letter in used]

    def walkthrough(self, source: Source, say: Phrases) -> list[list[Panel]]:
        challenge = challenge_from(source)
        if challenge.has_spares:
            raise InputError("Steps need to know the pieces. Add a line such as 'Pieces: LPUVY'.")
        if not len(tilings(challenge)):
            raise InputError(f"{id_of(challenge)} has no solution, so no steps to draw.")
        steps = walkthrough(challenge, say, shows_pieces=True)
        if left := len(challenge.remaining) + 1 - len(steps):
            logging.getLogger("pcg").warning(
                "Reasoning leaves %d of the pieces of %s unplaced, so the steps stop short.",
                left,
                id_of(challenge),
            )
        return steps

    def nudge(self, puzzle: Puzzle, say: Phrases) -> str:
        return nudge(_challenge(puzzle), say)

    def front_matter(self, puzzles: Sequence[Puzzle], seed: int, say: Phrases) -> FrontMatter:
        boards = {with_only(tuple(puzzle.grid), "") for puzzle in puzzles}
        example = walkthrough(front_matter.example(boards), say)
        return FrontMatter(
            cover_art=front_matter.cover_art(boards, seed),
            rules=[say(f"rule-{name}") for name in ("pieces", "fill", "turn", "one")],
            parts_heading=say("twelve-pieces"),
            parts=[art.boxed_piece(letter) for letter in LETTERS],
            tips=[say(f"tip-{name}") for name in ("corner", "pocket", "claim", "split")],
            example=[panel for step in example for panel in step],
        )


def _challenge(puzzle: Puzzle) -> Challenge:
    return Challenge(tuple(puzzle.grid), puzzle.pieces)


def _solution_picture(answer: Solved) -> tuple[str, Drawing]:
    name = answer.id or "board"
    if answer.solution is None:
        raise InputError(f"{name} has no solution to draw. Leave out --solved.")
    if answer.solutions > 1:
        logging.getLogger("pcg").warning(
            "%s has %s solutions, and one of them is drawn.", name, f"{answer.solutions:,}"
        )
    return name, art.board(tuple(answer.solution))
