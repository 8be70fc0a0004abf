"""Watching a world in a browser."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ._errors import receive
from ._handle import Handle
from ._native import ffi, lib
from ._structs import Packed, unpack
from ._world import World

__all__ = ["Viewer"]


class _MarkHook:
    """Serves the `mark` hook from a function that lists the marks. An exception cannot pass through
    C, so it is kept for `Viewer.update` to raise."""

    def __init__(self, list_marks: Callable[[], Iterable[Any]], names: list[str]) -> None:
        self._list_marks = list_marks
        self._kinds = {name: index for index, name in enumerate(names)}
        self._marks: Any = iter(())
        self.failure: BaseException | None = None

    def __call__(self, _context: Any, index: int, mark: Any) -> bool:
        try:
            if index == 0:
                self._marks = iter(self._list_marks())
            for given in self._marks:
                self._fill(mark, *given)
                return True
        except BaseException as failure:
            self.failure = failure
        return False

    def _fill(
        self, mark: Any, kind: str, x: float, y: float, radius: float, level: int = 0
    ) -> None:
        if kind not in self._kinds:
            raise ValueError(f"{kind!r} is not the name of one of the mark_kinds")
        mark.kind, mark.level = self._kinds[kind], level
        mark.x, mark.y, mark.radius = x, y, radius


class Viewer(Handle):
    """A page at `address` that shows the world. It is answered only within `update`.

    `mark_kinds` have the members of throng_mark_kind. `marks` is called within `update`, and gives
    (kind's name, x, y, radius) for each mark, with its level after those if it has one.
    """

    def __init__(
        self,
        world: World,
        port: int = 0,
        is_read_only: bool = False,
        mark_kinds: Sequence[Any] = (),
        marks: Callable[[], Iterable[Any]] = tuple,
    ) -> None:
        if not hasattr(lib, "throng_viewer_attach"):
            raise RuntimeError("this package has no viewer; see 'The viewer' in docs/python.md")
        members = {"port": port, "is_read_only": is_read_only, "mark_kinds": mark_kinds}
        definition = Packed("throng_viewer_def", members)
        names = [unpack(definition.pointer.mark_kinds[i].name) for i in range(len(mark_kinds))]
        self._mark_hook = _MarkHook(marks, names)
        if names:
            self._mark = ffi.callback(ffi.typeof(definition.pointer.mark), self._mark_hook)
            definition.pointer.mark = self._mark
        elif marks is not tuple:
            raise ValueError("marks need their mark_kinds")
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
            failure, self._mark_hook.failure = self._mark_hook.failure, None
        if failure:
            raise failure

    def may_tick(self) -> bool:
        """False while the page has paused the world, but true once for each Step."""
        return bool(self._get(lib.throng_viewer_may_tick))
