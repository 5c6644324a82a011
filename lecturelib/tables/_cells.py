"""From the cells of a column to numbers or categories, with no guess at what a number means."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd

from lecturelib.tables import _messages as say

GAPS = {"?", "nan", "-nan", "n/a", "#n/a", "#n/d", "<na>", "null"}
GAPS_AMONG_NUMBERS = {"na", "none"}  # among words, these may be categories
TRUTHS = {"true": 1.0, "false": 0.0, "verdadero": 1.0, "falso": 0.0}
UNIT = re.compile(r"^([+-]?)[$€£¥] ?| ?[$€£¥%]$")
NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other} '’])\d{{3}}(\2\d{{3}})*)"
        rf"([{mark}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
AS_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b.*|\d\d?:\d\d\b.*|\d\d?[ -]\w{3,}\.?[ -]\d{2,4}")


def tidy(cell: Any) -> Any:
    """A number as it is, an empty cell as None, and anything else as text with plain spaces."""
    if not isinstance(cell, str) and pd.isna(cell) is True:
        return None
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return cell
    return " ".join(unicodedata.normalize("NFC", str(cell)).replace("\u200b", "").split()) or None


def key(cell: Any) -> str:
    """What is left of a name when its case and spaces are forgotten."""
    cell = tidy(cell)
    return "" if cell is None else str(cell).casefold()


def place(cells: pd.Series, where: Any) -> dict[str, Any]:
    """The first cell that `where` marks, as the fields of a message."""
    first = cells[np.asarray(where, dtype=bool)]
    row = f"{cells.index.name or say.INDEX} {first.index[0]}"
    return {"name": cells.name, "value": str(first.iloc[0]), "row": row}


def readings(cell: Any) -> dict[str, float]:
    """The number that a cell holds under each decimal mark that fits it.

    >>> readings("1.234"), readings("−1.234,5 €")
    ({'.': 1.234, ',': 1234.0}, {',': -1234.5})
    """
    if not isinstance(cell, str):
        return dict.fromkeys(NUMBER, float(cell))
    if cell.lower().lstrip("+-−") in ("inf", "infinity", "∞"):
        return dict.fromkeys(NUMBER, np.inf)
    text = UNIT.sub(lambda unit: unit[1] or "", cell.replace("−", "-").replace("–", "-"))
    scale = 100 if cell.endswith("%") else 1
    return {
        mark: float(text.translate(AS_PYTHON[mark])) / scale
        for mark, pattern in NUMBER.items()
        if pattern.fullmatch(text)
    }


def spelt_alike(words: pd.Series) -> pd.Series:
    """Give words that differ only in case their commonest spelling."""
    usual: dict[str, str] = {}
    counts = words.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    spelling = {word: usual.setdefault(key(word), word) for word in counts.index}
    if merged := {word: other for word, other in spelling.items() if word != other}:
        print(say.MERGED.format(name=words.name, merged=dict(list(merged.items())[:5])))
    return words.map(spelling)


def _among(cells: pd.Series, words: Iterable[str]) -> pd.Series:
    return cells.isin([c for c in cells.unique() if isinstance(c, str) and c.casefold() in words])


@dataclass
class Notation:
    """How a table writes its numbers and its gaps."""

    decimal: str | None  # as the reader gave it
    na_values: Any
    keep_default_na: bool
    shown: str | None = None  # the decimal mark, if the table leaves no doubt
    point_is_decimal: bool = False  # as it is by convention between commas

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Self:
        implied = {".": ",", ",": "."}.get(options.pop("thousands", None))
        decimal = options.pop("decimal", implied)
        if decimal not in (None, *NUMBER):
            raise ValueError(say.BAD_MARK.format(value=decimal))
        return cls(decimal, options.pop("na_values", ()), options.pop("keep_default_na", True))

    def learn_mark(self, columns: Iterable[pd.Series], separator: str | None) -> None:
        """Look for numbers, such as 2,5, that only one decimal mark can explain."""
        marks: set[str] = set()
        for column in columns:
            read = [readings(cell) for cell in column.dropna().unique()[:200]]
            if sum(map(bool, read)) > len(read) / 2:  # among words, 1,2 is no number
                marks.update(*(fits for fits in read if len(fits) == 1))
        self.point_is_decimal = separator == "," and "," not in marks
        # Between commas, a quoted "1,2" may be a list: it cannot turn 1.234 into a thousand.
        if len(marks) == 1 and marks != {separator}:
            self.shown = marks.pop()

    def without_gaps(self, cells: pd.Series) -> pd.Series:
        given = self.na_values
        given = given.get(cells.name, ()) if isinstance(given, dict) else given
        marks = [tidy(m) for m in (given if pd.api.types.is_list_like(given) else [given])]
        gaps = {key(mark) for mark in marks} | (GAPS if self.keep_default_na else set())
        # -999 also stands for -999.0 and -999,00.
        codes = {readings(mark).get(".") for mark in marks if mark is not None} - {None}
        coded = [
            cell
            for cell in (cells.dropna().unique() if codes else ())
            if codes & {x for m, x in readings(cell).items() if self.decimal in (None, m)}
        ]
        return cells.astype(object).mask(_among(cells, gaps) | cells.isin(coded))

    def _without_na(self, cells: pd.Series) -> pd.Series:
        return cells.mask(_among(cells, GAPS_AMONG_NUMBERS)) if self.keep_default_na else cells

    def whole_numbers(self, cells: pd.Series) -> pd.Series | None:
        """The cells as numbers, if each that is no gap is a whole one under any reading."""
        cells, numbers = self._without_na(cells), {}
        for cell in cells.dropna().unique():
            values = set(readings(cell).values())
            if len(values) != 1 or max(values) % 1 != 0 or abs(max(values)) > 2**53:
                return None
            numbers[cell] = values.pop()
        return cells.map(numbers)

    def read(self, cells: pd.Series, trusted: bool) -> pd.Series:
        """Floats or categories. If trusted, whatever is not all numbers is a set of categories."""
        cells = self.without_gaps(cells)
        values = self._without_na(cells)
        if (values.isna() | _among(values, TRUTHS)).all():
            return values.map(key).map(TRUTHS).astype(float)
        read = {cell: readings(cell) for cell in values.dropna().unique()}
        words = [cell for cell in read if not read[cell]]
        if not words:
            return self._numbers(values, read)

        if not trusted:
            wordy = values.isin(words)
            dates = values.isin([word for word in words if DATE.fullmatch(word)])
            if dates.sum() > values.count() / 2:
                raise ValueError(say.DATES.format(**place(values, dates)))
            mostly_numbers = wordy.sum() <= values.count() / 2 or len(words) < len(read) / 2
            with_units = sum(bool(re.match(r"\W?\d", word)) for word in words) > 10
            if mostly_numbers or with_units:
                raise ValueError(say.NOT_A_NUMBER.format(**place(values, wordy)))
        text = cells.map(str, na_action="ignore")
        if self.keep_default_na and (text == "NA").any():
            print(say.NA_CATEGORY.format(name=cells.name))
        return (text if trusted else spelt_alike(text)).astype("category")

    def _numbers(self, cells: pd.Series, read: dict[Any, dict[str, float]]) -> pd.Series:
        def refuse(message: Any, culprits: list[Any], **fields: Any) -> None:
            if culprits:
                raise ValueError(message.format(**place(cells, cells.isin(culprits)), **fields))

        units = {c: "".join(re.findall("[$€£¥%]", c)) if isinstance(c, str) else "" for c in read}
        unit = cells.map(units).mode()[0]
        odd = [c for c, u in units.items() if u != unit and ((u and unit) or "%" in u + unit)]
        refuse(say.UNITS, odd)

        proofs = {cell: next(iter(marks)) for cell, marks in read.items() if len(marks) == 1}
        mark = self.decimal or (cells.map(proofs).mode()[0] if proofs else self.shown)
        doubtful = [cell for cell, marks in read.items() if len(set(marks.values())) > 1]
        if mark is None:
            refuse(say.AMBIGUOUS, [c for c in doubtful if "," in c or not self.point_is_decimal])
            mark = "."
        refuse(say.OTHER_MARK, [cell for cell in proofs if proofs[cell] != mark], mark=mark)
        other = "," if mark == "." else "."
        # Among heights such as 1,75, a lone 1.750 may well be a slip.
        if proofs and not self.decimal and not any(other in cell for cell in proofs):
            refuse(say.AMBIGUOUS, [cell for cell in doubtful if other in cell])
        refuse(say.INFINITE, [cell for cell in read if np.isinf(read[cell][mark])])
        return cells.map({cell: marks[mark] for cell, marks in read.items()}).astype(float)
