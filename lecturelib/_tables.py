"""The check of a reader's DataFrame that models and rules share."""

from typing import Any

import numpy as np


def refuse_text_columns(table: Any, name: str) -> None:
    """Name a DataFrame's first column of text or dates; numpy would name only the value."""
    if not (hasattr(table, "columns") and hasattr(table, "items")):
        return
    for heading, column in table.items():
        if fault := _fault(column):
            raise ValueError(
                f"Column {heading!r} of {name} does not hold numbers ({fault}). If its numbers "
                "were misread, as with decimal commas, read the file with ll.read_table. If it "
                "holds categories, encode them, as with sklearn.preprocessing.OneHotEncoder."
            )


def _fault(column: Any) -> str | None:
    if column.dtype.kind in "mM":
        return f"its type is {column.dtype}"
    if column.dtype.kind == "O":
        try:
            column.dropna().to_numpy(dtype=np.float64)
        except (TypeError, ValueError) as error:
            return str(error)
    return None
