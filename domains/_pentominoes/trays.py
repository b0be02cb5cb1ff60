"""A ladder for young children: an empty tray and three named pieces, then four, and so on."""

from collections import Counter
from collections.abc import Callable
from itertools import zip_longest

import numpy as np

from pcg._base.errors import InputError, PcgError
from pcg._puzzles.forms.records import GRADES, Request
from pcg.domains._pentominoes.assessment import Assessment, assess
from pcg.domains._pentominoes.boards import FEWEST_IN_A_TRAY, MOST_IN_A_TRAY, Trays
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.named_boards import rectangle
from pcg.domains._pentominoes.pieces import SIZE, letters_in
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.regions import remainder_of
from pcg.domains._pentominoes.series import Earlier, Share
from pcg.domains._pentominoes.shortfalls import too_few
from pcg.domains._pentominoes.solutions import solutions_of


def tray(size: int) -> Challenge:
    """Each piece adds a row, so that large cells fit an upright page."""
    return Challenge(rectangle(size, SIZE))


def empty_puzzles(board: Challenge) -> list[Assessment]:
    """The board with each set of pieces that fills it in one way, mirror images aside."""
    sets = Counter(placements_on(board.grid).piece_set(solutions_of(board)[:, 0]).tolist())
    return [assess(Challenge(board.grid, letters_in(s))) for s in sorted(sets) if sets[s] == 1]


def trays(
    request: Request, kind: Trays, name: str, earlier: Earlier, progress: Callable[[float], None]
) -> Share:
    """Share the puzzles evenly among the sizes. They are few, so all are listed with no search."""
    if request.hints:
        raise InputError(f"The trays of {name} are empty. Leave out --hints.")
    rng, rungs = np.random.default_rng(request.seed), {}
    for size in range(FEWEST_IN_A_TRAY, kind.size + 1):
        rung = [
            one
            for one in empty_puzzles(tray(size))
            if one.grade in request.grades and remainder_of(one.challenge) not in earlier.remainders
        ]
        shuffled = (rung[i] for i in rng.permutation(len(rung)))
        rungs[size] = sorted(shuffled, key=lambda one: GRADES.index(one.grade))
    every = [one for row in zip_longest(*rungs.values()) for one in row if one]
    if len(every) < request.count:
        remedies = {}
        if kind.size < MOST_IN_A_TRAY:
            remedies["ladder-size"] = f"--board ladder-{MOST_IN_A_TRAY}"
        raise PcgError(too_few(request, len(every), f"{name}, which has no more", remedies))
    used_up = [str(size) for size, rung in rungs.items() if not rung]
    note = f"{name} has no such puzzle left with {' or '.join(used_up)} pieces."
    return Share(every[: request.count], 0, [note] * bool(used_up))
