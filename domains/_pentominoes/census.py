"""Every challenge with one solution, for a board and a number of hints, with its scores.

Turns and flips count as one challenge. A solver breaks ties by position, so they may score
differently, and the census records the best score.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from pcg._kernels.bits import Floats, Integers
from pcg._kernels.random import mix
from pcg._search.domain import Contents, Domain
from pcg._workers.workers import Workers
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.pieces import LETTERS, letters_in
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.solutions import hint_sets, solutions_of, uniqueness

_CHUNK = 2000  # challenges scored at a time; few enough to report progress and notice Ctrl-C


def contents(
    board: Challenge,
    hints: int,
    domain_over: Callable[[Integers], Domain],
    workers: Workers,
    progress: Callable[[float], None],
) -> Contents:
    solutions, placements = solutions_of(board), placements_on(board.grid)
    sets, turns = hint_sets(board.size, hints), solutions.shape[1]
    tilings = solutions.reshape(-1, board.size)
    domain = domain_over(tilings)

    def score(pairs: Integers) -> tuple[Integers, Floats, Integers]:
        choices = np.repeat(pairs * (turns, 1), turns, axis=0)
        choices[:, 0] += np.tile(np.arange(turns), len(pairs))
        scores = domain.fitness().of_each(domain.space._pack_choices(choices))
        best = turns * np.arange(len(pairs)) + scores.sum(axis=1).reshape(-1, turns).argmax(axis=1)
        shown, pieces = hints_of(choices[best])
        return keys_of(placements, shown, pieces), scores[best], choices[best]

    def hints_of(choices: Integers) -> tuple[Integers, Integers]:
        whole = tilings[choices[:, 0]]
        return np.take_along_axis(whole, sets[choices[:, 1]], axis=1), placements.piece_set(whole)

    unique = np.argwhere(uniqueness(board, hints))
    chunks, parts = np.array_split(unique, 1 + len(unique) // _CHUNK), []
    for part in workers.in_threads(score, chunks):
        parts.append(part)
        progress(len(parts) / len(chunks))
    keys, scores, choices = map(np.concatenate, zip(*parts, strict=True))
    _, first = np.unique(keys, return_index=True)  # a symmetric tiling holds mirror images
    keys, scores, choices = keys[first], scores[first], choices[first]
    return Contents(keys, scores, lambda rows: _texts(board, *hints_of(choices[rows])))


def keys_of(placements: Placements, hints: Integers, pieces: Integers) -> Integers:
    """A 64-bit hash for each row of hints, the same in any order and however it is turned."""
    tags: Any = mix(placements.masks.astype(np.uint64))  # type: ignore[arg-type]
    least = tags[placements.symmetries[:, hints]].sum(axis=2).min(axis=0)
    keys: Integers = (least + pieces.astype(np.uint64)).view(np.int64)
    return keys


def _texts(board: Challenge, hints: Integers, pieces: Integers) -> list[str]:
    """Each challenge as one line: its rows joined by slashes, then a small board's pieces."""
    placements = placements_on(board.grid)
    empty = np.frombuffer("/".join(board.grid).encode(), np.uint8)
    place = np.array([r * (len(board.grid[0]) + 1) + c for r, c in placements.cells])
    letters = np.frombuffer(LETTERS.encode(), np.uint8)[placements.piece[hints]]
    marks = np.tile(empty, (len(hints), 1))
    marks[np.arange(len(hints))[:, None, None], place[placements.bits[hints]]] = letters[..., None]
    grids = [row.tobytes().decode() for row in marks]
    if not board.has_spares:
        return grids
    return [
        f"{grid}/Pieces: {letters_in(p)}" for grid, p in zip(grids, pieces.tolist(), strict=True)
    ]
