"""The encoding `patterns`, whose few backdrops are maps as `pcg maps` makes them.

A backdrop has only the example's 3x3 patterns. If the game has one goal, it also places the avatar,
the goal, and any keys and doors. The genes choose a backdrop, and place the other items.
"""

from contextlib import suppress
from functools import cache

import numpy as np

from pcg._base.errors import InputError
from pcg._kernels.bits import Integers
from pcg._levels.builder import LevelBuilder
from pcg._levels.item_encoding import ItemEncoding
from pcg._maps.brief import Brief, Thing, views_at
from pcg._maps.domain import SEARCHER, MapDomain, best_map
from pcg._maps.style import Style
from pcg._search.adapters.searcher import searcher_from
from pcg._search.results.population import MIN_TYPICALITY

_MOST_NEW = 0.6  # of an example's patterns, or it is too small or too varied to have a style
_LEAST_WALLS = 0.2  # of its inner cells
_LENGTHS = 0.97, 1.05


class PatternEncoding(ItemEncoding):
    backdrop_genes, changes_cells = (4, 1), False

    def __init__(self, builder: LevelBuilder, seed: int, brief: Brief) -> None:
        self._domain, self.placed = MapDomain(brief), {thing.name for thing in brief.things}
        self.are_met: list[bool] = []
        super().__init__(builder, seed)

    def _backdrop(self, number: int) -> Integers:
        if number not in self._backdrops:
            best = best_map(self._domain, searcher_from(SEARCHER), 4 * self._seed + number, None)
            layout = self._domain.layout(best.genome)
            for cell, mark in layout.things.items():
                layout.grid[cell] = self._builder.plan.marks.index(mark)
            self._backdrops[number] = layout.grid.ravel()
            self.are_met.append(best.typicality >= MIN_TYPICALITY)
        return self._backdrops[number]


def patterns_or_items(builder: LevelBuilder, seed: int, length: int | None) -> ItemEncoding:
    with suppress(InputError):  # the patterns may not fit this size
        if brief := _brief_for(builder, length):
            (encoding := PatternEncoding(builder, seed, brief))._backdrop(0)
            if encoding.are_met[0]:
                return encoding
    return ItemEncoding(builder, seed)


def _brief_for(builder: LevelBuilder, length: int | None) -> Brief | None:
    example, plan, roles = builder.example, builder.plan, builder.roles
    grid, kinds = np.vectorize(cache(example.terrain_under))(example.grid), plan.terrains
    is_walked, style = ~builder.is_wall[:kinds], Style([grid], kinds, 3, "none")
    is_plain = plan.places[builder.is_free].all() and (plan.frame[plan.is_inner] < 0).all()
    if not (
        is_plain
        and plan.frame.max() < kinds
        and not plan.is_strict[:kinds].any()
        and builder.is_joined
        and len(style.patterns) <= _MOST_NEW * grid[2:, 2:].size
        and 1 - is_walked[grid[1:-1, 1:-1]].mean() >= _LEAST_WALLS
    ):
        return None
    singles = [
        m for n, m in enumerate(plan.marks) if n >= kinds and plan.least[n] == plan.most[n] == 1
    ]
    goals = [*roles.marks_of(roles.goals).intersection(plan.marks)]
    locks = [lock for lock in builder.locks if {*lock} <= {*singles}]
    marks = [*roles.avatars.intersection(singles), *goals, *(m for lock in locks for m in lock)]
    style = Style([grid], kinds, 3, "mirror")
    if len(goals) != 1 or not {*marks} <= {*singles} or len({*marks}) != 2 + 2 * len(locks):
        return Brief(style, plan.frame, False, is_walked, [Thing(""), Thing("")])
    cells = {mark: np.argwhere(example.grid == mark).tolist() for mark in marks}
    things = [
        Thing(
            mark, frozenset(v for r, c in own for v in views_at(is_walked[grid], (r, c), "mirror"))
        )
        for mark, own in cells.items()
    ]
    # With a fetch that is no lock, such as a key to the goal, the way is longer than a map knows.
    wanted = (length or 2 * (sum(plan.frame.shape) - 4)) * (
        1 if len(locks) == len(roles.locks) else 0.6
    )
    lengths = (round(share * wanted) for share in _LENGTHS)
    return Brief(style, plan.frame, False, is_walked, things, len(locks), *lengths)
