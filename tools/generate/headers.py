"""Reads Throng's public headers, so that no binding has to repeat them."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pycparser import c_ast, c_generator, c_parser

INCLUDE = Path(__file__).resolve().parents[2] / "engine" / "include"
INTEGERS = ["size_t"] + [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]


@dataclass
class Type:
    name: str  # "function" for a pointer to one.
    stars: int = 0
    length: str | None = None  # Of an array.
    writable: bool = True  # What it points to is not const.


@dataclass
class Variable:
    name: str
    type: Type


@dataclass
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    comment: str


@dataclass
class Api:
    includes: str  # C that includes every header.
    comments: dict[str, str]  # By the function that each stands above.
    declarations: list[str] = field(default_factory=list)  # As C, less macros and bodies.
    macros: dict[str, str] = field(default_factory=dict)  # Each an "int", a "float" or a "str".
    constants: list[str] = field(default_factory=list)  # From enums that have no name.
    enums: dict[str, list[str]] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    aliases: dict[str, Type] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    defaults: dict[str, str] = field(default_factory=dict)  # A definition's throng_default_*.


def short(name: str) -> str:
    return re.sub("^throng_", "", name, flags=re.IGNORECASE)


def pascal(name: str) -> str:
    return short(name).title().replace("_", "")


def _as_c(node: Any) -> str:
    return str(c_generator.CGenerator().visit(node))


def _type(api: Api, node: Any) -> Type:
    if isinstance(node, c_ast.FuncDecl):
        return Type("function", -1)
    if isinstance(node, c_ast.ArrayDecl):
        item = _type(api, node.type)
        return Type(item.name, item.stars, _as_c(node.dim))
    if isinstance(node, c_ast.PtrDecl):
        target = _type(api, node.type)
        writable = "const" not in getattr(node.type, "quals", [])
        return Type(target.name, target.stars + 1, writable=writable)
    name = getattr(node.type, "name", None) or " ".join(node.type.names)
    return api.aliases.get(name, Type(name))


def _variables(api: Api, nodes: list[Any]) -> list[Variable]:
    return [Variable(node.name, _type(api, node.type)) for node in nodes if node.name]


def _add_typedef(api: Api, node: Any) -> None:
    inner = node.type.type
    if isinstance(inner, c_ast.Enum):
        api.enums[node.name] = [item.name for item in inner.values.enumerators]
    elif not isinstance(inner, c_ast.Struct):
        api.aliases[node.name] = _type(api, node.type)
    elif inner.decls:
        api.structs[node.name] = _variables(api, inner.decls)
    else:
        api.handles.append(node.name)


def _add(api: Api, node: Any) -> None:
    if isinstance(node, c_ast.FuncDef):
        node = node.decl
        node.storage = node.funcspec = []
        api.defaults[_type(api, node.type.type).name] = node.name
    elif isinstance(node, c_ast.Typedef):
        _add_typedef(api, node)
    elif isinstance(node.type, c_ast.Enum):
        api.constants += [item.name for item in node.type.values.enumerators]
    else:
        result, parameters = _type(api, node.type.type), _variables(api, node.type.args.params)
        api.functions.append(
            Function(node.name, result, parameters, api.comments.get(node.name, ""))
        )
    api.declarations.append(_as_c(node) + ";")


def _own_lines(compiler: str, includes: str) -> Iterator[str]:
    """The preprocessor's output, less what came from the system's headers."""
    command = [compiler, "-std=c11", "-E", "-dD", f"-I{INCLUDE}", "-D__attribute__(x)=", "-"]
    output = subprocess.run(command, input=includes, stdout=subprocess.PIPE, text=True, check=True)
    own = False
    for line in output.stdout.splitlines():
        if re.match(r'# \d+ "', line):
            own = bool(re.search(r'/throng/\w+\.h"', line))
        elif own:
            yield line


def _comments(header: Path) -> Iterator[tuple[str, str]]:
    pattern = r"^/\*((?:(?!\*/).)*)\*/\nTHRONG_API [^(]*\b(throng_\w+)\("
    for comment, name in re.findall(pattern, header.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        yield name, " ".join(comment.replace("\n *", " ").split())


def read(compiler: str, has_viewer: bool = True) -> Api:
    # openmp.h is inline code for the host's compiler, and has nothing to bind.
    unbound = ["openmp.h"] if has_viewer else ["openmp.h", "viewer.h"]
    paths = sorted(path for path in INCLUDE.glob("throng/*.h") if path.name not in unbound)
    api = Api(
        "".join(f'#include "throng/{path.name}"\n' for path in paths),
        dict(pair for path in paths for pair in _comments(path)),
    )
    code = [f"typedef int {name};" for name in INTEGERS]
    for line in _own_lines(compiler, api.includes):
        if not line.startswith("#"):
            code.append(line)
        elif match := re.fullmatch(r"#define (THRONG_(?!API |VISIBLE )\w+) ([^,]+)", line.strip()):
            is_real = re.search(r"\.|\b\d+e\d", match[2])
            api.macros[match[1]] = "str" if '"' in line else "float" if is_real else "int"
    for node in c_parser.CParser().parse("\n".join(code)).ext[len(INTEGERS) :]:
        _add(api, node)
    return api
