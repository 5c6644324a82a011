"""Cut prose into paragraphs, and find which Spanish one translates which English one."""

import re
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from tools.editions.phrases import DISPLAY, digest

# A row of a table, an item of a list and a directive each count as a paragraph.
BREAK = re.compile(rf"{DISPLAY.pattern}|(?P<gap>\n\s*\n|\n(?=\||[-*] |\d+\. |:::))", re.DOTALL)
BLANK_LINE = "\n\n"

#: "english:spanish", the digests of a paragraph and of its translation, in the English order.
Pairs = list[str]


class Paragraph(NamedTuple):
    gap: str  # the line breaks before it
    text: str


class Translated(NamedTuple):
    english: str  # the digest of what it translates
    spanish: Paragraph
    place: int  # in the Spanish cell

    @property
    def pair(self) -> str:
        return f"{self.english}:{digest(self.spanish.text)}"


def split(prose: str) -> list[Paragraph]:
    paragraphs, gap, start = [], BLANK_LINE, 0
    for match in BREAK.finditer(prose):
        if match["gap"]:
            paragraphs.append(Paragraph(gap, prose[start : match.start()]))
            gap, start = match["gap"], match.end()
    return [*paragraphs, Paragraph(gap, prose[start:])]


def join(paragraphs: list[Paragraph]) -> str:
    return "".join(gap + text for gap, text in paragraphs).lstrip("\n")


def pair(english: str, spanish: str) -> Pairs:
    """Pair the paragraphs in order, unless another order is plainly better, as in the glossary."""
    ours, theirs = ([text for _, text in split(prose)] for prose in (english, spanish))
    if len(ours) != len(theirs):
        return []
    rows, columns = ([set(re.findall(r"\w+", t.lower())) for t in ts] for ts in (ours, theirs))
    shared = np.array([[len(a & b) / (len(a | b) or 1) for b in columns] for a in rows])
    in_order, best = linear_sum_assignment(shared, maximize=True)
    order = best if shared[in_order, best].mean() > shared.diagonal().mean() + 0.15 else in_order
    return [f"{digest(text)}:{digest(theirs[i])}" for text, i in zip(ours, order, strict=True)]


def recall(spanish: str, pairs: Pairs) -> list[Translated]:
    """Find the paired paragraphs in the Spanish of today, which may have been improved since.

    If their number has changed there is no telling them apart, and the cell counts as one.
    """
    paragraphs = split(spanish)
    if len(paragraphs) != len(pairs):
        return [Translated("", Paragraph(BLANK_LINE, spanish), 0)]
    free = {place: digest(text) for place, (_, text) in enumerate(paragraphs)}
    places = {}
    for index, both in enumerate(pairs):
        same = [place for place, name in free.items() if both.endswith(name)]
        if same:
            places[index] = same[0]
            del free[same[0]]
    reworded = iter(free)
    order = [places[i] if i in places else next(reworded) for i in range(len(pairs))]
    return [
        Translated(both.partition(":")[0], paragraphs[place], place)
        for both, place in zip(pairs, order, strict=True)
    ]
