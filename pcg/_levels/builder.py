"""Turns a genome into a level, and makes the checks that need no play."""

from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from pcg._games.vgdl.level_text import LevelText, tables_for
from pcg._kernels.bits import Integers
from pcg._levels.example import Example, Mask
from pcg._levels.plan import LevelPlan, plan_for
from pcg._levels.roles import Roles
from pcg._levels.texture import texture_of, tidy
from pcg._search.space import Space

_MIN_SLOTS = 32


class Draft(NamedTuple):
    rows: list[str]
    soundness: float  # 1 if its counts are right, and walls shut off no more than in the example
    likeness: float  # of its patterns to the example's
    looks: tuple[float, float]  # descriptors: how full it is, and how far items are from the avatar

    @property
    def text(self) -> str:
        return "\n".join(self.rows) + "\n"


class LevelBuilder:
    """Decodes genomes. A gene picks a cell's character from a palette where common ones recur."""

    def __init__(self, example: Example, roles: Roles, plan: LevelPlan, seed: int) -> None:
        self.plan, self.roles, self._texture = plan, roles, texture_of(example, plan, seed)
        self.example = example
        self._is_free = plan.frame < 0
        self._palettes = _palettes(plan)
        self.space = Space([self._palettes.shape[1]] * len(self._palettes))
        self._is_wall = np.isin(plan.marks, list(roles.walls))
        self._is_avatar = np.isin(plan.marks, list(roles.avatars))
        is_open = ~np.isin(example.grid, list(roles.walls)) & ~example.is_border
        is_avatar = np.isin(example.grid, list(roles.avatars))
        self._usual_reach = _reached(is_open, is_avatar).sum() / is_open.sum()

    def draft(self, genes: list[int]) -> Draft:
        grid = self.plan.frame.copy()
        grid[self._is_free] = self._palettes[np.arange(len(genes)), genes]
        likeness = tidy(self._texture, grid)
        if self._usual_reach == 1:
            self._connect_rooms(grid)
        is_open = ~self._is_wall[grid] & self._is_free
        reach = _reached(is_open, self._is_avatar[grid]).sum() / max(1, is_open.sum())
        wanted = 1.0 if self._usual_reach == 1 else self._usual_reach / 2
        soundness = (1 - self.plan.shortfall(grid) + min(1.0, reach / wanted)) / 2
        return Draft(self.plan.rows(grid), soundness, likeness, self._looks(grid))

    def _looks(self, grid: Integers) -> tuple[float, float]:
        items, avatars = np.argwhere(grid >= self.plan.terrains), np.argwhere(self._is_avatar[grid])
        distance = np.abs(items - avatars[0]).sum(axis=1).mean() if len(avatars) else 0
        return float((grid[self._is_free] != 0).mean()), float(distance / (sum(grid.shape) - 1))

    def _connect_rooms(self, grid: Integers) -> None:
        """Dig a passage from the avatar's room to each sealed room, the nearest first."""
        for _ in range(grid.size):
            is_open = self._is_free & ~self._is_wall[grid]
            near = _reached(is_open, self._is_avatar[grid])
            if not near.any() or (near == is_open).all():
                return
            distances, nearest = ndimage.distance_transform_edt(~near, return_indices=True)
            y, x = divmod(int(np.where(is_open & ~near, distances, np.inf).argmin()), grid.shape[1])
            from_y, from_x = nearest[:, y, x]
            way = np.zeros(grid.shape, bool)
            way[min(y, from_y) : max(y, from_y) + 1, x] = True
            way[from_y, min(x, from_x) : max(x, from_x) + 1] = True
            grid[way & self._is_free & ~is_open] = 0


def builder_for(level: LevelText, *, seed: int, **options: Any) -> LevelBuilder:
    roles = Roles(tables_for(level.rules).description)
    example = Example(level.layout, roles)
    return LevelBuilder(example, roles, plan_for(example, roles, **options), seed)


def _reached(is_open: Mask, is_avatar: Mask) -> Mask:
    rooms = ndimage.label(is_open)[0]
    reached: Mask = is_open & np.isin(rooms, rooms[is_avatar][:1])
    return reached


def _palettes(plan: LevelPlan) -> Integers:
    """The marks that genes pick, as (free cells, slots). A random genome gets a few spare items."""
    places = plan.places[plan.frame < 0]
    slots = max(_MIN_SLOTS, 1 << (2 * len(plan.marks)).bit_length())
    usual = (plan.least + np.minimum(plan.most, len(places))) / 2
    usual[0] = max(1, len(places) - usual[1:].sum())
    usual[plan.terrains :] += 2 * np.sqrt(usual[plan.terrains :])
    shares = places * usual / np.maximum(1, places.sum(axis=0))
    spare = slots - places.sum(axis=1, keepdims=True)
    ends = np.round(np.cumsum(places + spare * shares / shares.sum(axis=1, keepdims=True), axis=1))
    return np.array([np.searchsorted(row, np.arange(slots), side="right") for row in ends])
