"""Naive Sokoban solvers, which share nothing with pcg. A level is a list of XSB rows."""

import heapq
from collections import deque
from itertools import count

STEPS = {"l": -1j, "u": -1, "r": 1j, "d": 1}  # a cell is a complex number: row + column * j


def cells(rows, marks):
    return frozenset(
        complex(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks
    )


def parts(rows):
    [player] = cells(rows, "@+")
    return cells(rows, " .$*@+"), cells(rows, ".*+"), cells(rows, "$*"), player


def reach(player, free):
    found, waiting = {player}, [player]
    for cell in waiting:
        for step in STEPS.values():
            if cell + step in free and cell + step not in found:
                found.add(cell + step)
                waiting.append(cell + step)
    return frozenset(found)


def fewest_pushes(rows):
    """A list of (cell, step) for each push, by breadth-first search; or None if there is none.

    Its only pruning is never to push a crate into a corner that is no goal.
    """
    floor, goals, crates, player = parts(rows)
    corners = {
        cell
        for cell in floor - goals
        if not ({cell - 1, cell + 1} <= floor or {cell - 1j, cell + 1j} <= floor)
    }
    start = crates, reach(player, floor - crates)
    seen, waiting = {start}, deque([(*start, [])])
    while waiting:
        crates, region, pushes = waiting.popleft()
        if crates == goals:
            return pushes
        for crate in crates:
            for step in STEPS.values():
                target = crate + step
                if crate - step in region and target in floor and target not in crates | corners:
                    moved = crates ^ {crate, target}
                    if (state := (moved, reach(crate, floor - moved))) not in seen:
                        seen.add(state)
                        waiting.append((*state, [*pushes, (crate, step)]))
    return None


def straight_runs(pushes):
    ends = [None, *((cell + step, step) for cell, step in pushes)]
    return sum(push != end for push, end in zip(pushes, ends, strict=False))


def best_figures(rows):
    """The least (pushes, effort, moves) of any solution, by Dijkstra's search a move at a time."""
    floor, goals, crates, player = parts(rows)

    def away(cell):
        return min(abs((cell - goal).real) + abs((cell - goal).imag) for goal in goals)

    order, seen = count(), set()
    heap = [((0, 0, 0), next(order), (player, crates, None, None))]
    while heap:
        (pushes, effort, moves), _, state = heapq.heappop(heap)
        player, crates, last, heading = state
        if crates == goals:
            return pushes, effort, moves
        if state in seen:
            continue
        seen.add(state)
        for step in STEPS.values():
            ahead, beyond = player + step, player + 2 * step
            if ahead in floor and ahead not in crates:
                cost, after = (pushes, effort, moves + 1), (ahead, crates, last, heading)
            elif ahead in crates and beyond in floor and beyond not in crates:
                added = (2 if ahead != last else step != heading) + (away(beyond) > away(ahead))
                cost = pushes + 1, effort + added, moves + 1
                after = ahead, crates ^ {ahead, beyond}, beyond, step
            else:
                continue
            heapq.heappush(heap, (cost, next(order), after))
    return None


def played(rows, solution):
    """Check that `lurd` is legal and wins. Returns the cells it used, and the crates it left."""
    floor, goals, crates, player = parts(rows)
    used, idle = {player}, set(crates)
    for move in solution:
        player += (step := STEPS[move.lower()])
        assert player in floor and (player in crates) == move.isupper()
        if move.isupper():
            assert player + step in floor - crates
            crates ^= {player, player + step}
            idle.discard(player)
        used |= {player, *crates}
    assert crates == goals
    return used, idle


def images(rows):
    """The level's eight turns and flips."""
    for _ in range(4):
        rows = ["".join(row) for row in zip(*rows[::-1], strict=True)]
        yield from (rows, rows[::-1])
