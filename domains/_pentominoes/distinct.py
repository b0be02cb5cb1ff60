"""Keeps one candidate for each puzzle, where puzzles that leave the same to solve are one."""

from collections import Counter
from collections.abc import Set

from pcg.domains._pentominoes.regions import Remainder
from pcg.domains._pentominoes.selection import PuzzleCandidate


class DistinctCandidates:
    """Candidates by their remainders. Those that are `barred` belong to earlier puzzles."""

    def __init__(self, barred: Set[Remainder]) -> None:
        self._barred = barred
        self.kept: dict[Remainder, PuzzleCandidate] = {}
        self._twins: dict[PuzzleCandidate, Remainder] = {}  # those that found their place taken

    def add(self, candidate: PuzzleCandidate, left: Remainder) -> None:
        if left not in self._barred and self.kept.setdefault(left, candidate) != candidate:
            self._twins[candidate] = left

    def spread(self) -> None:
        """Give a solution with no candidate the place of a twin whose solution has several."""
        counts = Counter(candidate.solution for candidate in self.kept.values())
        for twin, left in list(self._twins.items()):
            holder = self.kept[left]
            if not counts[twin.solution] and counts[holder.solution] > 1:
                counts[twin.solution] += 1
                counts[holder.solution] -= 1
                self.kept[left], self._twins[holder] = twin, self._twins.pop(twin)
