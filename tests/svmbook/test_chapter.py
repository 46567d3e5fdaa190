"""Putting a page together from its folder."""

import re

import pytest

from svmbook.chapter import Book, SourceError
from tests.tiny_book import cell, write_book

LESSON = """# One

{{ask: up}}

Slide it.

{{lab: road}}
{{claim: wide}}

```markdown
{{lab: only_an_example}}
```

See exercise {{exercise: Twice}}.

{{include: practice.md}}
"""
FILES = {
    "labs.py": "import numpy as np\nfrom .lesson import rows\n\n# %% road [own-table]\nnp.e\n",
    "claims.py": "import numpy as np\n\n# %% wide\nassert np.pi > 3\n",
    "questions.py": """from svmbook import ask

# %% up
guess = ask.prediction("Up?", name="up")
guess

# %% sum
ask.question(r"Add $α$.", name="sum")
""",
    "exercises.py": """# %% check twice
def check_twice(answer): ...

# %% solution twice
def twice(x):
    return 2 * x


check_twice(twice)
""",
    "practice.md": """## Self-test

{{ask: sum}}

## Exercises

### Exercise: Once

### Exercise: Twice

{{code: twice}}
{{solution: twice}}
""",
}


def read(folder, lesson=LESSON, encoding="utf-8", newline="\n", **changed):
    write_book(folder, one=lesson, two="# Two\n\nExercise {{exercise: one.md#once}}.\n")
    (folder / "chapters/one").mkdir(exist_ok=True)
    for name, text in FILES.items():
        text = changed.get(name.partition(".")[0], text)
        (folder / "chapters/one" / name).write_text(text, encoding, newline=newline)
    book = Book(folder)
    return [book.read(book.pages[f"chapters/{name}"]) for name in ("one", "two")]


def test_the_pieces_stand_where_the_lesson_names_them(tmp_path):
    one, _ = read(tmp_path)
    assert [(cell.source, sorted(cell.tags)) for cell in one.code[:4]] == [
        (
            'from svmbook import ask\n\nguess = ask.prediction("Up?", name="up")\nguess',
            ["remove-input"],
        ),
        ("import numpy as np\n\nnp.e", ["hide-input", "own-table"]),
        ("guess.outcome", ["remove-input"]),
        ("assert np.pi > 3", ["remove-cell"]),
    ]
    assert any("{{lab: only_an_example}}" in cell.source for cell in one.cells)


def test_exercises_and_self_tests_are_numbered_and_cited(tmp_path):
    one, two = ("\n".join(cell.source for cell in page.cells) for page in read(tmp_path))
    assert 'r"**1.** Add $α$."' in one and "### Exercise 1.2: Twice" in one
    assert "See exercise 1.2." in one and "Exercise 1.1." in two


def test_a_start_is_made_from_its_solution(tmp_path):
    start = read(tmp_path)[0].code[-2].source
    assert start.startswith("def twice(x):\n    raise NotImplementedError")
    assert start.endswith("check_twice(twice)") and "2 * x" not in start


def test_every_line_knows_where_it_was_written(tmp_path):
    for piece in read(tmp_path, LESSON + cell("a = 1\nb = 2", "run"))[0].cells:
        for offset, line in enumerate(piece.source.split("\n")):
            if line in {"np.e", "import numpy as np", "Slide it.", "## Exercises", "b = 2"}:
                file, number = piece.place(offset).rsplit(":", 1)
                assert (tmp_path / file).read_text("utf-8").split("\n")[int(number) - 1] == line


def test_files_saved_on_windows_read_the_same(tmp_path):
    saved = read(tmp_path / "a", encoding="utf-8-sig", newline="\r\n")[0]
    assert saved.as_json() == read(tmp_path / "b")[0].as_json()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"lesson": LESSON.replace("lab: road", "lab: raod")}, r"one\.md:12: .*Did you mean road"),
        ({"lesson": LESSON.replace("lab: road", "lob: road")}, r"one\.md:12: A line places one of"),
        ({"lesson": LESSON.replace("{{claim: wide}}", "")}, r"claims\.py:4: No line .* wide"),
        ({"lesson": LESSON.replace("Twice", "Thrice")}, r"one\.md:19: .*no exercise called"),
        ({"lesson": LESSON + "{{lab: road}}"}, r"one\.md:22: road is on this page already"),
        ({"practice": "{{include: practice.md}}"}, r"practice\.md:1: .*already"),
        ({"practice": "\n{{include: more.md}}"}, r"practice\.md:2: There is no file"),
        ({"practice": "\n{{include more.md}}"}, r"practice\.md:2: To place a piece"),
        ({"practice": "\n {{lab: road}}"}, r"practice\.md:2: To place a piece"),
        ({"practice": "\n{ask: width}"}, r"practice\.md:2: To place a piece"),
        ({"practice": "\n{{lab: road}}."}, r"practice\.md:2: To place a piece"),
        ({"labs": "x = 1\n# %% road\nx"}, r"labs\.py:1: Only imports"),
        ({"labs": "# %% road\n1\n# %% road\n2"}, r"labs\.py:3: Give this cell a name of its own"),
    ],
)
def test_a_mistake_names_its_own_file_and_line(tmp_path, change, message):
    with pytest.raises(SourceError) as raised:
        read(tmp_path, **change)
    assert re.search(message, str(raised.value)), raised.value
