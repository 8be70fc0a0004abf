"""The Python methods that follow from their C signatures."""

from collections.abc import Iterator
from pathlib import Path

from calls import Call, Parameter, Role, on_handle
from headers import Api, Type, pascal, short
from python_hints import hint, identifier

PREAMBLE = '''"""Generated from Throng's C headers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _types as t
from ._arrays import fresh, given
from ._handle import Handle, Name, Path
from ._native import ffi, lib
from ._structs import Packed, text

if TYPE_CHECKING:
    from typing_extensions import Unpack
'''
NUMPY = {"float": "float32", "double": "float64", "_Bool": "bool_", "size_t": "uintp"}
HAVE_NAMES = ("throng_world", "throng_scenario", "throng_solver")


def _array_hint(api: Api, item: Type) -> str:
    scalar = NUMPY.get(item.name, item.name.removesuffix("_t"))
    scalar = "void" if item.name in api.structs else "uint32" if item.name in api.enums else scalar
    return f"NDArray[np.{scalar}]"


def _kind_named_by(api: Api, call: Call, parameter: Parameter) -> str | None:
    """A parameter such as `fact` takes a name as well as an index."""
    if call.function.parameters[0].type.name not in HAVE_NAMES or parameter.role != Role.VALUE:
        return None
    if parameter.name == "index" and call.parameters[0].name == "kind":
        return "kind"
    is_kind = f"THRONG_{parameter.name.upper()}" in api.enums["throng_kind"]
    return f"t.Kind.{parameter.name.upper()}" if is_kind else None


def _items(parameter: Parameter) -> str:
    """Areas may go by name. So may the options of a question, where those are areas."""
    name = identifier(parameter.name)
    is_areas = name in ("areas", "options") and parameter.item.name == "uint32_t"
    return f"self._indices(t.Kind.AREA, {name})" if is_areas else name


def _is_keywords(api: Api, call: Call, parameter: Parameter) -> bool:
    is_last = parameter is call.having(Role.VALUE, Role.TEXT, Role.STRUCT, Role.ITEMS)[-1]
    return is_last and parameter.type.name in api.defaults


def _taken(api: Api, call: Call, parameter: Parameter) -> tuple[str, str]:
    """How the method declares a parameter, and what it hands to C."""
    name, item = identifier(parameter.name), parameter.item
    if kind := _kind_named_by(api, call, parameter):
        return f"{name}: Name", f"self._index({kind}, {name})"
    if parameter.role == Role.TEXT:
        return f"{name}: {'Path' if name == 'path' else 'str'}", f"text({name})"
    if parameter.role == Role.ITEMS:
        if parameter is call.having(Role.ITEMS)[0]:
            return f"{name}: ArrayLike", "batch"
        shape = f"(count, {parameter.width})" if parameter.width > 1 else "(count,)"
        return f"{name}: ArrayLike", f'given("{item.name}", {_items(parameter)}, {shape})'
    declared = f"{name}: {hint(api, item, 't.')}"
    if item.name in api.structs:
        if _is_keywords(api, call, parameter):
            name, declared = "members", f"**members: Unpack[t.{pascal(item.name)}]"
        packed = f'({name}_in_c := Packed("{item.name}", {name})).pointer'
        return declared, packed + ("" if parameter.role == Role.STRUCT else "[0]")
    return declared, f"bool({name})" if item.name == "_Bool" else name


def _ending(api: Api, call: Call, arguments: str) -> tuple[str, list[str]]:
    """The hint for the method's result, and its last statements."""
    result = call.function.result
    answer = call.having(Role.RESULTS, Role.STATUSES, Role.RESULT, Role.LIST, Role.ROOM)
    if not answer and result.name in ("throng_status", "void"):
        return "None", [f"self.{'_call' if call.can_fail else '_get'}({arguments})"]
    if not answer:
        text = hint(api, Type(result.name), "t.") if result.name != "char" else "str"
        text += " | None" if result.stars else ""
        return text, [f"result: {text} = self._get({arguments})", "return result"]
    role, item = answer[0].role, answer[0].item
    if role in (Role.RESULTS, Role.STATUSES):
        hints = ", ".join(_array_hint(api, array.item) for array in answer)
        return f"tuple[{hints}]" if len(answer) > 1 else hints, [
            *(
                f'{a.name}, {a.name}_in_c = fresh("{a.item.name}", count * {a.width})'
                for a in answer
            ),
            f"self.{'_batch' if role == Role.STATUSES else '_call'}({arguments})",
            f"return {', '.join(array.name for array in answer)}",
        ]
    if role == Role.ROOM:
        return _array_hint(api, item), [f'return self._gather("{item.name}", {arguments})']
    text = hint(api, item, "t.")
    if role == Role.LIST:
        return f"list[{text}]", [f'return self._list("{item.name}", {arguments})']
    way = "_receive" if call.can_fail else "_read"
    return text, [f'result: {text} = self.{way}("{item.name}", {arguments})', "return result"]


def _method_lines(api: Api, call: Call) -> Iterator[str]:
    declared, arguments = ["self"], [f"lib.{call.function.name}"]
    for parameter in call.parameters:
        if parameter.role == Role.COUNT:
            arguments.append("count")
        elif parameter.role in (Role.RESULTS, Role.STATUSES):
            arguments.append(f"{parameter.name}_in_c")
        elif parameter.role not in (Role.RESULT, Role.LIST, Role.ROOM):
            declaration, argument = _taken(api, call, parameter)
            declared.append(declaration)
            arguments.append(argument)
    result, statements = _ending(api, call, ", ".join(arguments))
    yield "\n    @property" if call.is_property else ""
    yield f"    def {call.method}({', '.join(declared)}) -> {result}:"
    yield f"        {call.function.comment or 'See ' + call.function.name + '.'!r}"
    for first in call.having(Role.ITEMS)[:1]:
        yield f'        batch = given("{first.item.name}", {_items(first)})'
        yield f"        count = len(batch) // {first.width}"
    yield from (f"        {statement}" for statement in statements)


def calls_lines(api: Api, sources: list[Path]) -> Iterator[str]:
    yield PREAMBLE
    for handle in api.handles:
        yield f'\n\nclass {pascal(handle)}Calls(Handle):\n    """Calls on a {short(handle)}."""'
        for call in on_handle(api, handle, sources):
            yield from _method_lines(api, call)
    yield ""
