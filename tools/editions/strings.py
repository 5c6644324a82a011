"""Give a cell of English code the Spanish strings and comments that are already known."""

from difflib import SequenceMatcher

from nbformat import NotebookNode

from tools.editions.phrases import digest, has_words, phrases, with_phrases
from tools.editions.worksheet import Entry

OWED = "~"  # in the record, before the digest of a phrase that awaits translation

#: Each Spanish phrase of a cell, after what the record holds for it.
Wording = list[tuple[str, str]]


def recall(spanish: NotebookNode, names: list[str | None]) -> Wording:
    texts = phrases(spanish)
    if len(texts) != len(names):
        raise ValueError(
            f"Spanish cell {spanish.id} has {len(texts)} strings and comments, but had "
            f"{len(names)} when it was translated. Change code in the English edition."
        )
    return [(name or OWED + digest(text), text) for name, text in zip(names, texts, strict=True)]


def update(
    english: NotebookNode, old: Wording, elsewhere: dict[str, str], translations: dict[str, str]
) -> tuple[str, list[str | None], list[Entry]]:
    """The Spanish source, its record, and what is owed.

    A cell keeps its own wording, place by place: one string may be both a key and a label.
    """
    originals = phrases(english)
    replaced = _replaced(old, [digest(text) for text in originals])
    unused = list(old)

    def take(name: str) -> str | None:
        found = next((wording for wording in unused if wording[0] == name), None)
        return unused.pop(unused.index(found))[1] if found else None

    texts, owed = [], []
    names: list[str | None] = []
    for index, original in enumerate(originals):
        name = digest(original)
        text = take(name) or translations.get(name) or elsewhere.get(name)
        if not text and has_words(original):
            name = OWED + name
            text = take(name) or original  # it may have been translated in the page meanwhile
            begun = text if _letters(text) != _letters(original) else ""
            owed.append(Entry(original, begun or replaced.get(index, ""), is_prose=False))
        texts.append(text or original)
        names.append(name)
    return with_phrases(english, texts), names, owed


def _replaced(old: Wording, names: list[str]) -> dict[int, str]:
    """For each changed phrase, the Spanish of the one that stood in its place."""
    before = [name.removeprefix(OWED) for name, _ in old]
    replaced: dict[int, str] = {}
    for kind, i, j, k, l in SequenceMatcher(None, before, names, autojunk=False).get_opcodes():
        spanish = [text for name, text in old[i:j] if not name.endswith(digest(text))]
        if kind == "replace" and len(spanish) == l - k:
            replaced |= dict(enumerate(spanish, start=k))
        elif kind == "replace":
            replaced[k] = "\n".join(spanish)
    return replaced


def _letters(phrase: str) -> list[str]:
    """Formatting may have changed a phrase's quotation marks."""
    return [character for character in phrase if character.isalnum()]
