"""`read_table` reads a table as people save it, or names what is wrong with it."""

import re
import unicodedata
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.model_selection import cross_val_score

import lecturelib as ll

N = 80
ROWS = np.arange(N)
CLEAN = pd.DataFrame(
    {
        "talla": ROWS / 4 + 990.25,
        "diagnóstico": ["sí", "no"] * 40,
        "región": np.array(["Córdoba", "Ñuble", "Río Negro, sur"])[ROWS % 3],
        "edad": ROWS % 7 - 2,
    }
)
LABEL = "diagnóstico"
SPANISH = {"sep": ";", "decimal": ","}


def text(table=CLEAN, **options):
    return table.to_csv(index=False, lineterminator="\n", **options)


def changed(name, value, table=CLEAN):
    """The table with one cell changed, in the row that a spreadsheet calls 7."""
    return table.assign(**{name: table[name].astype(object).mask(ROWS == 5, value)})


def with_row(line):
    lines = text().splitlines()
    return "\n".join([*lines[:6], line, *lines[6:]])


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, label=LABEL, **options):
        content = text(content) if isinstance(content, pd.DataFrame) else content
        path = tmp_path / "table [1].csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ll.read_table(path, label=label, **options)

    return write_and_read


def assert_clean(X, y):
    assert_frame_equal(
        X, CLEAN.drop(columns=LABEL).astype({"edad": float, "región": "category"}), check_exact=True
    )
    assert y.tolist() == CLEAN[LABEL].tolist()
    assert y.index.equals(X.index)


HARMLESS = {
    "clean": text(),
    "trailing commas": text().replace("\n", ",\n").replace("edad,", "edad"),
    "empty last column": text().replace("\n", ",\n"),
    "empty named column": text(CLEAN.assign(notas=None)),
    "decimal commas": text(**SPANISH),
    "quoted decimal commas": text(decimal=","),
    "tabs": text(sep="\t"),
    "sep line": "sep=;\r\n" + text(**SPANISH),
    "cp1252": text(**SPANISH).encode("cp1252"),
    "UTF-16": text(sep="\t").encode("utf-16"),
    "byte-order mark": text().encode("utf-8-sig"),
    "decomposed accents": unicodedata.normalize("NFD", text()),
    "old Mac line ends": text().replace("\n", "\r"),
    "titles": "Diagnóstico\nHospital, 2024\n\n" + text(**SPANISH),
    "groups above the names": "a,b,c,d\n" + text(),
    "padded names": text(CLEAN.rename(columns=" {}\xa0".format)),
    "label in capitals": text(CLEAN.rename(columns={LABEL: "Diagnóstico"})),
    "blank rows": with_row("\n,,,\n ") + "\n,,,\n",
    "totals and notes": text() + "Total,,,74\n\nFuente: INDEC, 2020\n",
    "labels in two spellings": text(changed(LABEL, " NO")),
    "categories in two spellings": text(changed("región", "río  negro,\xa0SUR ")),
    "thousands commas": text(CLEAN.assign(talla=CLEAN["talla"].map("{:,.2f}".format))),
    "thousands points": text(**SPANISH).replace("\n10", "\n1.0"),
    "thousands spaces": text(**SPANISH).replace("\n10", "\n1\u202f0"),
    "currency": text(CLEAN.assign(talla=CLEAN["talla"].map("{} €".format))),
    "percent": text(CLEAN.assign(edad=CLEAN["edad"].map("{}00%".format))),
    "typographic minus": text().replace("-", "−"),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_difference_gives_the_clean_sample(read, name):
    assert_clean(*read(HARMLESS[name]))


def test_a_trailing_comma_does_not_move_the_label(read):
    rows = "".join(f"{i},{i % 2},{i // 40},{i}.5,{i % 7},\n" for i in ROWS)
    X, y = read("id,sick,sex,a,b\n" + rows, label="sick", drop="ID")
    assert y.tolist() == [0, 1] * 40
    np.testing.assert_array_equal(X, np.column_stack([ROWS // 40, ROWS + 0.5, ROWS % 7]))


@pytest.mark.parametrize(
    "word", ["año", "sí", "niño", "pingüino", "ÁREA", "¿qué?", "Nº", "m²", "½–Ú"]
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_short_file_keeps_its_accents(read, word, encoding):
    X, y = read(f"{word};y\n1,5;{word}\n2,5;no\n".encode(encoding), label="y")
    assert (X[word].tolist(), y.tolist()) == ([1.5, 2.5], [word, "no"])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (text(**SPANISH).encode("cp1252"), SPANISH | {"encoding": "cp1252", "thousands": "."}),
        (text().encode("mac_roman"), {"encoding": "mac_roman"}),
        (text(sep=" "), {"sep": r"\s+"}),
        ("a\nb\n" + text() + "1,x,y,2\n", {"skiprows": 2, "nrows": N}),
        ("sep=;\n" + text(**SPANISH), {"skiprows": 1}),
        (text(header=False), {"names": list(CLEAN)}),
    ],
    ids=["Spanish", "encoding", "sep", "skiprows", "skipped sep line", "names"],
)
def test_pandas_options_are_obeyed(read, content, options):
    assert_clean(*read(content, **options))


def test_a_workbook_is_read_from_the_sheet_that_has_the_label(tmp_path):
    path = tmp_path / "table.XLSX"
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({"notas": ["nada"]}).to_excel(book, sheet_name="notas")
        CLEAN.to_excel(book, sheet_name="datos", index=False, startrow=2, startcol=1)
    assert_clean(*ll.read_table(path, label=LABEL))

    with pd.ExcelWriter(path, engine="openpyxl", mode="a") as book:
        changed("edad", "s/d").to_excel(book, sheet_name="otros", index=False, startrow=2)
    with pytest.raises(ValueError, match=r"sheet_name.*'datos', 'otros'"):
        ll.read_table(path, label=LABEL)
    with pytest.raises(ValueError, match=r"'edad' holds 's/d' \(row 9\)"):
        ll.read_table(path, label=LABEL, sheet_name="otros")


def test_a_dataframe_is_read_and_not_modified():
    assert_clean(*ll.read_table(CLEAN, label=LABEL))
    table = CLEAN.assign(
        grado=pd.Categorical(ROWS % 3, ordered=True),
        hijos=pd.array([None, *ROWS[1:] % 4], dtype="Int64"),
        fuma=pd.array([None, *(ROWS[1:] % 5 == 0)], dtype="boolean"),
        diagnóstico=pd.Categorical(ROWS % 2),
    ).set_axis(ROWS // 2)
    before = table.copy()
    X, y = ll.read_table(table, label=LABEL)
    assert_frame_equal(table, before)
    assert ll.read_table(table, label="fuma")[1].tolist() == table["fuma"].dropna().tolist()
    assert_frame_equal(
        X,
        table[X.columns].astype(
            dict.fromkeys(["edad", "hijos", "fuma"], float) | {"región": "category"}
        ),
    )
    assert y.tolist() == [0, 1] * 40


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("x,y\n1.234,a\n2.500,b", {}, [1.234, 2.5]),
        ("x;y\n1.234;a\n2.5;b", {}, [1.234, 2.5]),
        ("x;y\n1.234;a\n1.000.000;b", {}, [1234, 1e6]),
        ("x;z;y\n1.234;0,5;a\n987;1;b", {}, [1234, 987]),
        ("x;z;y\n1,234;0,5;a\n987;1;b", {}, [1.234, 987]),
        ("x;y\n1.234;a\n987;b", {"decimal": ","}, [1234, 987]),
        ("x;y\n1.234;a\n987;b", {"decimal": "."}, [1.234, 987]),
        ("x,y\nTRUE,a\nfalse,b", {}, [1, 0]),
        ("x,y\nNA,a\n?,b\n#N/A,a\nNone,b\n-1E-2,a", {}, [np.nan] * 4 + [-0.01]),
        ("x;y\ns/d;a\n-999,0;b\n1,5;a", {"na_values": ["s/d", -999]}, [np.nan, np.nan, 1.5]),
    ],
)
def test_numbers_are_read_as_they_were_meant(read, content, options, expected):
    np.testing.assert_array_equal(read(content, label="y", **options)[0]["x"], expected)


def test_rows_without_a_label_are_counted_and_left_out(read, capsys):
    X, _ = read(CLEAN.assign(diagnóstico=["", " ", "NA", *CLEAN[LABEL][3:]]))
    np.testing.assert_array_equal(X["talla"], CLEAN["talla"][3:])
    assert "Left out 3 rows with no 'diagnóstico' (the first: row 2)" in capsys.readouterr().out


def test_na_and_none_may_be_categories(read):
    table = CLEAN.assign(región=["NA", "None", "EU", None] * 20, diagnóstico=["None", "mild"] * 40)
    X, y = read(table)
    assert X["región"].value_counts().to_dict() == {"EU": 20, "NA": 20, "None": 20}
    assert y.tolist() == ["None", "mild"] * 40
    _, y = read(CLEAN.assign(diagnóstico=["NA", "EU"] * 40), keep_default_na=False, na_values=[""])
    assert y.tolist() == ["NA", "EU"] * 40


def test_keep_takes_a_column_as_it_is(read):
    doubtful = {"renta": ROWS * 7, "gen": ["AA", "Aa", "aa", "Aa"] * 20, "hijos": ["1", "2+"] * 40}
    X, _ = read(CLEAN.assign(**doubtful), keep=list(doubtful))
    assert {name: X[name].tolist() for name in doubtful} == {
        name: list(values) for name, values in doubtful.items()
    }


def test_repeated_rows_are_counted(read, capsys):
    read(pd.concat([CLEAN, CLEAN[:4]]))
    assert "4 rows repeat" in capsys.readouterr().out


FAULTS = {
    "'talla' holds 's/d' (row 9), which is not": "A\n\n" + text(changed("talla", "s/d"), **SPANISH),
    "'edad' holds 's/d' (row 2)": CLEAN.assign(edad=["s/d"] * 70 + list(range(10))),
    "'edad' holds '0 kg' (row 2)": CLEAN.assign(edad=[f"{i % 20} kg" for i in ROWS]),
    "'edad' holds '-inf' (row 7), which is not finite": changed("edad", -np.inf),
    "'edad' holds '5%' (row 7), whose unit": changed("edad", "5%"),
    "'talla' holds '2,5' (row 7), but its decimal mark": changed("talla", "2,5"),
    "'x' holds '1.234' (row 2), whose mark": "x;diagnóstico\n1.234;a\n987;b",
    "'x' holds '1,234' (row 2), whose mark": 'x,diagnóstico\n"1,234",a\n987,b',
    "'x' holds '2.345' (row 2), whose mark": 'x,z,diagnóstico\n2.345,"1,2",a\n3.456,3,b',
    "'x' holds '1.750' (row 3), whose mark": "x;diagnóstico\n1,62;a\n1.750;b",
    "'alta' holds '31/01/2024' (row 2), a date": CLEAN.assign(alta="31/01/2024"),
    "'id' looks like an identifier": CLEAN.assign(id=ROWS),
    "'nombre' looks like an identifier": CLEAN.assign(nombre=[f"P{i}" for i in ROWS]),
    "'Unnamed: 0' looks like an identifier": CLEAN.to_csv(),
    "'diagnóstico.1' is the label": pd.concat([CLEAN, CLEAN[LABEL]], axis=1),
    "'código' is the label": CLEAN.assign(código=[None, 7] + [3, 7] * 39),
    "'estado' is the label": CLEAN.assign(estado=["malo", "bueno"] * 40),
    "holds 'si' (row 7), a class of size 1": changed(LABEL, "si"),
    "holds 'NA' (row 2), and often": CLEAN.assign(diagnóstico=["NA", "EU"] * 40),
    "has 1 in 80 labelled rows": CLEAN.assign(diagnóstico="sí"),
    "has 0 in 0 labelled rows": CLEAN[:0],
    "nearest names are ['diagnostico'": CLEAN.rename(columns={LABEL: "diagnostico"}),
    "No column is called 'diagnóstico'": "a,b\nx,diagnóstico\nz,control\nx,diagnóstico",
    "No column is left": CLEAN[[LABEL]],
    "Row 7 has '3' beyond the last column": with_row("1,5,sí,Ñuble,3"),
    "Row 7 has 3 cells and not 4": with_row("1.5,sí,3"),
    "Row 7 has a quotation mark": with_row('1.5,sí,"Ñuble,3'),
    "The file is empty": "",
    "is empty.": "\n \n",
    "neither a sound xlsx workbook nor text": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(read, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(FAULTS[message])


def test_a_fault_is_named_in_spanish(read, monkeypatch):
    monkeypatch.setattr("lecturelib._language._current", "es")
    with pytest.raises(ValueError, match=r"'edad' contiene 's/d' \(fila 7\)"):
        read(changed("edad", "s/d"))


def test_only_a_file_is_opened(tmp_path):
    CLEAN.to_csv(tmp_path / "a.csv")
    for path in [tmp_path, tmp_path / "*.csv", (tmp_path / "a.csv").as_uri()]:
        with pytest.raises(OSError, match="is not a file"):
            ll.read_table(path, label=LABEL)


def test_a_table_past_the_limits_is_refused(tmp_path):
    with (tmp_path / "bytes.csv").open("wb") as file:
        file.truncate(50_000_001)
    (tmp_path / "cells.csv").write_text("1,2\n" * 2_500_001)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(50_000_001))
    for source in [*tmp_path.iterdir(), pd.DataFrame(np.zeros((2_500_001, 2), dtype=bool))]:
        with pytest.raises(ValueError, match="The limits are 50 MB"):
            ll.read_table(source, label="1")


def test_the_lab_encodes_categories_inside_each_fold(read):
    cells = nbformat.read(Path(__file__).parents[1] / "book" / "10-your-own-data.ipynb", 4).cells
    imports, *code = [cell.source for cell in cells if cell.cell_type == "code"]
    # The label follows the sex in all rows but two: one has a gap, the other a category of its own.
    sex = [None, "X", *["F", "M"] * 39]
    X, y = read(CLEAN.assign(sexo=sex), drop=["talla", "edad"])
    lab = {"X": X, "classes": y.unique()}
    exec(imports + "\n" + next(cell for cell in code if "def prepared" in cell), lab)
    rule = lab["prepared"](ll.KNNClassifier(k=3))
    assert cross_val_score(rule, X, y, error_score="raise").mean() >= 78 / 80
    assert cross_val_score(rule, X.drop(columns="sexo"), y).mean() < 0.6
