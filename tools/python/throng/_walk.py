"""Walking alone, for a host with plans of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _types as t
from ._calls import WalkCalls
from ._errors import receive
from ._handle import Path
from ._native import ffi, lib
from ._scenario import source
from ._structs import Packed

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Walk"]


class Walk(WalkCalls):
    """Walkers on a floor, which is a WKT or Moving AI file, or else the definition's `levels`."""

    def __init__(self, floor: Path | None = None, **members: Unpack[t.WalkDef]) -> None:
        definition, (file, name) = Packed("throng_walk_def", members), source(floor)
        create = (lib.throng_read_floor, file.pointer) if name else (lib.throng_walk_create,)
        made = receive("throng_walk *", *create, definition.pointer, path=name)
        super().__init__(made, lambda walk, _hooks=members: lib.throng_walk_destroy(walk))

    def step(self) -> NDArray[np.uint32]:
        """Moves everyone on by a tick, and returns those who arrived."""
        arrived = ffi.new("uint32_t **")
        with self._lock:
            count = self._receive("size_t", lib.throng_walk_step, arrived)
            return np.frombuffer(ffi.buffer(arrived[0], count * 4), np.uint32).copy()
