"""Explains a solution in print, with a picture and a sentence for each step, or with a nudge."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcg._drawing.canvas import Drawing
from pcg._puzzles.family import Panel
from pcg._puzzles.phrases import Phrases
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.challenge import Challenge, unplaced
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.explain import Explainer
from pcg.domains._pentominoes.grids import Cell
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.reasons import ReasonedStep, reasoning


def walkthrough(
    challenge: Challenge, say: Phrases, *, shows_pieces: bool = False
) -> list[list[Panel]]:
    """The panels of the start, then of each step: what it rules out, and last what it places."""
    placements = placements_on(challenge.board)
    laid = placements.hints(challenge).tolist()
    pieces = challenge.pieces if shows_pieces else ""
    start = say("example-start", pieces=" ".join(challenge.remaining))
    opening = art.above_pieces(art.diagram(challenge.grid), unplaced(pieces, challenge.grid))
    steps = [[Panel("", opening, start)]]
    for number, step in enumerate(reasoning(challenge), 1):
        *tries, conclusion = _figures(step, laid, pieces, placements, Explainer(placements, say))
        labels = [f"{number}.{i + 1}" for i in range(len(tries))] + [str(number)]
        figures = zip(labels, [*tries, conclusion], strict=True)
        steps.append([Panel(label, *figure) for label, figure in figures])
        laid.append(step.placement)
    return steps


def nudge(challenge: Challenge, say: Phrases) -> str:
    """A tip on where to start and on the hardest split, or a move if the ladder finds no step."""
    placements = placements_on(challenge.board)
    explainer, steps = Explainer(placements, say), list(reasoning(challenge))
    if not steps:
        wanted = np.setdiff1d(tilings(challenge)[0], placements.hints(challenge))
        return " ".join(say("nudge-gift", move=explainer.move(piece)) for piece in wanted[:1])
    hardest = max(steps, key=lambda step: step.tier)
    start = explainer.where_to_start(steps[0])
    if hardest is steps[0]:
        return start
    return f"{start} {say('nudge-stuck', task=explainer.task(hardest.variable))}"


def _figures(
    step: ReasonedStep, laid: list[int], pieces: str, placements: Placements, explainer: Explainer
) -> Iterator[tuple[Drawing, str]]:
    def picture(new: Sequence[int], **marks: Sequence[Cell]) -> Drawing:
        unfaded = "".join(map(placements.letter, new))
        grid = placements.grid(np.array([*laid, *new], np.int64))
        return art.above_pieces(art.diagram(grid, unfaded, **marks), unplaced(pieces, grid))

    def cell_of(variable: int) -> list[Cell]:
        return [placements.cells[variable]] if variable < FIRST_PIECE else []

    if step.pockets and not step.cases:  # one shows the idea, and there may be dozens
        pocket = min(step.pockets, key=lambda pocket: pocket.cells.bit_count())
        crossed = placements.cells_in(pocket.cells)
        yield picture([pocket.placement], crossed=crossed), explainer.pocket(pocket)
    for claim in step.claims:
        yield picture([], ringed=placements.cells_in(claim.cells)), explainer.claim(claim)
    for case in step.cases:
        tried = [case.placement, *case.chain]
        yield picture(tried, crossed=cell_of(case.dead_end)), explainer.case(case)
    yield picture([step.placement], ringed=cell_of(step.variable)), explainer.conclusion(step)
