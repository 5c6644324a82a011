"""Write the notebooks that students open, and point the pages' buttons at them.

Their prose is the finished page's, so its numbers, headings and citations are the book's. Their
code and outputs are those of the notebook that the build ran.
"""

from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_notebook
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from student_notebooks import opening, wheel
from student_notebooks.addresses import FOLDER, START, Addresses
from student_notebooks.cells import cells_of, note_anchors
from tools.notebooks import METADATA

BRANCH = "student-notebooks"  # where .github/workflows/book.yml publishes them


def write(path: Path, cells: list[nbformat.NotebookNode]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)


def point_buttons(app: Sphinx, name: str, context: dict[str, Any]) -> None:
    """The theme points them at the authors' source."""
    published = Addresses(app).edition + name
    for group in context["header_buttons"]:
        for button in group.get("buttons", []):
            if button.get("label") == "download-source-button":
                button["url"] = context["pathto"](name, True)
                button["tooltip"] = opening.words(app, "download")
            elif button["text"] == "Binder":
                button["url"] = f"{button['url'].partition('?')[0]}?urlpath=lab/tree/{published}"
            elif button["text"] == "Colab":
                button["url"] = f"{button['url'].partition('/blob/')[0]}/blob/{BRANCH}/{published}"


def write_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or not (name := Addresses(app).notebook(page)):
        return
    cells = cells_of(app, page, context["body"], doctree)
    if context["page_source_suffix"] == ".ipynb":
        cells = opening.with_instructions(app, cells)
        point_buttons(app, name, context)
    write(Path(app.outdir, name), cells)


def finish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    addresses = Addresses(app)
    folder = Path(app.outdir, FOLDER)
    current = {Path(app.outdir, name) for name in addresses.notebooks().values()}
    for file in set(folder.rglob("*.*")) - current:  # Sphinx never deletes what it once wrote
        file.unlink()
    write(Path(app.outdir, START), opening.start_page(app))
    if addresses.site and not app.config.notebooks_alone:
        wheel.build(folder)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("repository")
    app.add_config_value("notebooks_alone", False, "html")
    app.connect("doctree-read", note_anchors)
    app.connect("html-page-context", write_page, priority=600)  # the theme adds its buttons at 501
    app.connect("build-finished", finish)
    return {"parallel_read_safe": True, "env_version": 1}
