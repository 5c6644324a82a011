"""Finding one's way: the menu, the search, the numbers, the download and a site on disk."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import page_checks as checks
from tests.browser.built import PHONE, SITE, first_chapter


def search_for_a_word_of_the_title(page, path):
    word = max(re.findall(r"\w+", page.locator("article h1").inner_text()), key=len)
    page.locator(".search-button__button:visible").click()
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?*")
    results = page.locator("#search-results li > a")
    expect(results.first).to_be_visible(timeout=30_000)
    page.wait_for_function(
        """path => [...document.querySelectorAll("#search-results li > a")]
            .some((result) => result.pathname.endsWith(path))""",
        arg=path,
    )


def test_the_menu_opens_on_a_phone_and_leads_to_a_chapter(open_page, site, edition):
    page = open_page(f"{edition}index.html", viewport=PHONE)
    link = page.locator("nav.bd-links .toctree-l1 > a").first
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").press("Enter")
    expect(link).to_be_in_viewport()
    link.click()
    expect(page).to_have_url(site + first_chapter(edition))


def test_the_contents_close_on_a_phone_and_leave_the_reader_at_the_section(open_page, edition):
    page = open_page(first_chapter(edition), viewport=PHONE)
    page.locator(".secondary-toggle:visible").press("Enter")
    link = page.locator("dialog[open] .toc-h2 > a").nth(2)
    section = page.locator(f"[id='{link.get_attribute('href')[1:]}']")
    link.press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(section).to_be_focused()
    expect(section.locator("h2")).to_be_in_viewport()


def test_a_cited_entry_is_marked_in_the_bibliography(open_page, axe, edition):
    page = open_page(first_chapter(edition))
    citation = page.locator("article a[href*='bibliography.html#']:visible").first
    anchor = citation.get_attribute("href").partition("#")[2]
    citation.click()
    checks.arrive(page, "**/bibliography.html#*")
    tinted = page.locator(".citation").evaluate_all("""all => all
        .filter((entry) => getComputedStyle(entry).backgroundColor !== "rgba(0, 0, 0, 0)")
        .map((entry) => entry.id)""")
    assert tinted == [anchor]
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()
    assert checks.inaccessible(page, axe, "dark") == []


def test_the_opening_imports_fold_and_the_lines_that_compute_do_not(open_page, edition):
    page = open_page(f"{edition or 'book/'}03-knn.html")
    imports, rest = page.locator(".cell_input").all()[:2]
    expect(imports).to_be_hidden()
    expect(rest).to_be_visible()
    expect(rest).to_contain_text("moons = ")
    expect(rest).not_to_contain_text("import")
    page.locator(".cell summary").first.press("Enter")
    expect(imports).to_be_visible()
    expect(imports).to_contain_text("import numpy as np")


def test_search_finds_a_chapter(open_page, axe, edition):
    page = open_page(first_chapter(edition))
    search_for_a_word_of_the_title(page, first_chapter(edition))
    assert checks.inaccessible(page, axe, "light") == []
    assert checks.inaccessible(page, axe, "dark") == []


def test_a_query_stays_text(open_page):
    query = "<img src=x onerror=window.ran=1>"
    page = open_page(f"search.html?q={query}")
    expect(page.locator("#search-results .search-summary")).not_to_be_empty(timeout=30_000)
    expect(page.locator("main input[name=q]")).to_have_value(query)
    assert page.locator("img[src=x]").count() == 0


def test_statements_share_one_count_in_a_chapter(open_page, edition):
    page = open_page(first_chapter(edition))
    titles = page.locator(".proof > .admonition-title > .caption-number").all_inner_texts()
    assert len(titles) > 1
    assert [title.split()[-1] for title in titles] == [f"1.{i + 1}" for i in range(len(titles))]


def test_the_download_is_the_student_notebook(open_page, edition):
    page = open_page(first_chapter(edition))
    page.locator(".dropdown-download-buttons > button").click()
    with page.expect_download() as download:
        page.locator(".btn-download-source-button").click()
    notebook = SITE / edition / "notebooks" / f"{Path(first_chapter(edition)).stem}.ipynb"
    assert download.value.suggested_filename == notebook.name
    assert Path(download.value.path()).read_bytes() == notebook.read_bytes()


def test_the_site_works_from_disk(open_page, edition):
    page = open_page(first_chapter(edition), root=f"{SITE.as_uri()}/")
    assert page.locator("mjx-container").count() > 0
    assert checks.unrendered_maths(page) == []
    assert checks.dead_controls(page) == []
    search_for_a_word_of_the_title(page, first_chapter(edition))
