"""The moves on offer to a solver, and how one is made.

A move is a technique, the rules behind it, and the values that it removes. A placed value leaves
its neighbours' domains without saying, as do the results of a rule whose effort is 0.
"""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.filters import BROKEN, NARROWS, narrow
from pcg._puzzles.engine.tables import COUNT, DIFFERENT, LINES, NONE, Engine, is_single
from pcg._puzzles.forms.techniques import ENGINE_TECHNIQUES

(
    ONLY_PLACE,
    ONE_RULE,
    ONLY_VALUE,
    IMPLIED,
    PATTERN,
    OVERLAP,
    REQUIRED,
    NAKED,
    HIDDEN,
    COUNTING,
    CROWDING,
    PACKING,
    RELAY,
    WAYS,
    TWO_LINKS,
    XY_CHAIN,
    XYZ_WING,
    W_WING,
    COLOURING,
    SHORT_LOOP,
    COLOURS,
    ENCLOSURE,
    BOTTLENECK,
    CHAIN,
    TRIAL,
) = range(len(ENGINE_TECHNIQUES))

Traits = tuple[int, int, int, int]


@inlined
def strike(engine: Engine, variable: int, values: int) -> None:
    """Add to the move that is being put together, if the variable has any of these values."""
    if engine.domains[variable] & values:
        add_removal(engine, variable, values & engine.domains[variable])


@inlined
def add_removal(engine: Engine, variable: int, values: int) -> None:
    if engine.removal_count < engine.capacity:
        removal = engine.removals[engine.removal_count]
        removal.variable, removal.values = variable, values
        engine.removal_count += 1


@inlined
def note(engine: Engine, number: int) -> None:
    """Add to what that move rests on. Each technique has its own notes."""
    if engine.note_count < engine.capacity:
        engine.notes[engine.note_count] = number
        engine.note_count += 1


@subroutine
def offer(engine: Engine, technique: int, rule: int, other: int, value: int, effort: float) -> None:
    """Finish that move, unless it removes nothing or its effort is 0."""
    first = first_note = 0
    if engine.move_count:
        last = engine.moves[engine.move_count - 1]
        first, first_note = last.end, last.end_note
    if effort and engine.removal_count > first and engine.note_count < engine.capacity:
        move = engine.moves[engine.move_count]
        move.technique, move.rule, move.other, move.value = technique, rule, other, value
        move.first, move.end, move.effort = first, engine.removal_count, effort
        move.first_note, move.end_note = first_note, engine.note_count
        engine.move_count += 1
    else:
        engine.removal_count, engine.note_count = first, first_note


@subroutine
def strike_by_cause(engine: Engine, number: int, cause: int) -> None:
    """Put together what a filter has just found by one cause, which is then used up."""
    rule = engine.rules[number]
    for i in range(rule.size):
        variable = engine.scopes[rule.start + i]
        if engine.causes[i] == cause and engine.keep[i] != engine.domains[variable]:
            strike(engine, variable, ~engine.keep[i])
            engine.keep[i] = engine.domains[variable]


@subroutine
def key_for(engine: Engine, technique: int, traits: Traits) -> int:
    """The first key that fits, or NONE. Longer keys come first."""
    for number in range(engine.key_count):
        key = engine.keys[number]
        if (
            key.technique == technique
            and _fits(key.first, traits[0]) & _fits(key.second, traits[1])
            and _fits(key.third, traits[2]) & _fits(key.fourth, traits[3])
        ):
            return number
    return NONE


@inlined
def _fits(wanted: int, trait: int) -> bool:
    return (wanted == NONE) | (wanted == trait)


@subroutine
def effort_for(engine: Engine, technique: int, traits: Traits) -> float:
    """That of a move which a finder has found, or 0 if it belongs to a later rung or to none."""
    number, scan = key_for(engine, technique, traits), engine.scans[engine.scan]
    if number == NONE:
        return 0.0
    if engine.keys[number].rung <= scan.rung:
        return float(scan.effort)
    engine.refused[scan.search] = min(engine.refused[scan.search], engine.keys[number].rung)
    return 0.0


@inlined
def clear_moves(engine: Engine) -> None:
    engine.move_count = engine.removal_count = engine.note_count = 0


@inlined
def make_moves(engine: Engine, most_effort: float) -> None:
    """Make the moves on offer that are easy enough, and then all that goes without saying."""
    for number in range(engine.move_count):
        move = engine.moves[number]
        if move.effort <= most_effort:
            for i in range(move.first, move.end):
                _remove(engine, engine.removals[i].variable, engine.removals[i].values, move.rule)
    clear_moves(engine)
    while engine.quiet_count and engine.failed == NONE:
        engine.quiet_count -= 1
        number = engine.quiet[engine.quiet_count]
        rule, engine.dirty[number] = engine.rules[number], False
        if narrow_or_fail(engine, number):
            for i in range(rule.size):
                variable, gone = engine.scopes[rule.start + i], ~engine.keep[i]
                if not engine.domains[variable] & gone:
                    continue
                if not rule.is_tacit or engine.is_hidden[variable]:
                    _remove(engine, variable, gone, number)
                elif rule.kind != COUNT:  # so a step must still write the last value in
                    _take_away(engine, variable, gone & engine.masks[rule.start + i], number)


@inlined
def narrow_or_fail(engine: Engine, rule: int) -> bool:
    """Whether the rule has anything to remove. One that is broken is noted."""
    verdict = narrow(engine, rule)
    if verdict == BROKEN:
        engine.failed = rule
    return verdict == NARROWS


@subroutine
def _remove(engine: Engine, variable: int, values: int, rule: int) -> None:
    _take_away(engine, variable, values, rule)
    if is_single(engine.domains[variable]) and not engine.placed[variable]:
        place(engine, variable)


@inlined
def _take_away(engine: Engine, variable: int, values: int, rule: int) -> None:
    domain = engine.domains[variable]
    if not domain & ~values:
        watch = engine.first_watch[variable]
        is_unruled = rule == NONE and watch < engine.first_watch[variable + 1]
        engine.failed = engine.watches[watch] if is_unruled else max(rule, 0)
        engine.clashes += 1
    elif domain & values:
        engine.domains[variable] = domain & ~values
        for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
            if not engine.dirty[engine.watches[watch]]:
                touch(engine, engine.watches[watch])


@inlined
def touch(engine: Engine, number: int) -> None:
    """Have a rule read again. One that is switched off stays dirty, and so is never listed."""
    rule, engine.dirty[number] = engine.rules[number], True
    if not rule.effort:
        place = 0 if rule.kind >= LINES else engine.quiet_count  # such a rule is read last
        engine.quiet[engine.quiet_count] = engine.quiet[0]
        engine.quiet[place] = number
        engine.quiet_count += 1
    elif not rule.is_implied:
        if not engine.bounds[number]:
            engine.due[engine.due_count] = number
            engine.due_count += 1
        engine.bounds[number] = rule.effort


@subroutine
def place(engine: Engine, variable: int) -> None:
    engine.placed[variable] = True
    engine.open -= not engine.is_hidden[variable]
    value = engine.domains[variable]
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        number = engine.watches[watch]
        rule = engine.rules[number]
        if rule.kind == DIFFERENT and engine.on[number]:
            for i in range(rule.start, rule.end):
                other = engine.scopes[i]
                if engine.domains[other] & value and other != variable:
                    _take_away(engine, other, value, number)
