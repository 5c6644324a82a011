"""A page in both editions, and the record of which English text was translated."""

import json
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.editions.paragraphs import Pairs
from tools.editions.phrases import digest
from tools.files import read_if_there, write_texts
from tools.notebooks import ROOT, as_json

#: For each cell id, the digest of the English behind each Spanish phrase. What is owed has
#: "~" before its digest while the page holds a copy of the English, and otherwise None.
Record = dict[str, list[str | None]]


@dataclass(frozen=True)
class Page:
    name: str  # such as "solutions/03-knn.ipynb"
    root: Path = ROOT

    @property
    def english(self) -> Path:
        return self.root / "book" / self.name

    @property
    def spanish(self) -> Path:
        return self.root / "book" / "es" / self.name

    @property
    def worksheet(self) -> Path:
        return (self.root / "_drafts" / "book" / "es" / self.name).with_suffix(".txt")

    @property
    def _record(self) -> Path:
        return (self.root / "book" / "es" / "_translated" / self.name).with_suffix(".json")

    @property
    def _pairs(self) -> Path:
        return self._record.with_suffix(".paragraphs.json")

    def read_record(self) -> Record:
        return json.loads(read_if_there(self._record) or "{}")

    def read_pairs(self) -> dict[str, Pairs]:
        return json.loads(read_if_there(self._pairs) or "{}")

    def read_worksheet(self) -> str:
        return read_if_there(self.worksheet)

    def write(
        self, cells: list[NotebookNode] | None, record: Record, pairs: dict[str, Pairs], sheet: str
    ) -> None:
        """Write them together. A page or worksheet that is replaced is kept beside the drafts."""
        texts = {self._record: _rows(record), self._pairs: _rows(pairs), self.worksheet: sheet}
        if cells is not None:
            texts[self.spanish] = _formatted(self.spanish, cells)
        copies = {}
        for path in texts.keys() & {self.spanish, self.worksheet}:
            if (old := read_if_there(path)) and old != texts[path]:
                name = f"{path.stem}.{digest(old)}{path.suffix}"
                copies[self.worksheet.parent / "replaced" / name] = old
        write_texts(copies | {p: text for p, text in texts.items() if text != read_if_there(p)})
        if not sheet:
            self.worksheet.unlink(missing_ok=True)


def page_names(edition: Path) -> list[str]:
    paths = [path.relative_to(edition) for path in edition.rglob("*")]
    return sorted(
        path.as_posix()
        for path in paths
        if path.suffix in (".md", ".ipynb")
        and not any(part == "es" or part.startswith((".", "_")) for part in path.parts)
    )


def read_cells(path: Path) -> list[NotebookNode]:
    """The cells of a notebook. A Markdown page is one cell, and a missing page has none."""
    if not path.exists():
        return []
    if path.suffix == ".md":
        return [nbformat.v4.new_markdown_cell(path.read_text("utf-8").strip(), id="page")]
    return list(nbformat.read(path, as_version=4).cells)


def write_cells(path: Path, cells: list[NotebookNode]) -> None:
    write_texts({path: _text(path, cells)})


def _text(path: Path, cells: list[NotebookNode]) -> str:
    if path.suffix == ".md":
        return f"{cells[0].source}\n"
    return as_json(nbformat.v4.new_notebook(cells=cells))


def _formatted(path: Path, cells: list[NotebookNode]) -> str:
    """A Spanish string seldom has the length of the English one."""
    text = _text(path, cells)
    if path.suffix == ".md":
        return text
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(path)]
    return subprocess.check_output(command, input=text, encoding="utf-8")


def _rows(cells: Mapping[str, object]) -> str:
    """JSON with one cell to a line, which git can merge."""
    rows = [f"{json.dumps(cell)}: {json.dumps(value)}" for cell, value in cells.items()]
    return "{\n" + ",\n".join(rows) + "\n}\n"
