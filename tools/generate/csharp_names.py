"""C's names and types, as C# spells them."""

from headers import Api, Type, pascal

PLAIN = {
    "void": "void", "char": "byte", "_Bool": "Bool", "float": "float", "double": "double",
    "int": "int", "size_t": "ulong", "function": "IntPtr",
    "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong",
    "int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int64_t": "long",
}  # fmt: skip
KEYWORDS = """abstract as base byte catch checked class decimal delegate event explicit finally
    fixed foreach implicit in interface internal is lock namespace new null object operator out
    override params private protected public readonly ref sealed string this throw try typeof
    unchecked unsafe using virtual""".split()


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return "@" + name if name in KEYWORDS else first + "".join(word.title() for word in rest)


def spelled(api: Api, kind: Type) -> str:
    if kind.name in api.handles:
        return "IntPtr" + "*" * (kind.stars - 1)
    return PLAIN.get(kind.name, pascal(kind.name)) + "*" * kind.stars


def passed(api: Api, kind: Type) -> str:
    """As an argument or result of an extern method."""
    return "byte" if spelled(api, kind) == "Bool" else spelled(api, kind)
