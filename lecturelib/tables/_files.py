"""From a file to its cells, named by the header and numbered as a spreadsheet numbers its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import inf
from pathlib import Path
from statistics import median_high, mode
from typing import Any
from zipfile import BadZipFile, ZipFile

import charset_normalizer
import clevercsv
import openpyxl
import pandas as pd

from lecturelib.tables import _messages as say
from lecturelib.tables._cells import key, readings, tidy

MAX_BYTES, MAX_CELLS = 50_000_000, 5_000_000
# In order of preference. The detector's own ranking takes short Spanish files for other languages.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SUMMARY = re.compile(r"(grand |sub)?total(s|es)?\b.*|(suma?|mean|average|media|promedio):?")

Rows = dict[int, Sequence[Any]]


def check_size(*, size: int = 0, cells: int = 0) -> None:
    if size > MAX_BYTES or cells > MAX_CELLS:
        raise ValueError(say.TOO_LARGE.format(mb=MAX_BYTES // 10**6, millions=MAX_CELLS // 10**6))


def read_file(source: Any, label: Hashable, options: dict[str, Any]) -> tuple[pd.DataFrame, str]:
    """The table in a file, and its separator, which is empty for a workbook."""
    path = Path(source).expanduser()
    if not path.is_file():
        error = IsADirectoryError if path.is_dir() else FileNotFoundError
        raise error(say.NO_FILE.format(path=str(source), folder=Path.cwd()))
    check_size(size=path.stat().st_size)
    if not path.stat().st_size:
        raise ValueError(say.EMPTY_FILE.format())
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _table(_sheet(path, label, options), label, ragged=True), ""

    data, encoding = path.read_bytes(), options.pop("encoding", None)
    text = data.decode(encoding) if encoding else _decoded(data)
    if text is None or "\0" in text:
        raise ValueError(say.NOT_A_TABLE.format(path=path.name))
    if not options.keys() & {"skiprows", "header"}:
        # Excel obeys a first line such as sep=; and does not count it as a row.
        text = re.sub(r'\A\ufeff?"?sep=.\W*?\n', "", text)
    file = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    separator = options.pop("sep", None) or options.pop("delimiter", None)
    if not separator:
        dialect = clevercsv.Sniffer().sniff(file.read(20_000), delimiters=list(",;\t|"))
        separator = (dialect and dialect.delimiter) or ","
        file.seek(0)
    check_size(cells=text.count(separator) + max(text.count("\n"), text.count("\r")))
    if options or len(separator) > 1:  # the reader has described the layout in pandas' terms
        as_written = {"dtype": object, "na_filter": False, "index_col": False}
        table = pd.read_csv(file, sep=separator, **as_written | options)
        table.index = pd.RangeIndex(1, len(table) + 1, name=str(say.DATA_ROW))
        return with_names(table, table.columns), separator
    return _table(_numbered(_records(file, separator)), label, ragged=False), separator


def _decoded(data: bytes) -> str | None:
    fits = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=inf)
    return next(map(str, sorted(fits, key=lambda fit: ENCODINGS.index(fit.encoding))), None)


def _records(file: io.StringIO, separator: str) -> Iterator[list[str]]:
    row = 1
    try:
        for cells in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True):
            yield cells
            row += 1
    except csv.Error as error:
        raise ValueError(say.QUOTES.format(row=row, error=error)) from None


def _sheet(path: Path, label: Hashable, options: dict[str, Any]) -> Rows:
    """The sheet that was asked for, or else the only one whose header has the label."""
    wanted = options.pop("sheet_name", None)
    if options:
        raise TypeError(say.UNUSED.format(options=list(options)))
    try:
        with ZipFile(path) as archive:
            check_size(size=sum(part.file_size for part in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = {}
        for position, sheet in enumerate(book.worksheets):
            if wanted in (None, position, sheet.title):
                sheet.reset_dimensions()  # some programs record a wrong size
                sheets[sheet.title] = _numbered(sheet.values)
    except (BadZipFile, KeyError, SyntaxError):
        raise ValueError(say.NOT_A_TABLE.format(path=path.name)) from None
    found = [title for title, rows in sheets.items() if _header(rows, label)[1]]
    if len(found) > 1 or not sheets:
        raise ValueError(say.WHICH_SHEET.format(sheets=found or book.sheetnames))
    return sheets[found[0]] if found else max(sheets.values(), key=len)


def _filled(cells: Sequence[Any]) -> list[int]:
    return [i for i, cell in enumerate(cells) if cell is not None and str(cell).strip()]


def _numbered(records: Iterable[Sequence[Any]]) -> Rows:
    rows: Rows = {}
    width = 0
    for number, cells in enumerate(records, start=1):
        if _filled(cells):
            rows[number], width = cells, max(width, len(cells))
            check_size(cells=len(rows) * width)
    return rows


def _header(rows: Rows, label: Hashable) -> tuple[int, bool]:
    """The row that names the label, or else the first that is no title; and whether it does."""
    counts = {number: len(_filled(rows[number])) for number in list(rows)[:200]}
    half = median_high(counts.values() or [0]) / 2
    full = [number for number, count in counts.items() if count > half]
    first = min(full, default=0)
    naming = [number for number in full if key(label) in map(key, rows[number])]
    # A word that first comes further down, and then recurs, is a value and not a name.
    return (naming[0], True) if first in naming or len(naming) == 1 else (first, False)


def _table(rows: Rows, label: Hashable, ragged: bool) -> pd.DataFrame:
    """The rows between the header and the totals or notes. A workbook's may stop short."""
    if not rows:
        raise ValueError(say.EMPTY_FILE.format())
    top, found = _header(rows, label)
    names = rows[top][: _filled(rows[top])[-1] + 1]
    body = {number: cells for number, cells in rows.items() if number > top}
    grid = [[*cells, *[None] * len(names)][: len(names)] for cells in body.values()]
    index = pd.Index(list(body), name=str(say.ROW))
    table = with_names(pd.DataFrame(grid, index, range(len(names)), dtype=object), names)
    if not found:
        return table

    labels = table.iloc[:, [key(name) for name in names].index(key(label))].map(key)
    for number, cells in reversed(list(body.items())[-20:]):
        filled = _filled(cells)
        word = key(cells[filled[0]])
        once = (table.iloc[:, min(filled[0], len(names) - 1)].map(key) == word).sum() <= 1
        classless = not labels[number] or (labels == labels[number]).sum() == 1
        note = classless and len(filled) <= len(names) / 2 and not readings(word)
        if not (once and (note or SUMMARY.fullmatch(word))):
            break
        del body[number]
    if outside := [number for number in rows if number != top and number not in body]:
        print(say.OUTSIDE.format(rows=", ".join(map(str, outside))))

    # A cell too many or too few moves every cell after it into another column.
    usual = max(len(names), mode([len(cells) for cells in body.values()] or [0]))
    for number, cells in body.items():
        last = _filled(cells)[-1]
        if last >= len(names):
            raise ValueError(say.LONG_ROW.format(row=number, value=cells[last], name=names[-1]))
        if len(cells) < usual and not ragged and labels[number]:
            raise ValueError(say.SHORT_ROW.format(row=number, count=len(cells), usual=usual))
    return table.loc[list(body)]


def with_names(table: pd.DataFrame, names: Iterable[Any]) -> pd.DataFrame:
    """Name the columns, calling an unnamed or a repeated one as pandas does."""
    columns: list[Hashable] = []
    seen: Counter[Hashable] = Counter()
    for position, name in enumerate(names):
        name = tidy(name) if isinstance(name, str) else name
        name = base = f"Unnamed: {position}" if name is None else name
        while seen[name]:
            name = f"{base}.{seen[base]}"
            seen[base] += bool(seen[name])
        seen[name] += 1
        columns.append(name)
    return table.set_axis(columns, axis=1)
