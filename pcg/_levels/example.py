"""Learns from one example level what a game's levels are like: border, terrain and lanes."""

import math
from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from pcg._games.vgdl.syntax import lines_of
from pcg._levels.roles import Roles

Mask = NDArray[np.bool_]

SIDES = np.s_[0, :], np.s_[-1, :], np.s_[:, 0], np.s_[:, -1]
MAX_TERRAINS = 6

_BY_CHANCE = 0.05  # sprites that would line up by chance this rarely are taken to form lanes


class Example:
    def __init__(self, text: str, roles: Roles) -> None:
        rows, self._roles = lines_of(text), roles
        width = min(len(rows[0]), max(len(row.rstrip()) for row in rows))
        padded = [row[:width].ljust(width) for row in rows]
        known = [[m if m in roles.sprites else " " for m in row] for row in padded]
        self.grid = np.array(known[: max(y for y, row in enumerate(rows) if row.strip()) + 1])
        self.is_border = np.zeros(self.grid.shape, bool)
        self.walled_sides = [side for side in SIDES if self._is_walled(side)]
        for side in self.walled_sides:
            self.is_border[side] = True
        self.is_border &= ~np.isin(self.grid, list(roles.avatars))
        self.counts = Counter[str](self.grid[~self.is_border].tolist())
        by_count = [mark for mark, _ in self.counts.most_common()]
        others = roles.walls | roles.avatars
        self.ground = next((mark for mark in by_count if mark not in others), " ")

    @cached_property
    def terrain(self) -> list[str]:
        """The characters that form walls or clumps, the ground first. The rest are items."""
        marks = [mark for mark, _ in Counter[str](self.grid.ravel().tolist()).most_common()]
        marks = [mark for mark in marks if mark not in self._roles.avatars]
        stretches = [m for m in marks if m in self._roles.walls or self._is_clumped(m)]
        return list(dict.fromkeys([self.ground, *stretches]))[:MAX_TERRAINS]

    def partners_of(self, mark: str) -> list[str]:
        """The items that interact with `mark` and are exactly as many, such as a crate's pads."""
        count, items = self.counts[mark], [m for m in self.counts if m not in self.terrain]
        alike = [m for m in items if mark in items and self.counts[m] == count > 1]
        return [other for other in alike if self._roles.interact(mark, other)]

    def terrain_under(self, mark: str) -> int:
        """The index of a mark's terrain. For an item, that is the floor most often beside it."""
        if mark in self.terrain:
            return self.terrain.index(mark)
        beside = Counter(self.grid[ndimage.binary_dilation(self.grid == mark)].tolist())
        floors = [m for m in self.terrain if m not in self._roles.walls]
        return self.terrain.index(max(floors, key=beside.__getitem__))

    def places_of(self, mark: str) -> Mask:
        """The cells where `mark` may go: all, unless it keeps to some rows or columns."""
        held, places = self._cells_of(mark), np.ones(self.grid.shape, bool)
        if not held.any():
            return places
        is_wall = mark in self._roles.walls
        is_stuck = mark in self._roles.avatars and not self._roles.can_move_up(mark)
        if is_stuck or self._has_lanes or (not is_wall and _keeps_to_rows(held)):
            places &= held.any(axis=1, keepdims=True)
        elif not is_wall and _keeps_to_rows(held.T):
            places &= held.any(axis=0, keepdims=True)
        return places

    @cached_property
    def _has_lanes(self) -> bool:
        """Whether several floors keep to their own rows, like a road and a river."""
        floors = (self._cells_of(m) for m in self.terrain if m not in self._roles.walls)
        return sum(_keeps_to_rows(held) for held in floors if held.any()) > 1

    def _cells_of(self, mark: str) -> Mask:
        held: Mask = (self.grid == mark) & ~self.is_border
        return held

    def _is_walled(self, side: tuple[int | slice, ...]) -> bool:
        """Whether a side is mostly walls, or characters that are found only at the edge."""
        marks = self.grid[side]
        is_wall = np.isin(marks, [*self._roles.walls, "w"]) | ~np.isin(marks, self.grid[1:-1, 1:-1])
        return bool(min(self.grid.shape) > 2 and is_wall.mean() > 0.6)

    def _is_clumped(self, mark: str) -> bool:
        held = self._cells_of(mark)
        joins = (held[1:] & held[:-1]).sum() + (held[:, 1:] & held[:, :-1]).sum()
        return bool(held.sum() >= 6 and joins >= 0.55 * held.sum())


def _keeps_to_rows(held: Mask) -> bool:
    rows, columns = np.nonzero(held)
    height, used = len(held), len(set(rows.tolist()))
    if set(rows.tolist()) <= {0, height - 1}:
        return True
    # In logarithms, as the counts can be large.
    chance = math.log(math.comb(height, used)) + len(rows) * math.log(used / height)
    is_wide = columns.max() - columns.min() >= 0.6 * held.shape[1]
    return bool(is_wide and used <= 0.7 * height and chance < math.log(_BY_CHANCE))
