"""Pentominoes as a puzzle type, with solvers, ids and a search of their own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

from pcg._base.errors import one_of
from pcg._base.options import limit, option
from pcg._puzzles.family import GRADES, Batch, FrontMatter, Request
from pcg._puzzles.phrases import Phrases
from pcg._puzzles.puzzle_type import PuzzleType
from pcg.domains._pentominoes import art, front_matter
from pcg.domains._pentominoes.boards import challenge_from
from pcg.domains._pentominoes.examined import ExaminedChallenge
from pcg.domains._pentominoes.generate import generate
from pcg.domains._pentominoes.ids import challenge_of, id_of
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.walkthrough import walkthrough


class PentominoType(PuzzleType):
    """Pentomino hint puzzles: fill a board with the pieces that are not yet placed."""

    size: str = option("", "a board's size, name or file, in place of --board")
    hints: int | None = limit("pieces already placed, in place of --hints")

    name = "pentominoes"
    boards = tuple(NAMED_BOARDS)
    phrases = files(__package__).joinpath("phrases.txt").read_text("utf-8")

    _title_phrase, _searcher, _phrase_file = "title", "ucg", phrases

    def __post_init__(self) -> None:
        self.difficulty = one_of("difficulty", self.difficulty, ("any", *GRADES))

    def _check_id(self, text: str) -> str:
        return id_of(challenge_of(text))

    def _examine(self, source: Any, pieces: str | None = None) -> ExaminedChallenge:
        challenge = challenge_from(source, pieces)
        return ExaminedChallenge(self, challenge.grid, challenge.pieces)

    def _from_record(self, puzzle: Any) -> ExaminedChallenge:
        return ExaminedChallenge(self, tuple(puzzle.grid), puzzle.pieces, tuple(puzzle.solution))

    def _completed(self, request: Request) -> Request:
        hints = request.hints if self.hints is None else self.hints
        is_sparse = hints in (1, 2)  # few such challenges are puzzles
        return replace(
            request,
            board=self.size or request.board,
            hints=hints,
            grades=[self.difficulty] if self.difficulty in GRADES else request.grades,
            budget=request.budget or (3000 if is_sparse else 300) * max(request.count, 100),
        )

    def _batch(self, request: Request, progress: Callable[[float], None]) -> Batch:
        return generate(request, progress)

    def _front_matter(self, puzzles: Sequence[Any], seed: int, say: Phrases) -> FrontMatter:
        boards = {one.empty_board for one in puzzles}
        example = walkthrough(front_matter.example(boards), say)
        return FrontMatter(
            cover_art=front_matter.cover_art(boards, seed),
            rules=[say(f"rule-{name}") for name in ("pieces", "fill", "turn", "one")],
            parts_heading=say("twelve-pieces"),
            parts=[art.boxed_piece(letter) for letter in LETTERS],
            tips=[say(f"tip-{name}") for name in ("corner", "pocket", "claim", "split")],
            example=[panel for step in example for panel in step],
        )
