"""Search, the glossary and the index lead to the place that teaches a thing."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from svmbook.search import words
from tests.book.reader import PHONE, file_url, parsed, visiting
from tests.contents import CHAPTERS

# Each with the section that teaches it, by an anchor of the release, which no rewording may drop.
QUERIES = {
    "gamma": "09-streetlights#one-lamp",
    "kernel trick": "07-lifting#the-kernel-trick",
    "KKT": "04-dual#the-kkt-conditions",
    "what is a support vector": "02-margin#the-rows-that-hold-the-road-up",
    "slack variables": "05-slack#slack",
    "hinge loss": "06-pegasos#from-slack-to-a-loss",
    "soft-margin": "05-slack#the-price-of-slack",
    "dual problem": "04-dual#the-dual-problem",
    "Lagrange multipliers": "04-dual#a-ball-against-a-wall",
    "RBF kernel": "09-streetlights#one-lamp",
    "smo": "10-smo#two-at-a-time",
    "one versus one": "13-many-classes#one-against-one",
    "cross validation": "14-practice#search-for-c-and",
    "regularization": "06-pegasos#from-slack-to-a-loss",
    "Platt scaling": "14-practice#from-scores-to-probabilities",
    "representer theorem": "08-kernels#why-the-rows-are-enough-the-representer-theorem",
    "class weights": "14-practice#when-one-class-is-rare",
    "how to choose C": "05-slack#choosing-the-price",
    "one-class SVM": "12-fence#a-village-in-empty-country",
}


@pytest.fixture(scope="module")
def visit(browser, site):
    with visiting(browser, file_url(site, "search"), viewport=PHONE) as opened:
        yield opened


def results(visit, site, query):
    """Run the search page's script again for this query, which is quicker than a new page."""
    if "/search.html" not in visit.page.url:
        visit.page.goto(file_url(site, "search"))
    visit.page.evaluate("to => history.replaceState(null, '', to)", f"?{urlencode({'q': query})}")
    visit.page.evaluate((site / "_static/svm-search.js").read_text(encoding="utf-8"))
    visit.page.wait_for_selector("#search-results ol", state="attached")
    assert visit.errors == []
    return visit.page.locator("#search-results li > a").evaluate_all("all => all.map(a => a.href)")


def section(site, page, anchor):
    target = parsed(site / f"chapters/{page}.html").find(id=anchor)
    return target if target.name == "section" else target.find_parent("section")


@pytest.mark.parametrize("query", QUERIES)
def test_the_place_that_teaches_it_is_in_the_first_three(visit, site, query):
    page, anchor = QUERIES[query].split("#")
    best = [urlsplit(url) for url in results(visit, site, query)[:3]]
    found = [section(site, page, url.fragment) for url in best if f"/{page}.html" in url.path]
    wanted = section(site, page, anchor)
    assert any(wanted is one for place in found for one in (place, place.parent)), best
    excerpts = visit.page.locator("#search-results li > p").all_text_contents()[:3]
    assert all(text and not re.search(r"\\[a-z]|\$", text) for text in excerpts)


def test_a_number_or_part_of_a_term_finds_it_first(visit, site):
    slack = parsed(site / "chapters/05-slack.html")
    exercise = slack.select("section[id^=exercise-5-2-]")[0]["id"]
    equation = slack.select(".svm-equation:has(.eqno)")[1]["id"]
    for query, place in {
        "exercise 5.2": f"05-slack#{exercise}",
        "Ex. 5.2": f"05-slack#{exercise}",
        "eq (5.2)": f"05-slack#{equation}",
        "ex5,2": f"05-slack#{exercise}",
        "Question 5.2": f"05-slack#{exercise}",
        "(5.2)": f"05-slack#{equation}",
        "chapter 5": f"05-slack#{slack.select_one('article > section')['id']}",
        "Mercer": "08-kernels#term-mercer-condition",
        "primal": "04-dual#term-primal-problem",
    }.items():
        best = urlsplit(results(visit, site, query)[0])
        assert f"{Path(best.path).stem}#{best.fragment}" == place, query


@pytest.mark.parametrize(("one", "other"), [("γ", "gamma"), ("optimize", "Optimisation")])
def test_two_spellings_are_one_word(visit, site, one, other):
    assert results(visit, site, one) == results(visit, site, other) != []


def test_the_page_stems_every_word_of_the_book_as_the_build_does(visit, site):
    results(visit, site, "margin")
    prose = visit.page.evaluate("svmSearch.passages.flatMap(one => one.prose).join(' ')")
    printed = sorted(set(re.findall(r"\b[a-z]+\b", prose)) - words.IGNORED)
    in_page = visit.page.evaluate(
        """all => all.map(word => new Stemmer().stemWord(svmSearch.spellings.reduce(
            (text, [from, to]) => text.replace(new RegExp(from, 'g'), to), word)))""",
        printed,
    )
    assert dict(zip(printed, in_page, strict=True)) == {w: words.stems(w)[0] for w in printed}


def test_the_form_leads_to_the_results(visit, site):
    visit.page.goto(file_url(site, "search"))
    field = visit.page.locator(".bd-search-container input[name=q]")
    field.fill("hinge")
    field.press("Enter")
    expect(visit.page.locator("#search-results mark").first).to_have_text(re.compile("[Hh]inge"))


def test_a_labs_title_finds_the_lab(visit, site):
    lab = parsed(site / "chapters/08-kernels.html").select_one(".svm-lab")
    best = results(visit, site, lab.select_one(".svm-title").get_text())[:2]
    assert lab["id"] in [urlsplit(url).fragment for url in best]


def test_a_result_opens_its_fold_and_shows_the_word_marked(visit, site):
    results(visit, site, "margin")
    index = visit.page.evaluate("svmSearch.passages")
    everything = json.dumps(index).lower()
    folds = (
        fold
        for page in CHAPTERS
        for fold in parsed(site / f"{page}.html").select("section > .svm-fold > p")
    )
    rare = (word for fold in folds for word in re.findall(r"\b[a-z]{9,}\b", fold.get_text()))
    word = next(word for word in rare if everything.count(word[:6]) == 1)
    visit.page.goto(results(visit, site, word)[0])
    expect(visit.page.locator(".svm-fold[open] mark", has_text=word)).to_be_in_viewport()


@pytest.mark.parametrize("query", ["qqqq", "constructor", "<img src=x>qqqq", "?", "the"])
def test_an_odd_query_is_shown_as_text(visit, site, query):
    results(visit, site, query)
    expect(visit.page.locator("#search-results > p")).to_contain_text(f"“{query}”")


def test_a_chapter_loads_neither_the_index_nor_the_previews(browser, site):
    with visiting(browser, file_url(site, CHAPTERS[3])) as chapter:
        unused = "search|preview-texts|fontawesome.js|bootstrap|togglebutton|design-tabs"
        assert [url for url in chapter.requests if re.search(unused, url.split("/")[-1])] == []


def test_every_glossary_entry_leads_to_a_place_within_its_chapter(site):
    links = parsed(site / "chapters/glossary.html").select(".bd-article strong > a")
    assert links
    assert [(link.text, link["href"]) for link in links if "#" not in link["href"]] == []


def test_the_index_files_alpha_by_itself_under_its_chapter(site):
    entries = parsed(site / "genindex.html").select(".indextable td > ul > li > a")
    assert ["04-dual" in entry["href"] for entry in entries if "(α)" in entry.text] == [True]
