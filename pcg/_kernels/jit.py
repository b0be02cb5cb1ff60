"""How kernels are compiled: lazily, cached, and free of the GIL.

A kernel allocates nothing, so reference counting is off and a named tuple of arrays costs nothing
to pass. The price: no new arrays, no slice assignment, and no array as a result.
"""

import hashlib
import logging
import threading
from collections.abc import Callable
from functools import cache, partial, wraps
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast

import numba
from numba.core import cgutils, event
from numba.extending import intrinsic, overload, register_jitable

from pcg._kernels.cache import cache_folder

_F = TypeVar("_F", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_configuring = threading.RLock()


def kernel(function: _F) -> _F:
    """Compile `function` on its first call."""
    return cast(_F, _dispatcher(function))


def inlined(function: _F) -> _F:
    """Mark a function to be inlined into the kernels that call it. Python can still call it."""
    return cast(_F, register_jitable(forceinline=True, **_OPTIONS)(function))


def subroutine(function: _F) -> _F:
    """Mark a function for kernels to call, where it is too large to inline into each of them."""
    return cast(_F, register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function))


def generic(default: _F) -> _F:
    """Mark a kernel operation that dispatches on the class of its first argument, a named tuple.

    That class's method of the same name is inlined, or `default` if it has none.
    """

    @wraps(default)
    def call(owner: Any, *arguments: Any) -> Any:
        return getattr(type(owner), default.__name__, default)(owner, *arguments)

    def choose(owner: Any, *arguments: Any) -> Any:
        return getattr(owner.instance_class, default.__name__, default)

    overload(call, jit_options={"forceinline": True, **_OPTIONS}, strict=False)(choose)
    return cast(_F, call)


class Callback(NamedTuple):
    """A kernel to be passed to another kernel, with examples of the arguments it will get."""

    function: Callable[..., Any]
    examples: tuple[Any, ...]


def bind(function: Callable[..., Any], *arguments: Any) -> Callable[..., Any]:
    """Compile `function` for these arguments, which may be Callbacks, and return it bound to them.

    Callbacks pass as typed function pointers: a bare kernel would miss the cache in every process.
    """
    values = (a.function if isinstance(a, Callback) else a for a in arguments)
    return partial(compiled(function, *arguments), *values)


def compiled(function: Callable[..., Any], *examples: Any) -> Callable[..., Any]:
    """Compile `function` as a kernel that accepts only the types of these example arguments."""
    with _configuring:
        specialised: Callable[..., Any] = _specialise(function, tuple(map(_type_of, examples)))
    return specialised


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
        items = cgutils.unpack_tuple(builder, values[1])
        status, _ = convention.call_function(builder, callee, nothing, arguments.types, items)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return numba.types.none(address, arguments), generate


def _type_of(argument: Any) -> Any:
    if not isinstance(argument, Callback):
        return numba.typeof(argument)
    dispatcher: Any = argument.function
    argument_types = tuple(map(numba.typeof, argument.examples))
    dispatcher.compile(argument_types)
    return numba.types.FunctionType(dispatcher.overloads[argument_types].signature)


@cache
def _specialise(function: Any, argument_types: tuple[Any, ...]) -> Any:
    # Each signature gets its own cache file. In a shared one, a plugin's types would have to
    # be importable by every later process.
    classes = [getattr(argument, "instance_class", None) for argument in argument_types]
    digest = hashlib.sha256(repr((argument_types, classes)).encode()).hexdigest()[:16]
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{digest}"
    dispatcher = _dispatcher(copy)
    dispatcher.compile(argument_types)
    dispatcher.disable_compile()
    return dispatcher


def _dispatcher(function: Callable[..., Any]) -> Any:
    folder = cache_folder()
    with _configuring:
        users_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder)
        try:
            return numba.njit(function, cache=bool(folder), nogil=True, **_OPTIONS)
        finally:
            numba.config.CACHE_DIR = users_folder


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Warns of the delay, once, when one of pcg's kernels is not cached and must be compiled."""

    has_warned = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if module.startswith("pcg.") and not self.has_warned:
            self.has_warned = True
            logging.getLogger("pcg").warning(
                "pcg is compiling its search code, which takes a little while the first time."
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
