"""A few things that need all the room that they can reach, as in a naked pair or an X-wing."""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.finders.quotas import is_open_for, quota, wanted_values
from pcg._puzzles.engine.moves import COUNTING, HIDDEN, NAKED, effort_for, note, offer, strike
from pcg._puzzles.engine.tables import (
    COUNT,
    DIFFERENT,
    NONE,
    Engine,
    lowest,
    new_stamp,
    size_of,
)

_MOST_MEMBERS = 30  # rules of a larger family are not counted against each other
_MOST_FAMILIES = _MOST_FOUND = 32
# Where the lists of a search for tight sets lie in the scratch array.
_REACHES, _NEEDS, _ROOMS, _ITEMS, _TARGETS, _FOUND, _PATH, _SO_FAR, _FAMILIES = range(0, 9 * 64, 64)
_TARGET_OF = 10 * 64


@subroutine
def _tight_sets(engine: Engine, items: int, size: int, is_weighted: bool) -> int:
    """Find the sets of `size` items that need all the room in the targets that they can reach.

    This is Hall's theorem. It lists each set and its targets as masks, and returns their number.
    """
    lists, found, most_need, depth, item, chosen = engine.scratch, 0, 1, 0, 0, 0
    for i in range(items * is_weighted):
        most_need = max(most_need, lists[_NEEDS + i])
    lists[_SO_FAR] = 0
    while depth or item + size <= items:
        if item + size - depth > items:
            depth -= 1
            item = lists[_PATH + depth]
            chosen ^= 1 << item
        else:
            reach = lists[_SO_FAR + depth] | lists[_REACHES + item]
            room = _total(engine, _ROOMS, reach) if is_weighted else size_of(reach)
            if room <= size * most_need and depth + 1 < size:
                lists[_PATH + depth], lists[_SO_FAR + depth + 1] = item, reach
                depth, chosen = depth + 1, chosen | 1 << item
            elif room <= size * most_need and found < _MOST_FOUND:
                members = chosen | 1 << item
                if room == (_total(engine, _NEEDS, members) if is_weighted else size):
                    lists[_FOUND + 2 * found], lists[_FOUND + 2 * found + 1] = members, reach
                    found += 1
        item += 1
    return found


@inlined
def _total(engine: Engine, first: int, chosen: int) -> int:
    total = 0
    while chosen:
        total += engine.scratch[first + lowest(chosen)]
        chosen &= chosen - 1
    return total


def subsets(engine: Engine, size: int) -> None:
    """A few cells of one rule have only as many values. With a size below 0, it is the reverse."""
    lists, technique = engine.scratch, NAKED if size > 0 else HIDDEN
    for number in range(engine.rule_count):
        rule, items, values = engine.rules[number], 0, 0
        if rule.kind != DIFFERENT or not engine.on[number] or (size < 0 and not rule.values):
            continue
        for i in range(rule.size):
            variable = engine.scopes[rule.start + i]
            if not engine.placed[variable]:
                values |= engine.domains[variable]
                if size_of(engine.domains[variable]) <= size:
                    lists[_REACHES + items], lists[_ITEMS + items] = (
                        engine.domains[variable],
                        1 << i,
                    )
                    items += 1
        if size_of(values) < (2 * abs(size) if rule.values else size + 1):
            continue  # where the rest would be a smaller set of the other kind
        while size < 0 and values:
            places = 0
            for i in range(rule.size):
                places |= (
                    engine.domains[engine.scopes[rule.start + i]] & values & -values != 0
                ) << i
            lists[_REACHES + items], lists[_ITEMS + items] = places, values & -values
            items += size_of(places) <= -size
            values &= values - 1
        for k in range(_tight_sets(engine, int(items), abs(size), False)):
            chosen, reach = _total(engine, _ITEMS, lists[_FOUND + 2 * k]), lists[_FOUND + 2 * k + 1]
            places, values = (chosen, reach) if size > 0 else (reach, chosen)
            for i in range(rule.size):
                if places >> i & 1:
                    note(engine, engine.scopes[rule.start + i])
                strike(
                    engine, engine.scopes[rule.start + i], ~values if places >> i & 1 else values
                )
            effort = effort_for(engine, technique, (abs(size), rule.family, NONE, NONE))
            offer(engine, technique, number, NONE, values, effort)


def countings(engine: Engine, size: int) -> None:
    """What a few rules of one family need of a value fills as many of another family."""
    lists, families, values = engine.scratch, 0, 0
    for number in range(engine.rule_count):
        if engine.on[number] and engine.rules[number].kind <= COUNT:
            values |= wanted_values(engine, number)
            k = 0
            while k < families and lists[_FAMILIES + 2 * k] != engine.rules[number].family:
                k += 1
            if k == families < _MOST_FAMILIES:
                lists[_FAMILIES + 2 * k] = engine.rules[number].family
                lists[_FAMILIES + 2 * k + 1], families = 0, families + 1
            lists[_FAMILIES + 2 * k + 1] += 1
    for first in range(_FAMILIES, _FAMILIES + 2 * families, 2):
        for second in range(_FAMILIES, _FAMILIES + 2 * families, 2):
            sizes = lists[first + 1], lists[second + 1]
            if first != second and size < min(sizes) and max(sizes) <= _MOST_MEMBERS:
                effort = effort_for(engine, COUNTING, (size, lists[first], lists[second], NONE))
                rest, targets = (values, _map_targets(engine, lists[second])) if effort else (0, 0)
                while rest:
                    _count_against(engine, lists[first], targets, rest & -rest, size, effort)
                    rest &= rest - 1


@inlined
def _map_targets(engine: Engine, family: int) -> int:
    lists, targets = engine.scratch, 0
    for variable in range(engine.variable_count):
        lists[_TARGET_OF + variable] = NONE
    for number in range(engine.rule_count):
        rule = engine.rules[number]
        if rule.family == family and engine.on[number] and rule.kind <= COUNT:
            for i in range(rule.start, rule.end):
                lists[_TARGET_OF + engine.scopes[i]] = targets
            lists[_TARGETS + targets], targets = number, targets + 1
    return targets


@inlined
def _count_against(
    engine: Engine, family: int, targets: int, value: int, size: int, effort: float
) -> None:
    """A move notes the rules of the first side, and then those of the second."""
    lists, stamp, items, is_weighted = engine.scratch, new_stamp(engine, 64), 0, False
    spare = 2 * size  # with fewer rules open, the rest are a smaller set the other way round
    for number in range(engine.rule_count):
        rule, reach, is_usable = engine.rules[number], 0, True
        if rule.family != family or not wanted_values(engine, number) & value:
            continue
        for i in range(rule.start, rule.end):
            variable = engine.scopes[i]
            if is_open_for(engine, variable, value):
                target = lists[_TARGET_OF + variable]
                is_usable &= target != NONE and engine.marks[variable] < stamp  # none overlaps
                reach |= 1 << max(target, 0)
        spare -= (reach != 0) + size * (rule.kind == COUNT or not is_usable)
        is_usable &= reach != 0 and (size_of(reach) <= size or rule.kind == COUNT)
        need = quota(engine, number, value)[0] if is_usable else 0
        if need > 0:
            for i in range(rule.start, rule.end):
                engine.marks[engine.scopes[i]] = stamp + items
            lists[_REACHES + items], lists[_NEEDS + items], lists[_ITEMS + items] = (
                reach,
                need,
                number,
            )
            items, is_weighted = items + 1, is_weighted or need > 1
    if items < size or spare > 0:
        return
    for target in range(targets):
        lists[_ROOMS + target] = quota(engine, lists[_TARGETS + target], value)[1]
        is_weighted |= lists[_ROOMS + target] != 1
    for k in range(_tight_sets(engine, int(items), size, is_weighted)):
        chosen, reach = lists[_FOUND + 2 * k], lists[_FOUND + 2 * k + 1]
        for item in range(items):
            if chosen >> item & 1:
                note(engine, lists[_ITEMS + item])
        for target in range(targets):
            rule = engine.rules[lists[_TARGETS + target]]
            if reach >> target & 1:
                note(engine, lists[_TARGETS + target])
                for i in range(rule.start, rule.end):
                    variable = engine.scopes[i]
                    member = engine.marks[variable] - stamp
                    if not engine.placed[variable] and (member < 0 or not chosen >> member & 1):
                        strike(engine, variable, value)
        offer(engine, COUNTING, lists[_ITEMS + lowest(chosen)], size, value, effort)
