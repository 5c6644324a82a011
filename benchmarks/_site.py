"""The built site, for the benchmarks that open it."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from benchmarks.measure import verdict
from tools.browsing import PATIENCE_MS
from tools.notebooks import ROOT

SITE = ROOT / "_build" / "html"


def built_chapters() -> list[str]:
    """The chapters and the lab, in each edition that has been built."""
    pages = [*sorted(SITE.glob("book/[0-9]*.html")), *sorted(SITE.glob("es/[0-9]*.html"))]
    if not pages:
        raise SystemExit("There is no site to measure: run `make site`.")
    return [page.relative_to(SITE).as_posix() for page in pages]


@contextmanager
def first_visit(browser: Browser) -> Iterator[Page]:
    """A desktop window with an empty cache."""
    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.set_default_timeout(PATIENCE_MS)
        yield page


def load(page: Page, address: str) -> None:
    page.goto(address)
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => {})")
    # Until half a second brings no new file. Playwright's "networkidle" sometimes never comes.
    fetched = -1
    while fetched != (fetched := page.evaluate("performance.getEntriesByType('resource').length")):
        page.wait_for_timeout(500)


def report(measured: str, target: str, met: bool) -> bool:
    print(f"{measured} (target {target}, {verdict(met)})", flush=True)
    return met
