"""The opening of the first chapter, as source and as student notebook, in a real JupyterLab."""

from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.built import ROOT, SITE
from tools.browsing import PATIENCE_MS, run_in_jupyterlab
from tools.study import LAB_SETTINGS


@contextmanager
def running(browser, chapter, folder, figures, height):
    """The chapter up to its first few figures, and its last exercise on paper with a hint."""
    notebook = nbformat.read(chapter, as_version=4)
    drawn = [i for i, cell in enumerate(notebook.cells) if "@ll.explore" in cell.source]
    folded = [cell for cell in notebook.cells[drawn[figures] :] if "<details>" in cell.source]
    notebook.cells[drawn[figures - 1] + 1 :] = folded[-1:]
    nbformat.write(notebook, folder / "chapter.ipynb")
    with run_in_jupyterlab(browser, folder / "chapter.ipynb", height) as page:
        expect(page.locator("img.widget-image[src]")).to_have_count(figures, timeout=PATIENCE_MS)
        yield page


def test_moving_a_slider_redraws_one_figure_in_place(browser, tmp_path):
    with running(browser, ROOT / "book" / "01-bayes.ipynb", tmp_path, 2, height=8000) as lab:
        images = lab.locator("img.widget-image[src]")
        moved, other = images.element_handles()
        address, other_address = moved.get_attribute("src"), other.get_attribute("src")
        picture = moved.screenshot()

        lab.locator(".widget-slider [role=slider]").first.press("ArrowRight")
        lab.wait_for_function(
            "([image, old]) => image.src !== old && image.complete", arg=[moved, address]
        )
        assert moved.screenshot() != picture  # the same element, still in the page
        assert other.get_attribute("src") == other_address
        expect(images).to_have_count(2)
        # jupyterlab-myst has turned the directives into boxes.
        text = lab.locator(".jp-Notebook").inner_text()
        assert "Definition" in text
        assert "{prf:" not in text


@pytest.mark.usefixtures("site")
def test_a_student_notebook_reads_well_with_no_extension(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(LAB_SETTINGS))
    with running(browser, SITE / "notebooks" / "01-bayes.ipynb", tmp_path, 2, height=8000) as lab:
        expect(lab.locator(".myst")).to_have_count(0)
        expect(lab.locator("blockquote strong").first).to_contain_text("Definition 1.1")
        expect(lab.locator("blockquote mjx-container").first).to_be_visible(timeout=PATIENCE_MS)
        expect(lab.locator(".jp-CodeCell .jp-InputPlaceholder")).to_have_count(3)

        fold = lab.locator(".jp-MarkdownOutput details").last
        expect(fold.locator("p").first).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.locator("p").first).to_be_visible()
