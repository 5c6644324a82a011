"""`make site` on a tiny book in both languages: addresses, words, buttons and caches."""

import re
from urllib.parse import unquote

import pytest
import yaml
from bs4 import BeautifulSoup

from tests.building import tiny_book, two_editions
from tools import spanish_settings
from tools.notebooks import ROOT

REPOSITORY = "https://github.com/owner/name"
RULE = "source/lecturelib/rules/knn.html"
NAMES = ["Teorema", "Lema", "Proposición", "Definición", "Corolario", "Algoritmo", "Propiedad"]
HEADINGS = [*(f"{name} 1.{i + 1}" for i, name in enumerate(NAMES)), "Ejercicio 1.1"]


def pages_of(root):
    site = root / "_build" / "html"
    return {
        file.relative_to(site).as_posix(): BeautifulSoup(file.read_bytes(), "html.parser")
        for file in site.rglob("*.html")
        if "_static" not in file.parts
    }


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """One book, built again over itself as its owner would."""
    root = tmp_path_factory.mktemp("book")
    two_editions.write(root)
    return root


@pytest.fixture(scope="module")
def site(root):
    tiny_book.make(root, "site", BOOK_REPO_URL=REPOSITORY)
    return pages_of(root)


def test_each_page_links_to_its_twin(site):
    for english, spanish, there, back in [
        ("book/01-tiny.html", "es/01-tiny.html", "../", "./../"),
        ("book/solutions/01-tiny.html", "es/solutions/01-tiny.html", "../../", "../../"),
        ("search.html", "es/search.html", "./", "./../"),
        (RULE, f"es/{RULE}", "../../../", "../../../../"),
    ]:
        assert site[english].select_one(".language-link")["href"] == there + spanish
        assert site[spanish].select_one(".language-link")["href"] == back + english
    assert site["es/index.html"].meta["content"] == "0; url=intro.html"


def test_a_link_to_a_rule_leads_to_its_source_which_the_search_leaves_out(root, site):
    assert site["book/intro.html"].article.find("a", string="k-NN")["href"] == f"../{RULE}"
    assert site["es/intro.html"].article.find("a", string="k-NN")["href"] == RULE
    code = (ROOT / "lecturelib" / "rules" / "knn.py").read_text("utf-8")
    assert site[f"es/{RULE}"].select_one("article pre").text == code
    assert "rules/knn" not in (root / "_build" / "html" / "searchindex.js").read_text("utf-8")


def test_the_solutions_are_one_entry_of_the_menu_open_only_inside_them(site):
    for page, is_open in [("es/01-tiny.html", False), ("es/solutions/01-tiny.html", True)]:
        (entry,) = site[page].select(".bd-docs-nav li:has(details)")
        assert texts(entry, "a") == ["Soluciones", "2"]
        assert entry.details.has_attr("open") == is_open
        assert entry.summary["aria-label"] == "Soluciones"


def test_the_theme_speaks_spanish_and_loads_only_what_is_used(site):
    page = site["es/01-tiny.html"]
    names = {tag.get(name) for tag in page.select("*") for name in ("title", "aria-label")}
    assert names >= {"Abrir en Binder", "Buscar", "Capítulos", "Mostrar u ocultar el menú"}
    assert texts(page, ".component-author") == ["Por el equipo de lecturelib"]
    files = " ".join(tag.get("src") or tag["href"] for tag in page.select("script[src], link"))
    assert "bootstrap.js" in files
    assert not re.search(r"fontawesome\.js|proof\.css|/exercise\.css|searchindex", files)


def test_a_citation_has_round_brackets_with_or_without_its_authors(site):
    paragraphs = texts(site["book/01-tiny.html"], "article p")
    assert "Cover & Hart (1967). QED (Cover and Hart, 1967)" in paragraphs


def test_headings_references_and_citations_are_spanish(site):
    chapter = site["es/01-tiny.html"]
    assert texts(chapter, "article .caption-number") == HEADINGS
    assert set(texts(chapter, "article a.reference")) >= {*HEADINGS, "Solución detallada"}
    assert texts(site["es/solutions/01-tiny.html"], ".solution > .admonition-title") == [
        "Solución del Ejercicio 1.1"
    ]
    assert "(Cover y Hart, 1967) (Rudin, s. f.)" in chapter.article.text
    assert "(Cover and Hart, 1967)" in site["book/01-tiny.html"].article.text
    assert texts(chapter, ".caption-text") == ["Capítulos", "Apéndices"]
    assert texts(site["book/bibliography.html"], ".citation p")[0] == (
        "T. Cover and P. Hart. T. In B. 1967."
    )
    assert texts(site["es/bibliography.html"], ".citation p") == [
        "T. Cover y P. Hart. T. En B. 1967.",
        "W. Rudin. T. P, tercera edición, s. f.",
    ]


def test_buttons_give_the_notebook_of_the_language(root, site):
    html = root / "_build" / "html"
    for page, folder in [("book/01-tiny", "notebooks"), ("es/01-tiny", "es/notebooks")]:
        binder = site[f"{page}.html"].select_one("a[href*=mybinder]")["href"]
        assert unquote(binder).endswith(f"?urlpath=lab/tree/{folder}/01-tiny.ipynb")
        download = site[f"{page}.html"].select_one(".btn-download-source-button")["href"]
        assert ((html / page).parent / download).samefile(html / folder / "01-tiny.ipynb")


def test_english_alone_has_no_link_and_the_editions_keep_their_caches(root, site):
    alone = tiny_book.make(root, "book", BOOK_REPO_URL=REPOSITORY)
    pages = pages_of(root)
    assert set(pages) == {page for page in site if not page.startswith("es/")}
    assert not any(page.select(".language-link") for page in pages.values())

    both = tiny_book.make(root, "site", BOOK_SOLUTIONS="no")
    assert re.findall(r"(\d+) notebooks to execute", alone + both) == ["0", "0", "0"]
    pages = pages_of(root)
    assert set(pages) == {page for page in site if "solutions" not in page}
    assert pages["book/01-tiny.html"].select(".language-link")


def test_every_part_of_the_book_has_a_spanish_caption():
    own, english = (yaml.safe_load((ROOT / f).read_bytes()) for f in ("_config_es.yml", "_toc.yml"))
    assert spanish_settings.contents(english, own["captions"])["root"] == "intro"
    with pytest.raises(SystemExit, match="Translate 'Chapters'"):
        spanish_settings.contents(english, {})
