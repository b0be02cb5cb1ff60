"""What is known of a challenge: its tilings, and if it is a puzzle, its rating and grade."""

from typing import NamedTuple

import numpy as np

from pcg._base.errors import PcgError
from pcg._kernels.bits import Integers
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grading import grade_of, solve_by_steps
from pcg.domains._pentominoes.grids import Grid
from pcg.domains._pentominoes.ids import id_of
from pcg.domains._pentominoes.pieces import LETTERS, piece_set
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.pockets import dead_pocket, geometry_of
from pcg.domains._pentominoes.rating import rating_of
from pcg.domains._pentominoes.step_solver import PAST_EXPERT, PENCIL_COST


class Assessment(NamedTuple):
    challenge: Challenge
    tilings: Integers  # mirror images too
    is_unique: bool = False  # on an empty board, mirror images count as one
    rating: float | None = None  # None unless the solver solves it within expert's limits
    grade: str | None = None
    step_grade: str | None = None  # by the hardest step alone
    opening: int | None = None  # the placement to start from, where mirror images allow no step

    @property
    def solution(self) -> Grid:
        return placements_on(self.challenge.board).grid(self.tilings[0])


def assess(challenge: Challenge) -> Assessment:
    every = tilings(challenge)
    if challenge.has_spares or not len(every):
        return Assessment(challenge, every)
    if len(every) == 1:
        return _rated(challenge, every)
    if challenge.hints or not _are_mirror_images(challenge.board, every):
        return Assessment(challenge, every)
    ways = [_opened(challenge, every, placement) for placement in every[0].tolist()]
    return min(ways, key=lambda way: np.inf if way.rating is None else way.rating)


def confirmed(challenge: Challenge, grade: str) -> Assessment:
    """Check a search's find, by backtracking and by rating it again."""
    found = assess(challenge)
    if found.grade != grade:
        raise _disagreement(challenge)
    return found


def _disagreement(challenge: Challenge) -> PcgError:
    return PcgError(f"The two solvers disagree on {id_of(challenge)}. That is a fault in pcg.")


def _are_mirror_images(board: Grid, every: Integers) -> bool:
    images = np.sort(placements_on(board).symmetries[:, every[0]])
    return len(np.unique(images, axis=0)) == len(every)


def _rated(challenge: Challenge, only: Integers) -> Assessment:
    result = solve_by_steps(challenge, PAST_EXPERT - 1)
    if not np.isin(result.steps["placement"], only).all():
        raise _disagreement(challenge)
    if not result.is_solved:
        return Assessment(challenge, only, True)
    rating = rating_of(challenge, only[0])
    return Assessment(challenge, only, True, rating, grade_of(rating, challenge.size), result.grade)


def _opened(board: Challenge, every: Integers, opening: int) -> Assessment:
    """Rate an empty board as a trial of one piece's places, and then the puzzle that it leaves."""
    placements = placements_on(board.grid)
    left = every[(every == opening).any(axis=1)]
    hinted = placements.challenge(np.array([opening]), piece_set(board.pieces))
    if len(left) > 1 or (rest := _rated(hinted, left).rating) is None:
        return Assessment(board, every, True, opening=opening)
    effort = 1 + PENCIL_COST * (_distinct_places(board, int(placements.piece[opening])) - 1)
    rating = round(rest + effort * board.size / len(LETTERS), 2)
    # One set of cuts serves all sizes, so that grades rise along a ladder of trays.
    return Assessment(board, every, True, rating, grade_of(rating, len(LETTERS)), opening=opening)


def _distinct_places(board: Challenge, piece: int) -> int:
    """The piece's placements that leave no dead pocket, counting mirror images as one."""
    placements = placements_on(board.grid)
    (cells, pieces), geometry = placements.left_open(board), geometry_of(placements)
    places = np.unique(placements.symmetries[:, placements.piece == piece].min(axis=0))
    masks = placements.masks[places].tolist()
    return sum(not dead_pocket(geometry, cells ^ mask, pieces ^ 1 << piece) for mask in masks)
