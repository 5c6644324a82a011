"""Every page of every edition, loaded once; and each check, shown a page that it must refuse."""

import pytest

from tests.browser import page_checks as checks
from tests.browser.built import DESKTOP, PAGES, PHONE, first_page_with
from tests.browser.visits import watch
from tools.browsing import serving

# The pages of the library's source come from one template.
DISTINCT_PAGES = [
    page for page in PAGES if "source/" not in page or page.endswith("/rules/knn.html")
]


@pytest.mark.parametrize("path", DISTINCT_PAGES)
def test_page(open_page, site, axe, path):
    page = open_page(path)
    faults = {
        "folds": checks.stuck_folds(page),
        "maths": checks.unrendered_maths(page),
        "controls": checks.dead_controls(page),
        "alt text": checks.undescribed_images(page),
        "icons": checks.blank_icons(page),
        "links": checks.broken_links(page, site),
        "sideways scroll on a desktop": checks.sideways_scroll(page),
        "axe, light on a desktop": checks.inaccessible(page, axe, "light"),
    }
    page.set_viewport_size(PHONE)
    faults["sideways scroll on a phone"] = checks.sideways_scroll(page)
    faults["axe, dark on a phone"] = checks.inaccessible(page, axe, "dark")
    report = [f"{check}: {fault}" for check, found in faults.items() for fault in found]
    assert not report, "\n".join(report)


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "dark"), (PHONE, "light")])
def test_the_menus_are_accessible_in_the_other_theme(open_page, axe, edition, viewport, theme):
    page = open_page(first_page_with('class="toc-h2', edition), viewport=viewport)
    assert checks.inaccessible(page, axe, theme) == []


@pytest.fixture
def page_with(open_page):
    """The front page on a phone, with this markup at the end of its article."""

    def spoilt(html):
        page = open_page("index.html", viewport=PHONE)
        page.locator("article").evaluate("(at, html) => (at.innerHTML += html)", html)
        page.evaluate("MathJax.typesetPromise()")
        return page

    return spoilt


def test_bad_maths_is_found(page_with):
    formulas = "".join(rf'<p class="math">\({tex}\)</p>' for tex in [r"\eta", r"\nosuch", "x^1^2"])
    macro, syntax, raw = checks.unrendered_maths(page_with(f"{formulas}<p>$raw$</p>"))
    assert (macro, raw) == (r"\nosuch", "$raw$")
    assert syntax.startswith("Double exponent")


def test_a_lifeless_figure_icon_and_fold_are_found(page_with):
    page = page_with(
        '<figure class="explore" id="dead">'
        '<div class="explore-control"><input type="range" name="k" max="3" value="0"></div>'
        '<img src="../_static/logo.svg" alt="logo.svg"></figure>'
        '<div class="admonition dropdown"><p>Never folded</p></div>'
        '<i class="fa-solid fa-hippo"></i>'
    )
    assert checks.blank_icons(page) == ["fa-solid fa-hippo"]
    assert checks.dead_controls(page) == ["dead: k"]
    assert checks.undescribed_images(page) == ["dead"]
    assert checks.stuck_folds(page) == ["Never folded"]


def test_broken_links_are_found(page_with, site):
    targets = ["nowhere.html", "#nothing", "/from-the-root.html", "#main-content"]
    page = page_with("".join(f'<a href="{target}">link</a>' for target in targets))
    ends = {address.rpartition("/")[2] for address in checks.broken_links(page, site)}
    assert ends == {"nowhere.html", "intro.html#nothing", "from-the-root.html"}


def test_a_wide_box_and_faint_text_are_found(page_with, axe):
    page = page_with('<p style="width: 500px">Wide</p><p style="color: #333">Faint</p>')
    assert checks.sideways_scroll(page) != []
    page.locator("p[style*=width]").evaluate("box => box.remove()")
    assert checks.inaccessible(page, axe, "light") == []
    assert [fault.split()[0] for fault in checks.inaccessible(page, axe, "dark")] == [
        "color-contrast"
    ]


def test_errors_and_outside_requests_are_noticed(browser, tmp_path):
    (tmp_path / "other.js").write_text("throw new Error('broken')")
    mishaps = []
    with serving(tmp_path) as ours, serving(tmp_path) as other, browser.new_page() as page:
        scripts = f'<script src="missing.js"></script><script src="{other}other.js"></script>'
        (tmp_path / "page.html").write_text(f'<link rel="icon" href="data:,">{scripts}')
        watch(page, ours, mishaps)
        page.goto(f"{ours}page.html")
    kinds = sorted(mishap.partition(":")[0] for mishap in mishaps)
    assert kinds == ["console error", "outside request", "script error"]
