"""The C# methods that follow from their C signatures."""

from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from calls import Call, Parameter, Role, on_handle
from csharp_names import camel, spelled
from headers import Api, Type, pascal

PREAMBLE = """// Generated from Throng's C headers.
using System;
using static Throng.Interop;
using static Throng.Native;

namespace Throng
{"""
ARRAYS = (Role.ITEMS, Role.RESULTS, Role.STATUSES, Role.ROOM)


def _safe(api: Api, kind: Type) -> str:
    return {"Bool": "bool", "byte*": "string"}.get(spelled(api, kind), spelled(api, kind))


def _declared(api: Api, parameter: Parameter) -> str:
    name = camel(parameter.name)
    if parameter.role in ARRAYS:
        optional = " = null" if parameter.role == Role.STATUSES else ""
        return f"{spelled(api, parameter.item)}[] {name}{optional}"
    if parameter.role == Role.COUNT:
        return f"int {name}"
    return f"{_safe(api, parameter.type if parameter.role == Role.TEXT else parameter.item)} {name}"


def _argument(parameter: Parameter) -> str:
    name = camel(parameter.name)
    return {
        Role.VALUE: f"Convert.ToByte({name})" if parameter.type.name == "_Bool" else name,
        Role.STRUCT: f"&{name}",
        Role.COUNT: f"(ulong){name}",
        Role.RESULT: "&result",
        Role.LIST: "&result, &length",
        Role.ROOM: f"{name}InC, (ulong)({name}?.Length ?? 0)",
    }.get(parameter.role, f"{name}InC")


def _ending(api: Api, call: Call) -> tuple[str, list[str], str, list[str]]:
    """The method's type, and the statements before the call, of the call, and after it."""
    arguments = ["Handle", *map(_argument, call.parameters), *["&error"] * call.can_fail]
    made = f"{call.function.name}({', '.join(arguments)})"
    if call.having(Role.STATUSES):
        return "bool", [], f"return CheckBatch({made}, &error);", []
    if call.having(Role.ROOM):
        return "int", [], f"return (int){made};", []
    statement = f"Check({made}, &error);" if call.can_fail else f"{made};"
    for answer in call.having(Role.RESULT):
        start = f"var result = new {spelled(api, answer.item)}();"
        return _safe(api, answer.item), [start], statement, ["return result;"]
    for answer in call.having(Role.LIST):
        item = spelled(api, answer.item)
        copying = [f"var copy = new {item}[length];", "for (ulong i = 0; i < length; i++)"]
        copying += ["    copy[i] = result[i];", "return copy;"]
        return f"{item}[]", [f"{item}* result;", "ulong length;"], statement, copying
    if call.can_fail or call.function.result.name == "void":
        return "void", [], statement, []
    result = _safe(api, call.function.result)
    converted = {"bool": f"{made} != 0", "string": f"FromUtf8({made})"}.get(result, made)
    return result, [], f"return {converted};", []


def _method_lines(api: Api, call: Call) -> Iterator[str]:
    result, before, statement, after = _ending(api, call)
    if call.function.comment:
        yield f"/// <summary>{escape(call.function.comment)}</summary>"
    if call.is_property:
        yield f"public {result} {pascal(call.method)} => {statement.removeprefix('return ')}"
        return
    given = [p for p in call.parameters if p.role not in (Role.RESULT, Role.LIST)]
    yield f"public {result} {pascal(call.method)}({', '.join(_declared(api, p) for p in given)})"
    body = ["Error error;"] * call.can_fail + before
    for array in call.having(Role.ITEMS, Role.RESULTS, Role.STATUSES):
        body.append(f"Fit({camel(array.name)}, count{f' * {array.width}L' * (array.width > 1)});")
    pinned = call.having(*ARRAYS, Role.TEXT)
    for parameter in pinned:
        name = camel(parameter.name)
        source = f"ToUtf8({name})" if parameter.role == Role.TEXT else name
        body.append(f"fixed ({spelled(api, parameter.type)} {name}InC = {source})")
    body += ["    " * bool(pinned) + statement, *after]
    yield from ["{", *(f"    {line}" for line in body), "}"]


def calls_lines(api: Api, sources: list[Path]) -> Iterator[str]:
    yield PREAMBLE
    for handle in api.handles:
        yield f"    public unsafe partial class {pascal(handle)} : Owner\n    {{"
        yield "        // Loads libthrong first, so libthrong_formats finds it by any file name."
        yield f"        static {pascal(handle)}() => throng_simd_name(0);\n"
        for function in api.functions:
            if function.name in (f"{handle}_destroy", f"{handle}_release"):
                yield f"        protected override void Free() => {function.name}(Handle);"
        for call in on_handle(api, handle, sources):
            yield ""
            yield from (f"        {line}" for line in _method_lines(api, call))
        yield "    }\n"
    yield "}\n"
