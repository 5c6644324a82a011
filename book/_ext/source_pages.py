"""Give a page, under ``source/``, to each file of the library that the book links to.

A chapter links to the file itself, which also works in JupyterLab. Each entry of the API appendix
gets a link to its first line. sphinx.ext.viewcode would leave out inherited methods, such as the
``predict`` of every local average, and has no way to link from a chapter.
"""

import inspect
import pkgutil
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "lecturelib"
FOLDER = "source"


def page_of(file: Path) -> str:
    return f"{FOLDER}/{file.relative_to(ROOT).with_suffix('').as_posix()}"


def link(env: BuildEnvironment, file: Path, anchor: str, words: nodes.Node) -> nodes.Element:
    env.metadata[env.docname].setdefault("source_files", set()).add(file)
    target = {"reftarget": page_of(file), "anchor": anchor, "refdoc": env.docname}
    return addnodes.pending_xref("", words, refdomain="", reftype="source", **target)


def definition(signature: addnodes.desc_signature) -> tuple[Path, int] | None:
    """The file and first line of a function, class or property. A constant has none."""
    try:
        thing = pkgutil.resolve_name(f"{signature['module']}:{signature['fullname']}")
        thing = inspect.unwrap(getattr(thing, "fget", None) or getattr(thing, "func", thing))
        return Path(inspect.getfile(thing)).resolve(), inspect.getsourcelines(thing)[1]
    except (AttributeError, TypeError, OSError):
        return None


def link_entries(app: Sphinx, doctree: nodes.document) -> None:
    signatures = list(doctree.findall(addnodes.desc_signature))
    if signatures:  # autodoc does not watch the files that a class inherits from
        for file in LIBRARY.rglob("*.py"):
            app.env.note_dependency(str(file))
    for signature in signatures:
        found = definition(signature) if signature.get("module") else None
        if found and found[0].is_relative_to(LIBRARY):
            words = nodes.inline("", _("[source]"), classes=["viewcode-link"])
            reference = link(app.env, found[0], f"line-{found[1]}", words)
            signature += addnodes.only("", reference, expr="html")


def link_files(app: Sphinx, doctree: nodes.document) -> None:
    """MyST takes a link to a file that is no page for a download."""
    for download in list(doctree.findall(addnodes.download_reference)):
        file = Path(app.env.relfn2path(download["reftarget"])[1]).resolve()
        if file.is_relative_to(LIBRARY):
            app.env.note_dependency(str(file))  # so that a link to a deleted file is reported
            words = nodes.inline("", "", *download.children)
            download.parent.replace(download, link(app.env, file, "", words))


def resolve(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, words: nodes.Element
) -> nodes.Element | None:
    if node["reftype"] != "source":
        return None
    if app.builder.format != "html":
        return words
    return make_refnode(app.builder, node["refdoc"], node["reftarget"], node["anchor"], words)


def pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    shutil.rmtree(Path(app.outdir, FOLDER), ignore_errors=True)
    linked = {file for page in app.env.metadata.values() for file in page.get("source_files", ())}
    for file in sorted(linked):
        text = file.read_text(encoding="utf-8")
        code = app.builder.highlighter.highlight_block(text, "python", linespans="line")
        context = {"title": file.relative_to(ROOT).as_posix(), "code": code}
        yield page_of(file), context, "source.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", link_entries)
    app.connect("doctree-read", link_files, priority=100)  # before downloads are collected
    app.connect("missing-reference", resolve)
    app.connect("html-collect-pages", pages)
    return {"parallel_read_safe": True}
