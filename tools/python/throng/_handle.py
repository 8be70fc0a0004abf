"""What the classes share: owning a C object, and the ways of calling it."""

import os
import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import fresh
from ._errors import exception_from
from ._native import ffi, lib
from ._structs import unpack, unpack_list
from ._types import NONE, Kind

Name = str | int | None
Path = str | os.PathLike[str]


class Handle:
    """Owns a C object. Calls release the GIL, so threads that share one take turns by its lock."""

    def __init__(self, pointer: Any, destroy: Any, path: str | None = None) -> None:
        self._pointer = ffi.gc(pointer, destroy)
        self._lock = threading.RLock()
        self._error = ffi.new("throng_error *")
        self._path = path

    @property
    def pointer(self) -> Any:
        """For calls through `lib`. It lasts as long as this object."""
        return self._pointer

    def _index(self, kind: Kind, name: Name) -> int:
        if isinstance(name, str):
            return self._look_up(kind, name)
        return NONE if name is None else name

    def _indices(self, kind: Kind, names: ArrayLike) -> NDArray[Any]:
        """As `_index`, for one name or many. An array of numbers is not copied."""
        array = np.asarray(names)
        if array.dtype.kind not in "OUT":
            return array
        items = np.asarray(names, object)  # In `array`, numbers among names have become text.
        found = {name: self._index(kind, name) for name in dict.fromkeys(items.flat)}
        return np.array([found[name] for name in items.flat]).reshape(items.shape)

    def _look_up(self, kind: Kind, name: str) -> int:
        raise TypeError(f"expected a number, not {name!r}")

    def _get(self, function: Any, *arguments: Any) -> Any:
        """For a function that returns its answer."""
        with self._lock:
            result = function(self.pointer, *arguments)
            if not isinstance(result, ffi.CData):
                return result
            ctype = ffi.typeof(result)
            if ctype.kind == "pointer" and ctype.item.kind == "struct":
                return unpack(result[0]) if result else None
            return unpack(result)

    def _read(self, ctype: str, function: Any, *arguments: Any) -> Any:
        """For one that stores its answer, and cannot fail."""
        result = ffi.new(ctype + " *")
        with self._lock:
            function(self.pointer, *arguments, result)
            return unpack(result[0], ffi.typeof(ctype))

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._lock:
            if function(self.pointer, *arguments, self._error):
                raise exception_from(self._error)

    def _batch(self, function: Any, *arguments: Any) -> None:
        """Stale items are told by their statuses, and raise nothing."""
        with self._lock:
            status = function(self._pointer, *arguments, self._error)
            if status and lib.throng_failed(status):
                raise exception_from(self._error)

    def _receive(self, ctype: str, function: Any, *arguments: Any) -> Any:
        """For one that stores its answer, or fails."""
        result = ffi.new(ctype + " *")
        with self._lock:
            self._call(function, *arguments, result)
            return unpack(result[0], ffi.typeof(ctype))

    def _list(self, item: str, function: Any, *arguments: Any) -> list[Any]:
        items = ffi.new(item + " **")
        with self._lock:
            count = self._receive("size_t", function, *arguments, items)
            return unpack_list(items[0], count)

    def _gather(self, item: str, function: Any, *arguments: Any) -> NDArray[Any]:
        """For one that fills what room it is given, and returns how much it needs."""
        with self._lock:
            items, room = fresh(item, self._get(function, *arguments, ffi.NULL, 0))
            return items[: self._get(function, *arguments, room, len(items))]

    def _warnings(self, function: Any) -> list[str]:
        warning = ffi.new("throng_error *")
        found: list[str] = []
        while self._get(function, len(found), warning):
            found.append(str(exception_from(warning, self._path)))
        return found
