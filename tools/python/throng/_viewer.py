"""Watching a world in a browser."""

from ._errors import receive
from ._handle import Handle
from ._native import ffi, lib
from ._structs import Packed
from ._world import World

__all__ = ["Viewer"]


class Viewer(Handle):
    """A page at `address` that shows the world. It is answered only within `update`."""

    def __init__(self, world: World, port: int = 0, is_read_only: bool = False) -> None:
        if not hasattr(lib, "throng_viewer_attach"):
            raise RuntimeError("this package has no viewer; see 'The viewer' in docs/python.md")
        definition = Packed("throng_viewer_def", {"port": port, "is_read_only": is_read_only})
        with world._lock:
            made = receive(
                "throng_viewer *", lib.throng_viewer_attach, world.pointer, definition.pointer
            )
        super().__init__(made, lib.throng_viewer_destroy)
        self._world, self._lock = world, world._lock
        self._last_events = None
        self.address: str = self._get(lib.throng_viewer_address)

    def update(self) -> None:
        """Answers the page. Call it after each tick, and now and then between ticks."""
        with self._lock:
            events = self._world._events
            is_new = events is not None and events is not self._last_events
            self._last_events = events
            self._call(lib.throng_viewer_update, events if is_new else ffi.NULL)

    def may_tick(self) -> bool:
        """False while the page has paused the world, but true once for each Step."""
        return bool(self._get(lib.throng_viewer_may_tick))
