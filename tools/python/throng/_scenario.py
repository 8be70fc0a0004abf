"""Scenarios, from files or from code."""

import os
from typing import Any

from ._calls import BuilderCalls, ScenarioCalls
from ._errors import receive
from ._handle import Name, Path
from ._native import ffi, lib
from ._structs import Packed, text
from ._types import Kind

__all__ = ["Builder", "Scenario", "load", "read"]


class Scenario(ScenarioCalls):
    """A compiled scenario, from `load` or `Builder.compile`. Any number of worlds may share it."""

    @property
    def warnings(self) -> list[str]:
        return self._warnings(lib.throng_warning)

    def names(self, kind: Kind) -> list[str]:
        """In order of index."""
        return [self.name(kind, index) or "" for index in range(self.count(kind))]

    def find(self, kind: Kind, name: Name) -> int:
        """The index of a name. An index stays as it is, and None becomes NONE."""
        return self._index(kind, name)

    def _look_up(self, kind: Kind, name: str) -> int:
        return int(self._receive("uint32_t", lib.throng_find, kind, text(name)))


class Builder(BuilderCalls):
    """Describes a scenario. Each `add_` method takes the members of its C definition."""

    def __init__(self, _pointer: Any = None, _path: str | None = None) -> None:
        pointer = _pointer or receive("throng_builder *", lib.throng_builder_create, ffi.NULL)
        super().__init__(pointer, lib.throng_builder_destroy, _path)

    def compile(self) -> Scenario:
        with self._lock:
            made = receive("throng_scenario *", lib.throng_compile, self.pointer, path=self._path)
        return Scenario(made, lib.throng_scenario_release, self._path)


def source(path: Path | None, **members: Any) -> tuple[Packed, str | None]:
    """A throng_load_def, and the path that its errors carry."""
    name = None if path is None else os.fspath(path)
    return Packed("throng_load_def", {"path": name, **members}), name


def read(path: Path | None = None, /, *, text: str | None = None, **settings: object) -> Builder:
    """Reads a scenario file, or its text. `settings` give values to its parameters."""
    definition, name = source(path, text=text, settings=[f"{k}={v}" for k, v in settings.items()])
    made = receive("throng_builder *", lib.throng_read, definition.pointer, path=name)
    return Builder(made, name)


def load(path: Path | None = None, /, *, text: str | None = None, **settings: object) -> Scenario:
    """Reads and compiles."""
    return read(path, text=text, **settings).compile()
