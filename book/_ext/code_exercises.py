"""Make each code exercise an editor that runs in the page.

A code exercise is an exercise followed by a cell that checks its label. Here that cell moves into
the exercise's box, where ``_static/work/exercise.js`` finds it.
"""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import is_exercise_node

CHECK = re.compile(r"""ll\.check\(\s*["'](?P<id>[^"']+)["'],\s*(?P<function>\w+)""")
NEEDS_NOTEBOOK = {
    "en": "To run this code, download the chapter's notebook from the top of the page.",
    "es": "Para ejecutar este código, descarga el cuaderno del capítulo, al inicio de la página.",
}


def starters(doctree: nodes.document) -> Iterator[tuple[nodes.Element, nodes.Element, str]]:
    """Each code exercise, its starter cell, and the name of the function that it asks for."""
    for exercise in list(doctree.findall(is_exercise_node)):
        cell = exercise.next_node(nodes.Element, descend=False, siblings=True)
        if cell is not None and cell.get("nb_element") == "cell_code":
            check = CHECK.search(cell.astext())
            if check and check["id"] == exercise["label"]:
                yield exercise, cell, check["function"]


def html(markup: str) -> nodes.raw:
    return nodes.raw(text=markup, format="html")


def wrap_starters(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    note = NEEDS_NOTEBOOK[app.config.language]
    for exercise, cell, function in starters(doctree):
        cell.parent.remove(cell)  # with what the untouched starter printed
        names = f'data-exercise="{escape(exercise["label"])}" data-function="{function}"'
        exercise += [
            html(f'<div class="code-exercise" {names}><div class="code-exercise-code">'),
            next(cell.findall(nodes.literal_block)),
            html(f'</div><p class="code-exercise-note">{note}</p></div>'),
        ]


def add_script(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if 'class="code-exercise"' in context.get("body", ""):
        app.add_css_file("work/code-exercise.css")
        app.add_js_file("work/start-exercises.js", loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    for extension in ("python_runtime", "saved_work"):
        app.setup_extension(extension)
    app.connect("doctree-resolved", wrap_starters, priority=400)  # above the link to the solution
    app.connect("html-page-context", add_script)
    return {"parallel_read_safe": True}
