"""In the PDF, the front page is a preface, and only the site's numbered chapters have numbers."""

from docutils import nodes
from print_cells import latex
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.texescape import escape
from sphinx.util.typing import ExtensionMetadata


def arrange(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    front = next(doctree.findall(nodes.section))
    pages = {page["docname"]: page for page in doctree.findall(addnodes.start_of_file)}
    nested = {wrapper for page in pages.values() for wrapper in page.findall(nodes.compound)}
    for wrapper in list(front.findall(nodes.compound)):
        if "toctree-wrapper" in wrapper["classes"] and wrapper not in nested:
            wrapper.parent.remove(wrapper)

    title, *introduction = front.children
    heading = nodes.title("", "", latex(r"\prefacename"))
    front[:] = [title, latex(r"\bookunnumbered"), nodes.section("", heading, *introduction)]
    for part in app.config.external_site_map.root.subtrees:
        if part.caption:
            front += latex(rf"\bookpart{{{escape(part.caption, app.config.latex_engine)}}}")
        front += latex(r"\booknumbered" if part.numbered else r"\bookunnumbered")
        for name in part.files():
            # The pages below a page are its sections, and the table of contents lists them.
            has_pages = bool(app.config.external_site_map[name].subtrees)
            front += latex(rf"\bookcontentsdepth{{{int(part.numbered > 0 or has_pages)}}}")
            front += pages[name]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", arrange)
    return {"parallel_read_safe": True}
