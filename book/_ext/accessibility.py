"""Write the markup of other extensions anew where it fails WCAG."""

from html import escape

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode, depart_HideCellInput
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator


def open_folded_cell(writer: HTML5Translator, cell: HideCodeCellNode) -> None:
    """With no aria-label: speech input needs its name to be its visible words, "Show the code"."""
    writer.body.append(
        f'<details class="admonition hide {" ".join(cell["classes"])}">\n<summary>\n'
        f'<p class="collapsed admonition-title">{escape(cell["prompt_show"])}</p>\n'
        f'<p class="expanded admonition-title">{escape(cell["prompt_hide"])}</p>\n</summary>\n'
    )


def open_citation(writer: HTML5Translator, entry: nodes.citation) -> None:
    """The bibliography is a list, and the role doc-biblioentry no longer counts as an item."""
    if not isinstance(entry.previous_sibling(), nodes.citation):
        writer.body.append('<div role="list" class="citation-list">\n')
    writer.body.append(writer.starttag(entry, "div", classes=["citation"], role="listitem"))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_node(HideCodeCellNode, override=True, html=(open_folded_cell, depart_HideCellInput))
    app.add_node(nodes.citation, override=True, html=(open_citation, None))
    return {"parallel_read_safe": True}
