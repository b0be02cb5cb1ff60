"""The second stage: what two or a few rules show together."""

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.engine.filters import tally
from pcg._puzzles.engine.moves import COUNTING, HIDDEN, NAKED, OVERLAP, offer, strike
from pcg._puzzles.engine.tables import (
    COUNT,
    DIFFERENT,
    MAX_FAMILIES,
    NONE,
    Engine,
    is_single,
    lowest,
    new_stamp,
    size_of,
)

OVERLAP_EFFORT = 20.0
SUBSET_EFFORT, COUNTING_EFFORT = 15.0, 22.0  # for each member

_MAX_FAMILY = 30  # rules of a larger family are not counted against each other
_MAX_MEMBERS = 4
# Where the lists of a search for tight sets lie in the scratch array.
_MASKS, _NEEDS, _ROOMS, _ITEMS, _TARGETS, _FOUND = range(0, 6 * 64, 64)
_MOST_FOUND = 64


@kernel
def find_pairs(engine: Engine, most_effort: float) -> None:
    """Offer the moves of the easiest technique that has any."""
    if most_effort >= OVERLAP_EFFORT:
        _find_overlaps(engine)
    if not engine.status[0]["moves"] and most_effort >= 2 * SUBSET_EFFORT:
        _find_subsets(engine)
    if not engine.status[0]["moves"] and most_effort >= 2 * COUNTING_EFFORT:
        _find_countings(engine)


@inlined
def _wanted_values(engine: Engine, number: int) -> int:
    """The values of which the rule may demand more."""
    rule = engine.rules[number]
    is_counted = rule["kind"] == DIFFERENT or (rule["kind"] == COUNT and is_single(rule["values"]))
    return int(rule["values"]) if is_counted and engine.on[number] else 0


@inlined
def _quota(engine: Engine, number: int, value: int) -> tuple[int, int]:
    """The least and the most that a rule still takes of a value that it has a place for."""
    rule = engine.rules[number]
    if engine.on[number] and rule["kind"] == DIFFERENT:
        return int(rule["values"] & value != 0), 1
    if engine.on[number] and rule["kind"] == COUNT and rule["values"] == value:
        sure, _, totals = tally(engine, rule)
        least = lowest(totals)
        while not is_single(totals):
            totals &= totals - 1
        return least - sure, lowest(totals) - sure
    return 0, len(engine.domains)


@inlined
def _is_open_for(engine: Engine, variable: int, value: int) -> bool:
    return bool(engine.domains[variable] & value) and not engine.placed[variable]


@inlined
def _find_overlaps(engine: Engine) -> None:
    """One rule needs so many of a value where it meets another that the other has no more room."""
    for number in range(len(engine.rules)):
        values = _wanted_values(engine, number)
        while values:
            _find_overlaps_of(engine, number, values & -values)
            values &= values - 1


@inlined
def _find_overlaps_of(engine: Engine, number: int, value: int) -> None:
    need = _quota(engine, number, value)[0]
    if need <= 0:
        return
    rule, stamp, shared = engine.rules[number], new_stamp(engine.status, 1), engine.scratch
    others, places, count = engine.scratch[len(engine.rules) :], 0, 0
    for i in range(rule["size"]):
        variable = engine.scopes[rule["start"] + i]
        if _is_open_for(engine, variable, value):
            places += 1
            for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
                other = engine.watches[watch]
                if engine.marks[other] != stamp:
                    engine.marks[other], shared[other], others[count] = stamp, 0, other
                    count += 1
                shared[other] += 1
    for other in others[:count]:
        inside = need - (places - shared[other])
        if other != number and inside > 0 and inside == _quota(engine, other, value)[1]:
            _strike_outside(engine, other, number, value, value)
            _strike_outside(engine, number, other, value, ~value)
            offer(engine, OVERLAP, number, other, value, OVERLAP_EFFORT)


@inlined
def _strike_outside(engine: Engine, number: int, other: int, value: int, values: int) -> None:
    rule = engine.rules[number]
    for i in range(rule["size"]):
        variable = engine.scopes[rule["start"] + i]
        is_outside = _is_open_for(engine, variable, value)
        for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
            is_outside &= engine.watches[watch] != other
        if is_outside:
            strike(engine, variable, values)


@kernel
def _tight_sets(lists: Integers, items: int) -> int:
    """Find the smallest sets of items that need all the room in the targets that they can reach.

    This is Hall's theorem. It lists each set and its targets as masks, and returns their number.
    """
    found = most_need = 0
    for item in range(items):
        most_need = max(most_need, lists[_NEEDS + item])
    for members in range(2, min(_MAX_MEMBERS, items - 1) + 1):
        chosen, item = 0, 0
        while chosen or item < items:
            if item == items:  # go back, to after the last that was chosen
                item -= 1
                while not chosen >> item & 1:
                    item -= 1
                chosen ^= 1 << item
            else:
                trial = chosen | 1 << item
                reach, need, room = _totals(lists, trial)
                if size_of(trial) < members:
                    chosen = trial if room <= members * most_need else chosen
                elif need == room and found < _MOST_FOUND:
                    rivals = _totals(lists, (1 << items) - 1 & ~trial)[0]
                    if rivals & reach:
                        lists[_FOUND + 2 * found], lists[_FOUND + 2 * found + 1] = trial, reach
                        found += 1
            item += 1
        if found:
            break
    return found


@inlined
def _totals(lists: Integers, chosen: int) -> tuple[int, int, int]:
    reach = need = room = 0
    while chosen:
        reach |= lists[_MASKS + lowest(chosen)]
        need += lists[_NEEDS + lowest(chosen)]
        chosen &= chosen - 1
    rest = reach
    while rest:
        room += lists[_ROOMS + lowest(rest)]
        rest &= rest - 1
    return reach, need, room


@inlined
def _find_subsets(engine: Engine) -> None:
    """A few cells of one rule have only as many values, or a few values only as many cells."""
    lists = engine.scratch
    for i in range(_ITEMS - _NEEDS):
        lists[_NEEDS + i] = 1
    for number in range(len(engine.rules)):
        rule = engine.rules[number]
        if rule["kind"] != DIFFERENT or not engine.on[number]:
            continue
        items = 0
        for i in range(rule["size"]):
            variable = engine.scopes[rule["start"] + i]
            if not engine.placed[variable]:
                lists[_MASKS + items], lists[_ITEMS + items] = engine.domains[variable], 1 << i
                items += 1
        for k in range(_tight_sets(lists, int(items))):
            places, values = _items_in(lists, lists[_FOUND + 2 * k]), lists[_FOUND + 2 * k + 1]
            for i in range(rule["size"]):
                strike(engine, engine.scopes[rule["start"] + i], 0 if places >> i & 1 else values)
            offer(engine, NAKED, number, places, values, SUBSET_EFFORT * size_of(values))
        items, rest = 0, rule["values"]
        while rest:
            lists[_MASKS + items], lists[_ITEMS + items] = 0, rest & -rest
            for i in range(rule["size"]):
                is_place = _is_open_for(engine, engine.scopes[rule["start"] + i], rest & -rest)
                lists[_MASKS + items] |= is_place << i
            items += lists[_MASKS + items] != 0
            rest &= rest - 1
        for k in range(_tight_sets(lists, int(items))):
            values, places = _items_in(lists, lists[_FOUND + 2 * k]), lists[_FOUND + 2 * k + 1]
            for i in range(rule["size"]):
                strike(engine, engine.scopes[rule["start"] + i], ~values if places >> i & 1 else 0)
            offer(engine, HIDDEN, number, places, values, SUBSET_EFFORT * size_of(values))


@inlined
def _items_in(lists: Integers, chosen: int) -> int:
    mask = 0
    while chosen:
        mask |= lists[_ITEMS + lowest(chosen)]
        chosen &= chosen - 1
    return mask


@inlined
def _find_countings(engine: Engine) -> None:
    """What a few rules of one family need of a value fills a few of another family."""
    families = values = 0
    sizes = engine.scratch[_FOUND + 2 * _MOST_FOUND :]
    for family in range(MAX_FAMILIES):
        sizes[family] = 0
    for number in range(len(engine.rules)):
        if engine.on[number]:
            sizes[engine.rules[number]["family"]] += 1
            if engine.rules[number]["kind"] <= COUNT:
                families |= 1 << engine.rules[number]["family"]
            values |= _wanted_values(engine, number)
    for family in range(MAX_FAMILIES):
        families &= ~(1 << family) if not 2 < sizes[family] <= _MAX_FAMILY else -1
    while values:
        for first in range(MAX_FAMILIES):
            for second in range(MAX_FAMILIES):
                if first != second and families >> first & families >> second & 1:
                    _count_against(engine, first, second, values & -values)
        values &= values - 1


@inlined
def _count_against(engine: Engine, first: int, second: int, value: int) -> None:
    """A move names each side by a mask of its rules' places in their family, and the family."""
    lists, stamp = engine.scratch, new_stamp(engine.status, 64)
    targets = items = members = 0
    for number in range(len(engine.rules)):
        if engine.rules[number]["family"] == second and engine.on[number]:
            lists[_TARGETS + targets], lists[_ROOMS + targets] = (
                number,
                _quota(engine, number, value)[1],
            )
            targets += 1
    for number in range(len(engine.rules)):
        rule = engine.rules[number]
        if rule["family"] != first or not engine.on[number]:
            continue
        reach, is_usable = 0, True
        for i in range(rule["size"]):
            variable = engine.scopes[rule["start"] + i]
            if _is_open_for(engine, variable, value):
                target = _target_of(engine, variable, second, targets)
                is_usable &= target != NONE and engine.marks[variable] < stamp  # none overlaps
                if engine.marks[variable] < stamp:
                    engine.marks[variable] = stamp + members
                reach |= 1 << max(target, 0)
        need = _quota(engine, number, value)[0]
        if reach and is_usable and need > 0:
            lists[_MASKS + items], lists[_NEEDS + items], lists[_ITEMS + items] = (
                reach,
                need,
                1 << members,
            )
            items += 1
        members += 1
    for k in range(_tight_sets(lists, int(items))):
        chosen, reach = _items_in(lists, lists[_FOUND + 2 * k]), lists[_FOUND + 2 * k + 1]
        for target in range(targets):
            rule = engine.rules[lists[_TARGETS + target]]
            if reach >> target & 1:
                for i in range(rule["size"]):
                    variable = engine.scopes[rule["start"] + i]
                    member = engine.marks[variable] - stamp
                    if not engine.placed[variable] and (member < 0 or not chosen >> member & 1):
                        strike(engine, variable, value)
        sides = chosen * MAX_FAMILIES + first, reach * MAX_FAMILIES + second
        offer(engine, COUNTING, sides[0], sides[1], value, COUNTING_EFFORT * size_of(chosen))


@inlined
def _target_of(engine: Engine, variable: int, family: int, targets: int) -> int:
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        if engine.rules[engine.watches[watch]]["family"] == family:
            for target in range(targets):
                if engine.scratch[_TARGETS + target] == engine.watches[watch]:
                    return target
    return NONE
