"""Turns a grid of marks into a level, and makes the checks that need no play."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from pcg._kernels.bits import Integers
from pcg._levels.example import Example, Mask
from pcg._levels.plan import LevelPlan
from pcg._levels.roles import Roles
from pcg._levels.texture import likeness_of, texture_of

_NEIGHBOURS = ndimage.generate_binary_structure(2, 1)
_SAFE_LEAD = 4
_SEALED = 0.9  # of its soundness is left to a level, for each creature that is walled in
_IN_SIGHT = 2  # steps from the winning route, within which a cell is part of the play


class Draft(NamedTuple):
    grid: Integers  # of the plan's marks
    text: str  # as in a level file
    soundness: float  # 1 if its counts are right, and walls shut off no more than in the example
    likeness: float  # of its patterns to the example's
    spacing: float  # 1 if its items stand as far apart as the example's
    barring: float = 1.0  # the share of its doors that bar the goal, where the example's do

    @property
    def rows(self) -> list[str]:
        return self.text.splitlines()


class LevelBuilder:
    def __init__(self, example: Example, roles: Roles, plan: LevelPlan, seed: int) -> None:
        self.example, self.roles, self.plan = example, roles, plan
        self.texture = texture_of(example, plan, seed)
        self.is_free = plan.frame < 0
        self.is_wall = np.isin(plan.marks, list(roles.walls))
        self._is_avatar = np.isin(plan.marks, list(roles.avatars))
        is_open = ~np.isin(example.grid, list(roles.walls)) & ~example.is_border
        is_avatar = np.isin(example.grid, list(roles.avatars))
        self._usual_reach = _reached(is_open, is_avatar).sum() / is_open.sum()
        self._is_wanderer = np.isin(plan.marks, list(roles.wanderers))
        is_item = ~np.isin(example.grid, example.terrain) & ~example.is_border
        self._usual_lone = _lone_share(is_item)
        self._usual_lead = _lead(is_avatar, np.isin(example.grid, list(roles.wanderers)))
        self.is_joined = self._usual_reach == 1
        is_sealed = is_open & ~_reached(is_open, is_avatar)
        self._may_seal = np.isin(example.grid[is_sealed], list(roles.wanderers)).any()
        self._goals = list(roles.marks_of(roles.goals))
        self.locks = [lock for lock in roles.locks if self._bars(example.grid, is_open, *lock)]

    def _bars(self, marks: np.ndarray, is_open: Mask, key: str, door: str) -> bool:
        """Whether the door keeps the avatar from the goal, but not from its key."""
        is_avatar, is_goal = np.isin(marks, list(self.roles.avatars)), np.isin(marks, self._goals)
        near = _reached(is_open & (marks != door), is_avatar)
        return bool(door not in self._goals and (is_goal & ~near).any() and key in marks[near])

    def draft(self, grid: Integers) -> Draft:
        """The grid as a level. If the example has no sealed room, its own are dug open."""
        likeness, reach = likeness_of(self.texture, grid), self._reach(grid)
        if reach < self._usual_reach == 1:
            self._connect_rooms(grid)
            likeness, reach = likeness_of(self.texture, grid), self._reach(grid)
        wanted = 1.0 if self._usual_reach == 1 else self._usual_reach / 2
        soundness = (1 - self.plan.shortfall(grid) + min(1.0, reach / wanted)) / 2
        text = "\n".join(self.plan.rows(grid)) + "\n"
        if reach < 1 and not self._may_seal:
            is_sealed = ~_reached(self._open_cells(grid), self._is_avatar[grid])
            soundness *= _SEALED ** np.count_nonzero(
                self._is_wanderer[grid] & is_sealed & self.is_free
            )
        marks = np.array(self.plan.marks)
        bars = [self._bars(marks[grid], self._open_cells(grid), *lock) for lock in self.locks]
        return Draft(
            grid,
            text,
            soundness,
            likeness,
            self._spacing(grid),
            1 - bars.count(False) / max(1, len(bars)),
        )

    def looks(self, grid: Integers) -> tuple[float, float]:
        """The descriptors: how full a level is, and how far its items are from the avatar."""
        items, avatars = np.argwhere(grid >= self.plan.terrains), np.argwhere(self._is_avatar[grid])
        distance = np.abs(items - avatars[0]).sum(axis=1).mean() if len(avatars) else 0
        return float((grid[self.is_free] != 0).mean()), float(distance / (sum(grid.shape) - 1))

    def share_in_play(self, grid: Integers, route: Integers) -> float:
        """The share of the floor, and of the items, that lies near a route, averaged."""
        is_open, is_near = self._open_cells(grid), np.zeros(grid.shape, bool)
        is_near.flat[route] = True
        is_near = ndimage.binary_dilation(is_near, _NEIGHBOURS, _IN_SIGHT, is_open)
        is_item = is_open & (grid >= self.plan.terrains)
        return (_share(is_near, is_open) + _share(is_near, is_item)) / 2

    def _spacing(self, grid: Integers) -> float:
        """How well the items keep from each other, and the wanderers from the avatar."""
        lone = _lone_share((grid >= self.plan.terrains) & self.plan.is_inner)
        lead = _lead(self._is_avatar[grid], self._is_wanderer[grid])
        return min(1, (lone + 0.1) / (self._usual_lone + 0.1)) * min(1, lead / self._usual_lead)

    def _open_cells(self, grid: Integers) -> Mask:
        is_open: Mask = ~self.is_wall[grid] & self.plan.is_inner
        return is_open

    def _must_be_reached(self, grid: Integers) -> Mask:
        """The open cells, but for floor that a template has locked, which may be mere scenery."""
        return self._open_cells(grid) & (self.is_free | (grid >= self.plan.terrains))

    def _reach(self, grid: Integers) -> float:
        wanted = self._must_be_reached(grid)
        near = _reached(self._open_cells(grid), self._is_avatar[grid])
        return _share(near, wanted)

    def _connect_rooms(self, grid: Integers) -> None:
        """Dig a passage from the avatar's room to each sealed room, the nearest first."""
        while True:
            is_open = self._open_cells(grid)
            near = _reached(is_open, self._is_avatar[grid])
            if not near.any() or not (is_sealed := self._must_be_reached(grid) & ~near).any():
                return
            distances, nearest = ndimage.distance_transform_edt(~near, return_indices=True)
            y, x = divmod(int(np.where(is_sealed, distances, np.inf).argmin()), grid.shape[1])
            from_y, from_x = nearest[:, y, x]
            way = np.zeros(grid.shape, bool)
            way[min(y, from_y) : max(y, from_y) + 1, x] = True
            way[from_y, min(x, from_x) : max(x, from_x) + 1] = True
            if not (walls := way & self.is_free & ~is_open).any():
                return  # locked walls are in the way
            grid[walls] = 0


def _lone_share(is_item: Mask) -> float:
    """The share of the items that have no other beside them."""
    has_neighbour = np.zeros(is_item.shape, bool)
    for near, far in (np.s_[1:, :], np.s_[:-1, :]), (np.s_[:, 1:], np.s_[:, :-1]):
        has_neighbour[near] |= is_item[far]
        has_neighbour[far] |= is_item[near]
    return _share(~has_neighbour, is_item)


def _share(is_counted: Mask, among: Mask) -> float:
    return int(np.count_nonzero(is_counted & among)) / max(1, int(np.count_nonzero(among)))


def _lead(is_avatar: Mask, is_wanderer: Mask) -> int:
    """The steps from the avatar to the nearest wanderer, up to the most that matter."""
    steps = np.abs(np.argwhere(is_wanderer)[:, None] - np.argwhere(is_avatar)).sum(axis=-1)
    return int(steps.min(initial=_SAFE_LEAD))


def _reached(is_open: Mask, is_avatar: Mask) -> Mask:
    rooms = ndimage.label(is_open, _NEIGHBOURS)[0]
    reached: Mask = is_open & (rooms == next(iter(rooms[is_avatar]), 0))
    return reached
