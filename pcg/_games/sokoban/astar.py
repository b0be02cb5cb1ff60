"""The solver's kernel: A* over pushes, with a matching bound, dead cells and frozen crates.

Floor cells are numbered from 1, and 0 is every wall. A position's key is a bit for each crate's
cell, and a last word for the player. The first search, for the fewest pushes, knows the player
only by the lowest cell within reach. The second ranks solutions of that length by effort and then
by moves, so it also keeps the player's own cell and the direction of the last push.
"""

from typing import NamedTuple

import numpy as np

from pcg._games.sokoban.matching import UNREACHABLE, match_all, rematched
from pcg._kernels.bits import ONE, Integers, Words, copy_words, flip_bit, lowest_bit
from pcg._kernels.genome_set import GenomeSet, intern
from pcg._kernels.jit import inlined, kernel, subroutine

SEARCHING, UNSOLVABLE, FULL = -1, -2, -3  # any other answer is the number of a solved position
NO_PUSH = 4  # in place of a direction

_PUSH, _EFFORT = 1 << 40, 1 << 20  # their units in a cost, where a move is 1
_LOOSE, _HELD = 1, 2  # in `occupied`

NODE = np.dtype(
    [
        ("cost", np.int64),
        ("parent", np.int32),
        ("bound", np.int32),  # on the pushes that remain
        ("player", np.int16),
        ("direction", np.int8),  # of the push that led here
        ("is_expanded", np.bool_),
    ]
)


class Board(NamedTuple):
    beside: Integers  # [cells, 4], in the order of `lurd`, so that `^ 2` reverses a direction
    pushes: Integers  # [cells, goals + 1]: the fewest to each goal, and in column 0 to any
    goal_distances: Integers  # of each cell, as a rating counts them


class Search(NamedTuple):
    board: Board
    fewest: int  # the fewest pushes in the second search, and 0 in the first
    positions: GenomeSet
    nodes: np.ndarray
    heap: Integers  # [entries, 2]: a priority and a node. Row 0 holds the number of entries
    key: Words
    crates: Integers  # their cells, from index 1
    occupied: Integers
    walks: Integers  # [2, cells]: the steps to each cell before a push and after it, or -1
    queue: Integers
    matchings: Integers  # before a push and after it


@kernel
def advance(search: Search, expansions: int) -> int:
    """Expand up to this many positions, and say how the search stands."""
    heap, room = search.heap, 4 * len(search.crates)
    for _ in range(expansions):
        if heap[0, 0] == 0:
            return UNSOLVABLE
        if max(heap[0, 0], search.positions.size[0]) + room >= len(search.nodes):
            return FULL
        number = _pop(heap)
        node = search.nodes[number]
        if node["bound"] == 0:
            return number
        if not node["is_expanded"]:
            node["is_expanded"] = True
            _expand(search, number)
    return SEARCHING


@inlined
def _expand(search: Search, number: int) -> None:
    board, crates, occupied = search.board, search.crates, search.occupied
    copy_words(search.key, search.positions.rows[number])
    count = 0
    for w in range(len(search.key) - 1):
        word = search.key[w]
        while word:
            count += 1
            crates[count] = 64 * w + lowest_bit(word)
            occupied[crates[count]] = _LOOSE
            word &= word - ONE
    _walk(board.beside, occupied, search.queue, search.walks[0], search.nodes[number]["player"])
    match_all(search.matchings[0], board.pushes, crates)
    for crate in range(1, len(crates)):
        source = crates[crate]
        for direction in range(4):
            target, behind = board.beside[source, direction], board.beside[source, direction ^ 2]
            if search.walks[0, behind] >= 0 and not occupied[target] and _is_live(board, target):
                _move(search, crate, target)
                if not _is_frozen(board, crates, occupied, target):
                    _add(search, number, crate, source, direction)
                _move(search, crate, source)
    for crate in range(1, len(crates)):
        occupied[crates[crate]] = 0


@inlined
def _move(search: Search, crate: int, target: int) -> None:
    source, search.crates[crate] = search.crates[crate], target
    search.occupied[source], search.occupied[target] = 0, _LOOSE
    flip_bit(search.key, source)
    flip_bit(search.key, target)


@inlined
def _add(search: Search, parent: int, crate: int, source: int, direction: int) -> None:
    """Queue the position after a push, unless it is hopeless, or was reached as cheaply."""
    board, before, matchings = search.board, search.nodes[parent], search.matchings
    cost = before["cost"] + _PUSH
    if search.fewest:
        effort = _effort(board, before["player"], before["direction"], source, direction)
        cost += effort * _EFFORT + search.walks[0, board.beside[source, direction ^ 2]] + 1
        search.key[-1] = 4 * source + direction
    else:
        search.key[-1] = _walk(board.beside, search.occupied, search.queue, search.walks[1], source)
    number, is_new = intern(search.positions, search.key, search.positions.size[0])
    node = search.nodes[number]
    if is_new:
        bound = rematched(matchings[0], matchings[1], board.pushes, search.crates, crate)
        node["bound"] = min(bound, UNREACHABLE)
    elif cost >= node["cost"]:
        return
    node["cost"], node["parent"] = cost, parent
    node["player"], node["direction"] = source, direction
    bound = node["bound"]
    if bound < UNREACHABLE and not 0 < search.fewest < cost // _PUSH + bound:
        # Each push that remains is a move too. In the first search, this breaks ties.
        _push(search.heap, cost + bound * (_PUSH + 1), number)


@inlined
def _effort(board: Board, player: int, last_direction: int, source: int, direction: int) -> int:
    """What a push adds to a solution's effort, as `Figures.effort` counts it."""
    target = board.beside[source, direction]
    is_detour = int(board.goal_distances[target] > board.goal_distances[source])
    if last_direction == NO_PUSH or board.beside[player, last_direction] != source:
        return is_detour + 2
    return is_detour + int(direction != last_direction)


@subroutine
def _walk(
    beside: Integers, occupied: Integers, queue: Integers, steps: Integers, start: int
) -> int:
    """Count the steps to each cell that the player can reach, and return the lowest such cell."""
    for cell in range(len(steps)):
        steps[cell] = -1
    queue[0], steps[start] = start, 0
    done, size, lowest = 0, 1, np.int64(start)
    while done < size:
        cell = queue[done]
        done += 1
        for direction in range(4):
            other = beside[cell, direction]
            if other and steps[other] < 0 and not occupied[other]:
                queue[size], steps[other] = other, steps[cell] + 1
                size, lowest = size + 1, min(lowest, other)
    return int(lowest)


@inlined
def _is_live(board: Board, cell: int) -> bool:
    return bool(board.pushes[cell, 0] < UNREACHABLE)


@subroutine
def _can_slide(board: Board, occupied: Integers, cell: int, obstacle: int) -> bool:
    """Whether a crate could move along some line, where crates of one state are obstacles."""
    for direction in range(2):
        first, second = board.beside[cell, direction], board.beside[cell, direction ^ 2]
        is_clear = first and second and obstacle != occupied[first] and obstacle != occupied[second]
        if is_clear and (_is_live(board, first) or _is_live(board, second)):
            return True
    return False


@inlined
def _is_frozen(board: Board, crates: Integers, occupied: Integers, pushed: int) -> bool:
    """Whether some crates now hold each other for good, and one of them is off the goals."""
    if _can_slide(board, occupied, pushed, _LOOSE):
        return False
    for cell in crates[1:]:
        occupied[cell] = _HELD
    has_changed = True
    while has_changed:
        has_changed = False
        for cell in crates[1:]:
            if occupied[cell] == _HELD and _can_slide(board, occupied, cell, _HELD):
                occupied[cell], has_changed = _LOOSE, True
    is_frozen = False
    for cell in crates[1:]:
        is_frozen |= occupied[cell] == _HELD and board.goal_distances[cell] > 0
        occupied[cell] = _LOOSE
    return is_frozen


@inlined
def _push(heap: Integers, priority: int, node: int) -> None:
    heap[0, 0] += 1
    place = heap[0, 0]
    while place > 1 and heap[place >> 1, 0] >= priority:
        heap[place, 0], heap[place, 1] = heap[place >> 1, 0], heap[place >> 1, 1]
        place >>= 1
    heap[place, 0], heap[place, 1] = priority, node


@inlined
def _pop(heap: Integers) -> int:
    first, size, place = heap[1, 1], heap[0, 0] - 1, 1
    heap[0, 0], priority, node = size, heap[size + 1, 0], heap[size + 1, 1]
    while 2 * place <= size:
        child = 2 * place + int(2 * place < size and heap[2 * place + 1, 0] < heap[2 * place, 0])
        if heap[child, 0] >= priority:
            break
        heap[place, 0], heap[place, 1] = heap[child, 0], heap[child, 1]
        place = child
    heap[place, 0], heap[place, 1] = priority, node
    return int(first)
