"""Digests a plugin that is given as a class or an object, from its code and data in memory."""

import dis
import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from pcg._experiments.data_files import CannotTellError, file_digest, files_named
from pcg._experiments.sources import Reach, is_library

# Code that uses one of these names can reach what no walk over its objects would find.
_OPAQUE = {"open", "read_text", "read_bytes", "eval", "exec", "globals", "__import__"}
_OPAQUE |= {"import_module", "modules", "environ", "getenv", "subprocess", "system", "CDLL"}
_BOOKKEEPING = {"__dict__", "__weakref__", "__slotnames__", "__firstlineno__", "_abc_impl"}
_MAX_OBJECTS = 2_000_000


class LiveDigest:
    """Walks all that an object refers to. Whatever is installed is only noted, in `reach`."""

    def __init__(self) -> None:
        self.reach = Reach(set(), set(), set())
        self._seen: dict[int, tuple[int, Any]] = {}  # holds each object, so that no id is reused

    def of(self, value: Any) -> str:
        hasher = hashlib.sha256()
        for word in self._words(value):
            hasher.update(b"%d %b" % (len(word), word))
        return hasher.hexdigest()

    def _words(self, root: Any) -> Iterator[bytes]:
        waiting = [root]
        while waiting:
            kind = type(value := waiting.pop())
            if kind is bytes:
                yield from (b"bytes", value)
            elif kind in (type(None), type(...), bool, int, float, complex):
                yield ascii(value).encode()
            elif kind is str or isinstance(value, Path):
                yield ascii(value).encode()
                files = files_named(value, has_folders=kind is not str or os.sep in value)
                yield from (file_digest(file).encode() for file in files)
            elif id(value) in self._seen:
                yield b"again %d" % self._seen[id(value)][0]
            elif len(self._seen) > _MAX_OBJECTS:
                raise CannotTellError
            else:
                if kind not in (tuple, frozenset):  # Python shares equal ones as it sees fit
                    self._seen[id(value)] = len(self._seen), value
                parts = self._parts(value)
                yield f"{kind.__name__} {len(parts)}".encode()
                waiting += parts

    def _parts(self, value: Any) -> list[Any]:
        if type(value) in (list, tuple):
            return list(value)
        if type(value) in (dict, MappingProxyType):
            return [*value.keys(), *value.values()]
        if type(value) in (set, frozenset):  # their order differs from one process to the next
            return sorted(map(self.of, value))
        if isinstance(value, CodeType):
            return self._code_parts(value)
        if isinstance(value, ModuleType):
            members = {n: v for n, v in vars(value).items() if not n.startswith("__")}
            return [value.__name__] if self._is_installed(value.__name__) else [members]
        if isinstance(value, type | FunctionType):
            return self._definition_parts(value)
        if isinstance(value, property):
            return [value.fget, value.fset]
        if isinstance(value, cached_property):
            return [value.func]
        if callable(value) or isinstance(value, classmethod):  # such as a Numba function
            for name in ("__func__", "__wrapped__"):
                if wrapped := getattr(value, name, None):
                    return [wrapped, getattr(value, "__self__", None), type(value)]
        recipe = value.__reduce_ex__(4)
        if isinstance(recipe, str):  # the name of a compiled function, or of a constant
            module = getattr(value, "__module__", None) or type(value).__module__
            if not self._is_installed(module):
                raise CannotTellError
            return [module, recipe]
        return [list(part) if isinstance(part, Iterator) else part for part in recipe]

    def _definition_parts(self, value: Any) -> list[Any]:
        name, module = value.__qualname__, value.__module__ or "__main__"
        if isinstance(value, type):
            members = {n: v for n, v in vars(value).items() if n not in _BOOKKEEPING}
            is_installed = self._is_installed(module)
            return [module, name] if is_installed else [name, value.__bases__, members]
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        if self._is_installed(value.__globals__.get("__name__", "__main__")):
            return [module, name, *cells * ("<locals>" in value.__code__.co_qualname)]
        names = sorted(_names_in(value.__code__))
        used = {n: value.__globals__[n] for n in names if n in value.__globals__}
        self.reach.pcg.update(f"pcg.{n}" for n in names if "pcg" in names)
        return [value.__code__, value.__defaults__, value.__kwdefaults__, cells, used, vars(value)]

    def _code_parts(self, code: CodeType) -> list[Any]:
        if _OPAQUE.intersection(code.co_names):
            raise CannotTellError
        imports = (step for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
        modules = [import_module(step.argval) for step in imports]
        tables = code.co_consts, code.co_names, code.co_varnames, code.co_exceptiontable
        return [code.co_code, *tables, *modules]

    def _is_installed(self, module: str) -> bool:
        """Note where a module is from, and say whether its version stands for its contents."""
        top = module.partition(".")[0]
        if top == "pcg":
            self.reach.pcg.add(module)
        elif is_library(top):
            self.reach.libraries.add(top)
        else:
            if module != "__main__" and (file := getattr(sys.modules.get(module), "__file__", "")):
                self.reach.files.add(Path(file))
            return False
        return True


def _names_in(code: CodeType) -> set[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(_names_in, inner))
