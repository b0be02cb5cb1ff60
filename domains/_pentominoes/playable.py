"""A pentomino puzzle as data for the site's page, which knows no rules. See docs/puzzles.md."""

from typing import Any

from pcg._drawing.canvas import Placed
from pcg._puzzles.examining.playable import markup
from pcg._puzzles.forms.phrases import Phrases
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.assessment import Assessment
from pcg.domains._pentominoes.colours import Colours, ink_on
from pcg.domains._pentominoes.explain import Explainer
from pcg.domains._pentominoes.grids import OPEN, cells_marked
from pcg.domains._pentominoes.pieces import SHAPES
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.reasons import reasoning


def playable_board(puzzle: Assessment, say: Phrases, colours: Colours) -> dict[str, Any]:
    challenge, letters = puzzle.challenge, puzzle.challenge.remaining
    board = art.board(challenge.grid, colours)
    margin = (board.height - len(challenge.grid)) / 2
    explainer = Explainer(placements_on(challenge.board), say)
    steps = map(explainer.step, reasoning(challenge, puzzle.opening))
    return {
        "way": "pieces",
        "frame": [-margin, -margin, board.width, board.height],
        "board": markup(Placed(board, -margin, -margin)),
        "cells": cells_marked(challenge.grid, OPEN),
        "pieces": [
            {
                "name": letter,
                "colour": colours[letter],
                "ink": ink_on(colours[letter]),
                "shape": cells_marked(SHAPES[letter], OPEN),
                "answer": cells_marked(puzzle.solution, letter),
            }
            for letter in letters
        ],
        "steps": [
            {
                "text": " ".join([*step.reasons, step.text]),
                "piece": letters.index(step.placed[0]["piece"]),
                "focus": [[n - 1 for n in step.focus["cell"]]] if "cell" in step.focus else [],
            }
            for step in steps
        ],
    }
