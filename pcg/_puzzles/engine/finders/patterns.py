"""Matches local patterns on a board that has a spot for each cell, edge and corner.

A pattern is a run of terms, each an offset, a role and a number. The table lists where each
technique's patterns begin. A move notes the spots of the premises.
"""

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.moves import PATTERN, note, offer, strike
from pcg._puzzles.engine.tables import NONE, STRIDE, Engine
from pcg._puzzles.forms.patterns import CLUE, KNOWN, MARKED

END = -1  # in place of a role
SPOTS = STRIDE * STRIDE


def patterns(engine: Engine, technique: int) -> None:
    if not engine.has_board:
        _map_board(engine)
    table, anchors = engine.patterns, engine.scratch
    pattern, count, role, number = table[technique], 0, int(NONE), 0
    while table[pattern + 1] != END:
        if table[pattern + 1] != role or table[pattern + 2] != number:
            role, number = table[pattern + 1], table[pattern + 2]
            count = _list_anchors(engine, role, number)
        for k in range(count):
            _match(engine, pattern, anchors[k] - table[pattern])
        while table[pattern + 1] != END:
            pattern += 3
        pattern += 3


@inlined
def _map_board(engine: Engine) -> None:
    """It holds each variable and then each rule, plus 1."""
    for spot in range(2 * SPOTS):
        engine.board[spot] = 0
    for variable in range(engine.variable_count):
        engine.board[engine.spots[variable]] = variable + 1
    for number in range(engine.rule_count):
        engine.board[SPOTS + engine.rules[number].spot] = number + 1
    engine.board[0], engine.board[SPOTS], engine.has_board = 0, 0, 1  # what has no spot


@inlined
def _list_anchors(engine: Engine, role: int, number: int) -> int:
    count = 0
    if role == CLUE:
        for i in range(engine.rule_count):
            engine.scratch[count] = engine.rules[i].spot
            count += (engine.rules[i].label == number) & (engine.rules[i].spot != 0) & engine.on[i]
    else:
        for i in range(engine.variable_count):
            engine.scratch[count] = engine.spots[i]
            count += (engine.domains[i] == 1 << number) & (engine.spots[i] != 0)
    return count


@inlined
def _match(engine: Engine, pattern: int, origin: int) -> None:
    """A place that the board lacks is known to have 0."""
    table, term, before = engine.patterns, pattern + 3, engine.removal_count
    while table[term + 1] != END:
        spot, role, number = origin + table[term], table[term + 1], table[term + 2]
        variable = engine.board[spot] - 1
        if role == CLUE:
            rule = engine.board[SPOTS + spot] - 1
            if rule == NONE or engine.rules[rule].label != number or not engine.on[rule]:
                return
        elif role == KNOWN:
            if (1 if variable == NONE else engine.domains[variable]) != 1 << number:
                return
        elif role == MARKED:
            for i in range(engine.variable_count):
                number -= engine.domains[i] == 2
            if number > 0:
                return
        elif variable != NONE:
            strike(engine, variable, ~(1 << number))
        term += 3
    if engine.removal_count > before:
        for premise in range(pattern, term, 3):
            if table[premise + 1] <= KNOWN:
                note(engine, origin + table[premise])
        offer(engine, PATTERN, NONE, NONE, 0, engine.scans[engine.scan].effort)
