"""Fold the imports that open a notebook. What follows them in their cell stays in view."""

import ast
from itertools import takewhile
from typing import Any

from code_exercises import CHECK
from docutils import nodes
from myst_nb.sphinx_ import HideInputCells
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.typing import ExtensionMetadata

PROMPTS = {
    "en": {"prompt_show": "Show the imports", "prompt_hide": "Hide the imports"},
    "es": {"prompt_show": "Mostrar las importaciones", "prompt_hide": "Ocultar las importaciones"},
}


def is_set_up(statement: ast.stmt) -> bool:
    is_import = isinstance(statement, ast.Import | ast.ImportFrom)
    return is_import or ast.unparse(statement).startswith("ll.set_language(")


def split(source: str) -> tuple[str, str]:
    """The opening lines that only set things up, and the rest."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # such as IPython's % commands
        return "", source
    opening = list(takewhile(is_set_up, statements))
    end = opening[-1].end_lineno if opening else 0
    lines = source.splitlines()
    return "\n".join(lines[:end]), "\n".join(lines[end:]).strip("\n")


def rewrite(cell: nodes.Element, source: str) -> None:
    block = next(cell.findall(nodes.literal_block))
    block.rawsource = source  # Sphinx highlights a block only if the two agree
    block[:] = [nodes.Text(source)]


class FoldImports(SphinxPostTransform):
    formats = ("html",)
    default_priority = HideInputCells.default_priority - 1  # which then makes the fold

    def run(self, **kwargs: Any) -> None:
        containers = self.document.findall(nodes.container)
        cell = next((c for c in containers if c.get("nb_element") == "cell_code"), None)
        if cell is None or cell.get("hide_mode") or "cell_input" not in cell[0]["classes"]:
            return
        imports, rest = split(cell[0].astext())
        if not imports or CHECK.search(rest):  # an exercise's starter stays whole
            return
        fold = cell
        if rest:
            fold = cell.copy()
            fold += cell[0].deepcopy()
            cell.parent.insert(cell.parent.index(cell), fold)
            rewrite(fold, imports)
            rewrite(cell, rest)
        fold.attributes.update(PROMPTS[self.config.language], hide_mode="input")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_post_transform(FoldImports)
    return {"parallel_read_safe": True}
