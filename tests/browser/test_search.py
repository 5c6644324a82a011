"""The search: what comes first, what an excerpt says, and where a result lands."""

import json
import re
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser import page_checks as checks
from tests.browser.built import PHONE, SITE, markup

RESULTS = "#search-results li > a"


@pytest.fixture
def search(open_page):
    def searched(query, edition="", **options):
        page = open_page(f"{edition}search.html?{urlencode({'q': query})}", **options)
        expect(page.locator(".search-summary")).not_to_be_empty()
        return page

    return searched


def addresses(page):
    return page.locator(RESULTS).evaluate_all("all => all.map((link) => link.pathname + link.hash)")


def follow(link):
    link.click()
    checks.arrive(link.page, lambda address: "search.html" not in address)


def marked(page):
    return {word.lower() for word in page.locator("article mark").all_text_contents()}


@pytest.mark.parametrize(
    ("query", "edition", "title"),
    [
        ("Hoeffding", "", r"(Lemma|Theorem) .*Hoeffding"),
        ("cone", "", r"(Lemma|Definition) .*[Cc]one"),
        ("Lema 5.3", "es/", r"Lema 5\.3"),
        ("curse of dimension", "", r"3\.\d+\. The curse"),
        ("risk_curve", "", "^risk_curve$"),
    ],
)
def test_a_named_result_comes_first_and_lands_on_itself(search, query, edition, title):
    page = search(query, edition)
    first = page.locator(RESULTS).first
    expect(first).to_have_text(re.compile(title))
    follow(first)
    target = page.locator(":target")
    expect(target).to_contain_text(query.split()[-1], ignore_case=True)
    assert 0 < target.bounding_box()["y"] < 200


def test_a_statement_found_by_its_name_is_quoted_from_its_beginning(search):
    excerpts = search("k-NN").locator("#search-results li:has-text('Universal consistency') p")
    expect(excerpts.first).to_have_text(re.compile("^[A-Z]"))


def test_a_match_in_a_folded_proof_is_opened_and_shown_even_from_disk(search):
    chapter = BeautifulSoup(markup("book/06-stone.html"), "html.parser")
    proof = chapter.select(".proof.dropdown > p:not([class])")[-1]
    words = re.findall(r"\b[A-Za-z]{5,}\b", "".join(proof.find_all(string=True, recursive=False)))
    page = search(" ".join(words), root=f"{SITE.as_uri()}/", viewport=PHONE)
    expect(page.locator(".context mark").first).to_be_visible()
    follow(page.locator(RESULTS).first)
    expect(page.locator(".proof.dropdown :target mark").first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("one", "other", "edition"),
    [("minimizacion", "MINIMIZACIÓN", "es/"), ("Gyorfi", "Györfi", ""), ("cóne", "cones", "")],
)
def test_accents_capitals_and_plurals_do_not_matter(search, one, other, edition):
    assert addresses(search(one, edition)) == addresses(search(other, edition)) != []


def test_only_whole_words_are_marked_until_escape(search):
    page = search("Stone's theorem")
    follow(page.locator(RESULTS).first)
    assert marked(page) - {"theorems"} == {"stone", "theorem"}
    page.keyboard.press("Escape")
    assert marked(page) == set()


def test_marks_leave_the_mathematics_whole(search, axe, edition):
    page = search("k-NN", edition)
    assert checks.unrendered_maths(page) == []
    follow(page.locator(f"{RESULTS}[href*='03-knn']").first)
    assert marked(page) == {"nn"}
    assert checks.unrendered_maths(page) == []
    assert checks.inaccessible(page, axe, "dark", within="article mark") == []


def test_code_is_found_when_no_prose_has_the_name(search):
    page = search("argpartition zzz")
    expect(page.locator(".search-summary")).to_contain_text("No results")
    page = search("cross_val_predict KFold")
    follow(page.locator(RESULTS).first)
    expect(page.locator(":target mark").first).to_be_in_viewport()


@pytest.mark.usefixtures("site")
def test_the_index_has_every_kind_of_entry_and_no_drawing_code_or_source_page(edition):
    script = markup(f"{edition}_static/search-entries.js")
    entries = json.loads(script.partition("=")[2].rstrip(";\n"))
    assert {e["kind"] for e in entries} == {"section", "statement", "exercise", "figure", "term"}
    assert [e["address"] for e in entries if e["address"].startswith("source/")] == []
    passages = [(e["address"], *passage) for e in entries for passage in e["prose"]]
    prose = [re.sub(r"\\\(.*?\\\)", "", text) for _, _, text in passages]
    assert [text for text in prose if re.search(r"\\[a-z\[]|set_xlabel|@fg\.", text)] == []
    lost = [
        (at, anchor) for at, anchor, _ in passages if f'id="{anchor}"' not in markup(edition + at)
    ]
    assert lost == []
