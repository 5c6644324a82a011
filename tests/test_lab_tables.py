"""The closing lab reads a table as people bring it, or names what is wrong with it."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

LAB = Path(__file__).parents[1] / "book" / "10-your-own-data.ipynb"
CLEAN = pd.DataFrame(
    {
        "talla": np.arange(80) / 4 + 1000.125,
        "edad": np.arange(80) % 7,
        "diagnóstico": ["sí", "no"] * 40,
    }
)


@pytest.fixture
def read(tmp_path):
    """Write a table with the given format, and read it with the notebook's own function."""
    [code] = [c.source for c in nbformat.read(LAB, 4).cells if "def read_table" in c.source]
    notebook = {"np": np, "pd": pd}
    exec(code, notebook)

    def write_and_read(table, written=None, **options):
        table.to_csv(tmp_path / "table.csv", index=False, **written or {})
        return notebook["read_table"](tmp_path / "table.csv", label="diagnóstico", **options)

    return write_and_read


SPANISH = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
HARMLESS = {
    "Spanish spreadsheet": (CLEAN, SPANISH, SPANISH),
    "byte-order mark": (CLEAN.iloc[:, [2, 0, 1]], {"encoding": "utf-8-sig"}, {}),
    "Windows line ends": (CLEAN, {"lineterminator": "\r\n"}, {}),
    "padded labels": (CLEAN.assign(diagnóstico=["sí", " no", "sí ", "no"] * 20), {}, {}),
    "a dropped identifier": (CLEAN.assign(id=range(80)), {}, {"drop": "id"}),
}


@pytest.mark.parametrize(("table", "written", "options"), HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_difference_gives_the_clean_sample(read, table, written, options):
    X, y = read(table, written, **options)
    np.testing.assert_array_equal(X, CLEAN[["talla", "edad"]])
    assert y.tolist() == CLEAN["diagnóstico"].tolist()


def test_rows_without_a_label_are_counted_and_left_out(read, capsys):
    X, _ = read(CLEAN.assign(diagnóstico=["", " ", *CLEAN["diagnóstico"][2:]]))
    np.testing.assert_array_equal(X[:, 0], CLEAN["talla"][2:])
    assert "Left out 2 rows" in capsys.readouterr().out


FAULTS = {
    "sep=';'": (CLEAN, {"sep": ";"}),
    "'talla' holds '1000,125'": (CLEAN, {"decimal": ","}),
    r"'edad' holds '\?'": (CLEAN.assign(edad=["?", *CLEAN["edad"][1:]]), {}),
    "'edad' holds 'inf'": (CLEAN.assign(edad=np.inf), {}),
    "'notas' is empty": (CLEAN.assign(notas=np.nan), {}),
    "'id' looks like an identifier": (CLEAN.assign(id=range(80)), {}),
    "misspelt": (CLEAN.assign(diagnóstico=["si", *CLEAN["diagnóstico"][1:]]), {}),
    "needs 60 labelled rows": (CLEAN[:30], {}),
    "No column is left": (CLEAN[["diagnóstico"]], {}),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(read, message):
    with pytest.raises(ValueError, match=message):
        read(*FAULTS[message])
