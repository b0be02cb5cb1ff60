"""Walks a map: finds its areas, and places its start, exit, doors and keys for a long way through.

Cells are numbered in a grid with a closed cell all round it. Things are numbered as the start, the
exit, a key and a door for each lock, and then the items.
"""

import numpy as np

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.tables import Tables, array_of, number_of

START, EXIT, FIRST_KEY = range(3)
NOWHERE = -1
# A cell's view has a bit for each open cell of the eight round it, in reading order.
SIDES, ACROSS, UPRIGHT = 0b01011010, 0b00011000, 0b01000010

_FITTING = 1 << 20  # steps that a place like the example's is worth
_LEAST_ZONE = 0.35  # of the floor's equal share, between one door and the next


class Survey(Tables):
    height, width, kinds = number_of(), number_of(), number_of()
    locks, things, has_way = number_of(), number_of(), number_of()
    is_walked = array_of(np.bool_)  # by tile
    likes_view, likes_tile = array_of(np.bool_), array_of(np.bool_)  # by thing, and then by those
    pins = array_of()  # thing -> the cell that a template gives it
    is_taken = array_of(np.bool_)  # cell -> whether a template has a thing there
    # What it finds
    floor, largest, areas = number_of(), number_of(), number_of()  # cells, cells and a count
    length, barred, fitting = number_of(), number_of(), number_of()  # steps, doors and things
    places = array_of()  # thing -> its cell
    # For working out
    tiles, views = array_of(np.int32), array_of(np.uint8)
    is_open = array_of(np.bool_)
    steps, others, queue = array_of(np.int32), array_of(np.int32), array_of(np.int32)
    zones = array_of(np.int32)  # cell -> the step of the direct way from which it is reached
    way, sizes, spans = array_of(np.int32), array_of(np.int32), array_of(np.int32)  # by step

    def __init__(self, height: int, width: int, things: int) -> None:
        super().__init__()
        self.height, self.width, self.things = height, width + 2, things
        names = "is_taken tiles views is_open steps others queue zones way sizes spans"
        self._allocate(dict.fromkeys(names.split(), (height + 2) * (width + 2)))
        self._allocate({"pins": things, "places": things})
        self.tiles[:] = -1  # so that the first map is read whole


@subroutine
def walk(survey: Survey, cells: Integers) -> None:
    width = survey.width
    if not _reads_a_change(survey, cells):
        return
    for thing in range(survey.things):
        survey.places[thing] = NOWHERE
    survey.floor = survey.largest = survey.areas = survey.length = survey.barred = 0
    _clear(survey, survey.steps)
    root = NOWHERE
    for cell in range(width, (survey.height + 1) * width):
        if survey.steps[cell] == -1:
            size = _spread(survey, survey.steps, cell)
            survey.floor, survey.areas = survey.floor + size, survey.areas + 1
            if size > survey.largest:
                survey.largest, root = size, survey.queue[size - 1]
    if survey.has_way and survey.largest > 1:
        _lay_way(survey, root)
    survey.fitting = 0
    for thing in range(survey.things):
        survey.fitting += _has_fitting_place(survey, thing)


@inlined
def _reads_a_change(survey: Survey, cells: Integers) -> bool:
    width, is_changed = survey.width, False
    for row in range(survey.height):
        for column in range(width - 2):
            tile, cell = cells[row * (width - 2) + column], (row + 1) * width + column + 1
            if tile != survey.tiles[cell]:
                survey.tiles[cell], is_changed = tile, True
                if survey.is_open[cell] != survey.is_walked[tile]:
                    _flip(survey, cell)
    return is_changed


@inlined
def _flip(survey: Survey, cell: int) -> None:
    """Open or close a cell, in its neighbours' views too."""
    survey.is_open[cell] = not survey.is_open[cell]
    above, under = cell - survey.width, cell + survey.width
    around = under + 1, under, under - 1, cell + 1, cell - 1, above + 1, above, above - 1
    for n, other in enumerate(around):
        survey.views[other] ^= 1 << n


@inlined
def _has_fitting_place(survey: Survey, thing: int) -> bool:
    if thing < FIRST_KEY + 2 * survey.locks:
        return survey.places[thing] != NOWHERE and _fits(survey, thing, survey.places[thing])
    for cell in range(survey.width, (survey.height + 1) * survey.width):
        if survey.is_open[cell] and _fits(survey, thing, cell):
            return True
    return False


@inlined
def _fits(survey: Survey, thing: int, cell: int) -> bool:
    view, tile = 256 * thing + survey.views[cell], survey.kinds * thing + survey.tiles[cell]
    return bool(survey.likes_view[view] and survey.likes_tile[tile])


@inlined
def _may_take(survey: Survey, thing: int, cell: int) -> bool:
    pin = survey.pins[thing]
    return bool(cell == pin if pin != NOWHERE else not survey.is_taken[cell])


@subroutine
def _clear(survey: Survey, steps: Integers) -> None:
    for cell in range((survey.height + 2) * survey.width):
        steps[cell] = survey.is_open[cell] - 2


@subroutine
def _spread(survey: Survey, steps: Integers, source: int) -> int:
    """Count the steps to each cell that still has -1, and queue them. Returns how many."""
    steps[source], survey.queue[0], done, count = 0, source, 0, 1
    width = survey.width
    while done < count:
        cell, done = survey.queue[done], done + 1
        gain = steps[cell] + 2
        for other in (cell - width, cell - 1, cell + 1, cell + width):
            is_new = steps[other] == -1  # with no branch, since none could be predicted
            steps[other] += gain * is_new
            survey.queue[count], count = other, count + is_new
    return count


@subroutine
def _furthest(survey: Survey, thing: int, source: int, least: int) -> int:
    """The thing's best place, with the steps from `source` left in `steps`."""
    _clear(survey, survey.steps)
    best = NOWHERE
    for n in range(_spread(survey, survey.steps, source) - 1, least - 1, -1):
        cell = survey.queue[n]
        if _may_take(survey, thing, cell):
            if _fits(survey, thing, cell):
                return int(cell)
            best = cell if best == NOWHERE else best
    return best


@inlined
def _lay_way(survey: Survey, root: int) -> None:
    start = _furthest(survey, START, root if survey.pins[EXIT] == NOWHERE else survey.pins[EXIT], 0)
    end = NOWHERE if start == NOWHERE else _furthest(survey, EXIT, start, 1)
    if end == NOWHERE:
        return
    survey.places[START], survey.places[EXIT] = start, end
    survey.length = direct = survey.steps[end]
    if not survey.locks:
        return
    _find_zones(survey, end, direct)
    entry = 0
    for lock in range(survey.locks):
        door = _door_after(survey, lock, entry, direct)
        if not (door and _hide_key(survey, FIRST_KEY + 2 * lock, entry, door)):
            return
        survey.places[FIRST_KEY + 2 * lock + 1], entry = survey.way[door], door
        survey.barred += 1


@inlined
def _find_zones(survey: Survey, end: int, direct: int) -> None:
    """Note the direct way, the floor up to each step, and how far detours from there lead."""
    _clear(survey, survey.others)
    cell, width = end, survey.width
    for step in range(direct, -1, -1):
        survey.way[step], survey.zones[cell], survey.others[cell] = cell, step, -3
        for other in (cell - width, cell - 1, cell + 1, cell + width):
            if step and survey.steps[other] == step - 1:
                cell = other
    total = 0
    for step in range(direct + 1):
        cell, survey.spans[step] = survey.way[step], 0
        for first in (cell - width, cell - 1, cell + 1, cell + width):
            size = _spread(survey, survey.others, first) if survey.others[first] == -1 else 0
            for n in range(size):
                survey.zones[survey.queue[n]] = step
            if survey.others[first] >= 0:
                survey.spans[survey.zones[first]] = step
            total += size
        survey.sizes[step] = total + step + 1
    for step in range(direct):
        survey.spans[step + 1] = max(survey.spans[step], survey.spans[step + 1])


@inlined
def _door_after(survey: Survey, lock: int, entry: int, direct: int) -> int:
    """The step of a doorway that no detour passes, and that parts the floor most evenly; or 0."""
    thing, share = FIRST_KEY + 2 * lock + 1, survey.largest / (survey.locks + 1)
    least = _LEAST_ZONE * share * (survey.pins[thing] == NOWHERE)
    before, best, best_miss = survey.sizes[entry - 1] if entry else 0, 0, 1e9
    for step in range(entry + 2, direct):
        cell, size = survey.way[step], survey.sizes[step]
        sides = survey.views[cell] & SIDES
        is_bar = sides in (ACROSS, UPRIGHT) and survey.spans[step - 1] <= step
        has_room = size - before >= least and survey.largest - size >= least * (survey.locks - lock)
        miss = abs(size - (lock + 1.2) * share) - share / 2 * _fits(survey, thing, cell)
        if is_bar and has_room and miss < best_miss and _may_take(survey, thing, cell):
            best, best_miss = step, miss
    return best


@inlined
def _hide_key(survey: Survey, thing: int, entry: int, door: int) -> bool:
    """Put the key between two doors, where it makes the longest detour."""
    _clear(survey, survey.others)
    survey.others[survey.way[door + 1]] = -2
    best_worth, best_detour = -1, 0
    for n in range(1, _spread(survey, survey.others, survey.way[door])):
        cell = survey.queue[n]
        detour = survey.steps[cell] + survey.others[cell] - door
        may_lead = detour + _FITTING > best_worth
        if may_lead and survey.zones[cell] >= entry and cell != survey.way[entry]:
            worth = detour + _FITTING * (detour > 0 and _fits(survey, thing, cell))
            if worth > best_worth and _may_take(survey, thing, cell):
                survey.places[thing], best_worth, best_detour = cell, worth, detour
    survey.length += best_detour
    return best_worth >= 0
