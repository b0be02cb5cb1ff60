"""A pentomino puzzle as data for the site's page, which knows no rules. See docs/puzzles.md."""

from collections.abc import Iterator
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
from pcg.domains._pentominoes.reasons import reasoning, step_on
from pcg.domains._pentominoes.step_solver import ONLY_PLACE, step_solver_on


def playable_board(puzzle: Assessment, say: Phrases, colours: Colours) -> dict[str, Any]:
    challenge, letters = puzzle.challenge, puzzle.challenge.remaining
    board = art.board(challenge.grid, colours)
    margin = (board.height - len(challenge.grid)) / 2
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
        "steps": list(_steps(puzzle, say)),
    }


def _steps(puzzle: Assessment, say: Phrases) -> Iterator[dict[str, Any]]:
    """The easiest step for each set of pieces that a reader may have placed, which is a mask.

    A step that is `plain` needs no argument, so it serves every larger set that lacks its piece.
    """
    challenge, letters = puzzle.challenge, puzzle.challenge.remaining
    placements = placements_on(challenge.board)
    explainer, solver = Explainer(placements, say), step_solver_on(placements)
    ways = [placements.number(cells_marked(puzzle.solution, letter)) for letter in letters]
    moves = [solver.moves[way].item()[:2] for way in ways]
    boards, served = [placements.left_open(challenge)], [0] * (1 << len(letters))
    for cells, piece in moves:
        boards += [(left ^ cells, pieces ^ piece) for left, pieces in boards]
    for placed, board in enumerate(boards[:-1]):
        for number in range(len(letters)):  # `served` has the pieces that plain steps give
            served[placed] |= served[placed & ~(1 << number)] & ~placed
        if served[placed]:
            continue
        is_opening = not placed and puzzle.opening is not None
        found = (
            next(reasoning(challenge, puzzle.opening))
            if is_opening
            else step_on(placements, solver, *board)
        )
        if found and found.placement in ways:
            step, piece = explainer.step(found), ways.index(found.placement)
            served[placed] = (is_plain := found.technique <= ONLY_PLACE) << piece
            yield {
                "placed": placed,
                "plain": is_plain,
                "text": " ".join([*step.reasons, step.text]),
                "piece": piece,
                "focus": [[n - 1 for n in step.focus["cell"]]] if "cell" in step.focus else [],
            }
