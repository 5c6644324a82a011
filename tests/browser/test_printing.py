"""A chapter printed from the browser."""

from playwright.sync_api import expect

from tests.browser.built import first_chapter

A4_TEXT = {"width": 718, "height": 1000}  # in pixels, inside margins of 1 cm
INK = "getComputedStyle(document.querySelector('article p')).color"


def test_the_dark_theme_prints_as_the_light_one_and_comes_back(open_page):
    page = open_page(first_chapter())
    light = page.evaluate(INK)
    page.locator(".theme-switch-button:visible").click()
    dark = page.evaluate(INK)
    page.evaluate(f"addEventListener('beforeprint', () => (window.printed = {INK}))")
    page.pdf(page_ranges="1")
    assert page.evaluate("printed") == light != dark
    assert page.evaluate(INK) == dark


def test_paper_has_whole_lines_of_code_and_no_controls(open_page, edition):
    page = open_page(f"{edition or 'book/'}10-your-own-data.html", viewport=A4_TEXT)
    page.emulate_media(media="print")
    cut = page.locator("article pre").evaluate_all(
        "all => all.filter((pre) => pre.scrollWidth > pre.clientWidth).map((p) => p.textContent)"
    )
    assert cut == []
    expect(page.locator("article :is(button, summary, [type=range]):visible")).to_have_count(0)
    expect(page.locator(".explore-control :is(output, select)").first).to_be_visible()
