"""Add the scripts that keep a reader's place, and leave out what a page can spare."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# In the order in which they need one another.
SCRIPTS = ["words", "landing", "language-link", "copy-link", "drawers", "printing"]
# It marks any run of letters, even in a formula that is waiting for MathJax; landing.js does not.
REPLACED = {"_static/sphinx_highlight.js"}
# 60 kB, for cards and tabs, whose classes begin with sd-.
DESIGN = {"_static/sphinx-design.min.css", "_static/design-tabs.js"}
# 86 kB of the theme's style sheet names icons, of which the book shows a dozen.
THEME_STYLES = "_static/styles/pydata-sphinx-theme.css"
ICON = re.compile(r"fa-[\w-]+")
ICON_RULE = re.compile(r'(?<=})(?:\.fa-[\w-]+:before,?)+{content:"[^"]*"}')


def drop_spare_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    spare = REPLACED if 'class="sd-' in context.get("body", "") else REPLACED | DESIGN
    for files in (context["script_files"], context["css_files"]):
        files[:] = [file for file in files if file.filename not in spare]


def drop_spare_icons(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site = Path(app.outdir)
    files = [*site.rglob("*.html"), *site.glob("_static/**/*.js")]
    used = {icon for file in files for icon in ICON.findall(file.read_text(encoding="utf-8"))}
    sheet = site / THEME_STYLES
    kept = ICON_RULE.sub(
        lambda rule: rule[0] if used.intersection(ICON.findall(rule[0])) else "",
        sheet.read_text(encoding="utf-8"),
    )
    sheet.write_text(kept, encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    for script in SCRIPTS:
        app.add_js_file(f"{script}.js", priority=900, loading_method="defer")  # after explore.js
    app.connect("html-page-context", drop_spare_files, priority=900)
    app.connect("build-finished", drop_spare_icons)
    return {"parallel_read_safe": True}
