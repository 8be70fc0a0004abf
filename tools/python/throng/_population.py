"""A dict of arrays, or a DataFrame, as the columns of a throng_population."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import ffi
from ._types import NONE, CellType

_CELL_TYPES = {
    "uint8": CellType.UINT8,
    "uint16": CellType.UINT16,
    "uint32": CellType.UINT32,
    "float32": CellType.FLOAT,
    "float64": CellType.DOUBLE,
}


def _is_missing(value: Any) -> bool:
    return value is None or value == "" or value != value  # Only NaN differs from itself.


def _from_objects(values: list[Any]) -> tuple[NDArray[Any], list[str]]:
    if not any(isinstance(value, str) and value for value in values):
        return np.array([np.nan if _is_missing(value) else value for value in values], float), []
    labels: dict[str, int] = {}
    cells = (NONE if _is_missing(v) else labels.setdefault(str(v), len(labels)) for v in values)
    return np.fromiter(cells, np.uint32, len(values)), list(labels)


def _from_series(series: Any) -> tuple[NDArray[Any], list[str]]:
    """pandas finds the distinct names much faster than a loop, and knows its own missing values."""
    if series.dtype.kind in "biuf":
        return series.to_numpy(float, na_value=np.nan) if series.hasnans else series.to_numpy(), []
    codes, distinct = series.factorize()
    cells, labels = _from_objects([*distinct, None])  # A missing value's code is -1.
    return cells[codes], labels


def _cells(name: str, values: Any) -> tuple[NDArray[Any], list[str]]:
    labels: list[str] = []
    if hasattr(values, "factorize"):
        values, labels = _from_series(values)
    elif isinstance(values, list | tuple):
        values = np.array(values, object)
    if np.ndim(values) != 1:
        raise ValueError(f"the column '{name}' must have one value for each agent")
    if np.ma.isMaskedArray(values) or np.asarray(values).dtype.kind in "OUT":
        values, labels = _from_objects(np.asanyarray(values).tolist())
    cells = np.asarray(values)
    if cells.dtype.kind not in "biuf":
        raise TypeError(f"the column '{name}' must hold numbers or names, not {cells.dtype}")
    if cells.dtype.kind != "f" and cells.dtype != np.uint32 and cells.size and cells.min() >= 0:
        # A type's largest number would be an empty cell.
        cells = cells.astype(np.min_scalar_type(min(int(cells.max()) + 1, 2**63)), copy=False)
    is_known = cells.dtype.name in _CELL_TYPES
    return np.require(cells, cells.dtype.name if is_known else float, ["C", "A"]), labels


def population_members(table: Any) -> dict[str, Any]:
    """The members of the C struct. They refer to the arrays, which live as long as they do."""
    columns, lengths = [], set()
    for name, values in table.items():
        cells, labels = _cells(name, values)
        lengths.add(len(cells))
        kind, memory = _CELL_TYPES[cells.dtype.name], ffi.from_buffer(cells)
        columns.append({"name": name, "type": kind, "cells": memory, "labels": labels})
    if len(lengths) > 1:
        raise ValueError(f"a population's columns must have one length, not {sorted(lengths)}")
    return {"rows": max(lengths, default=0), "columns": columns}
