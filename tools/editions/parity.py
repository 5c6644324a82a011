"""What the two editions of a page must have in common."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator

from nbformat import NotebookNode

from tools.editions.pages import Page, read_cells
from tools.editions.phrases import DISPLAY, WORDS_IN_MATHS, digests, phrases

INLINE = re.compile(r"(?<!\\)\$(.+?)(?<!\\)\$", re.DOTALL)
THOUSANDS = re.compile(r"(?<=\d)\{,\}(?=\d{3})")  # Spanish sets a thin space there
STRUCTURE = re.compile(
    r"""^[:`]{3,}\{[\w:-]+\}(?:(?<=\{solution\})\ \S+)?  # directives
    | ^:(?:label|class):.* | ^\(\S+\)= | (?<=\$\$\ )\(\S+\)  # labels
    | ^\#+(?=\ )  # headings
    | (?<=dropdown\ answer\n)\*\*.+?\*\*  # the answer to a quick check""",
    re.MULTILINE | re.VERBOSE,
)
REFERENCE = re.compile(r"\{(?:prf:ref|ref|eq|cite:\w+)\}`(?:[^`]*<)?([^`>]+)>?`|\]\(([^)\s]+)\)")
WAY_TO_THE_LIBRARY = re.compile(r"^(\.\./)+(?=lecturelib/)")  # one step longer from book/es
NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?")


def differences(page: Page) -> Iterator[str]:
    """Say, cell by cell, where the Spanish page departs from the English one or lags behind it."""
    english, spanish = read_cells(page.english), read_cells(page.spanish)
    if [_identity(cell) for cell in english] != [_identity(cell) for cell in spanish]:
        yield "the editions do not have the same cells"
        return
    record = page.read_record()
    for source, target in zip(english, spanish, strict=True):
        if record.get(source.id) != digests(source):
            yield f"cell {source.id}: needs translating"
            continue
        for aspect, extract in ASPECTS.get(source.cell_type, {}).items():
            ours, theirs = extract(source), extract(target)
            if ours != theirs:
                odd = list((Counter(ours) - Counter(theirs)) + (Counter(theirs) - Counter(ours)))
                yield f"cell {source.id}: the {aspect} differ: {odd or 'in order'}"


def _identity(cell: NotebookNode) -> tuple[str, str, list[str]]:
    return cell.id, cell.cell_type, cell.metadata.get("tags", [])


def _formulas(cell: NotebookNode) -> list[str]:
    return [_bare(display) for display in DISPLAY.findall(cell.source)]


def _inline_formulas(cell: NotebookNode) -> list[str]:
    """In any order that the sentence needs. In code, these are the captions'."""
    texts = [DISPLAY.sub("", phrase) for phrase in phrases(cell)]
    return sorted(_bare(formula) for text in texts for formula in INLINE.findall(text))


def _bare(formula: str) -> str:
    return "".join(THOUSANDS.sub(r"\\,", WORDS_IN_MATHS.sub("…", formula)).split())


def _references(cell: NotebookNode) -> list[str]:
    targets = [role or link for role, link in REFERENCE.findall(cell.source)]
    return sorted(WAY_TO_THE_LIBRARY.sub("", target) for target in targets)


class _Wordless(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Keep the fields with their formats, in any order that the sentence needs."""
        fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        for field in fields:
            field.value = self.visit(field.value)
        return ast.Constant(" ".join(sorted(map(ast.unparse, fields))))


def _statements(cell: NotebookNode) -> list[str]:
    return ast.unparse(_Wordless().visit(ast.parse(cell.source))).splitlines()


def _printed_numbers(cell: NotebookNode) -> list[str]:
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return NUMBER.findall("\n".join(texts))


ASPECTS: dict[str, dict[str, Callable[[NotebookNode], list[str]]]] = {
    "markdown": {
        "labels and directives": lambda cell: STRUCTURE.findall(cell.source),
        "references": _references,
        "displayed formulas": _formulas,
        "inline formulas": _inline_formulas,
    },
    "code": {
        "statements": _statements,
        "inline formulas": _inline_formulas,
        "printed numbers": _printed_numbers,
    },
}
