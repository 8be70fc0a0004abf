"""csharp.py COMPILER LIBTHRONG FOLDER LAYOUT: writes Native.cs and Calls.cs, and a list of how the
C compiler lays out each struct."""

import ctypes
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import headers
from csharp_calls import calls_lines
from csharp_names import camel, passed, spelled
from headers import Api, Function, Type, pascal

SOURCES = Path(__file__).resolve().parents[1] / "csharp"

# The C# type and literal of each C expression.
Answers = dict[str, tuple[str, str]]


# Prints a key, a C# type and a C# literal.
PROBE = r"""
#include <stdio.h>
#define SHOW(key, x) printf(_Generic((x), double: "%s double %.17gd\n", float: "%s float %.9gf\n", \
    int: "%s int %d\n", unsigned: "%s uint %u\n", unsigned long: "%s ulong %lu\n", \
    char *: "%s string \"%s\"\n", default: "%s int %d\n"), key, x)
"""


def leaves(api: Api, struct: str, prefix: str = "") -> Iterator[tuple[str, Type]]:
    """The paths and types of a struct's numbers, through any structs inside it."""
    for member in api.structs[struct]:
        kind = member.type
        if kind.stars or kind.length or kind.name == "function":
            continue
        if kind.name in api.structs:
            yield from leaves(api, kind.name, f"{prefix}{member.name}.")
        else:
            yield prefix + member.name, kind


def ask_compiler(api: Api, compiler: str) -> Answers:
    """The values of constants, defaults, sizes and offsets."""
    questions = [*api.macros, *api.constants, *(c for items in api.enums.values() for c in items)]
    for struct, members in api.structs.items():
        questions.append(f"sizeof({struct})")
        for member in members:
            questions += [
                f"offsetof({struct},{member.name})",
                f"sizeof((({struct}*)0)->{member.name})",
            ]
    for struct, function in api.defaults.items():
        questions += [f"{function}().{path}" for path, _ in leaves(api, struct)]
    body = "".join(f'SHOW("{question}", {question});\n' for question in questions)
    with tempfile.TemporaryDirectory() as folder:
        command = [compiler, "-w", f"-I{headers.INCLUDE}", "-xc", "-", "-o", f"{folder}/probe"]
        program = f"{api.includes}{PROBE}int main(void) {{\n{body}}}\n"
        subprocess.run(command, input=program, text=True, check=True)
        lines = subprocess.check_output(f"{folder}/probe", text=True).splitlines()
    return {key: (kind, value) for key, kind, value in (line.split(" ", 2) for line in lines)}


def default_lines(api: Api, struct: str, answers: Answers) -> Iterator[str]:
    yield f"\n        public static {pascal(struct)} Default()\n        {{"
    yield f"            var def = new {pascal(struct)}();"
    for path, kind in leaves(api, struct):
        value = answers[f"{api.defaults[struct]}().{path}"][1]
        if value.rstrip("df") != "0":
            value = "true" if kind.name == "_Bool" else f"({spelled(api, kind)})({value})"
            value = value.replace("infd", "double.PositiveInfinity")
            yield f"            def.{'.'.join(map(camel, path.split('.')))} = {value};"
    yield "            return def;\n        }"


def copy_lines(api: Api, struct: str) -> Iterator[str]:
    """Properties that copy an answer's texts and lists out of the library's memory."""
    members = api.structs[struct]
    for member, after in zip(members, members[1:], strict=False):
        kind, name = member.type, camel(member.name)
        if kind.stars != 1 or kind.writable:
            continue
        if kind.name == "char":
            yield f"        public string {pascal(member.name)} => Interop.FromUtf8({name});"
        elif after.name.endswith("_count"):
            item = spelled(api, Type(kind.name))
            yield f"        public {item}[] {pascal(member.name)}\n        {{\n            get"
            yield f"            {{\n                var copy = new {item}[{camel(after.name)}];"
            yield "                for (int i = 0; i < copy.Length; i++)"
            yield f"                    copy[i] = {name}[i];"
            yield "                return copy;\n            }\n        }"


def struct_lines(api: Api, struct: str, answers: Answers) -> Iterator[str]:
    yield "\n    [StructLayout(LayoutKind.Sequential)]"
    yield f"    public unsafe partial struct {pascal(struct)}\n    {{"
    for member in api.structs[struct]:
        declared = f"{spelled(api, member.type)} {camel(member.name)}"
        if length := member.type.length:
            declared = f"fixed {declared}[{answers[length][1] if length in answers else length}]"
        yield f"        public {declared};"
    if struct in api.defaults:
        yield from default_lines(api, struct, answers)
    elif api.structs[struct][-1].name == "reserved" and struct != "throng_events":
        yield from copy_lines(api, struct)
    yield "    }"


def function_lines(api: Api, function: Function, core: ctypes.CDLL) -> Iterator[str]:
    library = "throng" if hasattr(core, function.name) else "throng_formats"
    library = "throng_viewer" if function.name.startswith("throng_viewer_") else library
    parameters = ", ".join(f"{passed(api, p.type)} {camel(p.name)}" for p in function.parameters)
    yield f'        [DllImport("{library}", CallingConvention = CallingConvention.Cdecl)]'
    result = passed(api, function.result)
    yield f"        public static extern {result} {function.name}({parameters});"


def native_lines(api: Api, answers: Answers, core: ctypes.CDLL) -> Iterator[str]:
    yield "// Generated from Throng's C headers, which document everything here."
    yield "using System;\nusing System.Runtime.InteropServices;\n\nnamespace Throng\n{"
    yield "    public static class Constants\n    {"
    for name in [*api.macros, *api.constants]:
        yield f"        public const {answers[name][0]} {pascal(name)} = {answers[name][1]};"
    yield "    }"
    for name, items in api.enums.items():
        yield f"\n    public enum {pascal(name)}\n    {{"
        yield from (f"        {pascal(item)} = {answers[item][1]}," for item in items)
        yield "    }"
    for struct in api.structs:
        yield from struct_lines(api, struct, answers)
    yield "\n    public static unsafe class Native\n    {"
    for function in api.functions:
        yield from function_lines(api, function, core)
    yield "    }\n}\n"


def layout_lines(api: Api, answers: Answers) -> Iterator[str]:
    for struct, members in api.structs.items():
        yield f"{pascal(struct)} {answers[f'sizeof({struct})'][1]}\n"
        for m in members:
            offset, size = f"offsetof({struct},{m.name})", f"sizeof((({struct}*)0)->{m.name})"
            name = camel(m.name).lstrip("@")
            yield f"{pascal(struct)}.{name} {answers[offset][1]} {answers[size][1]}\n"


def main(compiler: str, library: str, folder: str, layout: str) -> None:
    api = headers.read(compiler)
    answers = ask_compiler(api, compiler)
    code = "\n".join(native_lines(api, answers, ctypes.CDLL(library)))
    (Path(folder) / "Native.cs").write_text(code, "utf-8")
    calls = calls_lines(api, list(SOURCES.glob("*.cs")))
    (Path(folder) / "Calls.cs").write_text("\n".join(calls), "utf-8")
    Path(layout).write_text("".join(layout_lines(api, answers)))


if __name__ == "__main__":
    main(*sys.argv[1:])
