"""Named arrays and numbers that a kernel receives as one pointer.

A named tuple passes seven words for each array to every helper. With dozens of arrays, that is most
of the time that a kernel takes to compile, and to be called. Here an array is a bare pointer, which
a kernel can only index, and from 0. With NUMBA_BOUNDSCHECK it is a whole array, which is checked.
"""

import operator
import zlib
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from typing import Any, ClassVar

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

_WORD = cgutils.intp_t


class Tables:
    """A subclass declares its members with `array_of` and `number_of`."""

    _members: ClassVar[dict[str, "_Member"]]

    def __init__(self) -> None:
        self._cells = np.zeros(2 * len(self._members), np.int64)  # an array's address and length
        self._address = self._cells.ctypes.data
        self._views = self._cells.data, self._cells.view(np.float64).data

    def _allocate(self, lengths: Mapping[str, int]) -> None:
        """Give these members arrays of zeros, which share one block."""
        members, cells = [self._members[name] for name in lengths], self._views[0]
        sizes = [m.dtype.itemsize * lengths[m.name] + 7 & -8 for m in members]
        block = np.zeros(sum(sizes), np.uint8)
        address = block.ctypes.data
        for member, start in zip(members, accumulate(sizes, initial=0), strict=False):
            length = lengths[member.name]
            vars(self)[member.name] = np.ndarray(length, member.dtype, block, start)
            cells[member.place], cells[member.place + 1] = address + start, length


class _Member:
    def __init__(self, dtype: Any) -> None:
        self.dtype = np.dtype(dtype)

    def __set_name__(self, owner: type[Tables], name: str) -> None:
        owner._members = getattr(owner, "_members", {}) | {name: self}
        self.name, self.place = name, 2 * (len(owner._members) - 1)


class _Array(_Member):
    def __set__(self, tables: Tables, array: np.ndarray) -> None:
        assert array.dtype == self.dtype and array.flags.c_contiguous
        vars(tables)[self.name], cells = array, tables._views[0]
        cells[self.place], cells[self.place + 1] = array.ctypes.data, len(array)


class _Number(_Member):
    def __init__(self, kind: type) -> None:
        super().__init__(kind)
        self._view = int(kind is float)

    def __get__(self, tables: Tables, owner: Any = None) -> Any:
        return self if tables is None else tables._views[self._view][self.place]

    def __set__(self, tables: Tables, number: Any) -> None:
        tables._views[self._view][self.place] = number


def array_of(dtype: Any = np.int64) -> Any:
    return _Array(dtype)


def number_of(kind: type = int) -> Any:
    return _Number(kind)


class _TablesType(types.Type):  # type: ignore[misc]
    def __init__(self, owner: type[Tables]) -> None:
        self.owner = owner
        layout = [(name, type(m).__name__, m.dtype) for name, m in owner._members.items()]
        super().__init__(f"{owner.__name__}{zlib.crc32(repr(layout).encode())}")


class _Pointer(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"pointer{zlib.crc32(str(item).encode())}")


extending.register_model(_TablesType)(extending.models.OpaqueModel)
extending.register_model(_Pointer)(extending.models.OpaqueModel)
extending.typeof_impl.register(Tables)(lambda tables, _: _TablesType(type(tables)))


@cache
def _type_of(member: _Member) -> Any:
    item = numba.from_dtype(member.dtype)
    if isinstance(member, _Number):
        return item
    return item[::1] if numba.config.BOUNDSCHECK else _Pointer(item)


@extending.unbox(_TablesType)  # type: ignore[untyped-decorator]
def _unbox(_type: Any, tables: Any, boxing: Any) -> Any:
    address = boxing.pyapi.object_getattr_string(tables, "_address")
    pointer = boxing.pyapi.long_as_voidptr(address)
    boxing.pyapi.decref(address)
    return extending.NativeValue(pointer)


@extending.infer_getattr
class _Members(AttributeTemplate):  # type: ignore[misc]
    key = _TablesType

    def generic_resolve(self, tables: _TablesType, name: str) -> Any:
        return _type_of(tables.owner._members[name])


def _item_at(builder: Any, pointer: Any, kind: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(pointer, kind.as_pointer()), [index], inbounds=True)


@extending.lower_getattr_generic(_TablesType)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, tables: _TablesType, pointer: Any, name: str) -> Any:
    kind = _type_of(member := tables.owner._members[name])
    cell = _item_at(builder, pointer, _WORD, _WORD(member.place))
    if isinstance(member, _Number):
        return builder.load(builder.bitcast(cell, context.get_value_type(kind).as_pointer()))
    address = builder.load(cell)
    address.set_metadata("invariant.load", builder.module.add_metadata([]))
    if isinstance(kind, _Pointer):
        return builder.inttoptr(address, context.get_value_type(kind))
    array, size = context.make_array(kind)(context, builder), _WORD(member.dtype.itemsize)
    data, length = builder.inttoptr(address, array.data.type), builder.gep(cell, [_WORD(1)])
    shape = [builder.load(length)]
    context.populate_array(
        array, data=data, shape=shape, strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


@extending.lower_setattr_generic(_TablesType)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    member = signature.args[0].owner._members[name]
    number = context.cast(builder, values[1], signature.args[1], _type_of(member))
    builder.store(number, _item_at(builder, values[0], number.type, _WORD(member.place)))


@extending.type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_get_item(_context: Any) -> Any:
    return lambda items, index: (
        items.item(items, types.int64) if isinstance(items, _Pointer) else None
    )


@extending.type_callable(operator.setitem)  # type: ignore[untyped-decorator]
def _type_set_item(_context: Any) -> Any:
    return lambda items, index, item: (
        types.none(items, types.int64, items.item) if isinstance(items, _Pointer) else None
    )


@extending.lower_builtin(operator.getitem, _Pointer, types.int64)  # type: ignore[untyped-decorator]
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item = signature.return_type
    at = _item_at(builder, values[0], context.get_data_type(item), values[1])
    return context.unpack_value(builder, item, at)


@extending.lower_builtin(operator.setitem, _Pointer, types.int64, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> None:
    item = signature.args[2]
    at = _item_at(builder, values[0], context.get_data_type(item), values[1])
    context.pack_value(builder, item, values[2], at)


@extending.intrinsic  # type: ignore[untyped-decorator]
def int32s_at(_typing_context: Any, address: Any) -> Any:
    """The array at an address, which Python must keep alive."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

    return _Pointer(types.int32)(types.int64), generate
