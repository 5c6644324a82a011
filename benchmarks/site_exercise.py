"""From a click on Run to the verdict: the first time against a bare Pyodide, and then again."""

import json
from statistics import median

from playwright.sync_api import Browser

from benchmarks._site import SITE, built_chapters, first_visit, load, report
from tools.browsing import chromium, serving
from tools.notebooks import ROOT

MOST_RATIO = 1.5
MOST_LATER_SECONDS = 1

# Pyodide as its manual starts it, in a worker, up to the import of numpy.
BARE_START = """async (wheel) => {
    const folder = new URL(document.querySelector("[name=python-runtime]").content, location);
    const program = `
        import { loadPyodide } from "${folder}pyodide.mjs";
        const wheel = fetch("${folder}${wheel}").then((response) => response.arrayBuffer());
        const pyodide = await loadPyodide({ indexURL: "${folder}" });
        pyodide.unpackArchive(await wheel, "wheel");
        pyodide.runPython("import numpy");
        postMessage("up");`;
    const start = performance.now();
    const address = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
    const worker = new Worker(address, { type: "module" });
    await new Promise((onmessage, failed) =>
        Object.assign(worker, { onmessage, onerror: (event) => failed(event.message) }));
    return (performance.now() - start) / 1000;
}"""

CLICK_TO_VERDICT = """async (box) => {
    const status = box.querySelector("[role=status]");
    const start = performance.now();
    box.querySelector("button.run").click();
    await new Promise((done) => new MutationObserver(done).observe(status, { attributes: true }));
    if (status.dataset.result !== "correct") throw new Error(status.textContent);
    return (performance.now() - start) / 1000;
}"""


def solution_of(chapter: str, id: str) -> str:
    notebook = ROOT / chapter.replace("/", "/solutions/").replace(".html", ".ipynb")
    cells = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    return next(cell for cell in cells if f'll.check("{id}"' in cell)


def bare_start(browser: Browser, address: str) -> float:
    with first_visit(browser) as page:
        load(page, address)
        return page.evaluate(BARE_START, next(SITE.glob("_runtime/numpy*.whl")).name)


def verdict_times(browser: Browser, site: str, chapter: str) -> list[float]:
    """Solve each exercise of the chapter, and run it twice."""
    times = []
    with first_visit(browser) as page:
        load(page, site + chapter)
        for box in page.locator(".code-exercise").all():
            box.scroll_into_view_if_needed()
            box.get_by_role("textbox").press("Control+A")
            page.keyboard.insert_text(solution_of(chapter, str(box.get_attribute("data-exercise"))))
            times += [box.evaluate(CLICK_TO_VERDICT) for _ in range(2)]
    return times


def measure(browser: Browser, site: str, chapter: str) -> tuple[float, float]:
    """The first run as a multiple of a bare start just before it, and the slowest later run."""
    bare = bare_start(browser, site + chapter)
    first, *later = verdict_times(browser, site, chapter)
    print(
        f"{chapter}: bare {bare:.2f} s, first {first:.2f} s, later {max(later):.2f} s", flush=True
    )
    return first / bare, max(later)


def main() -> bool:
    chapters = [
        chapter
        for chapter in built_chapters()
        if chapter.startswith("book/") and b'class="code-exercise"' in (SITE / chapter).read_bytes()
    ]
    with chromium() as browser, serving(SITE) as site:
        ratios, later = zip(*(measure(browser, site, chapter) for chapter in chapters), strict=True)
    met = [
        report(
            f"First verdict: median {median(ratios):.2f} bare starts, at most {max(ratios):.2f}",
            f"median {MOST_RATIO}",
            median(ratios) <= MOST_RATIO,
        ),
        report(
            f"Later verdicts: at most {max(later):.2f} s",
            f"{MOST_LATER_SECONDS} s",
            max(later) < MOST_LATER_SECONDS,
        ),
    ]
    return all(met)
