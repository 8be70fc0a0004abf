"""A tick's news."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Stale
from ._native import ffi

if TYPE_CHECKING:
    from ._world import World

__all__ = ["Events"]


class Events:
    """Read-only views of the world's own arrays. The next tick overwrites them, so copy whatever
    must last. The first six have one place for each agent that has news."""

    __slots__ = ("_events", "_world")

    def __init__(self, world: "World", events: Any) -> None:
        self._world, self._events = world, events

    def _view(self, name: str, counter: str = "count") -> NDArray[Any]:
        pointer, count = getattr(self._events, name), getattr(self._events, counter)
        world = self._world
        with world._lock:
            if world._events is not self._events:
                raise Stale("these events are over: the world has ticked, grown or been edited")
            return world._blocks.view(pointer, ffi.typeof(pointer).item, count)

    def __len__(self) -> int:
        return int(self._events.count)

    @property
    def tick(self) -> int:
        return int(self._events.tick)

    @property
    def serial(self) -> int:
        """Of every action begun in this tick; a report on one names it."""
        return int(self._events.serial)

    @property
    def agents(self) -> NDArray[np.uint64]:
        return self._view("agents")

    @property
    def flags(self) -> NDArray[np.uint16]:
        return self._view("flags")

    @property
    def ended(self) -> NDArray[np.uint32]:
        return self._view("ended")

    @property
    def begun(self) -> NDArray[np.uint32]:
        return self._view("begun")

    @property
    def keys(self) -> NDArray[np.uint64] | None:
        return self._view("keys") if self._events.keys else None

    @property
    def areas(self) -> NDArray[np.uint32] | None:
        return self._view("areas") if self._events.areas else None

    @property
    def arrivals(self) -> NDArray[np.void]:
        return self._view("arrivals", "arrival_count")

    @property
    def flips(self) -> NDArray[np.void]:
        return self._view("flips", "flip_count")

    @property
    def visits(self) -> NDArray[np.void]:
        return self._view("visits", "visit_count")

    @property
    def questions(self) -> NDArray[np.void]:
        """Those that agents put to the host in this tick; see World.answer."""
        return self._view("questions", "question_count")

    @property
    def target_kinds(self) -> NDArray[np.uint8] | None:
        """With `targets`, what each action that began is aimed at. Both are None until a target
        has named an agent or an object."""
        return self._view("target_kinds") if self._events.target_kinds else None

    @property
    def targets(self) -> NDArray[np.uint64] | None:
        return self._view("targets") if self._events.targets else None
