"""Reading what a class hands in. The page and the deck are in tests/book/test_class_report.py."""

import io
import json
import random
import zipfile

import pytest

from svmbook.publish.errors import CommandError
from svmbook.publish.report import handed
from svmbook.publish.report.records import gathered, parsed, standing
from tests.node import called
from tests.records import event, saved, saved_as_released
from tests.tools import ROOT

NAME = "chapters/one#question-a"
KEY, OLD = f"{NAME}@new", f"{NAME}@old"
RELEASED = (ROOT / "tests/release/record/svm-record.json").read_bytes()
HINT = {"help": {"hints": 1}}


def log(*events, backwards=False):
    made = [event(key, state, **fields) for key, state, fields in events]
    return saved(*(made[::-1] if backwards else made))


RIGHT, WRONG = (KEY, "right", {}), (KEY, "wrong", {})
STANDINGS = [
    ("first", log(RIGHT)),
    ("first", log((KEY, "unread", {}), RIGHT)),
    ("first", log(RIGHT, (KEY, None, HINT))),
    ("first", log(RIGHT, (KEY, "wrong", {"playing": True}))),
    ("first", log((KEY, "wrong", {"did": "something new"}), RIGHT)),
    ("first", log((OLD, "right", {}), RIGHT)),
    ("later", log(WRONG, RIGHT, backwards=True)),
    ("later", log((KEY, None, HINT), RIGHT)),
    ("later", log((KEY, "right", {"help": {}}))),
    ("later", log((KEY, "right", {"tries": 2}))),
    ("later", log((OLD, "wrong", {}), RIGHT)),
    ("later", log(RIGHT, (KEY, "wrong", {"variant": 3, "place": "exam"}), RIGHT)),
    ("missed", log(RIGHT, WRONG)),
    ("outdated", log((OLD, "right", {}))),
    ("untried", log((KEY, None, HINT))),
    ("first", saved_as_released({KEY: {"state": "right", "tries": 1, "work": {"opened": True}}})),
    ("later", saved_as_released({KEY: {"state": "right", "tries": 1, "helped": True}})),
    ("later", saved_as_released({KEY: {"state": "right", "tries": 3}})),
    ("missed", saved_as_released({KEY: {"state": "wrong"}})),
    ("outdated", saved_as_released({OLD: {"state": "wrong"}})),
]


def in_python(file, key, is_self_marked):
    name, _, fingerprint = key.rpartition("@")
    return standing(parsed(file).get(name, []), fingerprint, is_self_marked)


def in_the_page(cases):
    calls = [(file.decode(), *rest) for file, *rest in cases]
    for said in called("tests/svmbook/record/standings.js", "standingIn", calls):
        if said["words"].endswith("before it was changed"):
            yield "outdated"
        else:
            yield "untried" if said["words"].startswith("help read") else said["standing"]


def test_python_and_the_page_agree_on_right_first_time():
    rng = random.Random(0)

    def drawn():
        key, state = rng.choice([KEY, KEY, OLD]), rng.choice(["right", "right", "wrong", None])
        return key, state, rng.choice([{}, {}, HINT, {"tries": 2}, {"playing": True}])

    cases = [(file, KEY, False) for _, file in STANDINGS]
    cases += [(RELEASED, key, False) for key in json.loads(RELEASED)["entries"] if "@" in key]
    for _ in range(500):
        cases.append((log(*(drawn() for _ in range(rng.randint(1, 4)))), KEY, rng.random() < 0.3))
    found = [in_python(*case) for case in cases]
    assert found[: len(STANDINGS)] == [wanted for wanted, _ in STANDINGS]
    assert found == list(in_the_page(cases))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read(path):
    pile = handed.Pile(path)
    return len(gathered(pile, {NAME, "chapters/05-slack#bias"})), dict(pile.skipped)


@pytest.mark.parametrize("is_zip", [True, False])
def test_each_bad_file_is_named_and_the_rest_are_read(tmp_path, is_zip):
    first, second = event(KEY, "wrong"), event(KEY, "right")
    files = {
        "Ann_1_assignsubmission_file/svm-record.json": saved(first, second),
        "bo_2_svm-record (1).json.txt": log(RIGHT).decode().encode("utf-16"),
        "cy.ZIP": zipped({"../svm-record.json": b"\xef\xbb\xbf" + log(RIGHT)}),
        "di.json": RELEASED,
        "__MACOSX/._di.json": b"\0",
    }
    bad = {
        "earlier.json": (saved(first), "earlier save"),
        "twice.json": (RELEASED, "a copy"),
        "cut.json": (log(RIGHT)[:-9], "damaged"),
        "edited.json": (log((KEY, "right", {"order": "1"})), "damaged"),
        "endless.json": (log((KEY, "right", {"order": float("inf")})), "damaged"),
        "cut.zip": (files["cy.ZIP"][:-30], "damaged"),
        "essay.pdf": (b"%PDF\xff", "not a record"),
        "deep.json": (b"[" * 100_000, "not a record"),
        "list.json": (b"[1]", "not a record"),
        "later.json": (b'{"format": "svmbook-record", "version": 3}', "later edition"),
        "blank.json": (saved(), "no answers"),
        "foreign.json": (log(("other#a@1", "right", {})), "another book"),
        "huge.json": (b" " * (handed.LARGEST_FILE + 1), "over 10 MB"),
        "bz.zip/a.json": (None, "unusual way"),
        "nest.zip/a.zip" + "/b.zip" * (not is_zip): (None, "not a record"),
    }
    files |= {name: content for name, (content, _) in bad.items() if content}
    files["bz.zip"] = zipped({"a.json": log(RIGHT)}, zipfile.ZIP_BZIP2)
    files["nest.zip"] = zipped({"a.zip": zipped({"b.zip": zipped({"c.json": log(RIGHT)})})})
    for name, content in ({"all.zip": zipped(files)} if is_zip else files).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    before = set(tmp_path.rglob("*"))
    count, skipped = read(tmp_path / "all.zip" if is_zip else tmp_path)
    assert (count, skipped.keys()) == (4, bad.keys())
    assert [name for name, (_, reason) in bad.items() if reason not in skipped[name]] == []
    assert set(tmp_path.rglob("*")) == before


def test_two_students_who_once_answer_at_the_same_instant_are_still_two(tmp_path):
    for name in "ab":
        events = event(KEY, "wrong", time=5), event(KEY, "right")
        (tmp_path / name).write_bytes(saved(*events))
    assert read(tmp_path) == (2, {})


def test_a_zip_that_understates_a_size_is_not_read_past_it(tmp_path):
    packed = bytearray(zipped({"a.json": b" " * 10**6}))
    size = packed.index(b"PK\x01\x02") + 24
    packed[size : size + 4] = (100).to_bytes(4, "little")
    (tmp_path / "all.zip").write_bytes(packed)
    assert read(tmp_path / "all.zip") == (0, {"a.json": "damaged"})


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES"])
def test_too_much_is_refused_before_any_of_it_is_read(tmp_path, monkeypatch, limit):
    (tmp_path / "all.zip").write_bytes(zipped({str(n): b" " * 1000 for n in range(9)}))
    monkeypatch.setattr(handed, limit, 5 if limit == "MOST_FILES" else 5000)
    with pytest.raises(CommandError, match="only the records"):
        next(iter(handed.Pile(tmp_path / "all.zip")))
