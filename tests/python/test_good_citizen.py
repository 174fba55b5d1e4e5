"""Threads, signals, forks, pickles and notebooks."""

import ast
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import closura
import pytest

LONG_CALLS = {
    "count": lambda context, **run: context.count(**run),
    "lattice": lambda context, **run: context.lattice(**run),
    "implications": lambda context, **run: context.implications(**run),
    "arrays": lambda context, **run: context.concepts(**run).to_arrays(),
    "iteration": lambda context, **run: sum(1 for _ in context.concepts(**run)),
}


@pytest.fixture
def ctrl_c_raises():
    """A shell starts its background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c_raises")
@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_long_calls_stop(endless, call):
    with pytest.raises(closura.LimitError, match="time limit"):
        call(endless, time_limit=0.05)
    # The timer's thread can run only if the call has released the GIL.
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call(endless, time_limit=20)


def test_memory_limit(endless):
    with pytest.raises(closura.LimitError, match="memory"):
        endless.lattice(memory_limit=1000)


def test_progress_can_end_a_run_and_the_older_file_stays(endless, tmp_path):
    def progress(unit, done):
        if done:
            raise RuntimeError(unit)

    (tmp_path / "a.dat").write_text("older")
    with pytest.raises(RuntimeError, match="concepts"):
        endless.concepts(progress=progress, time_limit=20).write(tmp_path / "a.dat")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_progress_line(endless, capsys):
    with pytest.raises(closura.LimitError):
        endless.count(progress=True, time_limit=1)
    assert " concepts" in capsys.readouterr().err


def test_iteration_is_lazy_and_leaves_no_thread(endless):
    before = len(os.listdir("/proc/self/task"))
    concepts = endless.concepts()
    first = next(concepts)
    assert first not in islice(concepts, 1000)
    assert endless.extent(first.intent) == first.extent
    del concepts
    assert len(os.listdir("/proc/self/task")) <= before + 1


def count_and_threads(context):
    return context.count(threads=3), len(os.listdir("/proc/self/task"))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_has_threads_of_its_own():
    context = closura.generate.random(1000, 50, 0.3)
    expected = context.count(threads=3)
    unfinished = context.concepts()
    next(unfinished)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        count, threads = pool.apply_async(count_and_threads, [context]).get(60)
    assert count == expected
    assert threads > 1
    assert sum(1 for _ in unfinished) == expected - 1 == context.count(threads=3) - 1


def test_everything_pickles(animals, planets, examples):
    def copied(value):
        return pickle.loads(pickle.dumps(value))

    for context in (animals, planets, closura.read(examples / "roulette.csv")):
        assert copied(context) == context
        assert list(copied(context).concepts()) == list(context.concepts())
    for sequence in [
        animals.concepts(9),
        list(animals.concepts(9, kind="three-way")),
        animals.implications(),
        animals.rules(9),
        animals.check(all=True),
        animals.agreement(top=5),
        animals.info(),
    ]:
        assert list(copied(sequence)) == list(sequence)
        assert str(copied(sequence)) == str(sequence)
    model = animals.learn("class")
    assert list(copied(model).predict(animals)) == list(model.predict(animals))
    assert copied(planets.diagram()).to_svg() == planets.diagram().to_svg()
    assert copied(planets.explore()).question() == planets.explore().question()
    assert copied(closura.InputError("why")).args == ("why",)


def test_a_large_lattice_pickles():
    lattice = closura.generate.random(500, 40, 0.35).lattice()
    copy = pickle.loads(pickle.dumps(lattice))
    assert len(copy) == len(lattice) > 100_000
    assert (copy.edges == lattice.edges).all()
    assert copy[777] == lattice[777]


def test_a_newer_pickle_is_refused(planets):
    state = planets._table.input.data.__getstate__()
    with pytest.raises(closura.InputError, match="newer version"):
        pickle.loads(pickle.dumps(planets).replace(state, b"\x09" + state[1:]))


def test_notebooks_show_names_as_text():
    name = "<script>&\x1b"
    context = closura.Context({name: [name, "b"], "y": [name, "c"], "z": ["b"]})
    shown = context, context.concepts(), context.implications(), context.rules(), context.info()
    for value in shown:
        assert "<script>&" in "".join(ElementTree.fromstring(value._repr_html_()).itertext())
        assert "\x1b" not in repr(value)
    assert "<script>&" in "".join(ElementTree.fromstring(context.lattice()._repr_svg_()).itertext())


def test_importing_loads_no_other_package():
    code = "import sys, closura; closura.generate.random().count(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "polars", "scipy", "sklearn", "dask"} & set(loaded)


def test_the_stub_describes_the_module():
    """To renew it: python -m nanobind.stubgen -m closura._core -o python/closura/_core.pyi"""
    from nanobind.stubgen import StubGen

    def signatures(text):
        functions = (n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef))
        return [(function.name, len(function.args.args)) for function in functions]

    generator = StubGen(closura._core)
    generator.put(closura._core)
    shipped = Path(closura.__file__).with_name("_core.pyi")
    assert signatures(shipped.read_text()) == signatures(generator.get())


def test_fork_on_one_core_after_more_threads_than_that():
    script = """
import os
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
import closura
context = closura.generate.random(600, 40, 0.3)
for _ in range(10):
    context.count(threads=3)
    if os.fork() == 0:
        os._exit(0)
    os.wait()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
