import csv
import os
from pathlib import Path

import pytest

SHORT = {
    "has equal legs": "EL",
    "has equal angles": "EA",
    "has right angle": "RA",
    "all legs equal": "AL",
    "all angles equal": "AA",
    "at least 3 different angles": "3A",
    "at least 3 different legs": "3L",
}

# Each is a row, a premise, what it has and what it lacks.
PUBLISHED = {
    "questions": [
        "Error1: EL 3A / 3L / AL",
        "Error1: EL AL / EA / 3A",
        "Error2: EL RA AL AA / EA / ",
        "Error3: EA RA 3A 3L /  / AL AA",
        "Error3: EA RA AL AA / EL / 3A 3L",
        "Error4: EL EA AL /  / 3L",
        "Error4: EL EA 3L /  / AL",
    ],
    "basis": [
        "Error1: 3A / 3L / ",
        "Error1: AL / EL EA / ",
        "Error2: AA / EL EA RA / ",
        "Error2: AL / EL EA / ",
        "Error3: AA / EL EA RA / ",
        "Error3: AL / EL EA / ",
        "Error4: EL EA AL 3L / RA AA 3A / ",
    ],
}

HEADER = "name,milk,feathers,covering,home\n"
KINDS = ["yes,no,fur", "no,yes,plumage", "no,no,scales"]
TRUSTED = HEADER + "".join(f"a{i},{KINDS[i % 3]},h{i % 4}\n" for i in range(120))
BAT = "bat,yes,yes,fur,h1\n"


@pytest.fixture
def quadrangles(examples):
    return "check", examples / "quadrangles.cxt", examples / "quadrangle-errors.cxt"


@pytest.fixture
def trusted(closura):
    return closura.file("trusted.csv", TRUSTED)


@pytest.mark.parametrize("method", PUBLISHED)
def test_quadrangles_give_the_published_results(closura, quadrangles, method):
    found = [
        f"{record['object']}: "
        + " / ".join(" ".join(map(SHORT.get, record[part])) for part in ("premise", "has", "lacks"))
        for record in closura.records(*quadrangles, "--method", method, code=1)
    ]
    assert sorted(found) == sorted(PUBLISHED[method])


def test_a_finding_names_the_cell_and_the_rule(closura, trusted):
    assert closura("check", trusted).stdout == ""
    table = closura.file("t.csv", TRUSTED + BAT)
    assert closura("check", table, code=1).stdout == (
        "row 121 (bat): feathers is yes, expected no: "
        "all 40 other rows with milk = yes have feathers = no\n"
    )
    (record,) = closura.records("check", table, code=1)
    assert (record["row"], record["premise"], record["support"]) == (121, ["milk=yes"], 40)


def test_all_lists_every_row_and_flags_no_more(closura, trusted):
    records = closura.records("check", trusted, "--all")
    assert sorted(record["row"] for record in records) == list(range(1, 121))
    assert not any(record["flagged"] for record in records)


def test_new_columns_are_matched_by_name(closura, trusted):
    new = closura.file("new.csv", "home,covering,feathers,name,milk\nh1,fur,yes,bat,yes\n")
    (record,) = closura.records("check", trusted, new, code=1)
    assert (record["object"], record["row"], record["column"]) == ("bat", 1, "feathers")
    new = closura.file("new.csv", "name,milk,feathers,home\nbat,yes,yes,h1\n")
    assert "covering" in closura("check", trusted, new, code=2).stderr


def test_a_new_value_is_a_finding_and_an_unknown_cell_is_none(closura, trusted):
    new = closura.file("new.csv", HEADER + "x,yes,no,fur,moon\ny,?,no,fur,h1\nz,maybe,no,fur,h1\n")
    found = closura.records("check", trusted, new, code=1)
    assert {(r["object"], r["found"]) for r in found} == {("x", "moon"), ("z", "maybe")}
    asked = closura.records("check", trusted, new, "--method", "questions", code=1)
    assert [(r["object"], r["lacks"]) for r in asked] == [
        ("x", ["home=moon"]),
        ("z", ["milk=maybe"]),
    ]


def test_fix_changes_only_the_wrong_cell(closura):
    def saved(text):
        return ("\ufeff" + text.replace(",", "; ").replace("\n", "\r\n")).encode()

    table = closura.file("t.csv", saved(TRUSTED + BAT))
    closura("check", table, "--fix", "fixed.csv", code=1)
    assert table.read_bytes() == saved(TRUSTED + BAT)
    assert (closura.folder / "fixed.csv").read_bytes() == saved(TRUSTED + "bat,yes,no,fur,h1\n")


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("check", "--fix"),
        ("check", "-o"),
        ("convert", "-o"),
        ("explore", "--examples"),
        ("explore", "--state"),
    ],
)
def test_the_input_is_never_replaced(closura, trusted, command, option):
    (closura.folder / "link.csv").symlink_to(trusted)
    for path in "./trusted.csv", "link.csv":
        assert "replace the input" in closura(command, trusted, option, path, code=2).stderr
    assert trusted.read_text() == TRUSTED


def test_an_accepted_question_marks_the_row_and_corrects_it(closura, quadrangles):
    asking = *quadrangles, "--method", "questions", "--interactive", "--fix", "fixed.cxt"
    (record,) = closura.records(*asking, input="y\ny\nquit\n", code=1)
    assert record["object"] == "Error1"
    expected = quadrangles[2].read_text().replace("X..X.X.", "X....XX")
    assert (closura.folder / "fixed.cxt").read_text() == expected


@pytest.mark.parametrize("method", PUBLISHED)
def test_a_row_whose_questions_are_rejected_joins_the_context(closura, method):
    known = closura.file("known.csv", "name,a,b\np,x,x\nq,,x\n")
    new = closura.file("new.csv", "name,a,b\nr,x,\ns,x,\n")
    result = closura("check", known, new, "--method", method, "--interactive", input="no\n" * 9)
    assert "(r)" in result.stderr
    assert "(s)" not in result.stderr


def test_set_valued_tables_are_checked_in_their_own_terms(closura):
    rows = ["+0,-,+", "-,+0,0", "0,+,-"] * 40 + ["+0,-,0"]
    text = "name,a,b,c\n" + "".join(f"d{i},{row}\n" for i, row in enumerate(rows))
    (record,) = closura.records("check", closura.file("t.csv", text), code=1)
    assert (record["column"], record["found"], record["expected"]) == ("c", "{0}", "{+}")


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        (["--method", "basis"], "NEW"),
        (["--interactive"], "--method questions"),
        (["--kind", "dual"], "--kind"),
        (["trusted.csv", "--method", "questions", "--fix", "x.csv"], "--interactive"),
        (["trusted.csv", "--method", "questions", "--kind", "attribute-three-way"], "three-way"),
    ],
)
def test_misuse_names_the_cure(closura, trusted, words, cure):
    assert cure in closura("check", trusted, *words, code=2).stderr


@pytest.mark.skipif("CLOSURA_DATA" not in os.environ, reason="CLOSURA_DATA is not set")
@pytest.mark.parametrize(
    ("name", "precision", "recall"), [("hospital", 0.9, 0.95), ("beers", 0.8, 0.01)]
)
def test_dirty_tables(closura, name, precision, recall):
    folder = Path(os.environ["CLOSURA_DATA"]) / "dirty"
    dirty, clean = (
        list(csv.reader((folder / f"{name}.{kind}.csv").read_text("utf-8").splitlines()))
        for kind in ("dirty", "clean")
    )
    wrong = {
        (row, column)
        for row in range(1, len(dirty))
        for column, held, right in zip(dirty[0], dirty[row], clean[row], strict=True)
        if held != right
    }
    records = closura.records("check", folder / f"{name}.dirty.csv", code=1)
    hits = sum((record["row"], record["column"]) in wrong for record in records)
    assert hits >= precision * len(records)
    assert hits >= recall * len(wrong)


def test_three_way_questions_say_each_thing_once(closura, quadrangles):
    text = closura(*quadrangles, "--method", "questions", "--kind", "three-way", code=1).stdout
    assert "not at least 3 different legs → has equal angles (1 row)" in text
    assert "not not" not in text


def test_a_word_among_numbers_is_a_finding(closura):
    rows = "".join(f"k{i % 2},{i % 50}\n" for i in range(200))
    known = closura.file("known.csv", "k,age\n" + rows)
    new = closura.file("new.csv", "k,age\nk1,7\nk0,old\n")
    (record,) = closura.records("check", known, new, code=1)
    assert (record["row"], record["found"]) == (2, "old")


def test_true_oddities_do_not_hide_an_error_in_a_small_table(closura, examples):
    animals = (examples / "animals.csv").read_text()
    spoiled = animals.replace("eagle,bird,feathers,2,yes", "eagle,bird,feathers,2,no")
    found = closura.records("check", closura.file("spoiled.csv", spoiled), code=1)
    assert {(f["object"], f["column"]) for f in found} >= {
        ("eagle", "warm-blooded"),
        ("platypus", "lays eggs"),
    }
    rows = "hawk,bird,feathers,2,no,yes,yes,no\nrat,mammal,hair,4,yes,no,no,no\n"
    new = closura.file("new.csv", animals.splitlines(keepends=True)[0] + rows)
    found = closura.records("check", examples / "animals.csv", new, code=1)
    assert [(f["object"], f["column"]) for f in found] == [("hawk", "warm-blooded")]


def test_an_impossible_premise_is_told_as_such(closura):
    known = closura.file("known.csv", ",a,b,c\nx,1,0,0\ny,0,1,0\nz,0,0,1\n")
    new = closura.file("new.csv", ",a,b,c\nw,1,1,0\n")
    result = closura("check", known, new, "--method", "basis", code=1)
    assert result.stdout == "row 1 (w): a, b never occur together\n"
