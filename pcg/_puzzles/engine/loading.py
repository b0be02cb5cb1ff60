"""Puts a model's rules into an engine, and switches its clues on."""

import math

from pcg._kernels.jit import kernel, subroutine
from pcg._puzzles.engine.tables import LINES, Engine


@kernel
def link(engine: Engine) -> None:
    """Find each rule's scope, and each variable's rules."""
    first_watch, end = engine.first_watch, 0
    engine.late_count, engine.least_effort, engine.has_board = 0, math.inf, 0
    for variable in range(engine.variable_count + 1):
        first_watch[variable] = 0
    for number in range(engine.rule_count):
        rule = engine.rules[number]
        rule.start, end = end, end + rule.size
        rule.end, engine.late_rules[engine.late_count] = end, number
        engine.late_count += rule.kind >= LINES
        if 0 < rule.effort < engine.least_effort:
            engine.least_effort = rule.effort
    for i in range(end):
        first_watch[engine.scopes[i]] += 1
    for variable in range(engine.variable_count):
        first_watch[variable + 1] += first_watch[variable]
    for number in range(engine.rule_count - 1, -1, -1):
        rule = engine.rules[number]
        for i in range(rule.start, rule.end):
            watch = first_watch[engine.scopes[i]] = first_watch[engine.scopes[i]] - 1
            engine.watches[watch], engine.seats[watch] = number, i - rule.start
    switch(engine)


@subroutine
def switch(engine: Engine) -> None:
    """Leave just the clues that the genes show."""
    for number in range(engine.rule_count):
        engine.on[number] = engine.genes[engine.gene_of_rule[number]]
    for variable in range(engine.variable_count):
        is_shown = engine.genes[engine.gene_of_variable[variable]]
        domain = engine.given[variable] if is_shown else engine.whole[variable]
        engine.start[variable] = engine.domains[variable] = domain
