"""The pentomino domain: a search for hints that leave one solution, reached by deduction."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.options import option
from pcg._drawing.canvas import Drawing
from pcg._kernels.bits import Integers, Words
from pcg._puzzles.forms.records import GRADES
from pcg._search.domain import Contents, Domain, Fitness
from pcg._search.sets.distance import Measure, python_measure
from pcg._workers.workers import Workers
from pcg.domains._pentominoes import art, census
from pcg.domains._pentominoes.boards import board_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.deduction import solver_for
from pcg.domains._pentominoes.deduction_fitness import DeductionScorer, score_deduction
from pcg.domains._pentominoes.descriptors import centres_for, describe_hints
from pcg.domains._pentominoes.encodings import find_hints, paper_encoding, tiling_encoding
from pcg.domains._pentominoes.grading import GradeScorer, cuts_for, score_grade
from pcg.domains._pentominoes.grids import Cell, cells_marked, images
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.rating import rater_on
from pcg.domains._pentominoes.regions import Remainder, remainder_of
from pcg.domains._pentominoes.solutions import solutions_of
from pcg.domains._pentominoes.step_solver import TECHNIQUES


@dataclass(kw_only=True, eq=False)
class Pentominoes(Domain):
    """Pentomino hint puzzles with one solution, reached by deduction."""

    descriptor_names = ("hints_down", "hints_across")
    min_typicality = 1.0  # so that each result can be deduced

    board: str | Challenge = option("6x10", "a size, a name or a file")
    hints: int = option(3, "pieces already placed")
    encoding: str = option("paper", "paper (free placements) or tiling (parts of a tiling)")
    difficulty: str = option("any", "any, or the grade to aim at by its hardest step")
    grade: str = option("any", "any, or the grade to aim at by rating, as booklets do")
    tilings: Integers | None = None  # narrows the tiling encoding to these
    rungs: tuple[int, int] | None = None  # the techniques between which the hardest must lie

    def __post_init__(self) -> None:
        board = self.board if isinstance(self.board, Challenge) else board_from(self.board)
        self.hints = whole_number("hints", self.hints, 0, board.size - 1)
        self.difficulty = one_of("difficulty", self.difficulty, ("any", *GRADES))
        self.grade = one_of("grade", self.grade, ("any", *GRADES))
        if "any" not in (self.difficulty, self.grade):
            raise InputError("Give grade, which goes by the rating, or difficulty, but not both.")
        if one_of("encoding", self.encoding, ("paper", "tiling")) == "paper":
            self._encoding = paper_encoding(board, self.hints)
        else:
            tilings = solutions_of(board)[:, 0] if self.tilings is None else self.tilings
            self._encoding = tiling_encoding(board, self.hints, tilings)
        self.space, self._placements = self._encoding.space, self._encoding.placements
        self._board = board

    def fitness(self) -> Fitness:
        decoder = self._encoding.decoder()
        if self.difficulty == self.grade == "any":
            return Fitness(score_deduction, DeductionScorer(decoder, solver_for(self._placements)))
        is_rated = self.grade != "any"
        aim = GRADES.index(self.grade if is_rated else self.difficulty)
        cuts = cuts_for(self._board.size) if is_rated else np.zeros(0)
        rater, rungs = rater_on(self._placements), self.rungs or (0, len(TECHNIQUES))
        return Fitness(score_grade, GradeScorer(decoder, rater, aim, cuts, *rungs))

    def describer(self) -> Fitness:
        return Fitness(describe_hints, centres_for(self._encoding))

    def census_scope(self) -> dict[str, Any]:
        board = {"board": list(self._board.grid), "pieces": self._board.pieces}
        return {
            "domain": "pentominoes",
            **board,
            "hints": self.hints,
            "difficulty": self.difficulty,
            **({} if self.grade == "any" else {"grade": self.grade}),
        }

    def census(self, workers: Workers, progress: Callable[[float], None]) -> Contents:
        def domain_over(tilings: Integers) -> Domain:
            return replace(self, board=self._board, encoding="tiling", tilings=tilings)

        return census.contents(self._board, self.hints, domain_over, workers, progress)

    def census_keys(self, genomes: Words) -> Integers:
        decoder = self._encoding.decoder()
        found = [(find_hints(decoder, genome), *decoder.hints) for genome in genomes]
        table = np.array(found, np.int64).reshape(len(genomes), 1 + self.hints)
        return census.keys_of(self._placements, table[:, 1:], table[:, 0])

    def challenge(self, genome: bitarray) -> Challenge | None:
        """The genome's challenge, or None if its hints repeat a piece or overlap."""
        decoder = self._encoding.decoder()
        pieces = find_hints(decoder, self.space._pack(genome))
        return self._placements.challenge(decoder.hints, pieces) if pieces else None

    def canonical(self, genome: bitarray) -> Remainder | None:
        challenge = self.challenge(genome)
        return remainder_of(challenge) if challenge else None

    def text(self, genome: bitarray) -> str:
        challenge = self.challenge(genome)
        if not challenge:
            return "(hints that clash)"
        pieces = [f"Pieces: {challenge.pieces}"] * (challenge.pieces != LETTERS)
        return "\n".join([*challenge.grid, *pieces])

    def content(self, genome: bitarray) -> list[str]:
        return self.text(genome).splitlines()

    def measure(self) -> Measure:
        """Puzzles differ enough if most of their hints do, however the board is turned."""

        def prepare(genome: bitarray) -> tuple[Remainder | None, list[set[tuple[Cell, ...]]]]:
            challenge = self.challenge(genome) or self._board
            turned = zip(images(challenge.grid), images(challenge.board), strict=True)
            grids = (grid for grid, board in turned if board == challenge.board)
            hints = [{tuple(cells_marked(grid, p)) for p in challenge.hints} for grid in grids]
            return self.canonical(genome), hints

        def distance(first: Any, second: Any) -> float:
            shared = max(len(first[1][0] & hints) for hints in second[1])
            return 0.0 if first[0] == second[0] else (self.hints - shared) / (self.hints // 2 + 1)

        return python_measure(self.space, prepare, distance)

    def draw(self, genome: bitarray) -> Drawing:
        challenge = self.challenge(genome)
        return art.puzzle(challenge) if challenge else art.board(self._placements.board)
