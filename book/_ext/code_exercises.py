"""Make each code exercise an editor that runs in the page."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("python_runtime")
    return {"parallel_read_safe": True}
