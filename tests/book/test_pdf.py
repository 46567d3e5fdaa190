"""The printed book."""

import os
import re
import unicodedata

import pypdfium2
import pytest
from pypdf import PdfReader

from svmbook.publish.browser import HOW_TO_GET_ONE, find_browser
from svmbook.publish.printing import PrintError, print_book
from tests.contents import BOOK, CHAPTERS, PAGES, ROOT, source
from tests.tiny_book import cell, executed, svmbook, write_book
from tests.tools import missing_tool

PICTURE = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
LAB = """from svmbook import lab, steps

@lab(C=steps([1, 2], start=2), alt="A line.")
def road(ax, C):
    ax.plot([0, C])
    return {"width": 617 * C}"""
CHAPTER = (
    '# A "road" </style>\n\n$$\n\\alpha^2\n$$ (eq-a)\n'
    + cell(LAB, "hide-input")
    + "\n```{admonition} Solution\n:class: dropdown\n\nUnfolded words.\n```\n"
    + cell("print(6 * 7000)", "solution")
)


@pytest.fixture(scope="module")
def printer():
    return find_browser() or missing_tool(HOW_TO_GET_ONE)


def words(text):
    return " ".join(unicodedata.normalize("NFKC", text).split())


def test_the_command_prints_maths_stills_and_solutions_without_executing_again(tmp_path, printer):
    book = write_book(tmp_path / "my #1 course", one=CHAPTER)
    assert executed(svmbook("build", cwd=book)) == ["one"]
    run = svmbook("build", "--pdf", cwd=book)
    assert executed(run) == [] and run.stderr == ""
    _, contents, _, chapter = PdfReader(book / "_build/book.pdf").pages
    assert "Welcome" in contents.extract_text()
    text = words(chapter.extract_text())
    for expected in ("α", "(1.1)", "C = 1", "617", "C = 2", "1,234", "Unfolded words.", "42000"):
        assert expected in text
    assert "\\alpha" not in text and "Full screen" not in text
    assert len(chapter.images) == 2


def test_the_real_book_prints_whole_with_true_contents(site, printer, tmp_path):
    pdf = PdfReader(file := print_book(ROOT, site, printer, tmp_path / "print"))
    sheets = list(pypdfium2.PdfDocument(file))  # It reads text many times as fast.
    titles = [item for item in pdf.outline if not isinstance(item, list)]
    printed = [page for page in PAGES if not BOOK.pages[page].is_for_screens]
    assert len(titles) == len(printed)
    starts = [pdf.get_destination_page_number(title) for title in titles]
    texts = [sheet.get_textpage().get_text_range().replace("\r", "") for sheet in sheets]
    contents = "\n".join(sheet.extract_text() for sheet in pdf.pages[1 : starts[0]])
    listed = re.findall(r"^\d+$", contents, re.M)
    assert {str(start + 1) for start in starts} <= set(listed)
    for page, title, start, end in zip(printed, titles, starts, [*starts[1:], None], strict=True):
        assert title.title in words(texts[start])
        html, text = (site / f"{page}.html").read_text("utf-8"), "\n".join(texts[start:end])
        figures = re.findall(r'class="(?:svm-lab|svm-still|pg-still)".*?src="(.*?)"', html, re.S)
        pictures = [one for sheet in sheets[start:end] for one in sheet.get_objects(PICTURE)]
        assert len(pictures) >= len(figures), page
        assert not re.search(r"\\[(\[]|\\frac", text), page
        if page in CHAPTERS:
            solutions = source(page).count("{admonition} Solution")
            assert len(re.findall(r"^Solution\b", text, re.M)) >= solutions, page


@pytest.mark.skipif(os.name == "nt", reason="Its stand-in browser is a shell script.")
def test_a_browser_that_fails_is_named_with_its_last_words(tmp_path):
    book = write_book(tmp_path, one="# One")
    (book / "site/chapters").mkdir(parents=True)
    for name in ("index", "one"):
        (book / f"site/chapters/{name}.html").write_text('<article class="bd-article"></article>')
    broken = tmp_path / "broken"
    broken.write_text("#!/bin/sh\necho No display >&2\nexit 1\n")
    broken.chmod(0o755)
    with pytest.raises(PrintError, match=r"broken did not print\. No display"):
        print_book(book, book / "site", str(broken), tmp_path / "print")
