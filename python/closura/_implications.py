"""Bases of implications, and attribute exploration."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from ._display import SHOWN_ROWS, html_table
from ._results import Record, Results
from ._running import Path, RunOptions, encoded, names_of, running, save, unlimited
from ._table import View, view_of_crosses

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._context import Context

Counterexample = tuple[str, Iterable[str]]


class Implications(Results):
    """Each has a `premise`, a `conclusion` without the premise, and a `support`."""

    def __init__(self, basis: _core.Basis, view: View) -> None:
        super().__init__(basis.results(view), "implication")
        self._basis = basis
        self._view = view

    def closure(self, attributes: Iterable[str]) -> tuple[str, ...]:
        """The attributes with all that follows from them."""
        return self._basis.closure(self._view, names_of(attributes))

    def entails(self, premise: Iterable[str], conclusion: Iterable[str]) -> bool:
        return self._basis.entails(self._view, names_of(premise), names_of(conclusion))

    def __reduce__(self) -> tuple[Any, ...]:
        return Implications, (self._basis, self._view)

    def _repr_html_(self) -> str:
        lines = self._native.text.text(SHOWN_ROWS, unlimited()).splitlines()
        return html_table((), ([line] for line in lines), self._summary())


class Exploration:
    """Ganter's attribute exploration. Start one with `Context.explore()`."""

    def __init__(self, native: _core.Exploration | bytes) -> None:
        if isinstance(native, bytes):
            native = _core.Exploration.read(_core.Source.of_bytes("the pickle", native))
        self._native = native

    @classmethod
    def load(cls, path: Path) -> Exploration:
        """Resumes what `save`, or the program's `explore`, has saved."""
        return cls(_core.Exploration.read(_core.Source.open(encoded(path), unlimited())))

    def save(self, path: Path) -> None:
        save(self._native.document(), path, {})

    def __reduce__(self) -> tuple[Any, ...]:
        return Exploration, (self._native.document().text(None, unlimited()).encode(),)

    @property
    def examples(self) -> Context:
        from ._context import Context

        return Context(self._native.examples())

    def _named(self, basis: _core.Basis) -> Implications:
        return Implications(basis, view_of_crosses(self._native.examples()))

    @property
    def accepted(self) -> Implications:
        return self._named(self._native.accepted())

    def question(self, **options: Unpack[RunOptions]) -> Record | None:
        """The implication to judge next, or None once the exploration is complete."""
        with running(options) as run:
            return next(iter(self._named(self._native.question(run))), None)

    def accept(self, **options: Unpack[RunOptions]) -> None:
        with running(options) as run:
            self._native.accept(run)

    def reject(self, name: str, attributes: Iterable[str], **options: Unpack[RunOptions]) -> None:
        """Answers with a counterexample. One that refutes nothing raises InputError."""
        with running(options) as run:
            self._native.reject(str(name), names_of(attributes), run)

    def run(
        self, expert: Callable[[Record], Counterexample | None], **options: Unpack[RunOptions]
    ) -> Exploration:
        """Asks until all is settled. The expert returns None to accept, or (name, attributes)."""
        while (question := self.question(**options)) is not None:
            answer = expert(question)
            if answer is None:
                self.accept(**options)
            else:
                self.reject(*answer, **options)
        return self

    def __repr__(self) -> str:
        accepted = _core.counted(len(self.accepted), "accepted implication")
        return (
            f"<Exploration with {_core.counted(self.examples.shape[0], 'example')} and {accepted}>"
        )
