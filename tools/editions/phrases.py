"""The parts of a cell that a translator may change: its prose, or its strings and comments."""

import ast
import hashlib
import io
import re
import tokenize
from collections.abc import Iterator
from itertools import accumulate

from nbformat import NotebookNode

Span = tuple[int, int]

DISPLAY = re.compile(r"\$\$.+?\$\$", re.DOTALL)
WORDS_IN_MATHS = re.compile(r"\\text\{[^{}]*\}")
LABELLED_DISPLAY = re.compile(rf"{DISPLAY.pattern}(?: \(\S+\))?", re.DOTALL)


def phrases(cell: NotebookNode) -> list[str]:
    return [cell.source[start:end] for start, end in _spans(cell)]


def with_phrases(cell: NotebookNode, replacements: list[str]) -> str:
    """The source of the cell, with its phrases replaced in order."""
    source: str = cell.source
    for (start, end), text in reversed(list(zip(_spans(cell), replacements, strict=True))):
        source = source[:start] + text + source[end:]
    return source


def digest(phrase: str) -> str:
    """A short name for a phrase, which a change of indentation or wrapping leaves alone."""
    return hashlib.sha256(" ".join(phrase.split()).encode()).hexdigest()[:8]


def digests(cell: NotebookNode) -> list[str | None]:
    """What the record holds for a cell that is fully translated."""
    return [digest(phrase) for phrase in phrases(cell)]


def has_words(phrase: str) -> bool:
    """Without any, it reads the same in both languages."""
    outside_formulas = LABELLED_DISPLAY.sub("", phrase)
    return any(map(str.isalpha, outside_formulas)) or bool(WORDS_IN_MATHS.search(phrase))


def _spans(cell: NotebookNode) -> list[Span]:
    if cell.cell_type != "code":
        return [(0, len(cell.source))]
    lines = cell.source.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def offset(line: int, byte: int) -> int:
        return starts[line - 1] + len(lines[line - 1].encode()[:byte].decode())

    strings = [
        (offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset))  # type: ignore[arg-type]
        for node in _strings(ast.parse(cell.source))
    ]
    comments = [
        (starts[token.start[0] - 1] + token.start[1], starts[token.end[0] - 1] + token.end[1])
        for token in tokenize.generate_tokens(io.StringIO(cell.source).readline)
        if token.type == tokenize.COMMENT
    ]
    # A comment between the pieces of one string belongs to that string.
    apart = [span for span in comments if not any(a <= span[0] < b for a, b in strings)]
    return sorted(strings + apart)


def _strings(node: ast.AST) -> Iterator[ast.expr]:
    """Whole string expressions: an f-string or a run of adjacent literals counts as one."""
    if isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    ):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)
