"""Load the script that keeps a reader's work, and write the ``{progress}`` directive's list."""

from collections.abc import Iterator
from typing import Any

from code_exercises import html, starters
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import exercise_subtitle, is_exercise_node


class progress_node(nodes.General, nodes.Element):
    """Stands for the list until every chapter has been read."""


class Progress(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.metadata[self.env.docname]["shows_progress"] = True
        return [progress_node()]


def note_exercises(app: Sphinx, doctree: nodes.document) -> None:
    """Note the label and title of each exercise that marks itself."""
    in_code = {exercise["label"] for exercise, _, _ in starters(doctree)}
    app.env.metadata[app.env.docname]["marked_exercises"] = {
        exercise["label"]: [
            part.deepcopy() for title in exercise.findall(exercise_subtitle) for part in title
        ]
        for exercise in doctree.findall(is_exercise_node)
        if "quiz" in exercise["classes"] or exercise["label"] in in_code
    }


def pages_of_progress(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Have these written again: any chapter's exercises may have changed."""
    return [page for page, about in env.metadata.items() if about.get("shows_progress")]


def chapter_card(app: Sphinx, docname: str, chapter: str) -> Iterator[nodes.Node]:
    def link(anchor: str, number: tuple[int, ...], title: list[nodes.Node]) -> nodes.reference:
        numeral = nodes.inline(text=".".join(map(str, number)), classes=["progress-number"])
        words = nodes.inline("", "", *(part.deepcopy() for part in title))
        return make_refnode(
            app.builder, docname, chapter, anchor, [numeral, nodes.Text(" "), words]
        )

    def within(opening: str, content: nodes.Node, closing: str) -> list[nodes.Node]:
        return [html(opening), nodes.inline("", "", content), html(closing)]

    env = app.env
    heading = link(
        "", env.toc_secnumbers.get(chapter, {}).get("", ()), env.titles[chapter].children
    )
    yield from within('<div class="progress-chapter"><h2>', heading, "</h2><ul>")
    numbers = env.toc_fignumbers.get(chapter, {}).get("exercise", {})
    for label, title in env.metadata[chapter]["marked_exercises"].items():
        item = link(label, numbers.get(label, ()), title)
        yield from within(f'<li data-exercise="{label}">', item, "</li>")
    yield html("</ul></div>")


def list_chapters(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for place in list(doctree.findall(progress_node)):
        if app.builder.format != "html":
            place.parent.remove(place)
            continue
        cards = [
            node
            for page in app.env.collect_relations()
            if app.env.metadata[page].get("marked_exercises")
            for node in chapter_card(app, docname, page)
        ]
        place.replace_self([html('<div id="progress">'), *cards, html("</div>")])


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    # Work is filed under the English edition's root, which is above the Spanish one's.
    is_below = app.config.link_editions and app.config.language != "en"
    root = {"data-root": "../../../" if is_below else "../../"}
    # The priority puts it before quiz.js.
    app.add_js_file("work/store.js", priority=400, loading_method="defer", **root)
    if app.env.metadata.get(page, {}).get("shows_progress"):
        app.add_css_file("work/progress.css")
        for script in ("work/transfer.js", "work/progress.js"):
            app.add_js_file(script, loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("language_link")
    app.add_directive("progress", Progress)
    app.connect("doctree-read", note_exercises)
    app.connect("env-updated", pages_of_progress)
    app.connect("doctree-resolved", list_chapters)
    app.connect("html-page-context", add_scripts)
    return {"parallel_read_safe": True, "env_version": 1}
