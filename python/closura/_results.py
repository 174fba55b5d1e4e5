"""Results as records, with the fields of the program's JSON Lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._display import SHOWN_ROWS, html_table
from ._running import Path, RunOptions, format_for, require, running, save, unlimited

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack


class Record(dict[str, Any]):
    """A dict whose fields are also attributes. The field "class" is `class_`."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return self["class" if name == "class_" else name]
        except KeyError:
            raise AttributeError(f"no field {name!r}; there are {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Results(Sequence[Record]):
    """Records that are made as they are read. `str()` gives them all as the program prints them."""

    def __init__(self, native: _core.Results, noun: str, shown: Sequence[str] = ()) -> None:
        self._native = native
        self._noun = noun
        self._shown = shown
        self._first: list[Record] = []

    def __len__(self) -> int:
        return self._native.size

    def __iter__(self) -> Iterator[Record]:
        for columns in _core.RecordStream(self._native, unlimited()):
            for values in zip(*columns.values(), strict=True):
                yield Record(zip(columns, values, strict=True))

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        if places >= len(self._first):
            self._first = list(islice(self, 2 * places + SHOWN_ROWS))
        return self._first[places]

    def to_frame(self, **options: Unpack[RunOptions]) -> pandas.DataFrame:
        """A pandas frame with a column for each field."""
        table: dict[str, list[Any]] = {}
        with running(options) as run:
            for columns in _core.RecordStream(self._native, run):
                for name, values in columns.items():
                    table.setdefault(name, []).extend(values)
        return frame_of(table)

    def write(self, path: Path, format: str | None = None, **options: Unpack[RunOptions]) -> None:
        """As text, jsonl or csv; by default as the extension says."""
        format = format_for(path, format, ("text", "jsonl", "csv"))
        native = self._native
        save(native.text if format == "text" else native.records(format == "csv"), path, options)

    def _summary(self) -> str:
        return _core.counted(len(self), self._noun)

    def __str__(self) -> str:
        return self._native.text.text(None, unlimited()).rstrip("\n")

    def __repr__(self) -> str:
        lines = self._native.text.text(SHOWN_ROWS, unlimited()).rstrip("\n")
        return f"{lines}\n({self._summary()})".lstrip("\n")

    def _repr_html_(self) -> str:
        records = self[:SHOWN_ROWS]
        fields = (self._shown or list(records[0])) if records else []
        rows = ([record[field] for field in fields] for record in records)
        cut = f"; shown: the first {len(records)}" if len(records) < len(self) else ""
        return html_table(fields, rows, self._summary() + cut)


def frame_of(columns: dict[str, Any]) -> pandas.DataFrame:
    frame: pandas.DataFrame = require("pandas", extra="pandas").DataFrame(columns)
    return frame
