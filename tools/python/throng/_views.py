"""Read-only NumPy views of a world's own memory."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import dtype_of
from ._errors import Stale
from ._native import ffi, lib

__all__ = ["Columns", "FactColumn", "WalkerColumns"]


class _ReadOnlyBytes:
    """Holds a block for NumPy. It offers no buffer, through which NumPy would let an array be made
    writable again."""

    __slots__ = ("__array_interface__", "_hold")

    def __init__(self, pointer: Any, size: int, block: Any) -> None:
        self._hold = ffi.gc(block, lib.block_let_go)
        data = int(ffi.cast("uintptr_t", pointer)), True
        self.__array_interface__ = {"version": 3, "shape": (size,), "typestr": "|u1", "data": data}


class Blocks:
    """The memory of one world. A view holds the block under it: see blocks.h."""

    def __init__(self) -> None:
        self._list = ffi.new("blocks *")
        self.allocator = lib.blocks_allocator(self._list)

    def view(self, pointer: Any, item: Any, count: int, stride: int = 0) -> NDArray[Any]:
        dtype = dtype_of(item)
        if count == 0:
            return np.ndarray(0, dtype, b"")
        stride = stride or dtype.itemsize
        size = (count - 1) * stride + dtype.itemsize
        block = lib.blocks_hold(self._list, pointer, size)
        if not block:
            raise Stale("the world has let go of this memory")
        held = np.asarray(_ReadOnlyBytes(pointer, size, block))
        return np.ndarray(count, dtype, held.data, 0, stride)

    def column(self, column: Any, item: str) -> NDArray[Any]:
        count = column.count if column.data else 0
        return self.view(column.data, ffi.typeof(item), count, column.stride)


@dataclass(frozen=True)
class Columns:
    """The members of throng_views. One that the world lacks is empty. They mean something only
    until the world next changes."""

    vacant: NDArray[np.uint64]
    numbers: NDArray[np.uint32]
    keys: NDArray[np.uint64]
    cursors: NDArray[np.uint32]
    actions: NDArray[np.uint32]
    goals: NDArray[np.uint32]
    positions: NDArray[np.float32]
    origin: tuple[float, float]

    @classmethod
    def _of(cls, blocks: Blocks, views: Any) -> "Columns":
        return cls(
            blocks.view(views.vacant, ffi.typeof("uint64_t"), (views.rows + 63) // 64),
            blocks.column(views.numbers, "uint32_t"),
            blocks.column(views.keys, "uint64_t"),
            blocks.column(views.cursors, "uint32_t"),
            blocks.column(views.actions, "uint32_t"),
            blocks.column(views.goals, "uint32_t"),
            blocks.column(views.positions, "float[2]"),
            (views.origin_x, views.origin_y),
        )

    def occupied(self) -> NDArray[np.bool_]:
        """For each row, whether an agent is there."""
        bits = np.unpackbits(self.vacant.view(np.uint8), count=len(self.cursors), bitorder="little")
        return np.logical_not(bits)


@dataclass(frozen=True)
class FactColumn:
    """The fact's value at each row is `(words >> shift) & mask`."""

    words: NDArray[np.uint64]
    shift: int
    mask: int


@dataclass(frozen=True)
class WalkerColumns:
    """The members of throng_walker_view, which mean something only until the world next changes.
    Skip any walker whose y is negative. If `level_depth` is 0, use World.positions_in_view."""

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    rows: NDArray[np.uint32]
    origin: tuple[float, float]
    level_depth: float

    @classmethod
    def _of(cls, blocks: Blocks, view: Any) -> "WalkerColumns":
        return cls(
            blocks.column(view.x, "float"),
            blocks.column(view.y, "float"),
            blocks.column(view.rows, "uint32_t"),
            (view.origin_x, view.origin_y),
            view.level_depth,
        )
