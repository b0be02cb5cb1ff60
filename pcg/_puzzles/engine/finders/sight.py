"""Sets of variables, as bits. Two variables see each other if they must differ."""

from pcg._kernels.jit import inlined, subroutine
from pcg._puzzles.engine.moves import strike
from pcg._puzzles.engine.tables import DIFFERENT, Engine, lowest

MOST_SETS = 80


@subroutine
def map_peers(engine: Engine) -> None:
    if engine.has_peers:
        return
    words, engine.has_peers = engine.words, 1
    for w in range(engine.variable_count * words):
        engine.peers[w] = 0
    for number in range(engine.rule_count):
        rule = engine.rules[number]
        if rule.kind == DIFFERENT and engine.on[number]:
            for i in range(rule.start, rule.end):
                for j in range(rule.start, rule.end):
                    other = engine.scopes[j]
                    engine.peers[engine.scopes[i] * words + (other >> 6)] |= (i != j) << (
                        other & 63
                    )


@inlined
def sees(engine: Engine, first: int, second: int) -> bool:
    return bool(engine.peers[first * engine.words + (second >> 6)] >> (second & 63) & 1)


@subroutine
def set_to_holders(engine: Engine, slot: int, value: int) -> None:
    """Make a set of the open variables that may have a value."""
    for w in range(engine.words):
        engine.sets[slot * engine.words + w] = 0
    for variable in range(engine.variable_count):
        is_holder = (engine.domains[variable] & value != 0) & (not engine.placed[variable])
        engine.sets[slot * engine.words + (variable >> 6)] |= is_holder << (variable & 63)


@inlined
def set_to_seen(engine: Engine, slot: int, source: int, variable: int) -> bool:
    """Make a set of those in another that see a variable. Returns whether there are any."""
    words, found = engine.words, 0
    for w in range(words):
        word = engine.sets[source * words + w] & engine.peers[variable * words + w]
        engine.sets[slot * words + w], found = word, found | word
    return found != 0


@subroutine
def strike_common(engine: Engine, first: int, second: int, value: int) -> bool:
    """Strike a value from the variables that two sets share. Returns whether there are any."""
    before = engine.removal_count
    for w in range(engine.words):
        word = engine.sets[first * engine.words + w] & engine.sets[second * engine.words + w]
        while word:
            strike(engine, 64 * w + lowest(word), value)
            word &= word - 1
    return bool(engine.removal_count > before)


@inlined
def open_values(engine: Engine) -> int:
    values = 0
    for variable in range(engine.variable_count):
        values |= 0 if engine.placed[variable] else engine.domains[variable]
    return values
