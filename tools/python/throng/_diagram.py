"""Influence diagrams."""

import os
from collections.abc import Mapping, Sequence

from ._arrays import fresh
from ._calls import DiagramCalls
from ._errors import receive
from ._handle import Path
from ._native import ffi, lib
from ._scenario import source
from ._structs import Packed, unpack_list
from ._types import Node

__all__ = ["Diagram"]


class Diagram(DiagramCalls):
    """An influence diagram, from a Hugin, GeNIe or BIFXML file, or from its nodes."""

    def __init__(self, origin: Path | Sequence[Node]) -> None:
        if isinstance(origin, str | os.PathLike):
            create, (definition, name) = lib.throng_read_diagram, source(origin)
        else:
            create, name = lib.throng_diagram_create, None
            definition = Packed("throng_diagram_def", {"nodes": origin})
        made = receive("throng_diagram *", create, definition.pointer, path=name)
        super().__init__(made, lib.throng_diagram_release, name)
        count = ffi.new("size_t *")
        self.nodes: list[Node] = unpack_list(lib.throng_diagram_nodes(made, count), count[0])
        self._most_options = max((len(node.states) for node in self.nodes), default=0)

    @property
    def warnings(self) -> list[str]:
        return self._warnings(lib.throng_diagram_warning)

    def decide(self, evidence: Mapping[str, str] | None = None) -> tuple[str, dict[str, float]]:
        """The best option of the first open decision, and each option's expected utility."""
        seen = Packed("throng_evidence[]", list((evidence or {}).items()))
        decision = ffi.new("throng_decision *")
        utilities, room = fresh("double", self._most_options)
        self._call(lib.throng_decide, seen.pointer, len(seen.pointer), decision, room)
        options = self.nodes[decision.node].states
        return options[decision.best], dict(zip(options, utilities.tolist(), strict=False))

    def split_utilities(
        self, evidence: Mapping[str, str] | None = None
    ) -> dict[str, dict[str, float]]:
        """For each option of `decide`, what each utility node adds to its expected utility."""
        seen = Packed("throng_evidence[]", list((evidence or {}).items()))
        asked = lib.throng_split_utilities, seen.pointer, len(seen.pointer)
        parts = ffi.new("throng_utility_part[]", self._receive("size_t", *asked, ffi.NULL, 0))
        self._receive("size_t", *asked, parts, len(parts))
        split: dict[str, dict[str, float]] = {option: {} for option in self.decide(evidence)[1]}
        options = list(split)
        for part in parts:
            split[options[part.option]][self.nodes[part.node].name] = part.utility
        return split
