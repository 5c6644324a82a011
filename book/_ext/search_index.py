"""Write what the search page reads: the book's prose, cut into sections and named results.

Sphinx's own index knows only which words are on which page. This one is read from the finished
pages, where statements have their numbers and figures their captions.
"""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, SoupStrainer, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

INDEX = "_static/search-entries.js"
FIGURE = {"en": "Figure", "es": "Figura"}

# Each kind of entry: the element that holds one, and where in it the title is.
KINDS = {
    "section": ("section:has(> :is(h1, h2, h3, h4, h5, h6))", "h1, h2, h3, h4, h5, h6"),
    "statement": (".proof:has(> section)", ".admonition-title"),
    "exercise": (".admonition:is(.exercise, .solution)", ".admonition-title"),
    "figure": ("figure.explore", None),
}
UNSEARCHED = ".headerlink, .viewcode-link, .solution-link, .toctree-wrapper, details.hide, .label"


def name_passages(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Give each paragraph an address, for a result to land on."""
    if app.builder.format != "html":
        return
    kinds = (nodes.paragraph, nodes.term, nodes.literal_block)
    for number, passage in enumerate(doctree.findall(lambda node: isinstance(node, kinds))):
        if isinstance(passage, nodes.Element) and not passage["ids"]:
            passage["ids"].append(f"p{number}")


def text_of(element: Tag) -> str:
    """The words on one line. Formulas stay between \\( and \\), for MathJax."""
    return " ".join(element.get_text().split())


def entries(article: Tag, address: str, language: str) -> list[dict[str, Any]]:
    """Each entry has its own passages, without those of the entries inside it."""
    for element in article.select(UNSEARCHED):
        element.extract()
    found: dict[int, dict[str, Any]] = {}

    def add(holder: Tag, kind: str, title: str, anchor: object) -> None:
        # A figure has no title to tell it by, so it is given its section and not just its page.
        heading = holder.find_previous(["h1", "h2"] if kind == "figure" else "h1")
        within = text_of(heading) if heading else ""
        found[id(holder)] = {"kind": kind, "title": title, "within": within, "address": address}
        found[id(holder)] |= {"anchor": anchor, "prose": [], "code": []}

    for kind, (holders, titles) in KINDS.items():
        for holder in article.select(holders):
            title = text_of(holder.select(titles, limit=1)[0]) if titles else FIGURE[language]
            add(holder, kind, title, holder["id"])
    for term in article.select("dl:not(.field-list, .field-list *) > dt[id]"):
        if meaning := term.find_next_sibling("dd"):
            name = term.select_one(".sig-name") or term  # the API's entries have a signature
            add(meaning, "term", text_of(name), term["id"])

    for passage in article.select("p:not(.admonition-title), figcaption, .cell_input > div"):
        entry = next((found[id(holder)] for holder in passage.parents if id(holder) in found), None)
        if entry is None:
            continue
        anchor = passage.get("id", entry["anchor"])
        if passage.name == "div":
            names = dict.fromkeys(re.findall(r"[^\W\d]\w{2,}", passage.get_text()))
            entry["code"].append([anchor, " ".join(names)])
        else:
            entry["prose"].append([anchor, text_of(passage)])
    return list(found.values())


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    index = []
    for docname in sorted(app.env.found_docs):
        address = app.builder.get_target_uri(docname)
        markup = Path(app.outdir, address).read_text(encoding="utf-8")
        article = BeautifulSoup(markup, "html.parser", parse_only=SoupStrainer("article"))
        index += entries(article, address, app.config.language)
    # A script and not JSON, which a page opened from disk may not fetch.
    script = f"window.searchEntries = {json.dumps(index, ensure_ascii=False)};\n"
    Path(app.outdir, INDEX).write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", name_passages)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
