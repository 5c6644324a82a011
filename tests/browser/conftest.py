"""Chromium, cut off from every other host, and the built site on a local server."""

import pytest
from playwright.sync_api import expect

from tests.browser.built import AXE, DESKTOP, EDITIONS, PAGES, SITE
from tests.browser.visits import watch
from tools.browsing import PATIENCE_MS, PROGRAMS, chromium, find_chromium, serving

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip(f"none of {', '.join(PROGRAMS)} is on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site():
    """The address of the site. It lies below the server's root, as it does on GitHub Pages."""
    if not PAGES:
        pytest.skip("there is no site: run `make site`")
    with serving(SITE.parent) as server:
        yield f"{server}{SITE.name}/"


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        pytest.skip("there is no axe-core: `make test-browser` fetches it")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture(params=EDITIONS, ids=lambda edition: edition or "root")
def edition(request):
    return request.param


@pytest.fixture
def open_page(browser, site):
    """Open a page such as "book/01-bayes.html", with Playwright's options for a new page.

    A script error, a missing file or a request outside the site then fails the test.
    """
    pages, mishaps = [], []

    def opened(path, root=site, **options):
        page = browser.new_page(**{"viewport": DESKTOP, "reduced_motion": "reduce", **options})
        page.set_default_timeout(PATIENCE_MS)  # a long chapter on a busy machine
        pages.append(page)
        watch(page, root, mishaps)
        page.goto(root + path)
        if options.get("java_script_enabled", True):
            page.wait_for_function("window.MathJax?.startup?.promise.then(() => true)")
        return page

    yield opened
    for page in pages:
        page.close()
    assert mishaps == []


@pytest.fixture
def tabs(browser):
    """A context whose pages share their storage. MathJax, the slow part of a page, is left out."""
    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        absent = "window.MathJax = { startup: { promise: Promise.resolve() } }"
        context.route("**/mathjax/startup.js*", lambda route: route.fulfill(body=absent))
        yield context


@pytest.fixture
def tab(tabs, site):
    """Like `open_page`, in `tabs`."""
    mishaps = []

    def opened(path):
        page = tabs.new_page()
        watch(page, site, mishaps)
        page.goto(site + path)
        return page

    yield opened
    assert mishaps == []
