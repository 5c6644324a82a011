"""What must hold on every page. Each check takes an open page and returns the faults it finds."""

import re
from html import unescape
from urllib.parse import unquote, urlsplit

from tests.browser.built import SITE, markup

WCAG_21_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def settle(page):
    """Wait for the fonts, and for the scripts that answer a change of layout."""
    page.evaluate("""async () => {
        await document.fonts.ready;
        for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    }""")


def arrive(page, address):
    """Wait until the page at this address, a pattern, is typeset and has stopped moving."""
    page.wait_for_url(address)
    page.evaluate("bookPage.arrive(() => {})")
    settle(page)


def stuck_folds(page):
    """Open every fold, which also lets the other checks see inside."""
    return page.evaluate("""() => {
        const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
        const shown = (fold) => fold.lastElementChild.checkVisibility();
        const folds = all(".admonition.dropdown");
        const openFromTheStart = folds.filter(shown);
        all("details").forEach((details) => (details.open = true));
        all(".toggle-hidden > .admonition-title > button").forEach((button) => button.click());
        return [...openFromTheStart, ...folds.filter((fold) => !shown(fold))]
            .map((fold) => fold.textContent.trim().slice(0, 80));
    }""")


def unrendered_maths(page):
    return page.evaluate(r"""() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        // An undefined macro is no error to MathJax: it is only written in red.
        const faults = all("mjx-merror, mjx-mtext[style*=red]")
            .map((error) => error.closest("mjx-container").textContent);
        faults.push(...all(".math:not(:has(mjx-container))").map((maths) => maths.textContent));
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode()); ) {
            const looksLikeTex = /\$\$|\$\S([^$]*\S)?\$|\\[a-zA-Z]{2}|\\[(\[]/.test(text.data);
            if (looksLikeTex && !text.parentElement.closest("pre, code, script, style, .math")) {
                faults.push(text.data);
            }
        }
        return faults;
    }""")


def dead_controls(page):
    """Frames are named after their pixels, so another address is another picture."""
    return page.evaluate("""async () => {
        const faults = [];
        for (const figure of document.querySelectorAll("figure.explore")) {
            const image = figure.querySelector("img");
            for (const input of figure.querySelectorAll(".explore-control :is(input, select)")) {
                const move = (position) => {
                    input.value = position;
                    input.dispatchEvent(new Event("input", { bubbles: true }));
                    return image.src;
                };
                const [start, before] = [input.value, image.src];
                const positions = [...Array(input.options?.length ?? Number(input.max) + 1).keys()];
                const changes = positions.some((position) => move(position) !== before);
                const frame = Object.assign(new Image(), { src: image.src });
                const decodes = await frame.decode().then(() => true, () => false);
                if (!changes || !decodes || move(start) !== before) {
                    faults.push(`${figure.id}: ${input.name}`);
                }
            }
        }
        return faults;
    }""")


def undescribed_images(page):
    """Sphinx gives an image with no alt text its file's name instead."""
    return page.evaluate(r"""() => [...document.querySelectorAll("article img")]
        .filter((image) => image.alt.trim().split(/\s+/).length < 3
            || image.closest("figure")?.querySelector("figcaption")?.textContent.trim() === "")
        .map((image) => image.closest("[id]").id)""")


def blank_icons(page):
    """The build keeps only the icons that it finds in use."""
    return page.evaluate("""() => [...document.querySelectorAll("i[class*=fa-]")]
        .filter((icon) => getComputedStyle(icon, "::before").content === "none")
        .map((icon) => icon.className)""")


def broken_links(page, site):
    """Links, anchors and frames that the site does not hold."""
    addresses = page.evaluate("""() => [
        ...[...document.querySelectorAll("a[href], link[href]")].map((link) => link.href),
        ...[...document.images].map((image) => image.src),
        ...[...document.querySelectorAll(".explore-frames")]
            .flatMap((list) => JSON.parse(list.textContent))
            .map((frame) => new URL(frame, location).href),
    ]""")
    local = {address for address in addresses if urlsplit(address).netloc == urlsplit(site).netloc}
    return sorted(address for address in local if not _exists(address, site))


def _exists(address, site):
    parts = urlsplit(address.removeprefix(site))
    path, anchor = unquote(parts.path), unquote(parts.fragment)
    if not address.startswith(site) or not (SITE / path).is_file():
        return False
    if path.endswith("playground.html") and anchor.startswith("v="):
        return True  # a setting, which the playground's own tests open
    return not anchor or anchor in map(unescape, re.findall(r' id="([^"]*)"', markup(path)))


def sideways_scroll(page):
    """The theme clips some of what sticks out, so the article is measured as well as the page."""
    settle(page)
    return page.evaluate("""() => [...document.querySelectorAll("html, .bd-article-container")]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.className || "page"}: ${box.scrollWidth} px in ${box.clientWidth}`)""")


def inaccessible(page, axe, theme, within="html"):
    """axe's serious and critical violations of WCAG 2.1 AA."""
    page.add_style_tag(content="*, ::before, ::after { transition: none !important; }")
    page.emulate_media(color_scheme=theme)
    page.wait_for_function("theme => document.documentElement.dataset.theme === theme", arg=theme)
    settle(page)
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=axe)
    return page.evaluate(
        """async ([within, tags]) => {
            const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
            const { violations } = await axe.run(within, options);
            return violations
                .filter((rule) => ["serious", "critical"].includes(rule.impact))
                .map(({ id, nodes: [first, ...rest] }) =>
                    `${id} (${rest.length + 1}): ${first.html} ${first.failureSummary}`);
        }""",
        [within, WCAG_21_AA],
    )
