"""A solution told for the page: a picture and a sentence for each step, or a nudge."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcg._drawing.canvas import Drawing
from pcg._puzzles.family import Panel
from pcg._puzzles.phrases import Phrases
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.candidates import FIRST_PIECE
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.explain import Teller
from pcg.domains._pentominoes.grids import Cell
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.reasons import Reasoned, reasoning


def walkthrough(challenge: Challenge, say: Phrases) -> list[list[Panel]]:
    """The start, then each step's panels: what it rules out, and last what it places."""
    placements = placements_on(challenge.board)
    laid = placements.hints(challenge).tolist()
    start = say("example-start", pieces=" ".join(challenge.remaining))
    steps = [[Panel("", art.diagram(challenge.grid), start)]]
    for number, step in enumerate(reasoning(challenge), 1):
        *tries, conclusion = _scenes(step, laid, placements, Teller(placements, say))
        labels = [f"{number}.{i + 1}" for i in range(len(tries))] + [str(number)]
        scenes = zip(labels, [*tries, conclusion], strict=True)
        steps.append([Panel(label, *scene) for label, scene in scenes])
        laid.append(step.placement)
    return steps


def nudge(challenge: Challenge, say: Phrases) -> str:
    """Where to start, and where the hardest split is. Past the ladder, it gives a piece away."""
    teller, steps = Teller(placements_on(challenge.board), say), list(reasoning(challenge))
    if not steps:
        wanted = np.setdiff1d(
            tilings(challenge)[0], placements_on(challenge.board).hints(challenge)
        )
        return " ".join(say("nudge-gift", move=teller.move(piece)) for piece in wanted[:1])
    hardest = max(steps, key=lambda step: step.tier)
    start = teller.opening(steps[0])
    if hardest is steps[0]:
        return start
    return f"{start} {say('nudge-stuck', task=teller.task(hardest.variable))}"


def _scenes(
    step: Reasoned, laid: list[int], placements: Placements, teller: Teller
) -> Iterator[tuple[Drawing, str]]:
    def picture(new: Sequence[int], **marks: Sequence[Cell]) -> Drawing:
        fresh = "".join(map(placements.letter, new))
        return art.diagram(placements.grid(np.array([*laid, *new], np.int64)), fresh, **marks)

    def cell_of(variable: int) -> list[Cell]:
        return [placements.cells[variable]] if variable < FIRST_PIECE else []

    if step.pockets and not step.cases:  # one shows the idea, and there may be dozens
        pocket = min(step.pockets, key=lambda pocket: pocket.cells.bit_count())
        crossed = placements.cells_in(pocket.cells)
        yield picture([pocket.placement], crossed=crossed), teller.pocket(pocket)
    for claim in step.claims:
        yield picture([], ringed=placements.cells_in(claim.cells)), teller.claim(claim)
    for case in step.cases:
        tried = [case.placement, *case.chain]
        yield picture(tried, crossed=cell_of(case.dead_end)), teller.case(case)
    yield picture([step.placement], ringed=cell_of(step.variable)), teller.conclusion(step)
