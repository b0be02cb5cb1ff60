"""A nudge: a small picture and a sentence on where to start, and where to look when stuck."""

import numpy as np

from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import Nudge
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.assessment import Assessment
from pcg.domains._pentominoes.colours import Colours
from pcg.domains._pentominoes.explain import Captioner, Explainer
from pcg.domains._pentominoes.grids import Cell
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.reasons import ReasonedStep, reasoning
from pcg.domains._pentominoes.step_solver import CLAIMED_CELL


def nudge(puzzle: Assessment, say: Phrases, colours: Colours) -> Nudge:
    challenge = puzzle.challenge
    placements = placements_on(challenge.board)
    steps = list(reasoning(challenge)) if puzzle.opening is None else []
    if not steps:
        return _gift(puzzle, say, colours)
    first = steps[0]
    hardest = max(steps, key=lambda step: (step.tier, step.technique >= CLAIMED_CELL))
    later = [] if hardest is first else [hardest]
    piece = placements.letter(first.placement)
    if Captioner.can_use(say):
        texts = [say("picture-nudge-start", piece=piece)]
        texts += [say("picture-nudge-stuck", piece=placements.letter(s.placement)) for s in later]
    else:
        words, is_cell = Explainer(placements, say), first.variable < FIRST_PIECE
        cell = words.cell(first.variable) if is_cell else ""
        texts = [say("nudge-cell" if is_cell else "nudge-piece", piece=piece, cell=cell)]
        texts += [say("nudge-stuck", task=words.task(step.variable)) for step in later]
    marks = {"rings": [first], "diamonds": later}
    cells = {mark: [_telling_cell(placements, s) for s in some] for mark, some in marks.items()}
    return Nudge(" ".join(texts), art.marked(art.thumbnail(challenge.grid), **cells))


def _telling_cell(placements: Placements, step: ReasonedStep) -> Cell:
    """The step's cell, or else that of its piece's cells which the fewest other ways cover."""
    if step.variable < FIRST_PIECE:
        return placements.cells[step.variable]
    others = placements.bits[[case.placement for case in step.cases] or step.ways]
    bits: list[int] = placements.bits[step.placement].tolist()
    return placements.cells[min(bits, key=lambda bit: (others == bit).sum())]


def _gift(puzzle: Assessment, say: Phrases, colours: Colours) -> Nudge:
    """Show one piece in its place, where reasoning has no start."""
    placements = placements_on(puzzle.challenge.board)
    hints = placements.hints(puzzle.challenge)
    wanted = np.setdiff1d(puzzle.tilings[0], hints)[:1].tolist()
    given = wanted if puzzle.opening is None else [puzzle.opening]
    letters = "".join(map(placements.letter, given))
    if Captioner.can_use(say):
        texts = [say("picture-nudge-gift", piece=letter) for letter in letters]
    else:
        texts = [say("nudge-gift", move=Explainer(placements, say).move(one)) for one in given]
    grid = placements.grid(np.array([*hints, *given], np.int64))
    return Nudge(" ".join(texts), art.thumbnail(grid, letters, colours))
