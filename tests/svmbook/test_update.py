"""`svmbook update`, on a book of a few plain files."""

import hashlib
import itertools
import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from svmbook.cli import copy, update
from svmbook.publish import course as courses
from svmbook.publish.course import WORKFLOW, book_files
from svmbook.publish.ledger import deliver
from tests.tiny_book import svmbook
from tests.tools import missing_tool

ONE, LABS, TWO, PICTURE = (
    "chapters/one.md",
    "chapters/one/labs.py",
    "chapters/two.md",
    "figures/a.png",
)


def text(name, **changed):
    return "".join(f"{changed.get(line, f'{name} α {line}')}\n" for line in "abcdefghij").encode()


FIRST = {
    "_toc.yml": text("toc"),
    ONE: text("one"),
    LABS: text("labs"),
    TWO: text("two"),
    PICTURE: b"\x89PNG\r\n\0first",
}


class Course:
    def __init__(self, folder):
        self.folder, self.book = folder, dict(FIRST)

    def run(self, command="update", status=0):
        run = svmbook(command, self.folder, cwd=self.folder.parent)
        assert run.returncode == status, run.stdout + run.stderr
        return run.stdout + run.stderr

    def __setitem__(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)

    def __getitem__(self, name):
        return self.files().get(name)

    def __delitem__(self, name):
        (self.folder / name).unlink()

    def files(self):
        found = (one for one in self.folder.rglob("*") if one.is_file() and ".git" not in one.parts)
        return {one.relative_to(self.folder).as_posix(): one.read_bytes() for one in found}

    def as_released(self):
        """Leave what f2c32b8 wrote: fingerprints, and no base."""
        del self[".svmbook-base.zip"]
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in FIRST.items()}
        self[".svmbook.json"] = json.dumps(hashes, indent=1).encode()


@pytest.fixture
def course(tmp_path, monkeypatch):
    made = Course(tmp_path / "course")
    for module in (copy, update):
        monkeypatch.setattr(module, "book_files", lambda: made.book)
    made.run("copy")
    return made


def test_corrections_join_the_edits_and_a_second_run_changes_nothing(course):
    course[ONE], course["chapters/own.md"] = text("one", b="mine"), b"Mine"
    course.book |= {ONE: text("one", h="ours"), TWO: b"New\n", "chapters/three.md": b"Three"}
    course.book[PICTURE] = b"\x89PNG\r\n\0second"
    assert course.run().splitlines()[:7] == [
        *("Updated:", f"  {TWO}", f"  {PICTURE}"),
        *("Merged with your edits:", f"  {ONE}", "Added:", "  chapters/three.md"),
    ]
    after = course.files()
    wanted = course.book | {ONE: text("one", b="mine", h="ours"), "chapters/own.md": b"Mine"}
    assert {name: after[name] for name in after if name[0] != "."} == wanted
    assert course.run() == "The course is up to date with the installed book.\n"
    assert "Kept your changed chapters/one.md." in course.run("copy")
    assert course.files() == after


def test_a_deleted_chapter_stays_deleted_and_gains_no_folder(course):
    del course[TWO]
    course.book |= {TWO: text("two", a="ours"), "chapters/two/labs.py": b"New"}
    assert f"as you deleted them or their chapter:\n  {TWO}\n" in course.run()
    course.run()
    assert not [name for name in course.files() if "two" in name]


def test_a_file_that_the_book_drops_goes_unless_it_is_edited_or_used(course):
    course[TWO], course["chapters/own.md"] = b"Mine", b"![](../figures/a.png)"
    course.book = {name: FIRST[name] for name in ("_toc.yml", ONE)}
    assert f"as you edited or use them:\n  {TWO}\n  {PICTURE}\n" in course.run()
    assert (course[LABS], course[TWO], course[PICTURE]) == (None, b"Mine", FIRST[PICTURE])


def test_edits_follow_a_file_that_the_book_renames(course):
    course[TWO] = text("two", b="mine")
    del course.book[TWO]
    course.book["chapters/2.md"] = text("two", h="ours")
    assert f"{TWO}, now chapters/2.md" in course.run()
    assert (course[TWO], course["chapters/2.md"]) == (None, text("two", b="mine", h="ours"))


def test_corrections_follow_a_chapter_that_the_instructor_renames(course):
    del course[ONE], course[LABS]
    course["chapters/week.md"], course["chapters/week/labs.py"] = text("one", b="mine"), FIRST[LABS]
    for ours in ("ours", "again"):
        course.book |= {ONE: text("one", h=ours), "chapters/one/claims.py": text("claims", a=ours)}
        course.run()
        assert course["chapters/week.md"] == text("one", b="mine", h=ours)
        assert course["chapters/week/claims.py"] == text("claims", a=ours)
    assert not [name for name in course.files() if "one" in name]


def test_a_file_saved_on_windows_merges_and_keeps_its_form(course):
    def windows(content):
        return b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")

    course[ONE], course[TWO] = windows(text("one", b="mine")), windows(FIRST[TWO])
    course.book |= {ONE: text("one", h="ours"), TWO: b"New\n"}
    course.run()
    assert course[ONE] == windows(text("one", b="mine", h="ours"))
    assert course[TWO] == windows(b"New\n")


@pytest.mark.parametrize("settled", [text("one", b="mine"), text("one", b="both", h="ours")])
def test_a_conflict_holds_its_chapter_until_its_file_is_deleted(course, settled):
    course[ONE] = text("one", b="mine")
    course.book |= {ONE: text("one", b="ours", h="ours"), LABS: b"New", TWO: b"New"}
    assert f"Waiting for the conflict in their chapter:\n  {LABS}" in course.run(status=1)
    assert (course[ONE], course[LABS], course[TWO]) == (text("one", b="mine"), FIRST[LABS], b"New")
    marked = "<<<<<<< yours\nmine\n=======\nours\n>>>>>>> the book's"
    assert course[f"{ONE}.conflict"] == text("one", b=marked, h="ours")

    course.run("copy")
    course[f"{ONE}.conflict"] = b"Half settled"
    course.book[ONE] = text("one", b="ours", e="later", h="ours")
    assert f"Still in conflict:\n  {ONE}" in course.run(status=1)
    assert (course[f"{ONE}.conflict"], course[LABS]) == (b"Half settled", FIRST[LABS])

    course[ONE] = settled
    del course[f"{ONE}.conflict"]
    course.run()
    assert course[ONE] == settled.replace("one α e".encode(), b"later")
    assert (course[LABS], course[f"{ONE}.conflict"]) == (b"New", None)


@pytest.mark.parametrize(
    ("name", "mine"), [(PICTURE, b"\0mine"), (TWO, b"Caf\xe9"), ("chapters/three.md", b"Mine\n")]
)
def test_what_cannot_be_merged_is_kept_with_the_books_beside_it(course, name, mine):
    course[name], course.book[name] = mine, b"Ours\n"
    course.run(status=1)
    assert course[name] == mine
    assert b"Ours\n" in course[f"{name}.conflict"]


@pytest.mark.parametrize("has_base", [True, False])
def test_stopped_at_any_write_it_ends_the_same_when_run_again(course, monkeypatch, has_base):
    # Merging this one a second time would not give the same text.
    course.book["rows.md"] = b"a\nb\nb\nb\na\n"
    if has_base:
        course.run()
        course["rows.md"] = b"a\nb\na\na\nb\na\n"
        course[ONE], course[TWO] = text("one", b="mine"), text("two", b="mine")
    else:
        course.as_released()
    del course.book[TWO], course.book[PICTURE]
    course.book |= {"rows.md": b"a\nb\nb\nb\n", ONE: text("one", b="ours"), LABS: b"New"}
    course.book |= {"chapters/2.md": text("two", h="ours"), "figures/b.svg": b"New"}
    start = shutil.copytree(course.folder, course.folder.with_name("start"))
    course.run(status=int(has_base))
    wanted = course.files()

    def stopping(method, calls, stop):
        def stand_in(path, *given, **named):
            if not named and next(calls) == stop:
                raise KeyboardInterrupt
            return method(path, *given, **named)

        return stand_in

    for stop in itertools.count():
        shutil.rmtree(course.folder)
        shutil.copytree(start, course.folder)
        with monkeypatch.context() as patch:
            calls = itertools.count()
            for name in ("replace", "rename", "unlink"):
                patch.setattr(Path, name, stopping(getattr(Path, name), calls, stop))
            if svmbook("update", cwd=course.folder).returncode != 130:
                break
        course.run(status=int(has_base))
        assert course.files() == wanted, stop
    assert stop >= 8


def test_a_file_saved_during_the_update_is_not_overwritten(course):
    course.book[TWO] = b"New"
    opened = courses.Course(course.folder, course.book)
    course[TWO] = b"Just saved"
    with pytest.raises(courses.CommandError, match="was saved while"):
        opened.update(opened.plan())
    assert course[TWO] == b"Just saved"


def test_a_clone_with_windows_line_ends_updates_and_git_sees_only_the_change(course, tmp_path):
    def git(*words):
        program = shutil.which("git") or missing_tool("Install git.")
        who = ["-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "core.autocrlf=true"]
        return subprocess.check_output([program, *who, *words], cwd=course.folder, text=True)

    course[ONE] = text("one", b="mine")
    for words in (["init"], ["add", "."], ["commit", "-m", "Mine"], ["clone", ".", "../clone"]):
        git(*words)
    course.folder = tmp_path / "clone"
    course.run()
    assert git("status", "--porcelain") == ""
    course.book[ONE] = text("one", h="ours")
    course.run()
    assert course[ONE] == text("one", b="mine", h="ours").replace(b"\n", b"\r\n")
    assert git("diff", "--name-only").split() == [".svmbook-base.zip", ".svmbook.json", ONE]


def test_a_released_course_with_edits_gets_an_account_and_is_left_whole(course):
    course.as_released()
    course[TWO], course["_toc.yml"], course["fish.csv"] = b"Mine", b"Mine", b"1,2"
    del course[PICTURE]
    course.book |= {TWO: b"Shorter", "chapters/two/labs.py": b"Moved", ONE: b"New"}
    before = course.files()
    assert course.run(status=1).startswith(
        f"Changed by both you and the book:\n  {TWO}\nChanged by you alone:\n  _toc.yml\n"
        f"Your own:\n  fish.csv\nDeleted by you:\n  {PICTURE}\n"
        f"Changed by the book alone:\n  {ONE}\nNew in the book:\n  chapters/two/labs.py\n"
        "svmbook: Nothing was changed."
    )
    assert course.files() == before
    course.run("copy")
    assert (course[ONE], course[TWO], course["chapters/two/labs.py"]) == (b"New", b"Mine", None)


def test_a_released_course_whose_edits_meet_none_of_ours_is_updated_and_gains_a_base(course):
    course.as_released()
    course[ONE], course[TWO] = text("one", b="mine"), FIRST[TWO].replace(b"\n", b"\r\n")
    course.book |= {TWO: b"Shorter", "chapters/two/labs.py": b"Moved"}
    course.run()
    course.book[ONE] = text("one", h="ours")
    course.run()
    assert (course[TWO], course["chapters/two/labs.py"]) == (b"Shorter", b"Moved")
    assert course[ONE] == text("one", b="mine", h="ours")


def test_what_another_command_wrote_in_the_course_is_not_the_books_to_drop(course):
    deliver({"notes.md": b"Made"}, course.folder)
    course.run()
    assert course["notes.md"] == b"Made"


def test_a_damaged_base_and_a_folder_that_is_no_course_are_named(course):
    course[".svmbook-base.zip"] = course[".svmbook-base.zip"][:100]
    assert ".svmbook-base.zip is damaged" in course.run(status=1)
    del course[".svmbook-base.zip"], course[".svmbook.json"]
    assert "holds no course" in course.run(status=1)
    course.folder = course.folder.with_name("cuorse")
    assert "Did you mean course?" in course.run(status=1)


@pytest.mark.parametrize(
    ("files", "source", "installed"),
    [
        (["svmbook-1.whl"], "", "./svmbook-1.whl"),
        (["requirements.txt"], "git+URL", "git+URL --requirement requirements.txt"),
        ([], "", None),
        (["svmbook-1.whl", "svmbook-2.whl"], "", None),
    ],
)
def test_the_workflow_installs_the_courses_wheel_or_its_source(tmp_path, files, source, installed):
    steps = yaml.safe_load(book_files()[WORKFLOW])["jobs"]["build"]["steps"]
    script = next(step["run"] for step in steps if "env" in step)
    for name in files:
        (tmp_path / name).touch()
    bash = shutil.which("bash") or missing_tool("Install bash.")
    command = [bash, "-ec", f'python() {{ echo "$@"; }}\n{script}']
    run = subprocess.run(command, cwd=tmp_path, env={"SOURCE": source}, capture_output=True)
    assert run.returncode == (not installed)
    assert run.stdout.decode().startswith(f"-m pip install {installed}\n" if installed else "::")
