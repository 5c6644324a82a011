"""What a notebook shows in JupyterLab after a long run, and once its kernel is gone."""

import nbformat
from playwright.sync_api import expect

from tools.browsing import PATIENCE_MS, run_in_jupyterlab

CELL = """
import lecturelib as ll
from lecturelib import _progress

_progress.QUIET_SECONDS = 0
ll.NeuralNetClassifier(epochs=300, random_state=0).fit([[0], [1]], [0, 1])

@ll.explore({"slope": [1, 2]}, alt="A <rising> line")
def line(fig, slope):
    fig.subplots().plot([0, 1], [0, slope])
"""


def test_a_figure_is_shown_once_while_live_and_as_a_picture_when_reopened(browser, tmp_path):
    path = tmp_path / "saved.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
    with run_in_jupyterlab(browser, path, height=1200) as page:
        still = page.get_by_alt_text("A <rising> line")
        expect(page.locator("img.widget-image[src]")).to_be_visible(timeout=PATIENCE_MS)
        expect(still).to_be_attached()
        expect(still).to_be_hidden()

        page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.reload()
        error = page.get_by_text("model not found")
        expect(error).to_be_attached(timeout=PATIENCE_MS)
        expect(error).to_be_hidden()
        expect(still).to_be_visible()

    outputs = nbformat.read(path, as_version=4).cells[0].outputs
    assert {output.name for output in outputs if "name" in output} == {"stdout"}  # no red box
