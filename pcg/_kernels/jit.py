"""How kernels are compiled: lazily, cached, and free of the GIL.

A kernel allocates nothing, so reference counting is off and a named tuple of arrays costs nothing
to pass. The price: no new arrays, no slice assignment, and no array as a result.
"""

import hashlib
import logging
import pickle
import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial, wraps
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.core import event, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.extending import intrinsic, is_jitted, overload, register_jitable

from pcg._kernels import cache as disk
from pcg._kernels.ahead import note_compile
from pcg._kernels.digest import generic_names, kernel_digest
from pcg._kernels.pipeline import KernelCompiler

_F = TypeVar("_F", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "_nrt": False, "pipeline_class": KernelCompiler}
_HELPER_OPTIONS = {"no_cfunc_wrapper": True, **_OPTIONS}  # a wrapper would compile it all again
_compiling = threading.RLock()
_entries: dict[Hashable, Callable[..., Any]] = {}  # since a book binds hundreds of searches


def kernel(function: _F) -> _F:
    """Compile `function` on its first call."""
    return cast(_F, _dispatcher(function))


def inlined(function: _F) -> _F:
    """Mark a function to be inlined into the kernels that call it. Python can still call it."""
    return cast(_F, register_jitable(forceinline=True, **_HELPER_OPTIONS)(function))


def subroutine(function: _F) -> _F:
    """Mark a function for kernels to call, where it is too large to inline into each of them."""
    return cast(_F, register_jitable(**_HELPER_OPTIONS)(function))


def generic(default: _F) -> _F:
    """Mark a kernel operation that dispatches on the class of its first argument, a named tuple.

    That class's method of the same name is inlined, or `default` if it has none.
    """

    @wraps(default)
    def call(owner: Any, *arguments: Any) -> Any:
        return getattr(type(owner), default.__name__, default)(owner, *arguments)

    def choose(owner: Any, *arguments: Any) -> Any:
        return getattr(owner.instance_class, default.__name__, default)

    overload(call, jit_options={"forceinline": True, **_HELPER_OPTIONS}, strict=False)(choose)
    generic_names[call] = default.__name__
    return cast(_F, call)


class Callback(NamedTuple):
    """A kernel to be passed to another kernel, with examples of the arguments it will get."""

    function: Callable[..., Any]
    examples: tuple[Any, ...]

    def compile(self) -> Any:
        """Its signature, once it is compiled for those arguments."""
        dispatcher: Any = self.function
        dispatcher.compile(types := tuple(map(numba.typeof, self.examples)))
        return dispatcher.overloads[types].signature


def bind(function: Callable[..., Any], *arguments: Any) -> Callable[..., Any]:
    """Compile `function` for these arguments, which may be Callbacks, and return it bound to them.

    Callbacks pass as typed function pointers: a bare kernel would miss the cache in every process.
    """
    forms: dict[int, Any] = {}
    if (key := (function, _form_of(arguments, forms))) not in _entries:
        [result] = cast(Any, compiled(function, *arguments)).overloads.values()
        for callback in (a for a in arguments if isinstance(a, Callback)):
            callback.compile()
        _entries[key] = result.entry_point
    values = (a.function if isinstance(a, Callback) else a for a in arguments)
    return partial(_entries[key], *values)


def compiled(function: Callable[..., Any], *examples: Any) -> Callable[..., Any]:
    """Compile `function` as a kernel that accepts only the types of these example arguments."""
    with _compiling:
        specialised: Callable[..., Any] = _specialise(function, tuple(map(_type_of, examples)))
    return specialised


def unchecked(function: _F) -> _F:
    """A kernel for Python to call very often, and always with the types of its first call.

    It skips Numba's look at the types, which takes longer than a small kernel does.
    """
    dispatcher: Any = function
    entries: list[Callable[..., Any]] = []

    def call(*arguments: Any) -> Any:
        if not entries:
            with _compiling:
                entries.append(dispatcher.compile(tuple(map(numba.typeof, arguments))))
        return entries[0](*arguments)

    return cast(_F, call)


def address_of(specialised: Any) -> int:
    """The machine address of a kernel that `compiled` returned, for `call_at`."""
    [result] = specialised.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


@intrinsic  # type: ignore[untyped-decorator]
def call_at(_typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call a kernel that returns nothing, with a tuple of exactly the types that it takes."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        convention, nothing = context.call_conv, numba.types.none
        pointer = convention.get_function_type(nothing, arguments.types).as_pointer()
        callee = builder.inttoptr(values[0], pointer)
        items = [builder.extract_value(values[1], i) for i in range(len(arguments.types))]
        status, _ = convention.call_function(builder, callee, nothing, arguments.types, items)
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return numba.types.none(address, arguments), generate


def _type_of(argument: Any) -> Any:
    if not isinstance(argument, Callback):
        return numba.typeof(argument)
    function = cast(Any, argument.function).py_func
    returned = function.__module__.startswith("pcg.") and function.__annotations__.get("return")
    if returned == tuple[float, float]:  # so another core can compile it while we do its caller
        types = map(numba.typeof, argument.examples)
        return numba.types.FunctionType(numba.typeof((0.0, 0.0))(*types))
    return numba.types.FunctionType(argument.compile())


def _form_of(value: Any, known: dict[int, Any]) -> Any:
    """A quick key for a value's type. `known` has those of the tuples that were met before."""
    if isinstance(value, np.ndarray):
        return type(value), value.dtype, value.ndim, value.flags.num
    if type(value) is int and -(2**63) <= value < 2**63:
        return int
    if isinstance(value, tuple):
        if id(value) not in known:
            known[id(value)] = type(value), *[_form_of(item, known) for item in value]
        return known[id(value)]
    if type(value) in (bool, float):
        return type(value)
    return value if is_jitted(value) else numba.typeof(value)


@cache
def _specialise(function: Any, argument_types: tuple[Any, ...]) -> Any:
    # A copy with a name of its own, since two named tuples of one shape print as the same type.
    classes = [getattr(argument, "instance_class", None) for argument in argument_types]
    digest = hashlib.sha256(repr((argument_types, classes)).encode()).hexdigest()[:16]
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{digest}"
    dispatcher = _dispatcher(copy)
    dispatcher.compile(argument_types)
    dispatcher.disable_compile()
    return dispatcher


def _dispatcher(function: Callable[..., Any]) -> Any:
    dispatcher: Any = numba.njit(function, nogil=True, **_OPTIONS)
    if is_jitted(dispatcher) and function.__module__.startswith("pcg."):
        dispatcher._cache = _KernelCache(function)
        dispatcher.get_compile_result = _by_identity(dispatcher.get_compile_result)
    return dispatcher


def _by_identity(find: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Numba looks a callback up whenever it is passed, which takes as long as ten evaluations."""
    known: dict[int, tuple[Any, Any]] = {}

    def remembered(signature: Any) -> Any:
        if id(signature) not in known:
            known[id(signature)] = signature, (result := find(signature))
            result.library.get_pointer_to_function = cache(result.library.get_pointer_to_function)
        return known[id(signature)][1]

    return remembered


class _KernelCache(NullCache):  # type: ignore[misc]
    """Takes the place of Numba's cache, whose shared index two processes or a full disk can spoil.

    Here each signature of a kernel has a file of its own, with a checksum.
    """

    def __init__(self, function: Any) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if not (data := disk.load(file := self._file_for(signature, context.codegen()))):
            note_compile()
            disk.claim(file)
            data = disk.load(file)
        with suppress(Exception):  # there is no file, or a class that the signature names is gone
            stored, payload = pickle.loads(data or b"")
            if stored == signature:
                disk.release(file)
                return CompileResult._rebuild(context, *payload)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        file = self._file_for(signature, result.codegen)
        if not result.library.has_dynamic_globals:  # which are addresses in this process
            disk.save(file, serialize.dumps((signature, result._reduce())))
        disk.release(file)

    def _file_for(self, signature: Any, codegen: Any) -> str:
        code = kernel_digest(self._function, _classes_in(signature))
        key = repr((code, signature, codegen.magic_tuple(), _compiler_version()))
        return f"{self._function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.nbc"


def _classes_in(types: Iterable[Any]) -> Iterator[type]:
    for kind in types:
        if isinstance(kind, numba.types.BaseTuple):
            yield from _classes_in(kind.types)
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class


@cache
def _compiler_version() -> tuple[object, ...]:
    names = "jit", "pipeline", "tables"
    ours = (Path(__file__).with_name(f"{name}.py").read_bytes() for name in names)
    digest = hashlib.sha256(b"".join(ours)).hexdigest()
    return digest, sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Warns of the delay, once, when one of pcg's kernels is not cached and must be compiled."""

    has_warned = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if module.startswith("pcg.") and not self.has_warned:
            self.has_warned = True
            when = " the first time."
            if not disk.is_writable():
                when = (
                    f" every time, since it cannot write in {disk.cache_folder().parent}. "
                    f"Set NUMBA_CACHE_DIR to a folder of your own."
                )
            message = "pcg is compiling its search code, which takes a little while%s"
            logging.getLogger("pcg").warning(message, when)

    def on_end(self, ended: Any) -> None:
        if ended.is_failed:
            disk.release()


event.register("numba:compile", _CompileNotice())
