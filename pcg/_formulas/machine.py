"""Evaluates a formula for several children at once, a lane each, to share the interpreting cost.

Nothing is undefined. A zero counts as 1 in a divisor or logarithm. Roots and logarithms take the
absolute value, as do fractional powers. Every result is clipped to plus or minus HUGE.
"""

import math
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from pcg._kernels.bits import Floats
from pcg._kernels.jit import inlined

HUGE = 1e300
LANES = 8

TREE_VARIABLES = ("depth", "mean", "visits", "parent_visits", "max")
AGENT_VARIABLES = ("reverses", "repeats", "useless", "explored", "explored_max")
VARIABLES = TREE_VARIABLES + AGENT_VARIABLES
DEPTH, MEAN, VISITS, PARENT_VISITS, MAX = range(5)
REVERSES, REPEATS, USELESS, EXPLORED, EXPLORED_MAX = range(5, 10)

Operator = IntEnum("Operator", "ADD SUBTRACT MULTIPLY DIVIDE POWER SQRT ABS INV LN")

# Each step writes a row of `cells` from one or two others. Variables and constants have rows too.
STEP = np.dtype(
    [
        ("operator", np.int32),
        ("first", np.uint32),
        ("second", np.uint32),
        ("target", np.uint32),
        ("is_shared", np.uint32),  # the same for all of a node's children
    ]
)


class Program(NamedTuple):
    steps: np.ndarray
    cells: Floats  # rows of LANES, starting with the variables
    result: int  # its row
    needs_agent: bool


@inlined
def operate(operator: int, a: float, b: float) -> float:
    if operator == Operator.ADD:
        return _clipped(a + b)
    if operator == Operator.SUBTRACT:
        return _clipped(a - b)
    if operator == Operator.MULTIPLY:
        return _clipped(a * b)
    if operator == Operator.DIVIDE:
        return _clipped(a / (b if b else 1.0))
    if operator == Operator.INV:
        return _clipped(1 / (a if a else 1.0))
    if operator == Operator.SQRT:
        return math.sqrt(abs(a))
    if operator == Operator.ABS:
        return abs(a)
    if operator == Operator.LN:
        return math.log(abs(a) if a else 1.0)
    return _clipped(float(np.power(a if b == np.floor(b) else abs(a), b)))


@inlined
def _clipped(value: float) -> float:
    capped = HUGE if value > HUGE else value
    return -HUGE if capped < -HUGE else capped


@inlined
def run(program: Program, lanes: int) -> None:
    """Evaluate the first `lanes` columns of `cells`, from the variables' rows to row `result`."""
    cells = program.cells
    for i in range(len(program.steps)):
        step = program.steps[i]
        operator, first, second, target = step.operator, step.first, step.second, step.target
        if step.is_shared:
            value = operate(operator, cells[first, 0], cells[second, 0])
            for lane in range(LANES):
                cells[target, lane] = value
        # With the operator fixed and all the lanes taken, a step has no branch.
        elif operator == Operator.ADD:
            _each_lane(cells, step, Operator.ADD, LANES)
        elif operator == Operator.SUBTRACT:
            _each_lane(cells, step, Operator.SUBTRACT, LANES)
        elif operator == Operator.MULTIPLY:
            _each_lane(cells, step, Operator.MULTIPLY, LANES)
        elif operator == Operator.DIVIDE:
            _each_lane(cells, step, Operator.DIVIDE, LANES)
        else:
            _each_lane(cells, step, operator, lanes)


@inlined
def _each_lane(cells: Floats, step: Any, operator: int, lanes: int) -> None:
    first, second, target = step.first, step.second, step.target
    for lane in range(lanes):
        cells[target, lane] = operate(operator, cells[first, lane], cells[second, lane])
