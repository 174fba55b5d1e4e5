"""The library's tables and views, with what it takes to make them again from a pickle."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._errors import InputError
from ._running import Path, Support, encoded, names_of, require, support_text, tell, unlimited

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Scales = str | Mapping[str, str] | None
_PANDAS_READERS = {".xlsx": "read_excel", ".xls": "read_excel", ".parquet": "read_parquet"}


class Reading(NamedTuple):
    """How cells become attributes."""

    id: str = ""
    scales: tuple[tuple[str, str], ...] = ()
    values: str | None = None
    value: str | None = None
    any_subset: bool = False
    target: str = ""
    schema: _core.Schema | None = None


def scales_of(scale: Scales) -> tuple[tuple[str, str], ...]:
    requests = {"*": scale} if isinstance(scale, str) else scale or {}
    for column, request in requests.items():
        if not isinstance(request, str):
            raise InputError(
                f"the scale of {column!r} must be a text such as 'ordinal:low,high' or 'bins:3'"
            )
    return tuple((str(column), request) for column, request in requests.items())


class Origin(NamedTuple):
    """The file that a table came from, and how to tell that it has changed since."""

    path: bytes
    stamp: tuple[int, int]

    @classmethod
    def of(cls, path: bytes) -> Origin:
        status = os.stat(path)
        return cls(os.path.abspath(path), (status.st_size, status.st_mtime_ns))


class Input(NamedTuple):
    data: _core.Data
    origin: Origin | None = None


def load(
    table: Any,
    run: _core.Run,
    objects: Iterable[object] | None = None,
    attributes: Iterable[object] | None = None,
    format: str | None = None,
    wants_cells: bool = False,
) -> Input:
    """Takes anything that may stand for a table."""
    if isinstance(getattr(table, "_table", None), Table):
        table = table._table.input
    if isinstance(table, str | os.PathLike):
        reader = _PANDAS_READERS.get(os.path.splitext(table)[1].lower())
        if reader and format is None:
            table = getattr(require("pandas", extra="pandas"), reader)(table)
        else:
            table = _load_file(table, format, run)
    elif hasattr(table, "read") and not hasattr(table, "columns"):
        content = table.read()
        content = content.encode() if isinstance(content, str) else content
        source = _core.Source.of_bytes(str(getattr(table, "name", "the table")), content)
        table = Input(_core.Data.parse(source, format or "", run))
    if isinstance(table, _core.Data | Input):
        if objects is not None or attributes is not None:
            raise InputError("this table has its names, so drop objects= and attributes=")
        return table if isinstance(table, Input) else Input(table)

    from ._data import Converter  # NumPy takes longer to load than all the rest.

    object_names = None if objects is None else names_of(objects)
    attribute_names = None if attributes is None else names_of(attributes)
    return Input(Converter(object_names, attribute_names, wants_cells)(table))


def _load_file(path: Path, format: str | None, run: _core.Run) -> Input:
    name = encoded(path)
    origin = Origin.of(name) if os.path.isfile(name) else None
    return Input(_core.Data.parse(_core.Source.open(name, run), format or "", run), origin)


class Table(_core.Table):
    def __init__(self, input: Input, reading: Reading, run: _core.Run | None = None) -> None:
        super().__init__(input.data, _core.TableOptions(*reading), run or unlimited())
        self.input = input
        self.reading = reading

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.input, self.reading)

    def with_target(self, target: str, run: _core.Run) -> Table:
        return Table(self.input, self.reading._replace(target=str(target)), run)

    def to_numpy(self) -> NDArray[np.bool_]:
        return self.cells().view(bool).reshape(self.shape)

    def to_sparse(self) -> Any:
        import numpy as np

        starts, columns = self.lists()
        parts = np.ones(len(columns), dtype=bool), columns, starts
        matrix = require("scipy.sparse", extra="sklearn").csr_array(parts, shape=self.shape)
        if self.crosses < 2**31:  # Much of scikit-learn takes no wider indices.
            matrix.indices, matrix.indptr = columns.astype(np.int32), starts.astype(np.int32)
        return matrix


def read_like(schema: _core.Schema, rows: Any, run: _core.Run, target: str = "") -> Table:
    """New rows, read with the scales of an earlier table. Nameless columns go by position."""
    is_nameless = getattr(getattr(rows, "dtype", None), "names", ()) is None
    is_nameless |= isinstance(rows, list) and all(isinstance(row, list | tuple) for row in rows)
    given = load(rows, run, attributes=schema.columns() if is_nameless else None, wants_cells=True)
    table = Table(given, Reading(target=target, schema=schema), run)
    tell(table.notes)
    return table


class View(_core.View):
    def __init__(self, table: Table, kind: str, run: _core.Run | None = None) -> None:
        super().__init__(table, kind, run or unlimited())
        self.table = table
        self.kind = kind

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.table, self.kind)

    def least(self, support: Support) -> int:
        return _core.min_support(support_text(support), self.object_count)


class GrownView(View):
    """The objects of one view, followed by those of another."""

    def __init__(self, first: View, added: View) -> None:
        _core.View.__init__(self, first, added)
        self.table, self.kind, self._parts = first.table, first.kind, (first, added)

    def __reduce__(self) -> tuple[Any, ...]:
        return GrownView, self._parts


def view_of_crosses(data: _core.Data) -> View:
    return View(Table(Input(data), Reading()), "formal")
