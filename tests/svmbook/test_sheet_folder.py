"""The seed of an assignment, and its folder: one whole set, and no edit lost."""

import errno
import itertools
import re
from pathlib import Path

import pytest

from svmbook.cli import main
from svmbook.publish.errors import CommandError
from svmbook.publish.ledger import deliver
from svmbook.publish.sheets import seeds
from svmbook.publish.sheets.folder import put
from tests.marked_course import SEED, contents, sheet, write_course
from tests.tools import ROOT

SUMS = "--format moodle --questions sums --variants 6"
FIRST = {"students/sheet-001.pdf": b"1", "students/sheet-002.pdf": b"2", "marker/key-001.pdf": b"3"}
SECOND = {"students/sheet-001.pdf": b"4", "marker/key-001.pdf": b"5", "qti.zip": b"6"}


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    def log_in(name):
        monkeypatch.setattr(seeds, "user_config_path", lambda _: tmp_path / name)

    log_in("instructor")
    return log_in


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def taken(folder):
    text = (folder / "moodle.xml").read_text(encoding="utf-8")
    return [int(one) for one in re.findall(r"Take (\d+)", text)]


def shown(folder):
    return {name: content for name, content in contents(folder).items() if name[0] != "."}


def test_a_short_seed_gives_the_same_set_only_to_the_one_who_chose_it(course, tmp_path, account):
    for name in ("first", "again"):
        sheet(course, tmp_path / name, f"{SUMS} --seed 7")
    account("student")
    sheet(course, tmp_path / "guess", f"{SUMS} --seed 7")
    assert contents(tmp_path / "first") == contents(tmp_path / "again")
    assert taken(tmp_path / "guess") != taken(tmp_path / "first")


@pytest.mark.parametrize("typed", [[], ["--seed", "7"]])
def test_the_printed_seed_makes_the_set_on_any_account(
    course, out, tmp_path, account, capsys, typed
):
    assert main(["sheet", str(course), "--out", str(out), *SUMS.split(), *typed]) == 0
    (printed,) = re.findall(r"--seed \d{30}\b", capsys.readouterr().out)
    assert (out / "marker/seed.txt").read_text().strip() == printed
    account("colleague")
    sheet(course, tmp_path / "again", f"{SUMS} {printed}")
    assert contents(tmp_path / "again") == contents(out)


def test_a_public_seed_draws_what_the_last_release_drew(course, out):
    sheet(course, out, f"{SUMS} --seed 7 --public")
    assert taken(out) == [29, 26, 15, 38, 32, 37]


def test_a_short_seed_does_not_replace_a_set_of_the_last_release_with_another(course, out, capsys):
    deliver({"moodle.xml": b"Take 1"}, out)
    assert sheet(course, out, f"{SUMS} --seed 7") == 1
    assert "add --public" in capsys.readouterr().err
    assert taken(out) == [1]
    assert sheet(course, out, f"{SUMS} --seed 7 --public") == 0


def test_a_full_seed_with_a_digit_wrong_or_missing_is_refused():
    assert seeds.full(int(SEED)) == int(SEED)
    for at, digit in itertools.product(range(1, len(SEED)), [*"0123456789", ""]):
        if digit != SEED[at]:
            with pytest.raises(CommandError, match="not a seed"):
                seeds.full(int(SEED[:at] + digit + SEED[at + 1 :]))


def test_an_emptied_secret_is_not_used(tmp_path):
    seeds.full(7)
    (tmp_path / "instructor/secret").write_bytes(b"")
    with pytest.raises(CommandError, match="damaged"):
        seeds.full(7)


def test_no_page_offers_a_seed_to_copy():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("chapters/**/*.md")]
    assert [one for one in pages if re.search(r"--seed[ =]\d", one.read_text("utf-8"))] == []


@pytest.mark.parametrize("form", ["moodle", "qti", "notebook"])
def test_with_no_seed_an_earlier_set_is_never_replaced(course, out, capsys, form):
    sheet(course, out, SUMS)
    (out / ".svmbook.json").unlink()
    first = contents(out)
    assert main(["sheet", str(course), "--out", str(out), "--format", form]) == 1
    assert "holds an earlier set" in capsys.readouterr().err
    assert contents(out) == first


def test_another_format_replaces_the_whole_set_and_says_how_to_get_it_back(course, out, capsys):
    sheet(course, out, "--format notebook")
    sheet(course, out, SUMS)
    sheet(course, out, "--format qti --questions sums --seed 8")
    assert shown(out).keys() == {"qti.zip", "marker/seed.txt"}
    assert not (out / "students").exists()
    assert f"replaces was made with --seed {SEED}" in capsys.readouterr().err


def test_an_edited_file_leaves_with_its_set_and_other_files_stay(out):
    others = {"chapters/one.md": b"copied", "marker/notes.txt": b"notes"}
    deliver(others, out)
    put(FIRST, out)
    for name in ("students/sheet-001.pdf", "students/sheet-002.pdf", "qti.zip"):
        (out / name).write_bytes(b"mine")
    moved, aside = put(SECOND, out)
    assert len(moved) == 3
    assert shown(out) == SECOND | others | {f"{aside.name}/{name}": b"mine" for name in moved}
    assert deliver({"chapters/one.md": b"newer"}, out) == []


def test_an_edited_file_stays_while_its_set_only_grows(out):
    put(FIRST, out)
    (out / "students/sheet-001.pdf").write_bytes(b"mine")
    more = FIRST | {"students/sheet-003.pdf": b"7"}
    assert put(more, out)[0] == []
    assert shown(out) == more | {"students/sheet-001.pdf": b"mine"}
    assert put(SECOND, out)[0] == ["students/sheet-001.pdf"]


@pytest.mark.parametrize(
    ("step", "failure"),
    [("write_bytes", OSError(errno.ENOSPC, "No space")), ("rename", KeyboardInterrupt())],
)
def test_a_failure_at_any_step_leaves_the_last_set_whole(out, monkeypatch, step, failure):
    put(FIRST, out)
    (out / "students/sheet-002.pdf").write_bytes(b"mine")
    before, real = contents(out), getattr(Path, step)
    for fatal in itertools.count():
        calls = itertools.count()

        def failing(*arguments, calls=calls, fatal=fatal):
            if next(calls) == fatal:
                raise failure
            return real(*arguments)

        monkeypatch.setattr(Path, step, failing)
        try:
            put(SECOND, out)
            break
        except type(failure):
            assert contents(out) == before
    assert fatal > len(SECOND)
    assert SECOND.items() <= contents(out).items()
