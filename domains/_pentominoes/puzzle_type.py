"""Pentominoes as a puzzle type, with solvers, ids and a search of their own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

from pcg._base.errors import one_of
from pcg._base.options import limit, option
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import GRADES, Batch, FrontMatter, Request
from pcg._puzzles.puzzle_type import PuzzleType
from pcg.domains._pentominoes.boards import challenge_from
from pcg.domains._pentominoes.colours import COLOURS, colours_from
from pcg.domains._pentominoes.examined import ExaminedChallenge
from pcg.domains._pentominoes.front_matter import front_matter
from pcg.domains._pentominoes.generate import default_budget, generate
from pcg.domains._pentominoes.ids import challenge_of, id_of
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS
from pcg.domains._pentominoes.step_solver import TECHNIQUES


class PentominoType(PuzzleType):
    """Pentomino hint puzzles: fill a board with the pieces that are not yet placed."""

    size: str = option("", "a board's size, name or file, in place of --board")
    hints: int | None = limit("pieces already placed, in place of --hints")

    name, hides_clues = "pentominoes", False
    boards = tuple(NAMED_BOARDS)
    phrases = files(__package__).joinpath("phrases.txt").read_text("utf-8")

    _title_phrase, _searcher, _phrase_file = "title", "ucg", phrases
    _colours, _compiled_ahead = COLOURS, "pentomino search"

    def __post_init__(self) -> None:
        self.difficulty = one_of("difficulty", self.difficulty, ("any", *GRADES))
        self._check_techniques()

    @classmethod
    def _technique_names(cls) -> list[str]:
        return list(TECHNIQUES)

    def _check_id(self, text: str) -> str:
        return id_of(challenge_of(text))

    def _examine(self, source: Any, pieces: str | None = None) -> ExaminedChallenge:
        challenge = challenge_from(source, pieces)
        return ExaminedChallenge(self, challenge.grid, challenge.pieces)

    def _from_record(self, puzzle: Any) -> ExaminedChallenge:
        return ExaminedChallenge(self, tuple(puzzle.grid), puzzle.pieces, puzzle)

    def _completed(self, request: Request) -> Request:
        hints = request.hints if self.hints is None else self.hints
        hardest = TECHNIQUES.index(self.needs or self.allows or TECHNIQUES[0])
        request = replace(
            request,
            board=self.size or request.board,
            hints=hints,
            rungs=(hardest * bool(self.needs), hardest) if self.needs or self.allows else None,
            grades=[self.difficulty] if self.difficulty in GRADES else request.grades,
        )
        return replace(request, budget=request.budget or default_budget(request))

    def _batch(self, request: Request, progress: Callable[[float], None]) -> Batch:
        return generate(request, progress)

    def _front_matter(self, puzzles: Sequence[Any], seed: int, say: Phrases) -> FrontMatter:
        return front_matter([one.record for one in puzzles], seed, say, self._colours)

    def _use_colours(self, text: str) -> bool:
        self._colours = colours_from(text)
        return True
