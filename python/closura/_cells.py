"""One column of an array or a frame, as the cells that a CSV file would hold."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Cells

_CROSSES = {"X", "x", "×"}
_MOST_CODES = 4096
_ROWS_WORTH_A_QUERY = 2000  # Polars takes as long to start one as Python to read these.


def text_of(value: object) -> str | None:
    """None for a missing value."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_ | Integral):
        return str(value)
    if isinstance(value, Real):
        return None if value != value else str(value).removesuffix(".0")
    if isinstance(value, set | frozenset | list | tuple):
        return "{" + ", ".join(sorted(map(str, value))) + "}"
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    text = str(value).removesuffix(" 00:00:00")  # A date.
    return None if text in ("<NA>", "NaT") else text


def of_codes(name: str, values: Iterable[object], codes: Any) -> Cells:
    """A code that is out of range, such as -1, is a missing value."""
    texts = [text if (text := text_of(value)) is not None else "?" for value in values]
    codes = np.asarray(codes).astype(np.uint32)
    if len(texts) == 1 and texts[0] in _CROSSES:
        # Readers of CSV and Excel files turn the blanks between crosses into missing values.
        return Cells.of_codes(name, [*texts, ""], np.minimum(codes, 1))
    return Cells.of_codes(name, texts, codes)


def of_values(name: str, values: Iterable[object]) -> Cells:
    places: dict[str, int] = {}
    codes = [
        -1 if text is None else places.setdefault(text, len(places))
        for text in map(text_of, values)
    ]
    return of_codes(name, places, codes)


def of_array(name: str, array: NDArray[Any]) -> Cells:
    if array.dtype.kind == "b":
        return of_codes(name, (False, True), array)
    if array.dtype.kind not in "iuf" or array.size == 0:
        return of_values(name, array.tolist() if array.dtype.kind == "U" else array)
    low, high = np.fmin.reduce(array).item(), np.fmax.reduce(array).item()
    if max(-low, high) >= 2**53:
        return of_values(name, array)
    if high - low < min(_MOST_CODES, array.size + 2) and low == int(low):
        steps = np.subtract(array, low, dtype=np.float64 if array.dtype.kind == "f" else np.int64)
        if array.dtype.kind != "f":
            return of_codes(name, range(low, high + 1), steps)
        steps[np.isnan(steps)] = _MOST_CODES
        if np.array_equal(codes := steps.astype(np.uint32), steps):
            return of_codes(name, range(int(low), int(high) + 1), codes)
    if array.dtype.kind == "f" and array.itemsize < 8:
        array = array.astype(str)  # So that 0.1 does not become 0.10000000149.
    return Cells.of_numbers(name, np.ascontiguousarray(array, dtype=np.float64))


def of_pandas(name: str, series: Any) -> Cells:
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "biuf":
        return of_array(name, series.to_numpy())
    try:
        codes, values = series.array.factorize()
    except TypeError:  # Sets and lists have no hash.
        return of_values(name, series)
    return of_codes(name, values.tolist(), codes)


def of_polars(name: str, series: Any) -> Cells:
    polars = sys.modules["polars"]
    dtype = series.dtype
    if dtype.is_float() or (
        (dtype.is_integer() or dtype == polars.Boolean) and not series.has_nulls()
    ):
        return of_array(name, series.to_numpy())
    if len(series) < _ROWS_WORTH_A_QUERY or dtype.is_nested() or dtype.is_object():
        return of_values(name, series.to_list())
    values = series.drop_nulls().unique().sort()
    if dtype == polars.String:
        places = series.cast(polars.Enum(values)).to_physical()
    else:
        places = series.rank("dense") - 1
    return of_codes(name, values.to_list(), places.cast(polars.Int64).fill_null(-1).to_numpy())
