"""One count bounds the places that it shares with the next, which bounds those of the next.

So "exactly one line at this corner" passes along a diagonal, and two diagonal numbers limit each
other. A move notes each rule from the last back, with the seats and the totals that it was handed.
"""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.filters import tally
from pcg._puzzles.engine.finders.quotas import is_open_for, wanted_values
from pcg._puzzles.engine.moves import RELAY, effort_for, note, offer, strike
from pcg._puzzles.engine.tables import COUNT, NONE, Engine, lowest, new_stamp, size_of

# The fields of an entry in the queue, which follows four lists by rule in the scratch array.
_RULE, _PART, _TOTALS, _BEFORE, _LENGTH, _FIELDS = range(6)


def relays(engine: Engine, size: int) -> None:
    """Offer the shortest that decide anything, of at most `size` rules."""
    work, rules = engine.scratch, engine.rule_count
    at = end = 4 * rules
    for number in range(rules):
        rule, seats = engine.rules[number], 0
        if rule.kind == COUNT and rule.size < 62 and wanted_values(engine, number):
            for i in range(rule.size):
                seats |= is_open_for(engine, engine.scopes[rule.start + i], rule.values) << i
        work[number] = seats
        if size_of(seats) > 1:
            sure, _, totals = tally(engine, rule)
            work[rules + number], end = totals >> sure, _add(engine, end, number, 0, 1, NONE)
    while at < end and work[at + _LENGTH] <= size:
        if work[at + _LENGTH] > 1:
            before = engine.move_count
            _conclude(engine, at)
            size = work[at + _LENGTH] if engine.move_count > before else size
        if work[at + _LENGTH] < size:
            end = _pass_on(engine, at, end)
        at += _FIELDS


@subroutine
def _add(engine: Engine, end: int, rule: int, part: int, totals: int, before: int) -> int:
    work = engine.scratch
    if end + _FIELDS > 16 * engine.room:
        return end
    work[end + _RULE], work[end + _PART], work[end + _TOTALS] = rule, part, totals
    work[end + _BEFORE] = before
    work[end + _LENGTH] = 1 if before == NONE else work[before + _LENGTH] + 1
    return end + _FIELDS


@subroutine
def _totals_on(engine: Engine, rule: int, part: int, handed: int, target: int) -> int:
    """The totals that a rule allows on some seats, if those of `part` have one of `handed`."""
    size, inside, outside = size_of(part), size_of(target & part), size_of(target & ~part)
    others, found = size_of(engine.scratch[rule]) - size, 0
    while handed:
        total = lowest(handed)
        rests = engine.scratch[engine.rule_count + rule] >> total & (2 << others) - 1
        while rests:
            rest = lowest(rests)
            low = max(0, total - size + inside) + max(0, rest - others + outside)
            found |= (2 << min(total, inside) + min(rest, outside)) - (1 << low)
            rests &= rests - 1
        handed &= handed - 1
    return found


@inlined
def _conclude(engine: Engine, at: int) -> None:
    work, before = engine.scratch, engine.removal_count
    number, part, length = work[at + _RULE], work[at + _PART], work[at + _LENGTH]
    rule = engine.rules[number]
    for target in (part, work[number] & ~part):
        totals = _totals_on(engine, number, part, work[at + _TOTALS], target)
        if totals == 1 or totals == 1 << size_of(target):
            for i in range(rule.size):
                if target >> i & 1:
                    gone = rule.values if totals == 1 else ~rule.values
                    strike(engine, engine.scopes[rule.start + i], gone)
    if engine.removal_count > before:
        first = number
        while at != NONE:
            for field in (_RULE, _PART, _TOTALS):
                note(engine, work[at + field])
            first, at = work[at + _RULE], work[at + _BEFORE]
        effort = effort_for(engine, RELAY, (length, engine.rules[first].family, rule.family, NONE))
        offer(engine, RELAY, number, NONE, rule.values, effort)


@inlined
def _pass_on(engine: Engine, at: int, end: int) -> int:
    """Hand each neighbour the totals of the seats that it shares, where those are news to it."""
    work, number, before = engine.scratch, engine.scratch[at + _RULE], engine.scratch[at + _BEFORE]
    rule, mine, theirs = engine.rules[number], 2 * engine.rule_count, 3 * engine.rule_count
    stamp = new_stamp(engine, 2)
    for turn in range(2):  # the first finds what each shares
        seats = work[number]
        while seats:
            variable = engine.scopes[rule.start + lowest(seats)]
            for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
                other = engine.watches[watch]
                if not turn:
                    if engine.marks[other] != stamp:
                        engine.marks[other], work[mine + other], work[theirs + other] = stamp, 0, 0
                    work[mine + other] |= seats & -seats
                    work[theirs + other] |= 1 << (engine.seats[watch] & 63)
                elif engine.marks[other] == stamp and size_of(work[mine + other]) > 1:
                    engine.marks[other] = stamp + 1
                    is_back = other == number or (before != NONE and other == work[before + _RULE])
                    if not is_back and work[other] and engine.rules[other].values == rule.values:
                        end = _hand(
                            engine, at, end, other, work[mine + other], work[theirs + other]
                        )
            seats &= seats - 1
    return end


@inlined
def _hand(engine: Engine, at: int, end: int, other: int, mine: int, theirs: int) -> int:
    work, number = engine.scratch, engine.scratch[at + _RULE]
    totals = _totals_on(engine, number, work[at + _PART], work[at + _TOTALS], mine)
    known = _totals_on(engine, other, 0, 1, theirs)
    if work[at + _BEFORE] != NONE:  # or else a shorter relay tells it as much
        known &= _totals_on(engine, number, 0, 1, mine)
    return _add(engine, end, other, theirs, totals, at) if known & ~totals else end
