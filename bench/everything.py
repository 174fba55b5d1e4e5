"""Runs every command and every Python call on tables of many shapes, at one size and at ten times.

It lists the runs that are furthest from what reading the table and writing the result take, and
those whose time grew most. Searches get a minimum support, so that their result stays about the
same while the table grows. Python's times leave out its imports and the reading.
"""

import re
import subprocess
import sys
import tempfile
from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

import common
from user_tables import SHAPES

# S stands for the minimum support, and FEW for a table of the first 300 rows.
COMMANDS = """\
info TABLE
convert TABLE -o out.cxt
convert TABLE -o out.cex
convert TABLE -o out.csv
convert TABLE -o out.pairs
convert TABLE --transpose -o out.json
convert TABLE --reduce -o out.dat
concepts TABLE --min-support S -o out.jsonl
concepts TABLE --min-support S --no-extents --sort -o out.csv
concepts TABLE --min-support S --count --shard 3/16
concepts TABLE --min-support S --top 20 --by stability -o out.txt
concepts TABLE --min-support S --top 1000 --by chance --no-extents -o out.txt
concepts TABLE --min-support S --measure stability,chance --no-extents -o out.jsonl
concepts TABLE --min-support 100% --kind three-way --count
lattice TABLE --min-support S --no-extents -o out.jsonl
lattice TABLE --min-support S -o out.graphml
lattice TABLE --min-support S -o out.dot
lattice TABLE --min-support S --aoc --count
lattice TABLE -o out.svg
implications TABLE --min-support S -o out.txt
implications TABLE --min-support S --basis proper -o out.jsonl
rules TABLE --min-support S -o out.txt
rules TABLE --min-support S -o out.jsonl
rules TABLE --min-support S -o out.csv
check TABLE -o out.txt --fix fixed.csv
check TABLE --all -o out.jsonl
check TABLE FEW -o out.txt
check TABLE FEW --method questions -o out.jsonl
learn TABLE --target class --model model.json -o out.txt
learn TABLE --target class --method jsm --min-support S -o out.txt
learn TABLE --target class --method vkf -o out.txt
predict model.json TABLE -o out.txt
predict model.json TABLE -o out.jsonl
agreement FEW -o out.jsonl
agreement TABLE --top 10
report TABLE --target class -o out.html"""

# What stands before "; " is not timed.
CALLS = """\
closura.read(TABLE, scale=SCALE)
closura.Context(frame, scale=SCALE)
polars_frame = read_polars(TABLE); closura.Context(polars_frame, scale=SCALE)
table.to_sparse()
sparse = table.to_sparse(); closura.Context(sparse)
closura.generate.random(*table.shape, 0.1).shape
pickle.loads(pickle.dumps(table))
sum(len(concept.intent) for concept in table.concepts(S))
sum(len(concept.extent) for concept in table.concepts(S))
sum(concept.stability + concept.chance for concept in islice(table.concepts(S), 1000))
table.concepts(S).to_arrays()
table.concepts(S).to_frame(extents=False, measures=["stability", "chance"])
lattice = table.lattice(S); sum(len(lattice.lower_neighbours(concept)) for concept in lattice)
lattice = table.lattice(S); lattice.to_frame(extents=False)
lattice = table.lattice(S); lattice.join_irreducibles()
lattice = table.lattice(S); pickle.loads(pickle.dumps(lattice))
lattice = closura.read(FEW, scale=SCALE).lattice(aoc=True); lattice.with_objects(frame[300:400])
table.implications(S).to_frame()
table.rules(S).to_frame()
sum(rule.support for rule in table.rules(S))
table.check().fixed(frame)
model = table.learn("class", permutations=0); model.predict(frame).to_frame()
closura.ConceptualScaler(sparse_output=True).fit_transform(frame)
closura.HypothesisClassifier().fit(X, y.fillna("none")).predict(X)"""

PYTHON_JOB = """\
import pickle, time, closura, pandas, scipy.sparse
from itertools import islice
def read_polars(path): return __import__("polars").read_csv(path, separator=";", null_values="?")
TABLE, FEW, S, SCALE = {table!r}, "few.csv", {support!r}, {{"class": "nominal", "*": {scale!r}}}
frame = pandas.read_csv(TABLE, sep=";", na_values="?")
X, y = frame.drop(columns="class"), frame["class"]
table = closura.read(TABLE, scale=SCALE)
{before}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)"""

BYTES_A_SECOND = 500e6
SHORTEST_NEED = 0.01


@dataclass
class Case:
    shape: str
    job: str
    small: common.Measurement
    large: common.Measurement
    written: int
    reading: float

    @property
    def growth(self) -> float:
        return self.large.seconds / max(self.small.seconds, SHORTEST_NEED)

    @property
    def distance(self) -> float:
        need = self.reading + self.written / BYTES_A_SECOND
        return self.large.seconds / max(need, SHORTEST_NEED)

    @property
    def badness(self) -> float:
        has_failed = self.large.code not in (0, 1)
        return self.distance * max(1, self.growth / 10) + 1e6 * has_failed


def table_of(shape: str, scale: int, cache: Path) -> Path:
    path = cache / f"{shape}-{scale}.csv"
    if not path.exists():
        maker = Path(__file__).with_name("user_tables.py")
        subprocess.run([sys.executable, maker, shape, str(scale), f"{path}.part"], check=True)
        Path(f"{path}.part").rename(path)
    return path


def run_job(
    job: str, shape: str, table: Path, folder: Path, arguments: Namespace
) -> common.Measurement:
    _, support, scale = SHAPES[shape]
    if job in CALLS.splitlines():
        before, _, call = job.rpartition("; ")
        script = PYTHON_JOB.format(
            table=str(table), support=support, scale=scale, before=before, call=call
        )
        if "fit" in call:  # The estimators import scikit-learn on first use.
            script = "import closura; closura.HypothesisClassifier\n" + script
        run = common.measure([arguments.python, "-c", script], arguments.timeout + 2, folder)
        return replace(run, seconds=float(run.output)) if run.code == 0 else run
    words = [{"TABLE": table, "FEW": "few.csv", "S": support}.get(w, w) for w in job.split()]
    if scale != "auto" and words[0] != "predict":
        words += ["--scale", "class=nominal", "--scale", f"*={scale}"]
    return common.measure([arguments.program, *words], arguments.timeout, folder)


def run_shape(shape: str, jobs: list[str], arguments: Namespace) -> list[Case]:
    runs: dict[str, list[common.Measurement]] = {job: [] for job in ["info TABLE", *jobs]}
    written = {}
    for scale in (1, 10):
        table = table_of(shape, scale, arguments.cache.resolve())
        with tempfile.TemporaryDirectory() as name, table.open() as lines:
            folder = Path(name)
            (folder / "few.csv").write_text("".join(lines.readline() for _ in range(301)))
            for job, measurements in runs.items():
                measurements.append(run_job(job, shape, table, folder, arguments))
                outputs = list(folder.glob("out.*"))
                written[job] = sum(output.stat().st_size for output in outputs)
                for output in outputs:
                    output.unlink()
    reading = runs["info TABLE"][1].seconds
    return [Case(shape, job, runs[job][0], runs[job][1], written[job], reading) for job in jobs]


def main() -> None:
    parser = common.argument_parser(__doc__)
    parser.add_argument("--python", type=Path, help="one with closura and its extras, to time too")
    parser.add_argument("--show", type=int, default=15, help="how many runs to list")
    parser.add_argument("--cache", type=Path, default=common.ROOT / "build" / "bench")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)

    every_job = COMMANDS.splitlines() + (CALLS.splitlines() if arguments.python else [])
    cases = []
    for shape in SHAPES:
        if jobs := [job for job in every_job if re.search(arguments.only, f"{shape} {job}")]:
            cases += run_shape(shape, jobs, arguments)

    titles = ["Seconds", "At ten times", "Growth", "Distance", "MB written", "MB used", "Exit code"]
    common.print_header(["Shape", "Job", *titles])
    for case in sorted(cases, key=lambda case: case.badness, reverse=True)[: arguments.show]:
        figures = case.growth, case.distance, case.written / 1e6, case.large.megabytes
        cells = [case.shape, case.job, case.small, case.large, *(f"{f:.0f}" for f in figures)]
        common.print_row([*cells, case.large.code])


if __name__ == "__main__":
    main()
