"""A text file of what awaits translation.

An entry is a line `@@ digest` and the English; then, for prose or a reworded string, a line
`@@ es digest digest` and the Spanish so far. Those two digests tell which part has been edited.
"""

import re
from typing import NamedTuple

from tools.editions.phrases import DISPLAY, WORDS_IN_MATHS, digest

HEADER = re.compile(r"^(?=@@ \w{8}[ \t]*$)", re.MULTILINE)
DIVIDER = re.compile(r"^@@ es (\w{8}) (\w{8})[ \t]*$", re.MULTILINE)


class Entry(NamedTuple):
    english: str
    spanish: str
    is_prose: bool

    @property
    def name(self) -> str:
        return digest(self.english)

    @property
    def formulas(self) -> dict[str, str]:
        """In new text, formulas without words stand as ⟦1⟧, ⟦2⟧, …, so that nobody copies them."""
        displays = [] if self.spanish else DISPLAY.findall(self.english)
        wordless = [text for text in displays if not WORDS_IN_MATHS.search(text)]
        return {f"⟦{number}⟧": formula for number, formula in enumerate(wordless, start=1)}

    def __str__(self) -> str:
        shown = self.english
        for mark, formula in self.formulas.items():
            shown = shown.replace(formula, mark, 1)
        lines = [f"@@ {self.name}", shown]
        if self.spanish or self.is_prose:
            lines += [f"@@ es {digest(shown)} {digest(self.spanish)}", self.spanish]
        return "\n".join(lines).strip() + "\n\n"


class Answer(NamedTuple):
    """An entry as the translator has left it."""

    raw: str
    name: str
    edits: list[str]  # the parts that differ from what was written
    spanish_seen: str | None  # the digest of the Spanish that was shown, if any was


def read(sheet: str) -> list[Answer]:
    preamble, *entries = HEADER.split(sheet)
    if preamble.strip():
        raise ValueError("the worksheet has text before its first line `@@ digest`.")
    return [_answer(raw) for raw in entries]


def refreshed(answers: list[Answer], owed: list[Entry]) -> str:
    """Entries with somebody's work stay as they are; the others are what is owed now."""
    pending = {entry.name: entry for entry in reversed(owed)}
    shown = {
        answer.name: answer.raw.rstrip() + "\n\n"
        for answer in answers
        if answer.edits or (answer.name in pending and not _is_outdated(answer, owed))
    }
    return "".join(({entry.name: str(pending[entry.name]) for entry in owed} | shown).values())


def translations(answers: list[Answer], owed: list[Entry]) -> dict[str, str]:
    """The Spanish for each entry that was edited, with its formulas put back."""
    entries = {entry.name: entry for entry in owed}
    found = {}
    for answer in (answer for answer in answers if answer.edits):
        if answer.name not in entries or _is_outdated(answer, owed):
            raise ValueError(
                f"the English or the Spanish of @@ {answer.name} has changed since the worksheet "
                "was written. Cut that entry out, run `sync`, and use its words in the new one."
            )
        if len(answer.edits) > 1:
            raise ValueError(f"both parts of @@ {answer.name} were edited. Delete the English one.")
        text = answer.edits[0]
        for mark, formula in entries[answer.name].formulas.items():
            text = text.replace(mark, formula)
        found[answer.name] = text
    return found


def _answer(raw: str) -> Answer:
    header, _, body = raw.partition("\n")
    name = header.split()[1]
    english, *rest = (part.strip() for part in DIVIDER.split(body, maxsplit=1))
    english_seen, spanish_seen, spanish = rest or (name, None, "")
    edits = [english] if english and digest(english) != english_seen else []
    # Deleting the English says that the Spanish stands.
    if spanish and (digest(spanish) != spanish_seen or not english):
        edits.append(spanish)
    return Answer(raw, name, edits, spanish_seen)


def _is_outdated(answer: Answer, owed: list[Entry]) -> bool:
    """Whether the page now holds Spanish that the translator has not seen."""
    current = {digest(e.spanish) for e in owed if e.name == answer.name and e.spanish}
    return bool(current) and answer.spanish_seen not in current
