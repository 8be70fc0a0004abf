"""python.py COMPILER FOLDER [viewer]: writes the package's _native.c, _types.py and _calls.py."""

import sys
from collections.abc import Iterator
from pathlib import Path

import cffi
import headers
from headers import Api, Type, Variable, pascal, short
from python_calls import calls_lines
from python_hints import argument_hint, hint, identifier

SOURCES = Path(__file__).resolve().parents[1] / "python"
MACROS = {"int": "#define {} ...", "float": "static const double {};"}

PREAMBLE = '''"""Generated from Throng's C headers, which document everything here."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, Final, TypedDict

from numpy.typing import ArrayLike

from ._native import lib
'''


def write_extension(api: Api, path: Path) -> None:
    ffi = cffi.FFI()
    macros = [MACROS[kind].format(name) for name, kind in api.macros.items() if kind in MACROS]
    blocks = [line for line in (SOURCES / "blocks.h").read_text().splitlines() if line[:1] != "#"]
    version = ["static char *const THRONG_VERSION;"]
    ffi.cdef("\n".join(macros + version + api.declarations + blocks))
    ffi.set_source("throng._native", api.includes + '#include "blocks.h"\n')
    ffi.emit_c_code(str(path))


def zero(api: Api, kind: Type) -> str:
    if kind.name in api.enums and not kind.stars:
        return f"{pascal(kind.name)}(0)"
    text = hint(api, kind)
    if text.startswith("Sequence"):
        return "()"
    if kind.name in api.structs:
        return f"dataclasses.field(default_factory={pascal(kind.name)})"
    return {"bool": "False", "int": "0", "float": "0"}.get(text, "None")


def shown(members: list[Variable]) -> Iterator[tuple[str, Type]]:
    """The members that Python sees: a sequence knows its own length."""
    for before, member in zip([None, *members], members, strict=False):
        pointer = before.name if before and before.type.stars else None
        counts = pointer and (member.name.endswith("count") or member.name == f"{pointer}_bytes")
        if not counts and member.name not in ("size", "reserved"):
            yield identifier(member.name), member.type


def struct_lines(api: Api, name: str) -> Iterator[str]:
    members = list(shown(api.structs[name]))
    if name in api.defaults:
        yield f"\n\nclass {pascal(name)}(TypedDict, total=False):"
        yield from (f"    {member}: {argument_hint(api, kind)}" for member, kind in members)
    else:
        yield f"\n\n@dataclasses.dataclass(frozen=True)\nclass {pascal(name)}:"
        yield from (f"    {m}: {hint(api, kind)} = {zero(api, kind)}" for m, kind in members)


def types_lines(api: Api) -> Iterator[str]:
    numbers = {name: kind for name, kind in api.macros.items() if kind in MACROS}
    numbers.update({name: "int" for name in api.constants})
    # Results are arrays or exceptions, which have classes of their own.
    structs = [name for name in api.structs if name not in ("throng_events", "throng_error")]
    classes = [*api.enums, *structs]
    yield PREAMBLE
    yield f"__all__ = {[*map(short, numbers), *map(pascal, classes)]}\n"
    yield from (f"{short(name)}: Final[{kind}] = lib.{name}" for name, kind in numbers.items())
    for name, items in api.enums.items():
        yield f"\n\nclass {pascal(name)}(IntEnum):"
        yield from (f"    {short(item)} = lib.{item}" for item in items)
    for name in structs:
        yield from struct_lines(api, name)
    yield "\n\nCLASSES: dict[str, Any] = {"
    yield from (f'    "{name}": {pascal(name)},' for name in classes)
    yield "}\nDEFAULTS: dict[str, Any] = {"
    yield from (f'    "{name}": lib.{function},' for name, function in api.defaults.items())
    yield "}\n"


def main(compiler: str, folder: str, *extras: str) -> None:
    api = headers.read(compiler, "viewer" in extras)
    write_extension(api, Path(folder) / "_native.c")
    (Path(folder) / "_types.py").write_text("\n".join(types_lines(api)), "utf-8")
    calls = calls_lines(api, list(SOURCES.glob("throng/*.py")))
    (Path(folder) / "_calls.py").write_text("\n".join(calls), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
