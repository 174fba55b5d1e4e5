import io
from datetime import date

import closura
import numpy as np
import pandas as pd
import polars as pl
import pytest
from closura import Context, InputError
from scipy import sparse


def crosses(context):
    return {name: context.intent(name) for name in context.objects}


@pytest.mark.parametrize("name", ["animals.csv", "made-up-survey.csv", "roulette.csv"])
def test_a_frame_gives_what_its_file_gives(examples, name):
    expected = closura.read(examples / name)
    frame = pd.read_csv(examples / name)
    assert Context(frame) == expected
    assert Context(frame.convert_dtypes()) == expected
    assert Context(frame.astype("category")) == expected
    assert Context(frame.to_dict("records")) == expected
    assert Context(pd.read_csv(examples / name, index_col=0)) == expected
    assert Context(pl.read_csv(examples / name)) == expected
    assert Context(pl.scan_csv(examples / name)) == expected
    assert closura.read(io.BytesIO((examples / name).read_bytes())) == expected


@pytest.mark.parametrize("rows", [30, 3000])
def test_short_and_long_columns_of_every_type_agree_with_the_file(rows):
    random = np.random.default_rng(rows)
    choices = {
        "text": ["pear", "apple", "fig", None],
        "cross": ["X", None],
        "full": ["a", "b"],
        "count": [10, 9, -1, None],
        "flag": [True, False, None],
        "day": [date(2020, 5, 1), date(1999, 1, 2), None],
    }
    columns = {name: random.choice(values, rows).tolist() for name, values in choices.items()}
    frame = pl.DataFrame(columns)
    expected = closura.read(io.StringIO(frame.write_csv()))
    assert Context(frame) == expected
    assert Context(frame.cast({"text": pl.Enum(["fig", "pear", "apple"])})) == expected
    assert Context(pd.DataFrame(columns)) == expected
    assert Context(pd.DataFrame(columns).astype({"day": "datetime64[s]"})) == expected


def test_blanks_between_crosses_survive_pandas():
    text = "name,a,b,c\np,X,,\nq,,X,\nr,X,X,\n"
    expected = closura.read(io.StringIO(text))
    context = Context(pd.read_csv(io.StringIO(text)))
    assert context == expected
    assert context.count(kind="three-way") == expected.count(kind="three-way")


def test_numbers_of_every_type_agree_with_the_file():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "few": random.integers(-100, -97, 200).astype(np.int8),
            "gaps": random.choice([1, 2, 4, np.nan], 200),
            "tenths": random.choice([0.1, 0.2], 200).astype(np.float32),
            "many": random.normal(size=200),
            "far": random.choice([5, 10**12], 200),
            "wide": random.choice([-128, 127], 200).astype(np.int8),
        }
    )
    expected = closura.read(io.StringIO(frame.to_csv(index=False).replace(".0,", ",")))
    assert Context(frame) == expected
    assert Context(pl.DataFrame({name: frame[name].to_numpy() for name in frame})) == expected


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (5, 64), (70, 130)])
def test_arrays_in_any_layout(shape):
    array = np.random.default_rng(2).random(shape) < 0.3
    flipped = array[::-1, ::-1].copy()[::-1, ::-1]
    for table in [array, np.asfortranarray(array), flipped, array * 1.0, sparse.coo_array(array)]:
        assert np.array_equal(Context(table).to_numpy(), array)
    assert np.array_equal(Context(array).to_sparse().toarray(), array)
    assert Context(Context(array).to_frame()).crosses == array.sum()


def test_a_missing_value_is_neither_a_cross_nor_its_lack():
    array = np.array([[1, np.nan], [0, 1], [1, 0]])
    for table in [
        array,
        sparse.csr_array(array),
        np.ma.array([[1, 1], [0, 1], [1, 0]], mask=np.isnan(array)),
        [[True, None], [False, True], [True, False]],
        pd.DataFrame(array).astype("boolean"),
        pl.DataFrame({"a": [True, False, True], "b": [None, True, False]}),
    ]:
        context = Context(table, attributes=["a", "b"])
        assert crosses(context) == {"1": ("a",), "2": ("b",), "3": ("a",)}
        assert context.complemented().intent("1") == ()


def test_sparse_zeros_and_repeats_are_no_crosses():
    matrix = sparse.coo_array(([1, -1, 0, 7], ([0, 0, 1, 1], [0, 0, 0, 1])), shape=(2, 2))
    assert crosses(Context(matrix)) == {"1": (), "2": ("2",)}
    assert matrix.nnz == 4


def test_dicts():
    expected = {"duck": ("flies", "swims"), "frog": ("swims",), "rock": ()}
    assert crosses(Context(expected)) == expected
    assert crosses(Context({"duck": {"swims", "flies"}, "frog": "swims", "rock": []})) == expected
    cells = {"duck": {"flies": True, "swims": True}, "frog": {"swims": True}, "rock": {}}
    assert crosses(Context(cells)) == expected
    columns = {"flies": [True, False, False], "swims": [1, 1, 0]}
    assert crosses(Context(columns, objects=list(expected))) == expected
    assert crosses(Context({"a": [1, 0], "b": [0, 1]})) == {"1": ("a",), "2": ("b",)}


def test_a_filtered_frame_keeps_its_names(examples):
    frame = pd.read_csv(examples / "animals.csv")
    birds = frame[frame["class"] == "bird"]
    assert Context(birds).objects == tuple(birds["animal"])
    assert Context(birds.drop(columns="animal")).objects == tuple(map(str, birds.index))


def test_scales(program, examples):
    path = examples / "animals.csv"
    program("convert", path, "--scale", "legs=ordinal", "--scale", "class=ignore", "-o", "a.cxt")
    context = Context(pd.read_csv(path), scale={"legs": "ordinal", "class": "ignore"})
    assert context == closura.read(program.folder / "a.cxt")


def test_derivation_compares_names_in_normal_form():
    context = Context({"x": ["cafe\u0301", "b"], "y": ["b"]})
    assert context.extent("café") == ("x",)
    assert context.closure(["cafe\u0301"]) == ("café", "b")
    assert tuple(context.concept(objects="y")) == (("x", "y"), ("b",))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: closura.read("no-such-file.csv"), "no-such-file.csv"),
        (lambda _: Context(np.zeros(3)), "shape"),
        (lambda _: Context(np.eye(2), objects=["a"]), "one name for each"),
        (lambda _: Context([[1, 0], [1]]), "row 2"),
        (lambda _: Context(np.eye(2), ["a", "a"]).intent("a"), "several objects"),
        (lambda planets: planets.extent("rockey"), "did you mean 'rocky'"),
        (lambda planets: planets.count(-1), "-1"),
        (lambda planets: planets.count(1.0), "ambiguous"),
        (lambda planets: planets.count(threads=0), "threads"),
        (lambda planets: planets.count(kind="odd"), "three-way"),
        (lambda planets: planets.count(shard=(0, 2)), "shard"),
        (lambda planets: planets.rules(min_confidence=80), "from 0 to 1"),
        (lambda planets: planets.lattice().write("a.png"), "svg"),
    ],
)
def test_bad_input_is_explained(planets, call, message):
    with pytest.raises(InputError, match=message) as raised:
        call(planets)
    assert isinstance(raised.value, ValueError)


def test_a_mistyped_keyword_is_refused(planets):
    with pytest.raises(TypeError, match="minsupport"):
        planets.concepts(minsupport=2)
