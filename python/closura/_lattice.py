"""Concept lattices and their line diagrams."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._concepts import BLOCK, Collected, ConceptArrays
from ._core import Concept
from ._errors import InputError
from ._running import Path, RunOptions, format_for, running, save, seed_of, tell, unlimited, whole
from ._table import GrownView, View, read_like

if TYPE_CHECKING:
    import numpy as np
    import pandas
    from numpy.typing import NDArray
    from typing_extensions import Unpack

_PICTURES = _core.diagram_formats()


class Diagram:
    """A line diagram of a lattice or, if that is too large to read, of a part of it."""

    def __init__(
        self,
        view: View,
        min_support: int,
        aoc: bool,
        max_concepts: int | None,
        seed: int,
        run: _core.Run | None = None,
    ) -> None:
        most = None if max_concepts is None else whole("max_concepts", max_concepts, 1)
        self._arguments = (view, min_support, bool(aoc), most, seed_of(seed))
        self._native = _core.Diagram(*self._arguments, run or unlimited())

    @property
    def note(self) -> str:
        """Which part of the lattice is drawn, or nothing if it is whole."""
        return self._native.note

    def _picture(self, format: str) -> _core.Document:
        return self._native.picture(
            format, os.path.basename(self._arguments[0].table.input.data.name)
        )

    def to_svg(self) -> str:
        return self._picture("svg").text(None, unlimited())

    _repr_svg_ = to_svg

    def write(self, path: Path, format: str | None = None, **options: Unpack[RunOptions]) -> None:
        """As svg, html (an interactive page), tex or json; by default as the extension says."""
        save(self._picture(format_for(path, format, _PICTURES)), path, options)
        if self._native.is_cut_short:
            tell([self.note])

    def __repr__(self) -> str:
        return f"<Diagram of {_core.counted(self._native.size, 'concept')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Diagram, self._arguments


class Lattice(Sequence[Concept]):
    """Concepts with their cover relation, numbered from the top down.

    Where a method takes a concept, its number will do.
    """

    def __init__(
        self, view: View, min_support: int, aoc: bool, native: _core.Lattice | bytes
    ) -> None:
        self._view = view
        self._min_support = min_support
        self._aoc = aoc
        self._native = _core.Lattice.unpack(view, native) if isinstance(native, bytes) else native

    def __reduce__(self) -> tuple[Any, ...]:
        return Lattice, (self._view, self._min_support, self._aoc, self._native.pack())

    def __len__(self) -> int:
        return self._native.size

    def _block(self, first: int, count: int) -> list[Concept]:
        return self._native.concepts(first, count).concepts(self._view, 0, count)

    def __iter__(self) -> Iterator[Concept]:
        return chain.from_iterable(self._block(i, BLOCK) for i in range(0, len(self), BLOCK))

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        places = range(len(self))[index]
        return self._at(places) if isinstance(places, range) else self._block(places, 1)[0]

    def _at(self, places: Iterable[int]) -> list[Concept]:
        return [self[place] for place in places]

    def __contains__(self, value: object) -> bool:
        return isinstance(value, Concept) and self._native.find(value) is not None

    def index(self, value: Concept | int, start: int = 0, stop: int | None = None) -> int:
        """The number of a concept."""
        place = self._native.find(value) if isinstance(value, Concept) else range(len(self))[value]
        if place is None or place not in range(len(self))[start:stop]:
            raise InputError("this concept is not in the lattice")
        return place

    @property
    def edge_count(self) -> int:
        return self._native.edge_count

    @property
    def edges(self) -> NDArray[np.uint32]:
        """A row for each edge: the number of the lower concept, and that of the upper one."""
        return self._native.edges().reshape(-1, 2)

    def upper_neighbours(self, concept: Concept | int) -> list[Concept]:
        return self._at(self._native.neighbours(self.index(concept), True))

    def lower_neighbours(self, concept: Concept | int) -> list[Concept]:
        return self._at(self._native.neighbours(self.index(concept), False))

    def _bound(self, concepts: Iterable[Concept | int], is_join: bool) -> Concept | None:
        place = self._native.bound(list(map(self.index, concepts)), is_join)
        return None if place is None else self[place]

    def meet(self, *concepts: Concept | int) -> Concept | None:
        """The largest common subconcept. None only if an iceberg or AOC-poset lacks it."""
        return self._bound(concepts, False)

    def join(self, *concepts: Concept | int) -> Concept | None:
        """The smallest common superconcept. None only if an iceberg or AOC-poset lacks it."""
        return self._bound(concepts, True)

    @property
    def top(self) -> Concept | None:
        return self.meet()

    @property
    def bottom(self) -> Concept | None:
        return self.join()

    def join_irreducibles(self) -> list[Concept]:
        return self._at(self._native.irreducibles(True))

    def meet_irreducibles(self) -> list[Concept]:
        return self._at(self._native.irreducibles(False))

    def with_objects(self, rows: Any, **options: Unpack[RunOptions]) -> Lattice:
        """The lattice with more rows, read with the same scales. It needs no new search."""
        with running(options) as run:
            added = View(read_like(self._view.table.schema(True), rows, run), self._view.kind, run)
            both = GrownView(self._view, added)
            return Lattice(both, self._min_support, self._aoc, self._native.grown(added, both, run))

    def _collected(self) -> Collected:
        found = self._native.concepts(0, len(self))
        return Collected(found, self._view, None if self._aoc else self._min_support)

    def to_arrays(
        self, *, extents: bool = True, measures: Iterable[str] = (), **options: Unpack[RunOptions]
    ) -> ConceptArrays:
        with running(options) as run:
            return self._collected().to_arrays(extents, measures, run)

    def to_frame(
        self, *, extents: bool = True, measures: Iterable[str] = (), **options: Unpack[RunOptions]
    ) -> pandas.DataFrame:
        """A row for each concept, under its number. Measures are "stability" and "chance"."""
        with running(options) as run:
            return self._collected().to_frame(extents, measures, run)

    def diagram(
        self,
        *,
        max_concepts: int | None = None,
        seed: int = _core.DEFAULT_SEED,
        **options: Unpack[RunOptions],
    ) -> Diagram:
        with running(options) as run:
            return Diagram(self._view, self._min_support, self._aoc, max_concepts, seed, run)

    def write(
        self,
        path: Path,
        format: str | None = None,
        *,
        extents: bool = True,
        **options: Unpack[RunOptions],
    ) -> None:
        """A list (text, jsonl, csv), graph (dot, graphml) or diagram (svg, html, tex, json)."""
        format = format_for(path, format, ("text", "jsonl", "csv", "dot", "graphml", *_PICTURES))
        if format in _PICTURES:
            self.diagram(**options).write(path, format, **options)
        else:
            save(self._native.graph(format, extents), path, options)

    def __repr__(self) -> str:
        concepts = _core.counted(len(self), "concept")
        return f"<Lattice of {concepts} and {_core.counted(self.edge_count, 'edge')}>"

    def _repr_svg_(self) -> str:
        return self.diagram().to_svg()
