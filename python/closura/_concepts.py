"""The concepts of a context: one by one, as arrays or a frame, or in files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._cluster import TASK_SECONDS, ClusterSearch
from ._core import Concept
from ._display import SHOWN_ROWS, html_table
from ._errors import InputError
from ._results import frame_of
from ._running import Path, RunOptions, choice, format_for, names_of, running, whole, whole_file
from ._table import View

if TYPE_CHECKING:
    import numpy as np
    import pandas
    from numpy.typing import NDArray

Shard = tuple[int, int] | str
BLOCK = 4096
_FORMATS = ("text", "jsonl", "csv", "fimi")


class Sets(NamedTuple):
    """Set i is `indices[starts[i]:starts[i + 1]]`, as in a CSR matrix."""

    starts: NDArray[np.int64]
    indices: NDArray[np.uint32]


class ConceptArrays(NamedTuple):
    """Concepts in bulk. Where a set has parts, index i is name i % n of part i // n."""

    supports: NDArray[np.int64]
    intents: Sets
    extents: Sets | None
    measures: dict[str, NDArray[np.float64]]


class Collected(NamedTuple):
    """Concepts that the library holds."""

    found: _core.ConceptList
    view: View
    all_from: int | None
    """Their minimum support, if they are all that have it. Then stability is quicker."""

    def _measures(self, names: Iterable[str], run: _core.Run) -> dict[str, NDArray[np.float64]]:
        return dict(self.found.measures(self.view, names_of(names), self.all_from, run))

    def to_arrays(self, extents: bool, measures: Iterable[str], run: _core.Run) -> ConceptArrays:
        return ConceptArrays(
            self.found.supports(self.view),
            Sets(*self.found.sets(self.view, False, run)),
            Sets(*self.found.sets(self.view, True, run)) if extents else None,
            self._measures(measures, run),
        )

    def to_frame(self, extents: bool, measures: Iterable[str], run: _core.Run) -> pandas.DataFrame:
        columns: dict[str, Any] = {"extent": [], "intent": []} if extents else {"intent": []}
        for block in _blocks(self.found, self.view):
            run.check()
            for name, column in columns.items():
                column.extend([getattr(concept, name) for concept in block])
        columns["support"] = self.found.supports(self.view)
        return frame_of(columns | self._measures(measures, run))


def _blocks(found: _core.ConceptList, view: View) -> Iterator[list[Concept]]:
    return (found.concepts(view, first, BLOCK) for first in range(0, len(found), BLOCK))


def _parse_shard(shard: Shard) -> tuple[int, int]:
    try:
        index, count = map(int, shard.split("/")) if isinstance(shard, str) else shard
    except (TypeError, ValueError):
        raise InputError(f"shard: {shard!r} is not of the form (3, 8) or '3/8'") from None
    return whole("shard", index, 1, whole("shard", count, 1)) - 1, count


class Concepts:
    """A search that runs when its concepts are asked for, and again each time."""

    def __init__(
        self,
        view: View,
        min_support: int,
        containing: list[str] | None,
        smallest: bool,
        shard: Shard | None,
        sort: bool,
        top: int | None,
        by: str,
        options: RunOptions,
    ) -> None:
        if top is not None and (shard is not None or containing is not None):
            raise InputError("top= ranks all concepts, so drop shard= and containing=")
        if smallest and containing is None:
            raise InputError("smallest= needs containing=, with some objects")
        self._view = view
        self._containing = None if containing is None else (containing, bool(smallest))
        self._min_support = min_support
        self._shard = (0, 1) if shard is None else _parse_shard(shard)
        self._sort = bool(sort)
        self._top = None if top is None else whole("top", top, 1, 2**63)
        self._by = choice("by", by, ("support", "stability", "chance"))
        self._options = options
        self._started: Iterator[Concept] | None = None

    def _search(self, run: _core.Run) -> _core.Search:
        wanted = _core.Subtree([], [], [], False)
        if self._containing:
            wanted = _core.containing(self._view, *self._containing)
        subtrees = _core.shard_of_search(self._view, self._min_support, wanted, *self._shard, run)
        return _core.Search(self._view, self._min_support, subtrees)

    def _collect(self, sort: bool, run: _core.Run) -> Collected:
        search = self._search(run)
        found = search.top(self._top, self._by, run) if self._top else search.collect(sort, run)
        is_part = self._top or self._containing or self._shard != (0, 1)
        return Collected(found, self._view, None if is_part else self._min_support)

    def _with_ranking(self, measures: Iterable[str]) -> list[str]:
        """The measure that chose the best is always among those given."""
        ranking = [self._by] if self._top and self._by != "support" else []
        return list(dict.fromkeys([*names_of(measures), *ranking]))

    def _stream(self) -> Iterator[list[Concept]]:
        with running(self._options) as run:
            if self._sort or self._top:
                yield from _blocks(self._collect(True, run).found, self._view)
            else:
                for found in _core.ConceptStream(self._search(run), self._view, run):
                    yield from _blocks(found, self._view)

    def __iter__(self) -> Iterator[Concept]:
        return self._started or chain.from_iterable(self._stream())

    def __next__(self) -> Concept:
        """From here on this is an ordinary iterator, and loops go on where it stands."""
        self._started = iter(self)
        return next(self._started)

    def count(self, *, client: Any = None, task_seconds: float = TASK_SECONDS) -> int:
        """With a Dask client, a task with over `task_seconds` still to go is split."""
        if client is not None:
            return self._on_cluster(client, task_seconds).count()
        with running(self._options) as run:
            return (
                len(self._collect(False, run).found) if self._top else self._search(run).count(run)
            )

    def to_arrays(self, *, extents: bool = True, measures: Iterable[str] = ()) -> ConceptArrays:
        """NumPy arrays of indices, made without a Python object for each concept."""
        measures = self._with_ranking(measures)
        with running(self._options) as run:
            return self._collect(self._sort, run).to_arrays(extents, measures, run)

    def to_frame(self, *, extents: bool = True, measures: Iterable[str] = ()) -> pandas.DataFrame:
        """A pandas frame, the largest concepts first. Measures are "stability" and "chance"."""
        measures = self._with_ranking(measures)
        with running(self._options) as run:
            return self._collect(True, run).to_frame(extents, measures, run)

    def write(
        self,
        path: Path,
        format: str | None = None,
        *,
        extents: bool = True,
        measures: Iterable[str] = (),
        client: Any = None,
        task_seconds: float = TASK_SECONDS,
    ) -> int:
        """Writes text, jsonl, csv or fimi, and returns the number of concepts.

        With a Dask client, `path` is a folder that all workers see, and gets a file for each task.
        A run that is started again keeps the files that are finished.
        """
        if client is not None:
            format = choice("format", format or "jsonl", _FORMATS)
            return self._on_cluster(client, task_seconds).write(
                path, format, extents, names_of(measures)
            )
        format = format_for(path, format, _FORMATS)
        with running(self._options) as run, whole_file(path) as file:
            return self._search(run).write(
                file,
                format,
                bool(extents),
                run,
                self._sort,
                names_of(measures),
                self._top,
                self._by,
            )

    def _on_cluster(self, client: Any, task_seconds: float) -> ClusterSearch:
        if self._sort or self._top or self._containing or self._shard != (0, 1):
            raise InputError(
                "a cluster cuts the search itself, so drop sort=, top=, containing= and shard="
            )
        return ClusterSearch(client, self._view, self._min_support, task_seconds, self._options)

    def _preview(self) -> tuple[list[Concept], str]:
        first = list(islice(chain.from_iterable(self._stream()), SHOWN_ROWS + 1))
        more = f"the first {SHOWN_ROWS} concepts" if len(first) > SHOWN_ROWS else ""
        return first[:SHOWN_ROWS], more

    def __repr__(self) -> str:
        return f"<Concepts of {self._view.table.describe_size()}>"

    def _repr_html_(self) -> str:
        concepts, caption = self._preview()
        rows = ((concept.extent, concept.intent, concept.support) for concept in concepts)
        return html_table(("extent", "intent", "support"), rows, caption)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_started": None}
