"""The link between the editions, and the Spanish edition's own words."""

import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser import page_checks as checks
from tests.browser.built import DESKTOP, PAGES, PHONE, SITE, first_chapter, markup

HEADINGS = (
    "Teorema|Lema|Proposición|Definición|Corolario|Algoritmo|Propiedad"
    "|Demostración|Ejercicio|Solución"
)
ENGLISH = re.compile(
    r"\b(Theorem|Lemma|Proposition|Definition|Corollary|Algorithm|Property|Exercise|Solution|Proof"
    r"|Hint|Answer|[Ss]earch\w*|[Tt]oggle|Show|Hide|Copy|Download|Launch|Contents|Main|[Pp]age"
    r"|previous|next|Play|Link|Clear|the|this|and|to)\b"
)
# What the page says around its article and in the article's controls, aloud or in writing.
# A citation is left out: its tooltip is the title of the work.
CHROME = """() => [
    ...[...document.querySelectorAll("body :not(a.reference)")].flatMap((element) =>
        ["title", "aria-label", "placeholder", "data-bs-original-title", "data-bs-title",
            "data-tooltip", "data-toggle-hint"].map((name) => element.getAttribute(name) ?? "")),
    ...[...document.querySelectorAll(
        "#pst-skip-link, nav, footer, .bd-header-article, .bd-sidebar-primary, button, summary"
    )].map((element) => element.textContent),
]"""


@pytest.mark.usefixtures("site")
def test_every_page_leads_to_its_twin():
    def twin(path):
        href = re.search(r'class="language-link" href="(.*?)"', markup(path))[1]
        return urljoin(f"/{path}", href)[1:]

    pairs = {en: f"es/{en.removeprefix('book/')}" for en in PAGES if not en.startswith("es/")}
    assert {path: twin(path) for path in PAGES} == pairs | {es: en for en, es in pairs.items()}


@pytest.mark.parametrize(("viewport", "from_disk"), [(DESKTOP, False), (PHONE, True)])
@pytest.mark.parametrize("kind", ["chapter", "search"])
def test_the_keyboard_changes_the_language_and_back(open_page, site, kind, viewport, from_disk):
    root = f"{SITE.as_uri()}/" if from_disk else site
    english = first_chapter() if kind == "chapter" else "search.html"
    spanish = first_chapter("es/") if kind == "chapter" else "es/search.html"
    page = open_page(english, root=root, viewport=viewport)
    for name, path, language in [("Español", spanish, "es"), ("English", english, "en")]:
        link = page.locator(".bd-header-article").get_by_role("link", name=name)
        expect(link).to_be_in_viewport(ratio=1)
        link.focus()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_url(root + path)
        page.evaluate("MathJax.startup.promise")
        expect(page.locator("html")).to_have_attribute("lang", language)


def change_language(page):
    link = page.locator(".language-link")
    twin = link.evaluate("link => link.pathname")
    box = link.bounding_box()  # Playwright's own click may scroll first
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    checks.arrive(page, f"**{twin}*")


def test_the_link_keeps_a_heading_whose_id_is_translated(open_page):
    page = open_page("book/03-knn.html#the-curse-of-dimension")
    for anchor in ("la-maldicion-de-la-dimension", "the-curse-of-dimension"):
        checks.arrive(page, "**")
        change_language(page)
        assert page.url.endswith(f"03-knn.html#{anchor}")
        expect(page.locator(f"#{anchor} > h2")).to_be_in_viewport()


def test_the_link_keeps_a_figure_whose_values_are_translated(open_page):
    page = open_page(first_chapter())
    figure = page.locator("figure.explore:has(select)").first
    menu = figure.locator("select").first
    figure.evaluate("figure => figure.scrollIntoView()")
    position = "1" if menu.input_value() == "0" else "0"
    menu.select_option(position)
    english = menu.locator("option:checked").text_content()
    change_language(page)
    expect(menu).to_have_value(position)
    expect(figure).to_be_in_viewport()
    spanish = menu.locator("option:checked").text_content()
    assert spanish != english
    assert page.evaluate("[...new URLSearchParams(location.search).values()]") == [spanish]


def test_the_link_keeps_the_place_that_the_reader_scrolled_to_in_a_fold(open_page):
    page = open_page("book/06-stone.html#thm-stone", viewport=PHONE)
    checks.arrive(page, "**")
    fold = page.locator(".proof.dropdown:has(div.math)").last
    fold.locator(".toggle-button").first.click()
    formula = fold.locator("div.math").last
    formula.evaluate("formula => formula.scrollIntoView({behavior: 'instant'})")
    before = formula.bounding_box()["y"]
    change_language(page)
    assert formula.bounding_box()["y"] == pytest.approx(before, abs=40)
    assert page.url.endswith("es/06-stone.html#thm-stone")


@pytest.mark.usefixtures("site")
def test_every_statement_and_exercise_has_a_spanish_heading():
    pages = [BeautifulSoup(markup(p), "html.parser") for p in PAGES if p.startswith("es/")]
    selector = ":is(.proof, .exercise, .solution) > .admonition-title"
    titles = [title.text.strip() for page in pages for title in page.select(selector)]
    assert titles
    assert [title for title in titles if not re.match(HEADINGS, title)] == []


@pytest.mark.parametrize("kind", ["chapter", "search"])
def test_menus_buttons_and_tooltips_are_spanish(open_page, kind):
    def english_words(edition):
        path = first_chapter(edition) if kind == "chapter" else f"{edition}search.html?q=zzz"
        return {text.strip() for text in open_page(path).evaluate(CHROME) if ENGLISH.search(text)}

    assert english_words("") != set()
    assert english_words("es/") == set()
