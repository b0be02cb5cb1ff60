"""What a level must be like: its size, its border, and how many of each character it has."""

import math
import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from pcg._base.errors import InputError, number_within, one_of, whole_number
from pcg._games.vgdl.level import MAX_SIDE
from pcg._kernels.bits import Integers
from pcg._levels.example import SIDES, Example, Mask
from pcg._levels.roles import Roles

MAX_CELLS = 4096

_BORDERS = ("example", "wall", "none")
_LEEWAY = 0.25  # the share by which a count may differ from its usual value


class LevelPlan(NamedTuple):
    """The constraints on a level. A grid holds indexes into `marks`, which lists terrain first."""

    marks: list[str]  # the level's characters
    terrains: int  # how many of them are terrain
    frame: Integers  # (rows, columns): the border's and the locked marks, and elsewhere -1
    is_inner: Mask  # (rows, columns): whether a cell is within the border
    places: Mask  # (rows, columns, marks): where each mark may go
    least: Integers  # the lowest count of each mark, in the cells that the genome decides
    most: Integers
    is_strict: Mask  # whether a mark's range must be met. Terrain's is only an aim unless asked for

    def rows(self, grid: Integers) -> list[str]:
        return ["".join(self.marks[mark] for mark in row) for row in grid.tolist()]

    def grid_of(self, rows: list[str], *, is_exact: bool = True) -> Integers:
        """A level's marks. Unless it must be exact, a character that the plan lacks is ground."""
        height, width = self.frame.shape
        if [len(row) for row in rows] != [width] * height:
            size = f"{max(map(len, rows), default=0)} by {len(rows)}"
            raise InputError(f"This level is {size}, but those wanted are {width} by {height}.")
        numbers = {mark: number for number, mark in enumerate(self.marks)}
        if is_exact and (unknown := sorted(set("".join(rows)) - numbers.keys())):
            raise InputError(f"This level has {unknown[0]!r}, which its example has not.")
        return np.array([[numbers.get(mark, 0) for mark in row] for row in rows], np.int64)

    def shortfall(self, grid: Integers) -> float:
        """How far the marks' counts are outside their ranges, on average, from 0 to 1."""
        counts = np.bincount(grid[self.frame < 0], minlength=len(self.marks))
        misses = np.maximum(self.least - counts, counts - self.most).clip(0) * self.is_strict
        return float(np.minimum(1, misses / np.maximum(1, self.least)).mean())


def plan_for(
    example: Example,
    roles: Roles,
    *,
    width: int | None,
    height: int | None,
    border: str,
    crowd: float,
    sprites: str,
    template: np.ndarray | None,
) -> LevelPlan:
    """`template` has the locked characters, and "" in each free cell. It sets the size."""
    if template is not None:
        if (height or len(template), width or template.shape[1]) != template.shape:
            raise InputError("A template sets the level's size. Leave out the width and height.")
        height, width = template.shape
    sides = zip(("height", "width"), (height, width), example.grid.shape, strict=True)
    shape = tuple(
        whole_number(name, usual if given is None else given, min(3, usual), MAX_SIDE)
        for name, given, usual in sides
    )
    if math.prod(shape) > MAX_CELLS:
        raise InputError(f"A level may have {MAX_CELLS:,} cells. Set a smaller width and height.")
    number_within("crowd", crowd, 0.1, 10)
    source = np.ix_(*map(_stretched, example.grid.shape, shape))
    frame = _frame(example, roles, example.grid[source], one_of("border", border, _BORDERS))
    is_inner = frame == ""
    if template is not None:
        is_inner |= np.isin(template, list(roles.avatars))
        frame = np.where(template == "", frame, template)
    is_free = frame == ""
    if not is_free.any():
        raise InputError("The template has no free cell. Put ? where pcg may choose.")
    asked = {roles.mark_for(word): span for word, span in asked_counts(sprites)}
    scale = is_inner.sum() / example.counts.total()
    ranges = _usual_counts(example, roles, scale, crowd)
    if any(asked[mark] != (1, 1) for mark in roles.avatars & asked.keys()):
        raise InputError("A level has exactly one avatar. Leave it out of the sprites.")
    if roles.avatars & asked.keys():
        ranges = {mark: span for mark, span in ranges.items() if mark not in roles.avatars}
    ranges |= {other: asked[m] for m in asked for other in example.partners_of(m)} | asked
    if (locked := Counter[str](frame[is_inner & ~is_free].tolist())).total():
        share = is_free.sum() / is_inner.sum()
        ranges = _left_to_place(ranges, locked, share, set(asked), example, roles)
    if (needed := sum(least for least, _ in ranges.values())) > is_free.sum():
        raise InputError(
            f"A level of {shape[1]} by {shape[0]} has {is_free.sum()} cells to fill, but its "
            f"sprites need {needed}. Make it larger, or ask for fewer."
        )
    marks = list(dict.fromkeys([*example.terrain, *ranges, *frame[~is_free].tolist()]))
    places = np.stack([example.places_of(mark)[source] & is_free for mark in marks], axis=-1)
    least, most = np.array([ranges.get(mark, (0, 0)) for mark in marks], np.int64).T.copy()
    places[..., places.sum(axis=(0, 1)) < least] = is_free[..., None]  # its lanes are too short
    places[..., most == 0] = False
    places[..., 0] |= is_free & ~places[..., : len(example.terrain)].any(axis=-1)
    numbers = np.array([[marks.index(m) if m else -1 for m in row] for row in frame], np.int64)
    is_strict = np.array([mark in asked or mark not in example.terrain for mark in marks])
    return LevelPlan(marks, len(example.terrain), numbers, is_inner, places, least, most, is_strict)


def _stretched(old: int, new: int) -> Integers:
    """The example's row or column for each new one. Edges stay at the edge, and are not doubled."""
    if min(old, new) <= 2:
        return np.arange(new) * old // new
    return np.array([0, *(1 + (2 * np.arange(new - 2) + 1) * (old - 2) // (2 * new - 4)), old - 1])


def _frame(example: Example, roles: Roles, stretched: np.ndarray, border: str) -> np.ndarray:
    frame = np.full(stretched.shape, "")
    wall = next((mark for mark in example.terrain if mark in roles.walls), "w")
    for side in {"example": example.walled_sides, "wall": SIDES, "none": ()}[border]:
        frame[side] = stretched[side] if side in example.walled_sides else wall
    frame[np.isin(frame, list(roles.avatars))] = ""
    return frame


def _usual_counts(
    example: Example, roles: Roles, scale: float, crowd: float
) -> dict[str, tuple[int, int]]:
    items, minima = example.counts.keys() - example.terrain, roles.least_counts(example.counts)
    avatar = next(mark for mark in example.grid.ravel().tolist() if mark in roles.avatars)
    ranges = {avatar: (1, 1)}
    for mark, count in example.counts.items():
        if mark in roles.avatars or mark == example.ground:
            continue
        if mark in items and (count == 1 or mark in roles.unique):
            ranges[mark] = 1, 1
            continue
        is_tied = bool(example.partners_of(mark))  # so they must stay equal
        fitting = count * scale * (crowd if mark in items or count * scale < 5 else 1)
        usual, leeway = max(1, minima.get(mark, 0), round(fitting)), _LEEWAY * (not is_tied)
        least = max(minima.get(mark, 0), math.ceil(usual * (1 - leeway)))
        ranges[mark] = least, round(usual * (1 + leeway))
    return {example.ground: (0, MAX_CELLS), **ranges}


def _left_to_place(
    ranges: dict[str, tuple[int, int]],
    locked: Counter[str],
    free_share: float,
    asked: set[str],
    example: Example,
    roles: Roles,
) -> dict[str, tuple[int, int]]:
    """The counts that remain for the free cells, beside what a template has locked."""
    left = dict[str, tuple[int, int]]()
    for mark, (least, most) in ranges.items():
        if mark in asked and locked[mark] > most:
            raise InputError(f"The template has {locked[mark]} of {mark!r}, but {most} were asked.")
        if mark in example.terrain and mark not in asked:
            left[mark] = int(least * free_share), math.ceil(most * free_share)
        elif not (mark in roles.avatars and roles.avatars & locked.keys()):
            floor = max(locked[m] for m in (mark, *example.partners_of(mark)))
            left[mark] = max(least, floor) - locked[mark], max(most, floor) - locked[mark]
    return left


def asked_counts(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each sprite or character in a text such as "crate=3 w=4-8", with its least and most."""
    counts = []
    for setting in re.sub(r"\s*([=-])\s*(?=\d)", r"\1", text).split():
        match = re.fullmatch(r"(.+)=(\d{1,4})(?:-(\d{1,4}))?", setting)
        if not match or int(match[2]) > int(match[3] or match[2]):
            raise InputError(f"Give a sprite's count as crate=3 or crate=2-4, not {setting!r:.60}.")
        counts.append((match[1], (int(match[2]), int(match[3] or match[2]))))
    return counts
