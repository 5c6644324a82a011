"""Bring a cell of Spanish prose up to date, touching only the paragraphs that changed."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from tools.editions.paragraphs import Pairs, Paragraph, Translated, join, pair, split
from tools.editions.phrases import digest, has_words
from tools.editions.worksheet import Entry

#: Some English paragraphs, and the Spanish ones that stand in their place.
Passage = tuple[list[Paragraph], list[Translated]]


def update(
    english: str, old: list[Translated], moved: dict[str, str], translations: dict[str, str]
) -> tuple[str, Pairs, list[Entry]]:
    """The Spanish, its pairs, and what is owed. Prose that has fallen behind stays, to be mended.

    `moved` holds the Spanish of the paragraphs that the English page still has, here or elsewhere.
    """
    pieces: list[tuple[int, Paragraph]] = []
    pairs: Pairs = []
    owed = []
    place = -1
    for new, behind in _passages(split(english), old, moved):
        source, stale = join(new), join([paragraph.spanish for paragraph in behind])
        name = digest(source)
        place = behind[0].place if behind else place
        if [paragraph.english for paragraph in behind] == [name]:
            text = stale
        elif known := translations.get(name) or moved.get(name):
            text = known
        elif not has_words(source):
            text = source
        else:
            owed.append(Entry(source, stale, is_prose=True))
            pieces += [(paragraph.place, paragraph.spanish) for paragraph in behind]
            pairs += [paragraph.pair for paragraph in behind]
            continue
        pieces.append((place, Paragraph(new[0].gap, text)))
        pairs += pair(source, text)
    places = [paragraph.place for paragraph in old]
    if places != sorted(places):  # the Spanish has an order of its own
        pieces.sort(key=lambda piece: piece[0])
    return join([paragraph for _, paragraph in pieces]), pairs, owed


def _passages(
    english: list[Paragraph], old: list[Translated], moved: dict[str, str]
) -> Iterator[Passage]:
    if old and not old[0].english:
        yield english, old
        return
    names = [digest(paragraph.text) for paragraph in english]
    changes = SequenceMatcher(None, [paragraph.english for paragraph in old], names, autojunk=False)
    for kind, i, j, k, l in changes.get_opcodes():
        if kind == "equal":
            yield from _one_to_one(english[k:l], old[i:j])
            continue
        behind = [paragraph for paragraph in old[i:j] if paragraph.english not in moved]
        for is_moved, group in groupby(english[k:l], lambda p: digest(p.text) in moved):
            run = list(group)
            if is_moved:
                yield from (([paragraph], []) for paragraph in run)
            else:
                yield from _one_to_one(run, behind) if len(run) == len(behind) else [(run, behind)]
                behind = []


def _one_to_one(english: list[Paragraph], spanish: list[Translated]) -> list[Passage]:
    return [([ours], [theirs]) for ours, theirs in zip(english, spanish, strict=True)]
