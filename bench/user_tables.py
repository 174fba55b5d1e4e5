"""Writes CSV tables of many shapes, as users bring them: SHAPE SCALE PATH."""

import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

Cells = Iterator[list[object]]


def survey(rows: int, columns: int = 12, name: str = "q", unknown: float = 0) -> Cells:
    """Each answer mostly follows from the one before."""
    yield ["class", *(f"{name}{column}" for column in range(columns))]
    for _ in range(rows):
        values = [random.randrange(4)]
        for _ in range(columns):
            values.append(values[-1] if random.random() < 0.6 else random.randrange(4))
        yield ["?" if random.random() < unknown else f"{name}{value}" for value in values]


def crosses(rows: int, columns: int, density: float) -> Cells:
    yield ["class", *(f"a{column}" for column in range(columns))]
    for _ in range(rows):
        cells = ["X" if random.random() < density else "" for _ in range(columns)]
        yield ["p" if cells[0] or random.random() < 0.3 else "q", *cells]


def measurements(rows: int, decimals: int) -> Cells:
    yield ["class", *(f"x{column}" for column in range(8))]
    for _ in range(rows):
        base = random.gauss(0, 1)
        numbers = (f"{base + random.gauss(0, 1):.{decimals}f}" for _ in range(8))
        yield ["p" if base > 0 else "q", *numbers]


def ratings(rows: int) -> Cells:
    yield ["class", *(f"item{column}" for column in range(7))]
    for _ in range(rows):
        mood = random.gauss(3, 1)
        marks = (min(5, max(1, round(random.gauss(mood, 1)))) for _ in range(7))
        yield ["happy" if mood > 3 else "sad", *marks]


def duplicates(rows: int) -> Cells:
    header, *patterns = survey(50)
    yield header
    yield from random.choices(patterns, k=rows)


def free_text(rows: int) -> Cells:
    for row, cells in enumerate(survey(rows, 5)):
        yield [*cells, f"street {random.randrange(rows // 3)}" if row else "address"]


def named(table: Cells) -> Cells:
    for row, cells in enumerate(table):
        yield [f"respondent {row} of wave {row % 7}" if row else "name", *cells]


def many_classes(rows: int) -> Cells:
    for row, (_, *cells) in enumerate(survey(rows, 9)):
        yield ["".join(map(str, cells[:9:3])) if row else "class", *cells]


# Each shape has a maker, which takes the scale, a minimum support, and a scale for its columns.
SHAPES: dict[str, tuple[Callable[[int], Cells], str, str]] = {
    "tall": (lambda scale: survey(20_000 * scale), "1%", "auto"),
    "wide": (lambda scale: crosses(40, 500 * scale, 0.05), "10%", "auto"),
    "sparse": (lambda scale: crosses(2000 * scale, 300, 0.01), "0.1%", "auto"),
    "square": (lambda scale: crosses(1000, 300 * scale, 0.01 / scale), "2", "auto"),
    "dense": (lambda scale: crosses(2000 * scale, 14, 0.85), "10%", "auto"),
    "decimals": (lambda scale: measurements(10_000 * scale, 3), "1%", "auto"),
    "full-decimals": (lambda scale: measurements(10_000 * scale, 16), "1%", "auto"),
    "ordinal": (lambda scale: ratings(10_000 * scale), "5%", "ordinal"),
    "duplicates": (lambda scale: duplicates(20_000 * scale), "1", "auto"),
    "long-names": (lambda scale: survey(2000 * scale, 8, "a long name, é " * 5), "1%", "auto"),
    "named-gaps": (lambda scale: named(survey(10_000 * scale, 10, "q", 0.1)), "1%", "auto"),
    "free-text": (lambda scale: free_text(10_000 * scale), "1%", "auto"),
    "many-classes": (lambda scale: many_classes(2000 * scale), "1%", "auto"),
}


def write_table(shape: str, scale: int, path: Path) -> None:
    random.seed(shape)
    with path.open("w") as file:
        for cells in SHAPES[shape][0](scale):
            print(*cells, sep=";", file=file)


if __name__ == "__main__":
    write_table(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
