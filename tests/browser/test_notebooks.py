"""Every student notebook of the built site."""

import os
import re

import pytest
from repository import address_on_pages

from tests.browser.built import EDITIONS, ROOT, SITE
from tests.building import student_checks as checks

pytestmark = pytest.mark.usefixtures("site")
ADDRESS = (os.environ.get("BOOK_SITE_URL") or address_on_pages()).rstrip("/") + "/"
NOTEBOOKS = sorted(p for e in EDITIONS for p in (SITE / e / "notebooks").rglob("*.ipynb"))


def test_no_markup_is_left_unread_and_no_link_is_dead():
    assert NOTEBOOKS
    faults = {n: checks.unread_markup(n) + checks.dead_links(n, SITE, ADDRESS) for n in NOTEBOOKS}
    assert {notebook: found for notebook, found in faults.items() if found} == {}


def test_each_has_the_code_the_formulas_and_the_figures_of_its_source(edition):
    pages = SITE / (edition or "book")
    sources = ROOT / "book" / edition
    names = [path.relative_to(sources) for path in sources.rglob("*.ipynb")]
    built = [name for name in names if (pages / name).with_suffix(".html").exists()]
    assert built
    for name in built:
        notebook, code = SITE / edition / "notebooks" / name, checks.code(sources / name)
        assert checks.code(notebook) == code, name
        assert len(checks.pictures(notebook)) >= "".join(code).count("ll.explore("), name
        page = (pages / name).with_suffix(".html").read_text("utf-8")
        displays = len(re.findall(r'<div class="[^"]*\bmath\b', page))
        assert len(checks.rendered(notebook).select(".math.block")) == displays, name
