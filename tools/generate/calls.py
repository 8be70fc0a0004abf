"""Finds the calls that can be made into methods by their signatures alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from headers import Api, Function, Type, Variable, short


class Role(Enum):
    VALUE = auto()
    TEXT = auto()
    STRUCT = auto()  # One, by pointer, for the call to read.
    COUNT = auto()  # Of a batch.
    ITEMS = auto()  # An array that the call reads, with an item for each of the batch.
    RESULTS = auto()  # Likewise, for the call to fill.
    STATUSES = auto()
    RESULT = auto()  # One, by pointer, for the call to fill.
    LIST = auto()  # `const T **items, size_t *count`: an array that the library keeps.
    ROOM = auto()  # `T *items, size_t room`: the call returns how many there are.


@dataclass
class Parameter(Variable):
    role: Role

    @property
    def item(self) -> Type:
        return Type(self.type.name)

    @property
    def width(self) -> int:
        """How many numbers it has for each item of a batch."""
        return 2 if self.name == "xy" else 1


@dataclass
class Call:
    function: Function
    method: str
    parameters: list[Parameter]  # Less the handle and the error.
    can_fail: bool

    def having(self, *roles: Role) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.role in roles]

    @property
    def is_property(self) -> bool:
        return not self.parameters and not self.can_fail


def _is_flat(api: Api, kind: Type) -> bool:
    """It holds no pointers."""
    if kind.stars or kind.name in (*api.handles, "function", "void", "char"):
        return False
    return all(_is_flat(api, member.type) for member in api.structs.get(kind.name, []))


def _role(api: Api, variable: Variable, is_batch: bool) -> Role | None:
    kind = variable.type
    if kind.stars == 0 and _is_flat(api, kind):
        return Role.COUNT if variable.name == "count" else Role.VALUE
    if kind.stars != 1 or kind.name in (*api.handles, "void", "throng_error"):
        return None
    if kind.name == "char":
        return None if kind.writable else Role.TEXT
    if is_batch and not _is_flat(api, Type(kind.name)):
        return None
    if is_batch and kind.writable:
        return Role.STATUSES if variable.name == "statuses" else Role.RESULTS
    if is_batch:
        return Role.ITEMS
    if kind.writable:
        return None if kind.name in api.defaults else Role.RESULT
    return Role.STRUCT if kind.name in api.structs else None


def _parameters(api: Api, variables: list[Variable]) -> list[Parameter] | None:
    ending = []
    match variables[-2:]:
        case [Variable(name, Type(stars=2) as kind), Variable(_, Type("size_t", 1))]:
            ending = [Parameter(name, kind, Role.LIST)]
        case [Variable(name, Type(stars=1) as kind), Variable("room")]:
            ending = [Parameter(name, kind, Role.ROOM)]
    variables = variables[: len(variables) - 2 * len(ending)]
    is_batch = any(variable.name == "count" for variable in variables)
    parameters = []
    for variable in variables:
        role = _role(api, variable, is_batch)
        if role is None:
            return None
        parameters.append(Parameter(variable.name, variable.type, role))
    return parameters + ending


def _call(api: Api, handle: str, function: Function) -> Call | None:
    can_fail = function.result.name == "throng_status"
    parameters = _parameters(api, function.parameters[1 : -1 if can_fail else None])
    if parameters is None or function.result.name in api.handles:
        return None
    method = short(function.name).removeprefix(short(handle) + "_")
    call = Call(function, method, parameters, can_fail)
    answers = len(call.having(Role.RESULT, Role.STATUSES, Role.LIST))
    answers += bool(call.having(Role.RESULTS))  # A batch may fill several arrays.
    answers += not can_fail and function.result.name != "void"
    is_counted = bool(call.having(Role.COUNT)) == bool(call.having(Role.ITEMS))
    return call if answers <= 1 and is_counted else None


def _called_by_hand(api: Api, sources: Iterable[Path]) -> set[str]:
    words = {word for source in sources for word in re.findall(r"\w+", source.read_text("utf-8"))}
    return words | {f"{handle}_{end}" for handle in api.handles for end in ("destroy", "release")}


def on_handle(api: Api, handle: str, sources: Iterable[Path]) -> Iterator[Call]:
    """Leaves out any that the binding's own `sources` make."""
    by_hand = _called_by_hand(api, sources)
    for function in api.functions:
        takes_handle = function.parameters and function.parameters[0].type.name == handle
        if takes_handle and function.name not in by_hand and (call := _call(api, handle, function)):
            yield call


def without_method(api: Api, sources: list[Path]) -> set[str]:
    """The public calls that are neither generated nor made by the binding's own `sources`."""
    made = {call.function.name for h in api.handles for call in on_handle(api, h, sources)}
    return {function.name for function in api.functions} - made - _called_by_hand(api, sources)
