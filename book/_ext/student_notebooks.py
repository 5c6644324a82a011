"""Write the notebooks that students open, and point the pages' buttons at them."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    return {"parallel_read_safe": True}
