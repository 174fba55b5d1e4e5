"""Writes tables of many shapes in the FIMI format. Each comes with a minimum support."""

import itertools
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

Rows = Iterator[Iterable[int]]


def uniform(rows: int, columns: int, density: float) -> Rows:
    for _ in range(rows):
        yield [column for column in range(columns) if random.random() < density]


def short_rows(rows: int, columns: int, longest: int) -> Rows:
    for _ in range(rows):
        yield random.sample(range(columns), random.randint(1, longest))


def baskets(rows: int, columns: int, mean_length: float) -> Rows:
    """A few items are in many baskets, and most in few."""
    weights = list(itertools.accumulate(1 / (rank + 3) for rank in range(columns)))
    for _ in range(rows):
        length = 1 + int(random.expovariate(1 / mean_length))
        yield set(random.choices(range(columns), cum_weights=weights, k=length))


def documents(rows: int, words: int, topics: int, length: int) -> Rows:
    """Half of each row's words are common to all rows, and half belong to its topic."""
    weights = list(itertools.accumulate(1 / (rank + 10) for rank in range(words)))
    for _ in range(rows):
        shift = random.randrange(topics) * words // topics
        ranks = random.choices(range(words), cum_weights=weights, k=random.randint(2, 2 * length))
        yield {(rank + shift * (place % 2)) % words for place, rank in enumerate(ranks)}


def nominal(rows: int, columns: int, values: int, kinds: int, noise: float) -> Rows:
    """Noisy copies of a few kinds of row, as in a survey."""
    patterns = [[random.randrange(values) for _ in range(columns)] for _ in range(kinds)]
    for _ in range(rows):
        yield [
            column * values + (random.randrange(values) if random.random() < noise else value)
            for column, value in enumerate(random.choice(patterns))
        ]


def ordinal(rows: int, scales: int, levels: int) -> Rows:
    for _ in range(rows):
        yield [
            scale * levels + level
            for scale in range(scales)
            for level in range(random.randint(1, levels))
        ]


def interordinal(levels: int) -> Rows:
    for value in range(levels):
        yield range(value, value + levels + 1)


def chain(levels: int) -> Rows:
    for length in range(1, levels + 1):
        yield range(length)


def contranominal(size: int) -> Rows:
    for row in range(size):
        yield [column for column in range(size) if column != row]


def duplicates(rows: int, distinct: int) -> Rows:
    patterns = list(uniform(distinct, 40, 0.25))
    for _ in range(rows):
        yield random.choice(patterns)


SHAPES: dict[str, tuple[Callable[[], Rows], int]] = {
    "tall": (lambda: uniform(150_000, 30, 0.15), 0),
    "short-rows": (lambda: short_rows(600_000, 60, 6), 0),
    "square": (lambda: uniform(600, 600, 0.08), 0),
    "half-full": (lambda: uniform(120, 50, 0.5), 0),
    "very-wide": (lambda: uniform(60, 4000, 0.2), 0),
    "wide-iceberg": (lambda: uniform(80, 3000, 0.15), 5),
    "baskets": (lambda: baskets(40_000, 4000, 7), 0),
    "common-baskets": (lambda: baskets(300_000, 20_000, 8), 20),
    "documents": (lambda: documents(20_000, 30_000, 20, 60), 10),
    "survey": (lambda: nominal(4000, 16, 5, 8, 0.2), 0),
    "chain": (lambda: chain(1499), 0),
    "two-ordinal": (lambda: ordinal(2000, 2, 500), 0),
    "five-ordinal": (lambda: ordinal(1500, 5, 20), 0),
    "interordinal": (lambda: interordinal(700), 0),
    "contranominal": (lambda: contranominal(23), 0),
    "nearly-full": (lambda: uniform(2000, 200, 0.97), 1830),
    "duplicates": (lambda: duplicates(500_000, 300), 0),
}


def write_shape(name: str, path: Path) -> None:
    random.seed(name)
    with path.open("w") as file:
        for row in SHAPES[name][0]():
            # Peers differ on what an empty line means.
            if items := sorted(row):
                print(*(item + 1 for item in items), file=file)


if __name__ == "__main__":
    write_shape(sys.argv[1], Path(sys.argv[2]))
