"""Turns what the user asked of a Sokoban pack into a plan for each level's search."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pcg._base import registry
from pcg._base.errors import InputError, one_of, whole_number
from pcg._games.sokoban.bitboard import MAX_CELLS
from pcg._games.sokoban.frame import MIN_SIDE, UnfitError, frame_of, open_template
from pcg._games.sokoban.level import CRATES, FREE, GOALS, Level
from pcg._games.sokoban.rating import AIMS, RATING_A_MOVE
from pcg._games.sokoban.xsb import levels_in, read_levels, read_template
from pcg._games.vgdl.files import level_path
from pcg._games.vgdl.level_text import level_text_of
from pcg._levels.order import PackOrder
from pcg._levels.plan import asked_counts

KEPT_SHARE = 0.7  # of a start's cells, so that its levels resemble it

# The highest rating that each number of crates is used for, and the room that suits them.
_ROOMS = {2: (24, 7, 7), 3: (40, 8, 8), 4: (68, 9, 8), 5: (np.inf, 9, 9)}
_EASIEST, _HARDEST, _RATING_A_CRATE = 16, 120, 24
LESSON, _LEAST_WITH_LESSON = 6.0, 5  # the rating of a first level that teaches, and a pack's size
_STOWED = 80  # the rating past which a level may always start with a crate on a goal
_CURVE = 1.4  # so that a pack climbs gently at first
_LENGTHS = 0.8, 1.2  # factors for the pack's first and last levels
_CRATE_NAMES = "crate", "c", "pad", "o"

_warn = logging.getLogger("pcg").warning


class Plan(NamedTuple):
    options: dict[str, Any]  # of the domain
    budget: int
    start: Level | None
    keeps_size: bool  # or else the level is cropped to its floor
    min_distance: float  # from the pack's other levels

    def domain(self) -> Any:
        return registry.resolve("domain", "sokoban")[0](**self.options)


def plans_for(order: PackOrder) -> list[Plan]:
    """A plan for each level, easiest first. Raises UnfitError if the domain cannot serve."""
    if one_of("border", order.border, ("example", "wall", "none")) == "none":
        raise UnfitError("A room must have a border of wall.")
    if order.length is not None:
        whole_number("length", order.length, 1, 2000)
    for name, side in (("width", order.width), ("height", order.height)):
        whole_number(name, MIN_SIDE if side is None else side, 3, 200)
    crates, starts = _crate_range(order), _starts(order)
    template = read_template(Path(order.template).expanduser()) if order.template else None
    models = starts or _examples(order)
    if starts and order.examples:
        _warn("Warning: --level has no effect beside --start.")
    if len(models) > order.count:
        message = "Warning: the pack has too few levels to use more than %s of the %s given."
        _warn(message, order.count, len(models))
    shares = np.linspace(0, 1, order.count).tolist() if order.count > 1 else [0.5]
    plans = []
    for number, share in enumerate(shares):
        model = models[number % len(models)] if models else None
        plans.append(_plan(order, share, crates, template, model, bool(starts)))
        if not (template or starts):
            plans[-1].options["stowed"] = number % 3 == 2 or plans[-1].options["rating"] > _STOWED
        domain = plans[-1].domain()  # for its errors, before the work
        if model and starts:
            domain.genome_of(model.rows)
    is_free = not (crates or template or models or order.difficulty or order.length)
    if is_free and order.count >= _LEAST_WITH_LESSON:
        options = plans[0].options | {"crates": 1, "rating": LESSON} | _size(order, None, 2)
        plans[0] = plans[0]._replace(options=options)
    return plans


def _plan(
    order: PackOrder,
    share: float,
    asked: tuple[int, int] | None,
    template: Level | None,
    model: Level | None,
    is_start: bool,
) -> Plan:
    """The plan for the level that is this share of the way through the pack."""
    least, most = asked or (1, max(_ROOMS))
    if model:
        own = len(model.cells(CRATES))
        if is_start and not least <= own <= most and asked:
            raise InputError(
                f"A start has {own} crates, and its levels do too. Leave out --crates."
            )
        least, most = (own, own) if is_start or not asked else asked
    elif template and not asked:
        # A template that places any goal or crate is taken to place them all.
        placed = max(len(template.cells(marks)) for marks in (GOALS, CRATES))
        least, most = (frame_of(template, None, placed or n).crates for n in (least, most))
    factor = float(np.interp(share, (0, 1), _LENGTHS))
    length = order.length and min(2000, max(1, round(order.length * factor)))
    rating = _rating(order, share, length, least, most)
    usual = next(number for number, room in _ROOMS.items() if rating <= room[0])
    crates = min(max(least, usual), most)
    options: dict[str, Any] = {"crates": crates, "rating": rating, "length": length}
    if template:
        options |= {"template": order.template, "width": order.width, "height": order.height}
        cells = (len(template.rows) - 2) * (len(template.rows[0]) - 2)
        changeable = min(1.0, len(template.cells(FREE)) / max(1, cells))
    else:
        # A lone crate needs more room than two to make a puzzle.
        options |= _size(order, model, max(usual, crates if crates > 1 else 4))
        changeable = 1.0
    return Plan(
        options=options,
        budget=_budget(rating, crates) if order.budget is None else order.budget,
        start=model if is_start else None,
        keeps_size=bool(template or order.width or order.height or (model and not is_start)),
        min_distance=changeable * (1 - KEPT_SHARE * is_start),
    )


def _rating(order: PackOrder, share: float, length: int | None, least: int, most: int) -> float:
    """The rating to aim at, in a pack whose levels have from `least` to `most` crates."""
    if order.difficulty is not None:
        return float(np.interp(share, (0, 1), AIMS[one_of("difficulty", order.difficulty, AIMS)]))
    if length:
        return max(1.0, RATING_A_MOVE * length)
    ends = max(_EASIEST, 4 * least), min(_HARDEST, _RATING_A_CRATE * most)
    return float(np.interp(share**_CURVE, (0, 1), ends))


def _budget(rating: float, crates: int) -> int:
    """The FFEs for a level. Harder levels are rarer, and fewer crates are quicker to try."""
    return round(min(max(2000, rating**2), 13_000) * (3 if crates < 4 else 1))


def _size(order: PackOrder, model: Level | None, crates: int) -> dict[str, int]:
    """The size that was asked for. Any other side is the model's, or suits the crates."""
    if model:
        width, height = len(model.rows[0]), len(model.rows)
    else:
        width, height = _ROOMS[min(crates, max(_ROOMS))][1:]
        width = max(MIN_SIDE, min(width, MAX_CELLS // ((order.height or height) - 2) + 2))
        height = max(MIN_SIDE, min(height, MAX_CELLS // ((order.width or width) - 2) + 2))
    return {"width": order.width or width, "height": order.height or height}


def _crate_range(order: PackOrder) -> tuple[int, int] | None:
    """The least and most crates that `crates` or `sprites` asks for."""
    ranges = set() if order.crates is None else {(whole_number("crates", order.crates, 1, 99),) * 2}
    for word, span in asked_counts(order.sprites):
        if word.lower() not in _CRATE_NAMES or not span[0]:
            raise UnfitError(f"Only crates and pads can be counted, from 1 up, and not {word}.")
        ranges.add(span)
    if len(ranges) > 1 and order.crates is not None:
        raise InputError("--crates and --sprite ask for different numbers of crates. Keep one.")
    if len(ranges) > 1:
        raise UnfitError("A level must have as many pads as crates.")
    return next(((span[0], span[1]) for span in ranges), None)


def _examples(order: PackOrder) -> list[Level]:
    layouts = [level_text_of(order.game, name, warns=False).layout for name in order.examples]
    try:
        return [levels_in(*pair)[0] for pair in zip(layouts, order.examples, strict=True)]
    except InputError as error:
        raise UnfitError(f"An example is no closed Sokoban level. {error}") from None


def _starts(order: PackOrder) -> list[Level]:
    """The levels to start from. Any that is too large is passed over, unless all are."""
    starts, passed, errors = [], [], []
    for path in (level_path(order.game, name) for name in order.starts):
        for number, level in enumerate(read_levels(path), 1):
            # A start keeps its place under a template, and otherwise needs only its own room.
            start = level if order.template else level.cropped()
            size = (max(MIN_SIDE, len(side)) for side in (start.rows[0], start.rows))
            try:
                frame = frame_of(open_template(*size), len(start.cells(CRATES)), 0)
            except UnfitError as error:
                passed.append(f"{path.name}:{number}")
                errors.append(error)
            else:
                starts.append(start if order.template else frame.holding(start))
    if errors and not starts:
        raise errors[0]
    if errors:
        more = f" and {len(passed) - 1} more" * (len(passed) > 1)
        _warn("Warning: the start %s%s had to be passed over. %s", passed[0], more, errors[0])
    return starts
