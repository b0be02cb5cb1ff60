"""Formulas as text and as trees. A tree is a leaf's name, or a symbol and its arguments."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pcg._base.errors import InputError, one_of
from pcg._formulas.machine import (
    AGENT_VARIABLES,
    HUGE,
    LANES,
    STEP,
    VARIABLES,
    Operator,
    Program,
    operate,
)
from pcg._search.spaces.space import Expression, Space

MAX_LENGTH = 1000

BINARY = dict(zip("+-*/^", list(Operator)[:5], strict=True))
UNARY = dict(zip(("sqrt", "abs", "inv", "ln"), list(Operator)[5:], strict=True))
CONSTANTS = [f"{sign}{n}" for sign in ("", "-") for n in (0.1, 0.25, 0.5, 1, 2, 5, 10, 30)]

# Equations 3 to 10 are those of Bravi, Khalifa, Holmgård and Togelius.
PRESETS = {
    "ucb1": "mean + sqrt(2 * ln(parent_visits) / visits)",
    "exploit": "mean",
    "mixmax": "0.25 * max + 0.75 * mean + sqrt(2 * ln(parent_visits) / visits)",
    "eq3": "max * (max^9 * depth + 1) - 0.25",
    "eq4": "max + depth + 1 / explored + 1.25",
    "eq5": "mean + 1 / (visits^2 * sqrt(depth) * (depth * sqrt(0.2 * depth * max) + 1))",
    "eq6": "sqrt(max) + 2 * mean - mean / reverses"
    " - (ln(mean) / sqrt(explored_max + mean^-0.25) + sqrt(useless))^explored_max",
    "eq7": "mean + (10 + mean^mean / parent_visits)^(-1 / ln(parent_visits))",
    "eq8": "mean + max / (parent_visits * explored * (2 * mean)^(0.2 * visits))"
    " * inv(depth - 1 / (2 / max + 2 * useless / mean + 2 * ln(mean) + 1 / parent_visits))",
    "eq9": "mean + sqrt(depth) / visits",
    "eq10": "(parent_visits + max)^(parent_visits + max)",
}

_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_SHARED = ("depth", "parent_visits", "explored_max")
_TYPOGRAPHY = str.maketrans({"^": "**", "×": "*", "·": "*", "\u2212": "-", "÷": "/"})


def parse(text: str) -> Expression:
    """Parse a preset's name or an arithmetic expression into a tree. Nothing is evaluated."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A formula may have {MAX_LENGTH:,} characters at most.")
    plain = " ".join(text.lower().strip("\"' ").split())
    source = PRESETS.get(plain, plain).translate(_TYPOGRAPHY)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _tree(ast.parse(source, mode="eval").body)
    except InputError:
        raise
    except (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError) as error:
        if isinstance(error, RecursionError | MemoryError) or "too many nested" in str(error):
            raise InputError(
                "This is not a formula that pcg can read, as it is nested too deeply. "
                "Write it more simply."
            ) from None
        raise InputError(
            f"{text!r} is not a formula. Use numbers, variables, + - * / ^, brackets, and "
            f"{', '.join(UNARY)}, as in: {PRESETS['eq9']}"
        ) from None


def _tree(node: ast.expr) -> Expression:
    match node:
        case ast.Constant(value=int() | float() as value) if abs(value) <= HUGE:
            return _numeral(float(value))
        case ast.Name(id=name) if name in PRESETS:
            return parse(name)
        case ast.Name(id=name):
            return one_of("variable or preset", name, [*VARIABLES, *PRESETS])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            inner = _tree(operand)
            return ("*", "-1", inner) if (number := _value(inner)) is None else _numeral(-number)
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _SYMBOLS:
            return _SYMBOLS[type(operator)], _tree(left), _tree(right)
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]):
            return one_of("function", "ln" if name == "log" else name, UNARY), _tree(argument)
    raise SyntaxError


def _numeral(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def _value(tree: Expression) -> float | None:
    return float(tree) if isinstance(tree, str) and tree not in VARIABLES else None


def text_of(tree: Expression, precedence: int = 0) -> str:
    if isinstance(tree, str):
        return f"({tree})" if tree.startswith("-") and precedence > 1 else tree
    symbol, *arguments = tree
    if symbol in UNARY:
        return f"{symbol}({text_of(arguments[0])})"
    own = _PRECEDENCE[symbol]
    left, right = text_of(arguments[0], own + (symbol == "^")), text_of(arguments[1], own + 1)
    text = f"{left}^{right}" if symbol == "^" else f"{left} {symbol} {right}"
    return f"({text})" if own < precedence else text


def simplified(tree: Expression) -> Expression:
    """An equivalent tree, with constants folded and operations that do nothing dropped."""
    if isinstance(tree, str):
        return tree
    symbol, arguments = tree[0], [simplified(argument) for argument in tree[1:]]
    first, last, values = arguments[0], arguments[-1], [_value(a) for a in arguments]
    if values[0] is not None and values[-1] is not None:
        with np.errstate(all="ignore"):
            return _numeral(operate((BINARY | UNARY)[symbol], values[0], values[-1]))
    if symbol in BINARY:
        neutral = 0 if symbol in "+-" else 1
        if values[1] == neutral or (values[0] == neutral and symbol in "+*"):
            return first if values[1] == neutral else last
        if (symbol == "*" and 0 in values) or (symbol == "-" and first == last):
            return "0"
    elif symbol == "abs" and (first in VARIABLES or first[0] in ("abs", "sqrt")):
        return first
    elif symbol in ("sqrt", "ln") and first[0] == "abs":
        return symbol, first[1]
    return symbol, *arguments


def symbols_of(tree: Expression) -> Iterator[str]:
    """Yield the tree's symbols in prefix order."""
    waiting = [tree]  # not by recursion, as a user's formula can be hundreds deep
    while waiting:
        if isinstance(part := waiting.pop(), str):
            yield part
        else:
            yield part[0]
            waiting += reversed(part[1:])


def program_of(tree: Expression, *, has_agent: bool) -> Program:
    symbols = list(symbols_of(tree))
    if (agent_only := sorted({*symbols} & {*AGENT_VARIABLES})) and not has_agent:
        raise InputError(f"A formula can use {agent_only[0]} only in a video game.")
    rows: dict[Any, int] = {name: row for row, name in enumerate(VARIABLES)}
    constants, steps = dict[int, float](), []
    varying = {rows[name] for name in VARIABLES if name not in _SHARED}
    operators, operands = BINARY | UNARY, list[int]()
    for symbol in reversed(symbols):
        arguments = [operands.pop() for _ in range(2 if symbol in BINARY else symbol in UNARY)]
        part = (symbol, *arguments) if arguments else symbol
        if part not in rows:
            rows[part] = row = len(rows)
            if arguments:
                is_shared = varying.isdisjoint(arguments)
                varying |= set() if is_shared else {row}
                steps.append((operators[symbol], arguments[0], arguments[-1], row, is_shared))
            else:
                constants[row] = float(symbol)
        operands.append(rows[part])
    cells = np.zeros((len(rows), LANES))
    for row, value in constants.items():
        cells[row] = value
    return Program(np.array(steps, STEP), cells, operands[0], bool(agent_only))


def formula_space(variables: Sequence[str], max_nodes: int) -> Space:
    """The space of formula trees over Bravi et al.'s primitives, with UCB1 as its example."""
    arities = dict.fromkeys([*variables, *CONSTANTS], 0)
    arities |= dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2)
    space = Space.of_trees(arities, max_nodes=max_nodes)
    space._example = [space._symbols.index(symbol) for symbol in symbols_of(parse("ucb1"))]
    return space
