"""A digest of all that goes into a kernel, so that an edit compiles just what it changes.

Numba freezes each global that a kernel names, so following those names finds all of it.
"""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

generic_names: dict[Any, str] = {}  # each generic operation -> the name of the methods for it


def kernel_digest(function: FunctionType, classes: Iterable[type]) -> str:
    """`classes` are the named tuples among its arguments, whose methods it may inline."""
    texts: dict[Any, str] = {}
    waiting: list[Any] = [function, *classes]
    while waiting:
        if (item := waiting.pop()) not in texts:
            texts[item], reached = _contents(item)
            waiting += reached
        if not waiting:
            names = {generic_names[found] for found in texts if found in generic_names}
            owners = (found for found in texts if isinstance(found, type))
            methods = (getattr(owner, name, None) for owner in owners for name in names)
            waiting += {m for m in methods if isinstance(m, FunctionType)} - texts.keys()
    return hashlib.sha256("\n".join(sorted(texts.values())).encode()).hexdigest()


@cache
def _contents(item: Any) -> tuple[str, list[Any]]:
    """A function or a class as text, and the functions and classes that it names."""
    name, reached = f"{item.__module__}.{item.__qualname__}", list[Any]()
    if isinstance(item, type):
        return f"{name}{getattr(item, '_fields', '')}", reached

    def text_of(value: Any) -> str:
        if isinstance(value, ModuleType):
            members = vars(value) if value.__name__.startswith("pcg.") else {}
            used = (members[name] for name in names if name in members)
            return value.__name__ + text_of(tuple(m for m in used if not isinstance(m, ModuleType)))
        value = getattr(value, "py_func", None) or getattr(value, "_defn", value)  # undecorated
        if isinstance(value, FunctionType | type):
            reached.extend([value] * value.__module__.startswith("pcg."))
            return f"{value.__module__}.{value.__qualname__}"
        if isinstance(value, CodeType):
            constants = [text_of(c) for c in value.co_consts if c is None or c is not item.__doc__]
            return f"{value.co_code.hex()}{value.co_names}{constants}"
        if isinstance(value, tuple | frozenset):
            parts = [text_of(part) for part in value]
            return f"{text_of(type(value))}{parts if isinstance(value, tuple) else sorted(parts)}"
        return f"{value.dtype}{value.tolist()}" if isinstance(value, np.ndarray) else repr(value)

    names = list(dict.fromkeys(_names_in(item.__code__)))
    named = [item.__globals__[name] for name in names if name in item.__globals__]
    closure = [cell.cell_contents for cell in item.__closure__ or ()]
    return name + text_of((item.__code__, item.__defaults__, *named, *closure)), reached


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
