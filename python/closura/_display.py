"""Tables for notebooks and terminals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from . import _core

SHOWN_ROWS = 20
_SHOWN_COLUMNS = 30
_SHOWN_NAMES = 12


def brief(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{part}: {brief(names)}" for part, names in value.items() if names)
    if isinstance(value, tuple):
        separator = " | " if value and isinstance(value[0], tuple) else ", "
        more = [f"and {len(value) - _SHOWN_NAMES:,} more"] if len(value) > _SHOWN_NAMES else []
        return separator.join([*map(brief, value[:_SHOWN_NAMES]), *more])
    return f"{value:.3g}" if isinstance(value, float) else "" if value is None else str(value)


def html_table(
    header: Iterable[str], rows: Iterable[Iterable[object]], caption: str, align: str = "left"
) -> str:
    """MathJax would take the text between two dollar signs for a formula, but for these classes."""

    def line(tag: str, cells: Iterable[object]) -> str:
        start = f'<{tag} style="text-align:{align}">'
        return (
            "<tr>"
            + "".join(f"{start}{escape(_core.printable(brief(cell)))}</{tag}>" for cell in cells)
            + "</tr>"
        )

    body = "".join(line("td", row) for row in rows)
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
        f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"
        f"<p>{escape(caption)}</p></div>"
    )


def _size_of(table: _core.Table, rows: Sequence[object], columns: Sequence[object]) -> str:
    is_whole = table.shape == (len(rows), len(columns))
    shown = "" if is_whole else f"; shown: the first {len(rows)} by {len(columns)}"
    return table.describe_size() + shown


def cross_table_html(table: _core.Table) -> str:
    attributes, rows = table.corner(SHOWN_ROWS, _SHOWN_COLUMNS)
    marks = {"X": "×", ".": "", "?": "?"}
    lines = ([name, *(marks[mark] for mark in row)] for name, row in rows)
    return html_table(["", *attributes], lines, _size_of(table, rows, attributes), "center")


def cross_table_text(table: _core.Table, width: int = 100) -> str:
    attributes, rows = table.corner(SHOWN_ROWS, _SHOWN_COLUMNS)
    objects = [_core.printable(name) for name, _ in rows]
    header = [" " * max(map(len, objects), default=0)]
    for name in map(_core.printable, attributes):
        if len(header) > 1 and len("  ".join([*header, name])) > width:
            break
        header.append(name)
    lines = ["  ".join(header)]
    for name, (_, marks) in zip(objects, rows, strict=True):
        cells = (mark.center(len(title)) for mark, title in zip(marks, header[1:], strict=False))
        lines.append("  ".join([name.ljust(len(header[0])), *cells]).rstrip())
    return "\n".join([*lines, _size_of(table, rows, header[1:])])
