"""Shortest routes around the obstacles that a level starts with."""

import numpy as np

from pcg._games.vgdl.engine.movement import NO_DIRECTION
from pcg._games.vgdl.engine.records import PATH_BYTES, Game, Sprite, State
from pcg._kernels.jit import inlined, subroutine

OUTSIDE = -2

_NEIGHBOURS = ((0, 0, -1), (2, 0, 1), (1, -1, 0), (3, 1, 0))  # direction and step, as GVGAI tries


@inlined
def cell_of(game: Game, sprite: Sprite) -> int:
    x, y = int(sprite.x * (1.0 / game.block)), int(sprite.y * (1.0 / game.block))
    return int(y * game.width + x) if 0 <= x < game.width and 0 <= y < game.height else OUTSIDE


@subroutine
def first_step(game: Game, state: State, start: int, goal: int) -> int:
    """The first direction of a shortest path from cell `start` to `goal`, or NO_DIRECTION."""
    if start < 0 or goal < 0 or game.is_blocked[start]:
        return NO_DIRECTION
    cells = game.width * game.height
    row = start % (PATH_BYTES // cells)  # on a huge level, several starts share a row
    if game.path_starts[row] != start + 1:
        _explore(game, state, start, row * cells)
        game.path_starts[row] = start + 1
        game.path_work += 8 * cells
    return int(np.int64(game.paths[row * cells + goal]))


@inlined
def _explore(game: Game, state: State, start: int, offset: int) -> None:
    """Find the first step from `start` towards every cell, by uniform-cost search.

    A plain queue would do, but would break ties differently from GVGAI's heap.
    """
    for cell in range(game.width * game.height):
        state.distances[cell], game.paths[offset + cell] = -1, NO_DIRECTION
    state.queue[0], state.distances[start] = start, 0
    size = 1
    while size:
        here = np.int64(state.queue[0])
        size -= 1
        _sift_down(state, state.queue[size], size)
        for direction, step_x, step_y in _NEIGHBOURS:
            x, y = here % game.width + step_x, here // game.width + step_y
            there = y * game.width + x
            is_inside = 0 <= x < game.width and 0 <= y < game.height
            if is_inside and state.distances[there] < 0 and not game.is_blocked[there]:
                state.distances[there] = state.distances[here] + 1
                first = direction if here == start else game.paths[offset + here]
                game.paths[offset + there] = first
                state.queue[size] = there  # none in the heap is farther, so it need not rise
                size += 1


@inlined
def _sift_down(state: State, cell: int, size: int) -> None:
    queue, distances, at = state.queue, state.distances, 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and distances[queue[child + 1]] < distances[queue[child]]:
            child += 1
        if distances[cell] <= distances[queue[child]]:
            break
        queue[at] = queue[child]
        at = child
    queue[at] = cell
