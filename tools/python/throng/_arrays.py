"""NumPy arrays to C arrays and back. One that already has the right type is never copied."""

import functools
from typing import Any

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from numpy.typing import ArrayLike, NDArray

from ._native import ffi

_PLAIN = {"_Bool": "?", "double": "f8", "float": "f4", "size_t": "uintp"}


@functools.cache
def dtype_of(ctype: Any) -> np.dtype[Any]:
    if ctype.kind == "enum":
        return np.dtype(f"u{ffi.sizeof(ctype)}")
    if ctype.kind == "array":
        return np.dtype((dtype_of(ctype.item), ctype.length))
    if ctype.kind != "struct":
        return np.dtype(_PLAIN.get(ctype.cname, ctype.cname.removesuffix("_t")))
    fields = [(name, field) for name, field in ctype.fields if name != "reserved"]
    return np.dtype(
        {
            "names": [name for name, _ in fields],
            "formats": [dtype_of(field.type) for _, field in fields],
            "offsets": [field.offset for _, field in fields],
            "itemsize": ffi.sizeof(ctype),
        }
    )


@functools.cache
def _types(item: str) -> tuple[np.dtype[Any], Any]:
    return dtype_of(ffi.typeof(item)), ffi.typeof(item + "[]")


def _converted(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    if array.size == 0 or dtype.kind == "f" or array.dtype.names:
        return array.astype(dtype)
    if dtype.names:
        return unstructured_to_structured(array, dtype)
    if array.dtype.kind not in "iub":
        raise TypeError(f"expected whole numbers, not {array.dtype}")
    if array.min() < np.iinfo(dtype).min or array.max() > np.iinfo(dtype).max:
        raise ValueError(f"a number is outside the range of {dtype}")
    return array.astype(dtype)


def given(item: str, values: ArrayLike, shape: tuple[int, ...] | None = None) -> Any:
    """A C array over `values`, which are broadcast to `shape`."""
    dtype, ctype = _types(item)
    array = np.asarray(values)
    if array.dtype != dtype:
        array = _converted(array, dtype)
    if shape and array.shape != shape:
        array = np.full(shape, array)
    elif not ((flags := array.flags).c_contiguous and flags.aligned):
        array = array.copy()
    return ffi.from_buffer(ctype, array)


def fresh(item: str, count: int) -> tuple[NDArray[Any], Any]:
    """An array for C to fill in, and C's name for it."""
    dtype, ctype = _types(item)
    array = np.empty(count, dtype)
    return array, ffi.from_buffer(ctype, array)
