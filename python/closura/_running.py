"""What all long calls share: limits, progress, notes, arguments and files."""

from __future__ import annotations

import importlib
import logging
import operator
import os
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, TypedDict

from . import _core
from ._errors import InputError

Path = str | os.PathLike[str]
Support = int | float | str
"""A number of objects, a percentage such as "5%", or a share such as 0.05."""

MAX_SIDE = 1_000_000_000

os.register_at_fork(before=_core.end_idle_threads)


class RunOptions(TypedDict, total=False):
    """The keywords that every long call takes."""

    threads: int | None
    """Default: every usable core."""
    time_limit: float | None
    """In seconds."""
    memory_limit: int | None
    """In bytes, for the whole process. Default: what it holds, plus 3/4 of what is free."""
    progress: bool | Callable[[str, int], object] | None
    """True for a line on standard error, or a function of a unit and a running total."""


class ProgressLine:
    """Rewrites one line on standard error, once the work has proved slow."""

    def __init__(self) -> None:
        self._start = self._last = time.monotonic()
        self._width = 0

    def __call__(self, unit: str, done: int) -> None:
        if (now := time.monotonic()) - self._last < 0.25:
            return
        self._last = now
        self._show(f"{now - self._start:.0f} s" + (f", {done:,} {unit}" if unit else ""))

    def _show(self, text: str) -> None:
        print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)

    def clear(self) -> None:
        if self._width:
            self._show("")


@contextmanager
def progress_of(options: RunOptions) -> Iterator[Callable[[str, int], object] | None]:
    progress = options.get("progress")
    if progress is not True:
        yield progress or None
        return
    line = ProgressLine()
    try:
        yield line
    finally:
        line.clear()


def check_options(options: RunOptions) -> None:
    for name in options.keys() - RunOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    for name, (least, most) in {"threads": (1, 1024), "memory_limit": (1, 2**62)}.items():
        if (value := options.get(name)) is not None:
            whole(name, value, least, most)
    if (seconds := options.get("time_limit")) is not None:
        number("time_limit", seconds, 0, float("inf"))


@contextmanager
def running(options: RunOptions) -> Iterator[_core.Run]:
    """The time limit starts here, and covers every step that gets this run."""
    check_options(options)
    with progress_of(options) as progress:
        threads = options.get("threads") or 0
        yield _core.Run(threads, options.get("time_limit"), options.get("memory_limit"), progress)


def unlimited() -> _core.Run:
    return _core.Run(0, None, None, None)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger("closura").warning("%s", _core.printable(note))


def whole(name: str, value: Any, least: int = 0, most: int = MAX_SIDE) -> int:
    if isinstance(value, Integral) and least <= int(value) <= most:
        return operator.index(value)
    raise InputError(f"{name}: {value!r} is not a whole number from {least} to {most}")


def number(name: str, value: Any, least: float = 0, most: float = 1) -> float:
    if isinstance(value, Real) and least <= float(value) <= most:
        return float(value)
    raise InputError(f"{name}: {value!r} is not a number from {least} to {most}")


def seed_of(value: int) -> int:
    return whole("seed", value, 0, 2**64 - 1)


def choice(name: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise InputError(f"{name}: {value!r} is not one of {', '.join(choices)}")
    return value


def support_text(support: Support) -> str:
    if isinstance(support, Integral) or not isinstance(support, Real):
        return str(support)
    amount = float(support)
    if amount == 1:
        raise InputError("min_support: 1.0 is ambiguous; write 1 for one object, or '100%'")
    return f"{amount * 100:.12g}%" if 0 < amount < 1 else f"{amount:.12g}"


def names_of(names: Iterable[object]) -> list[str]:
    """A single string is one name, and not a list of letters."""
    return [names] if isinstance(names, str) else [str(name) for name in names]


def format_for(path: Path, given: str | None, formats: Collection[str]) -> str:
    if given is not None:
        return choice("format", given, formats)
    if not (implied := _core.result_format_of(os.fsencode(path), list(formats))):
        raise InputError(
            f"the name {os.fspath(path)!r} does not say which format to write; "
            f"give format= one of {', '.join(formats)}"
        )
    return implied


def encoded(path: Path) -> bytes:
    name = os.fsencode(os.path.expanduser(path))
    if not name or b"\0" in name:
        raise InputError(f"{os.fspath(path)!r} is not the name of a file")
    return name


@contextmanager
def whole_file(path: Path) -> Iterator[_core.File]:
    """The file appears when the block ends well, and otherwise an older one stays."""
    file = _core.File(encoded(path))
    try:
        yield file
        file.commit()
    finally:
        file.close()


def save(document: _core.Document, path: Path, options: RunOptions) -> None:
    with running(options) as run, whole_file(path) as file:
        document.write(file, run)


def require(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"this needs {module}: pip install 'closura[{extra}]'") from error
