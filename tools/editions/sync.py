"""Rebuild a Spanish page from the English one and the translations that it already holds."""

import ast
from copy import deepcopy
from dataclasses import dataclass, field

from nbformat import NotebookNode

from tools import notebooks
from tools.editions import paragraphs, prose, strings, worksheet
from tools.editions.pages import Page, Record, read_cells
from tools.editions.paragraphs import Pairs, Translated
from tools.editions.phrases import digest, digests, has_words
from tools.editions.strings import OWED
from tools.editions.worksheet import Entry

LANGUAGE = {digest('"en"'): '"es"'}  # the argument of ll.set_language


@dataclass
class Rebuilt:
    cells: list[NotebookNode] = field(default_factory=list)
    record: Record = field(default_factory=dict)
    pairs: dict[str, Pairs] = field(default_factory=dict)
    owed: list[Entry] = field(default_factory=list)


def sync(page: Page) -> list[str]:
    """Carry the English cells over, and return the English that is still owed."""
    return _store(page, _rebuild(page, {}), worksheet.read(page.read_worksheet()))


def apply(page: Page) -> list[str]:
    """Read the worksheet in. Prose that was not touched is still owed."""
    if not page.worksheet.exists():
        raise ValueError("there is no worksheet to apply. `sync` writes one if anything is owed.")
    answers, owed = worksheet.read(page.read_worksheet()), _rebuild(page, {}).owed
    translations = worksheet.translations(answers, owed)
    # A string that was offered stays as the page has it, unless its old Spanish awaits mending.
    offered = {name for names in page.read_record().values() for name in names}
    to_mend = {answer.name for answer in answers if answer.spanish_seen}
    as_they_are = {
        entry.name: entry.spanish or entry.english
        for entry in owed
        if not entry.is_prose and OWED + entry.name in offered and entry.name not in to_mend
    }
    rebuilt = _rebuild(page, as_they_are | translations)
    return _store(page, rebuilt, [answer for answer in answers if not answer.edits])


def accept(page: Page) -> list[str]:
    """Record that the Spanish page, edited directly, now translates the English one."""
    english, spanish = read_cells(page.english), read_cells(page.spanish)
    if [(c.id, len(digests(c))) for c in english] != [(c.id, len(digests(c))) for c in spanish]:
        raise ValueError("the editions do not have the same cells and strings. Run `sync` first.")
    record = {cell.id: digests(cell) for cell in english}
    pairs = {
        ours.id: paragraphs.pair(ours.source, theirs.source)
        for ours, theirs in zip(english, spanish, strict=True)
        if ours.cell_type != "code"
    }
    page.write(None, record, pairs, "")
    if page.spanish.suffix == ".ipynb":
        notebooks.record(page.spanish)
    return []


def _rebuild(page: Page, translations: dict[str, str]) -> Rebuilt:
    english, record = read_cells(page.english), page.read_record()
    before = {cell.id: cell for cell in read_cells(page.spanish)}
    wording = {
        name: strings.recall(cell, record[name])
        for name, cell in before.items()
        if cell.cell_type == "code" and name in record
    }
    elsewhere = LANGUAGE | dict(pair for own in wording.values() for pair in reversed(own))
    old, moved = _recall_prose(page, english, before)

    rebuilt = Rebuilt()
    for source in english:
        kept = before.get(source.id)
        if kept and kept.cell_type != source.cell_type:
            kept = None
        cell = deepcopy(kept or source)
        cell.metadata = source.metadata
        if source.cell_type == "code":
            own = wording.get(source.id, [])
            text, names, owed = strings.update(source, own, elsewhere, translations)
            if not kept or _tree(text) != _tree(cell.source):
                cell.execution_count = None
        elif kept and record.get(source.id) == digests(source):
            text, names, owed = kept.source, digests(source), []
        else:
            behind = old.get(source.id, [])
            text, pairs, owed = prose.update(source.source, behind, moved, translations)
            rebuilt.pairs[source.id] = pairs
            names = digests(source)
            if owed:
                names = [None if text else OWED + digest(source.source)]
        cell.source = text or source.source
        if source.cell_type != "code" and not owed:
            rebuilt.pairs[source.id] = paragraphs.pair(source.source, text)
        rebuilt.cells.append(cell)
        rebuilt.record[source.id] = names
        rebuilt.owed += owed
    return rebuilt


def _recall_prose(
    page: Page, english: list[NotebookNode], before: dict[str, NotebookNode]
) -> tuple[dict[str, list[Translated]], dict[str, str]]:
    """The Spanish paragraphs of each cell; and, by digest, those that the English still needs."""
    record, pairs = page.read_record(), page.read_pairs()
    old = {
        name: paragraphs.recall(cell.source, pairs.get(name, []))
        for name, cell in before.items()
        # A new cell holds a copy of the English until some of it is translated.
        if cell.cell_type != "code" and record.get(name) != [OWED + digest(cell.source)]
    }
    texts = [text for cell in english for _, text in paragraphs.split(cell.source)]
    needed = {digest(text) for text in texts if has_words(text)}
    moved = {p.english: p.spanish.text for own in old.values() for p in own if p.english in needed}
    return old, moved


def _store(page: Page, rebuilt: Rebuilt, answers: list[worksheet.Answer]) -> list[str]:
    sheet = worksheet.refreshed(answers, rebuilt.owed)
    page.write(rebuilt.cells, rebuilt.record, rebuilt.pairs, sheet)
    # A cell with no count has changed, now or before a run that failed.
    counts = [cell.execution_count for cell in rebuilt.cells if cell.cell_type == "code"]
    if counts != list(range(1, len(counts) + 1)):
        notebooks.record(page.spanish)
    return [entry.english for entry in rebuilt.owed]


def _tree(source: str) -> str:
    """Also refuses a string that the translator has broken."""
    return ast.dump(ast.parse(source))
