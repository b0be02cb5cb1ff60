"""Chooses a booklet's puzzles from more finds than it needs."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable

from pcg.domains._pentominoes.hunt import Find

_Entry = tuple[int, int, float, int, Find]


def choose(finds: Iterable[Find], count: int) -> list[Find]:
    """In order of importance: unused solutions, even grades, unused hint pieces, quality."""
    solution_uses: Counter[int] = Counter()
    hint_uses: Counter[int] = Counter()
    grade_uses: Counter[str | None] = Counter({None: count})  # off-target finds only fill gaps

    def entry(order: int, find: Find) -> _Entry:
        return solution_uses[find.solution], hint_uses[find.hint_set], -find.quality, order, find

    queues: dict[str | None, list[_Entry]] = defaultdict(list)
    for order, find in enumerate(finds):
        heapq.heappush(queues[find.grade], entry(order, find))

    def best_in(grade: str | None) -> tuple[int, int]:
        queue = queues[grade]
        while queue[0] != (current := entry(*queue[0][3:])):  # uses only grow, so refresh lazily
            heapq.heapreplace(queue, current)
        return queue[0][0], grade_uses[grade]

    chosen = []
    for _ in range(count):
        find = heapq.heappop(queues[min((g for g in queues if queues[g]), key=best_in)])[-1]
        solution_uses[find.solution] += 1
        hint_uses[find.hint_set] += 1
        grade_uses[find.grade] += 1
        chosen.append(find)
    return chosen
