"""From a reader's own table to a sample: the label, and the columns that may predict it."""

import os
from collections.abc import Hashable, Iterable
from difflib import get_close_matches
from typing import Any

import pandas as pd

from lecturelib.tables import _messages as say
from lecturelib.tables._cells import Notation, key, place, spelt_alike, tidy
from lecturelib.tables._files import check_size, read_file, with_names

__all__ = ["read_table"]


def read_table(
    source: str | os.PathLike[str] | pd.DataFrame,
    *,
    label: Hashable,
    drop: Hashable | Iterable[Hashable] = (),
    keep: Hashable | Iterable[Hashable] = (),
    **options: Any,
) -> tuple[pd.DataFrame, pd.Series]:
    """Return the features X and the labels y of a CSV, TSV or xlsx file, or of a DataFrame.

    Each column of X holds floats or categories, with NaN in its gaps. The columns in `drop` are
    left out. Identifiers, copies of the label, dates and numbers mixed with words are refused,
    unless named in `keep`. Whatever else is left out or merged is printed.

    `options` are those of `pandas.read_csv`, and `sheet_name`; a file seldom needs any.
    The limits are 50 MB and 5 million cells.

    >>> table = pd.DataFrame({"kg": ["61,5", "80", ""], "sex": list("FMM"), "Sick": [0, 1, 0]})
    >>> X, y = read_table(table, label="sick")
    >>> X["kg"].tolist(), X["sex"].dtype.name, y.tolist()
    ([61.5, 80.0, nan], 'category', [0, 1, 0])
    """
    notation = Notation.taken_from(options)
    if not isinstance(source, pd.DataFrame):
        table, separator = read_file(source, label, options)
    elif options:
        raise TypeError(say.UNUSED.format(options=list(options)))
    else:
        check_size(cells=source.size)
        table, separator = with_names(source, source.columns), None

    label = _find(label, table)
    drop, keep = ([_find(name, table) for name in _listed(names)] for names in (drop, keep))
    labelled, y = _labels(table[label], notation, trusted=label in keep)
    cells = {
        name: column[labelled].map(tidy, na_action="ignore")
        for name, column in table.items()
        if name not in [label, *drop]
    }
    notation.learn_mark(cells.values(), separator)

    features = {}
    for name, written in cells.items():
        declared = isinstance(table[name].dtype, pd.CategoricalDtype)
        column = table[name][labelled] if declared else notation.read(written, name in keep)
        if column.isna().all():
            print(say.EMPTY_COLUMN.format(name=name))
            continue
        if name not in keep:
            _refuse_leak(column, y)
            _refuse_identifier(column)
        features[name] = column.array
    if not features:
        raise ValueError(say.NO_FEATURES.format(name=label))

    if not isinstance(source, pd.DataFrame):
        y = y.reset_index(drop=True)
    X = pd.DataFrame(features, index=y.index)
    if repeated := X.duplicated().sum():
        print(say.REPEATED.format(count=repeated))
    return X, y


def _listed(names: Any) -> list[Hashable]:
    return list(names) if pd.api.types.is_list_like(names) else [names]


def _find(name: Hashable, table: pd.DataFrame) -> Hashable:
    """The column of that name, or else the one that differs from it only in case and spaces."""
    found = [c for c in table if c == name] or [c for c in table if key(c) == key(name)]
    if len(found) != 1:
        names = {key(column): column for column in table}
        nearest = [names[near] for near in get_close_matches(key(name), names, n=5, cutoff=0)]
        raise ValueError(say.NO_COLUMN.format(name=name, nearest=found or nearest))
    return found[0]


def _labels(column: pd.Series, notation: Notation, trusted: bool) -> tuple[Any, pd.Series]:
    """Which rows have a label, and those labels: whole numbers, truth values or text."""
    few = min(10, len(column) / 20)
    cells = notation.without_gaps(column.map(tidy))
    numbers = notation.whole_numbers(cells)
    if numbers is None and notation.keep_default_na and not trusted:
        # Not available, or North America? Only a class too small to learn is surely a gap.
        if (doubtful := cells == "NA").sum() >= max(few, 2):
            raise ValueError(say.NA_LABEL.format(**place(cells, doubtful)))
        cells = cells.mask(doubtful)
    labelled = (cells if numbers is None else numbers).notna().to_numpy()
    if not labelled.all():
        print(say.UNLABELLED.format(count=(~labelled).sum(), **place(cells, ~labelled)))
    if numbers is not None:
        y = numbers[labelled].astype("int64")
    elif pd.api.types.is_bool_dtype(column):
        y = column[labelled].astype(bool)
    else:
        y = cells[labelled].astype(str) if trusted else spelt_alike(cells[labelled].astype(str))

    sizes = y.value_counts()
    if len(sizes) < 2:
        raise ValueError(say.ONE_CLASS.format(name=y.name, rows=len(y), classes=len(sizes)))
    if sizes.min() < few and not trusted:
        raise ValueError(say.RARE_CLASS.format(count=sizes.min(), **place(y, y == sizes.idxmin())))
    return labelled, y


def _refuse_leak(column: pd.Series, y: pd.Series) -> None:
    """Refuse a column that bears the label's name, or whose values match the classes one to one."""
    pairs = pd.DataFrame({"x": column.array, "y": y.array}).dropna()
    matched = 1 < len(pairs.drop_duplicates()) == pairs["x"].nunique() == pairs["y"].nunique()
    # A handful of rows can match by chance.
    if (matched and len(pairs) >= 10) or key(column.name) == key(f"{y.name}.1"):
        raise ValueError(say.LEAK.format(name=column.name, label=y.name))


def _refuse_identifier(column: pd.Series) -> None:
    values = column.dropna()
    measured = values.dtype == float and (values % 1 != 0).any()
    share = 0.9 if values.dtype == float else 0.5
    if not measured and len(values) >= 20 and values.nunique() > share * len(values):
        raise ValueError(
            say.IDENTIFIER.format(name=column.name, count=values.nunique(), rows=len(values))
        )
