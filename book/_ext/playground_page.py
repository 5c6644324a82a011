"""The directives ``playground`` and ``playground-teaser``, and links to a setting of the first.

Such a link is written ``[text](playground.md#v=1&law=rings)``. docs/playground.md has the format.
"""

import base64
import json
import re
from pathlib import Path
from typing import Any

import playground_pictures
import yaml
from docutils import nodes
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from playground import catalogue
from playground.challenges import CHALLENGES
from playground.page import CURVE
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

from lecturelib._language import LANGUAGES, Text
from lecturelib.figures import style

TEMPLATES = Path(__file__).with_name("templates") / "playground"
PACKAGE = Path(catalogue.__file__).parent
COMMENT = re.compile(r"(?<=# ).+")
PHRASES = yaml.safe_load((TEMPLATES / "words.yml").read_text(encoding="utf-8"))


def code_of(rule: str, language: str) -> str:
    source = (PACKAGE / "rules" / f"{rule}.py").read_text(encoding="utf-8")
    if language == "en":
        return source
    return COMMENT.sub(lambda comment: PHRASES["comments"][comment[0]], source)


def offer(language: str) -> dict[str, Any]:
    """All that the templates and the scripts are told, in one language."""
    everything = {
        "words": {key: pair[LANGUAGES.index(language)] for key, pair in PHRASES["words"].items()},
        "laws": catalogue.LAWS,
        "rules": {
            name: rule._asdict() | {"code": code_of(name, language)}
            for name, rule in catalogue.RULES.items()
        },
        "numbers": {name: number._asdict() for name, number in catalogue.NUMBERS.items()},
        "challenges": {
            name: challenge._asdict() | {"goals": [goal.text for goal in challenge.goals]}
            for name, challenge in CHALLENGES.items()
        },
        "sizes": list(CURVE),
        "colours": {
            "classes": style.COLORS,
            "tints": style.CLASS_TINTS[:2],
            "truth": style.TRUTH,
            "estimate": style.ESTIMATE,
            "excess": style.EXCESS,
            "muted": style.MUTED,
            "pins": [style.BOUND, style.EXCESS, "#8c6d1f"],
        },
    }

    def worded(text: Text) -> str:
        return getattr(text, language)

    return json.loads(json.dumps(everything, default=worded))


class Templated(SphinxDirective):
    def render(self, template: str, **context: Any) -> nodes.raw:
        extensions = Path(__file__).parent.glob("playground_*.py")
        for file in [*TEMPLATES.iterdir(), *PACKAGE.rglob("*.py"), *extensions]:
            self.env.note_dependency(str(file))
        jinja = Environment(
            loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
        )
        given = offer(self.config.language)
        html = jinja.get_template(template).render(**given, **context, offer=given)
        return nodes.raw(text=html, format="html")


class Playground(Templated):
    """The playground; on paper, its picture and the directive's content."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        poster = f"data:image/png;base64,{base64.b64encode(playground_pictures.poster()).decode()}"
        printed = addnodes.only(expr="latex")
        printed += nodes.image(uri=poster, width="60%", align="center")
        printed += self.parse_content_to_nodes()
        return [self.render("page.html", poster=poster), printed]


class Teaser(Templated):
    """A moving figure that leads to the playground, which is a page in the same folder."""

    def run(self) -> list[nodes.Node]:
        return [self.render("teaser.html", **playground_pictures.film())]


class SettingLinks(SphinxPostTransform):
    default_priority = 8  # at 9, MyST would look for a heading of that name

    def run(self, **kwargs: Any) -> None:
        for link in list(self.document.findall(addnodes.pending_xref)):
            page, setting = link["reftarget"], link.get("reftargetid") or ""
            if Path(page).name == "playground" and setting.startswith("v="):
                builder, text = self.app.builder, link[0].children
                reference = make_refnode(builder, self.env.docname, page, None, text)
                if builder.format == "html":
                    reference["refuri"] += f"#{setting}"
                link.replace_self(reference)


def add_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    for name in ("playground", "teaser"):
        if f'id="{name}"' in context.get("body", ""):
            app.add_css_file(f"playground/{name}.css")
            app.add_js_file(f"playground/{name}.js", priority=950, loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("python_runtime")
    app.add_directive("playground", Playground)
    app.add_directive("playground-teaser", Teaser)
    app.add_post_transform(SettingLinks)
    app.connect("html-page-context", add_files)
    return {"parallel_read_safe": True}
