"""Add the scripts that keep a reader's place, and leave out the files that a page can spare."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# In the order in which they need one another.
SCRIPTS = ["words", "landing", "language-link", "copy-link", "drawers", "printing"]
# It marks any run of letters, even in a formula that is waiting for MathJax; landing.js does not.
REPLACED = {"_static/sphinx_highlight.js"}
# 60 kB, for cards and tabs, whose classes begin with sd-.
DESIGN = {"_static/sphinx-design.min.css", "_static/design-tabs.js"}


def drop_spare_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    spare = REPLACED if 'class="sd-' in context.get("body", "") else REPLACED | DESIGN
    for files in (context["script_files"], context["css_files"]):
        files[:] = [file for file in files if file.filename not in spare]


def setup(app: Sphinx) -> ExtensionMetadata:
    for script in SCRIPTS:
        app.add_js_file(f"{script}.js", priority=900, loading_method="defer")  # after explore.js
    app.connect("html-page-context", drop_spare_files, priority=900)
    return {"parallel_read_safe": True}
