"""C's names and types, as Python spells them."""

import keyword

from headers import INTEGERS, Api, Type, Variable, pascal

PLAIN = {"_Bool": "bool", "double": "float", "float": "float"}
PLAIN.update(dict.fromkeys([*INTEGERS, "int"], "int"))


def identifier(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def hint(api: Api, kind: Type, module: str = "") -> str:
    """`module` goes before the names of Throng's own classes."""
    stars = kind.stars + bool(kind.length)
    if kind.name == "char":
        return "Sequence[str]" if stars == 2 else "str | None"
    if kind.name in api.enums or kind.name in api.structs:
        item = module + pascal(kind.name) + (" | float" if kind.name == "throng_duration" else "")
    elif kind.name in PLAIN:
        item = PLAIN[kind.name]
    else:
        return "Any"
    return f"Sequence[{item}]" if stars else item


def _is_named_number(members: list[Variable]) -> bool:
    names = [member.type.name for member in members]
    return len(names) == 2 and "char" in names and any(name in PLAIN for name in names)


def argument_hint(api: Api, kind: Type) -> str:
    """For what is only ever passed in, and so may be a NumPy array."""
    if kind.name == "throng_population":
        return "Any"  # A dict of arrays, or a DataFrame.
    if kind.name == "throng_shape":
        return "Shape | ArrayLike"
    members = api.structs.get(kind.name, [])
    if kind.stars == 1 and _is_named_number(members):
        bare_names = " | Sequence[str]" * (kind.name == "throng_amount")
        return f"{hint(api, kind)} | Mapping[str, float]{bare_names}"
    is_numbers = kind.name in PLAIN or (
        members and all(m.type.name in PLAIN and not m.type.stars for m in members)
    )
    return hint(api, kind) + (" | ArrayLike" if kind.stars == 1 and is_numbers else "")
