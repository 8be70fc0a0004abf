"""Python values to C structs and back, by the structs' own declarations."""

import dataclasses
import functools
import keyword
import numbers
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import given
from ._native import ffi
from ._population import population_members
from ._types import CLASSES, DEFAULTS


@dataclasses.dataclass
class _Member:
    name: str
    ctype: Any
    counter: str | None = None  # The member that says how many items this one points to.


def name_of(ctype: Any) -> str:
    return str(ctype.cname.removeprefix("struct ").removeprefix("enum "))


@functools.cache
def _members(ctype: Any) -> dict[str, _Member]:
    members: list[_Member] = []
    last = None
    for name, field in ctype.fields:
        follows_pointer = last and last.kind == "pointer"
        if follows_pointer and (name.endswith("count") or name == f"{members[-1].name}_bytes"):
            members[-1].counter = name
        elif name not in ("size", "reserved"):
            members.append(_Member(name, field.type))
        last = field.type
    return {m.name + "_" * keyword.iskeyword(m.name): m for m in members}


def _pair_members(ctype: Any) -> list[str] | None:
    """For a struct of a name and a number, which a dict can list: those members, in that order."""
    members = _members(ctype) if ctype.kind == "struct" else {}
    names = [name for name, member in members.items() if member.ctype.cname == "char *"]
    others = [name for name, member in members.items() if member.ctype.kind == "primitive"]
    return names + others if (len(members), len(names), len(others)) == (2, 1, 1) else None


def _in_order(ctype: Any, value: Any) -> dict[str, Any]:
    """The members of a struct that is given without their names."""
    name, members = name_of(ctype), _members(ctype)
    if name == "throng_shape":
        if np.ndim(value) == 2 and len(value) > 1 and len(value[0]) != 2:
            raise ValueError("a shape must have two numbers for each corner")
        return {"xy": value}
    if name == "throng_amount" and isinstance(value, str):
        return {"good": value, "amount": 1}
    if isinstance(value, str) or len(value) > len(members):
        raise TypeError(f"{value!r} is no {name}, which has {', '.join(members)}")
    return dict(zip(members, value, strict=False))


def text(value: str | os.PathLike[str] | None) -> Any:
    if value is None:
        return ffi.NULL
    encoded = os.fsencode(value) if isinstance(value, os.PathLike) else value
    if isinstance(encoded, str):
        encoded = encoded.encode(errors="surrogateescape")
    if not isinstance(encoded, bytes):
        raise TypeError(f"expected text, not {value!r}")
    if b"\0" in encoded:
        raise ValueError(f"{value!r} holds a zero character")
    return encoded


class Packed:
    """A C struct or array made from Python values. It owns everything that it points to."""

    def __init__(self, ctype: str, value: Any) -> None:
        self._kept: list[Any] = []
        if ctype.endswith("[]"):
            self.pointer = self._array(ffi.typeof(ctype).item, value)
            return
        self.pointer = ffi.new(ctype + " *")
        self._put(self.pointer, 0, value)

    def _put(self, structs: Any, index: int, value: Any) -> None:
        if default := DEFAULTS.get(name_of(ffi.typeof(structs).item)):
            structs[index] = default()
        self._fill(structs[index], value)

    def _fill(self, struct: Any, value: Any) -> None:
        ctype = ffi.typeof(struct)
        members = _members(ctype)
        if isinstance(value, numbers.Real) and name_of(ctype) == "throng_duration":
            value = {"a": value}
        elif name_of(ctype) == "throng_population" and hasattr(value, "items"):
            value = population_members(value)
            self._kept.append(value)
        elif dataclasses.is_dataclass(value):
            value = vars(value)
        elif not isinstance(value, Mapping):
            value = _in_order(ctype, value)
        uncounted = {}
        for name, item in value.items():
            if name not in members:
                raise TypeError(f"{name_of(ctype)} has no '{name}'; it has {', '.join(members)}")
            member = members[name]
            if member.ctype.kind == "struct" and not isinstance(item, ffi.CData):
                self._fill(getattr(struct, member.name), item)
                continue
            converted = self._convert(member.ctype, item)
            setattr(struct, member.name, converted)
            if member.counter:
                setattr(struct, member.counter, _count_of(member, converted))
            elif _is_list(member.ctype, item):
                uncounted[name] = _count_of(member, converted)
        for name, count in uncounted.items():
            wanted = struct.columns * struct.rows if name == "cells" else struct.count
            if count != wanted:
                raise ValueError(f"'{name}' has {count} items, and must have {wanted}")

    def _convert(self, ctype: Any, value: Any) -> Any:
        if ctype.kind not in ("pointer", "function") or isinstance(value, ffi.CData):
            return value
        if value is None:
            return ffi.NULL
        if hasattr(value, "pointer"):
            return value.pointer
        if _is_list(ctype, value):
            array = self._array(ctype.item, value)
            return array if len(array) > 0 else ffi.NULL
        self._kept.append(ffi.new("char[]", text(value)))
        return self._kept[-1]

    def _array(self, item: Any, values: Any) -> Any:
        if isinstance(values, str) and name_of(item) == "throng_amount":
            values = [values]
        elif isinstance(values, Mapping) and (keys := _pair_members(item)):
            values = [dict(zip(keys, pair, strict=True)) for pair in values.items()]
        elif isinstance(values, str | Mapping):
            raise TypeError(f"expected a list, not {values!r}")
        if item.kind == "primitive" or (item.kind == "struct" and isinstance(values, np.ndarray)):
            self._kept.append(given(item.cname, values))
            return self._kept[-1]
        array = ffi.new(ffi.getctype(item, "[]"), len(values))
        self._kept.append(array)
        for i, value in enumerate(values):
            if item.kind == "struct":
                self._put(array, i, value)
            else:
                array[i] = self._convert(item, value)
        return array


def _count_of(member: _Member, array: Any) -> int:
    if not array:
        return 0
    if member.name != "xy":
        return len(array) - int(member.ctype.item.cname == "char")
    if len(array) % 2 != 0:
        raise ValueError("'xy' must have two numbers for each point")
    return len(array) // 2


def _is_list(ctype: Any, value: Any) -> bool:
    is_plain = value is not None and not isinstance(value, ffi.CData)
    is_array = ctype.kind == "pointer" and ctype.item.cname != "char"
    return is_plain and is_array and not hasattr(value, "pointer")


def unpack(value: Any, ctype: Any = None) -> Any:
    """Copies a C struct, or a string, into Python."""
    ctype = ctype or ffi.typeof(value)
    if ctype.kind == "enum":
        return CLASSES[name_of(ctype)](value)
    if ctype.kind == "pointer" and ctype.item.cname == "char":
        return ffi.string(value).decode(errors="replace") if value else None
    if ctype.kind != "struct":
        return value
    members = _members(ctype).items()
    return CLASSES[name_of(ctype)](**{name: _unpack_member(value, m) for name, m in members})


def unpack_settings(struct: Any) -> Any:
    """Those members of a definition that are numbers or text."""
    return {
        name: _unpack_member(struct, member)
        for name, member in _members(ffi.typeof(struct)).items()
        if member.ctype.kind in ("primitive", "enum") or member.ctype.cname == "char *"
    }


def _unpack_member(struct: Any, member: _Member) -> Any:
    value = getattr(struct, member.name)
    if not member.counter:
        return unpack(value, member.ctype)
    count = getattr(struct, member.counter) if value else 0
    return unpack_list(value, count * 2 if member.name == "xy" else count)


def unpack_list(pointer: Any, count: int) -> list[Any]:
    return [unpack(pointer[i], ffi.typeof(pointer).item) for i in range(count)]
