"""Explains a solution in print, with a picture and a sentence for each step."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcg._drawing.canvas import Drawing
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import Panel
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.assessment import Assessment
from pcg.domains._pentominoes.challenge import unplaced
from pcg.domains._pentominoes.colours import Colours
from pcg.domains._pentominoes.explain import Captioner, Explainer
from pcg.domains._pentominoes.grids import Cell
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.reasons import ReasonedStep, reasoning


def walkthrough(
    puzzle: Assessment, say: Phrases, colours: Colours, *, shows_pieces: bool = False
) -> list[list[Panel]]:
    """The panels of the start, then of each step: what it rules out, and last what it places."""
    steps = list(reasoning(puzzle.challenge, puzzle.opening))
    artist = _Artist(puzzle, say, colours, shows_pieces)
    panels = [[artist.start(steps)]]
    for number, step in enumerate(steps, 1):
        figures = list(artist.figures(step))
        parts = [f".{i}" for i in range(1, len(figures) + 1)] if figures[1:] else [""]
        panels.append([Panel(f"{number}{p}", *f) for p, f in zip(parts, figures, strict=True)])
    return panels


class _Artist:
    """Draws the steps in turn. Phrases that predate the marks need numbered rows and columns."""

    def __init__(
        self, puzzle: Assessment, say: Phrases, colours: Colours, shows_pieces: bool
    ) -> None:
        self._challenge, self._say, self._colours = puzzle.challenge, say, colours
        self._placements = placements_on(puzzle.challenge.board)
        self._shows_pieces = shows_pieces
        self._laid = self._placements.hints(puzzle.challenge).tolist()
        self._has_captions = Captioner.can_use(say)
        self._words = (Captioner if self._has_captions else Explainer)(self._placements, say)

    def start(self, steps: Sequence[ReasonedStep]) -> Panel:
        """The puzzle, with a key to those marks that the steps use."""
        say, challenge = self._say, self._challenge
        pieces = " ".join(challenge.remaining)
        picture = self._framed(art.board(challenge.grid, self._colours), challenge.remaining)
        if not self._has_captions:
            return Panel("", picture, say("example-start", pieces=pieces))
        dead_ends = [case.dead_end for step in steps for case in step.cases]
        uses = {
            "ring": any(step.variable < FIRST_PIECE for step in steps),
            "try": any(len(step.ways) > 1 for step in steps),
            "cross": any(map(_shows_pocket, steps)) or any(v < FIRST_PIECE for v in dead_ends),
            "diamond": any(step.claims for step in steps),
        }
        key = [say(f"picture-key-{mark}") for mark, is_used in uses.items() if is_used]
        return Panel("", picture, " ".join([say("picture-start", pieces=pieces), *key]))

    def figures(self, step: ReasonedStep) -> Iterator[tuple[Drawing, str]]:
        words, cells = self._words, self._placements.cells
        rings = self._cell_of(step.variable)
        if _shows_pocket(step):  # one shows the idea, and there may be dozens
            pocket = min(step.pockets, key=lambda pocket: pocket.cells.bit_count())
            crosses = self._placements.cells_in(pocket.cells)
            picture = self._picture([pocket.placement], True, rings=rings, crosses=crosses)
            yield picture, words.pocket(pocket)
        for claim in step.claims:
            picture = self._picture(claim.rules_out[:1], True, diamonds=[cells[claim.cell]])
            yield picture, words.claim(claim, step)
        for case in step.cases:
            tried, crosses = [case.placement, *case.chain], self._cell_of(case.dead_end)
            yield self._picture(tried, True, rings=rings, crosses=crosses), words.case(case)
        yield self._picture([step.placement], False, rings=rings), words.conclusion(step)
        self._laid.append(step.placement)

    def _picture(self, new: Sequence[int], is_try: bool, **marks: Sequence[Cell]) -> Drawing:
        letters = "".join(map(self._placements.letter, new))
        grid = self._placements.grid(np.array([*self._laid, *new], np.int64))
        figure = art.marked(art.diagram(grid, letters, self._colours, is_try=is_try), **marks)
        return self._framed(figure, unplaced(self._challenge.pieces, grid))

    def _framed(self, figure: Drawing, left: str) -> Drawing:
        figure = figure if self._has_captions else art.numbered(figure)
        return art.above_pieces(figure, left * self._shows_pieces, self._colours)

    def _cell_of(self, variable: int) -> list[Cell]:
        return [self._placements.cells[variable]] if variable < FIRST_PIECE else []


def _shows_pocket(step: ReasonedStep) -> bool:
    return bool(step.pockets and not step.cases)
