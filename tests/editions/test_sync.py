import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools import notebooks
from tools.editions.pages import Page, read_cells, write_cells
from tools.editions.parity import differences
from tools.editions.phrases import digest
from tools.editions.sync import accept, apply, sync

PROSE = """\
# Risk

:::{prf:theorem} A floor
:label: thm-floor
By {prf:ref}`the first lemma <lem-first>`, for $k$ of $n$ points,

$$
L \\ge 1/4
$$ (eq-floor)

$$
L = 0 \\text{ never}
$$
:::"""
CODE = 'η = 1 / 4  # a quarter\nprint(f"risk {η:.2f}", "ok")'
WORDS = {
    "# Risk": "# Riesgo",
    "A floor": "Un piso",
    "the first lemma": "el primer lema",
    "for $k$ of $n$ points": "de $n$ puntos, para $k$",
    "never": "nunca",
    "a quarter": "un cuarto",
    "risk {": "riesgo {",
}


@pytest.fixture(autouse=True)
def without_a_kernel(monkeypatch, capsys):
    def record(path):
        cells = read_cells(path)
        for cell in cells:
            if cell.cell_type == "code":
                capsys.readouterr()
                exec(cell.source, {})
                cell.execution_count = 1
                cell.outputs = [new_output("stream", text=capsys.readouterr().out)]
        write_cells(path, cells)

    monkeypatch.setattr(notebooks, "record", record)


@pytest.fixture
def page(tmp_path):
    page = Page("01-demo.ipynb", tmp_path)
    write_cells(page.english, [new_markdown_cell(PROSE, id="a"), new_code_cell(CODE, id="b")])
    notebooks.record(page.english)
    sync(page)
    left_out = "@@ {}\n{}".format(digest('"ok"'), '"ok"')
    text = page.worksheet.read_text("utf-8").replace(left_out, "")
    for english, spanish in WORDS.items():
        text = text.replace(english, spanish)
    assert "1/4" not in text
    page.worksheet.write_text(text, "utf-8")
    assert apply(page) == []
    return page


def edit(path, old, new):
    cells = read_cells(path)
    assert any(old in cell.source for cell in cells)
    for cell in cells:
        cell.source = cell.source.replace(old, new)
    write_cells(path, cells)


def test_a_translated_page_has_no_differences(page):
    prose, code = read_cells(page.spanish)
    assert "Un piso" in prose.source
    assert "$$\nL \\ge 1/4\n$$ (eq-floor)" in prose.source
    assert code.source == 'η = 1 / 4  # un cuarto\nprint(f"riesgo {η:.2f}", "ok")'
    assert code.outputs[0].text == "riesgo 0.25 ok\n"
    assert list(differences(page)) == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("thm-floor", "thm-piso", "labels"),
        ("eq-floor", "eq-piso", "labels"),
        ("prf:theorem", "prf:lemma", "labels"),
        ("lem-first", "lem-second", "references"),
        ("\\ge", "\\le", "formulas"),
        ("$k$", "$n^2$", "inline formulas"),
        ("$k$", "$n$", "inline formulas"),
        ('"ok"', '"ok $k$"', "inline formulas"),
        ("1 / 4", "1 / 5", "statements"),
        (":.2f", ":.3f", "statements"),
    ],
)
def test_a_departure_in_spanish_is_named(page, old, new, complaint):
    edit(page.spanish, old, new)
    (difference,) = differences(page)
    assert complaint in difference


def test_a_different_printed_number_is_named(page):
    cells = read_cells(page.spanish)
    cells[1].outputs[0].text = "riesgo 0.26 ok\n"
    write_cells(page.spanish, cells)
    assert list(differences(page)) == ["cell b: the printed numbers differ: ['0.25', '0.26']"]


def test_a_new_cell_is_missed_and_then_carried_over(page):
    write_cells(page.english, [*read_cells(page.english), new_markdown_cell("More.", id="c")])
    assert list(differences(page)) == ["the editions do not have the same cells"]
    assert sync(page) == ["More."]
    assert list(differences(page)) == ["cell c: needs translating"]


def test_a_change_of_code_keeps_the_translations(page):
    edit(page.english, "1 / 4", "1 / 5")
    notebooks.record(page.english)
    assert sync(page) == []
    assert read_cells(page.spanish)[1].outputs[0].text == "riesgo 0.20 ok\n"
    assert list(differences(page)) == []


def test_only_a_changed_string_is_owed(page):
    edit(page.english, "a quarter", "one fourth")
    assert sync(page) == ["# one fourth"]
    assert "riesgo" in read_cells(page.spanish)[1].source


def test_changed_prose_is_stale_until_accepted_and_its_translation_is_kept(page):
    edit(page.english, "A floor", "The floor")
    assert list(differences(page)) == ["cell a: needs translating"]
    sync(page)
    assert list(differences(page)) == ["cell a: needs translating"]
    edit(page.spanish, "Un piso", "El piso")
    accept(page)
    assert list(differences(page)) == []


def test_a_string_that_is_both_key_and_label_keeps_each_wording(page):
    edit(page.english, "η = 1 / 4", 'labels = {"ok": "ok"}\nη = 1 / 4')
    sync(page)
    edit(page.spanish, '{"ok": "ok"}', '{"ok": "bien"}')
    edit(page.english, "1 / 4", "1 / 5")
    assert sync(page) == []
    source = read_cells(page.spanish)[1].source
    assert source.startswith('labels = {"ok": "bien"}\nη = 1 / 5')
    assert source.endswith('"ok")')


def fill(page, old, new):
    sheet = page.worksheet.read_text("utf-8")
    assert old in sheet
    page.worksheet.write_text(sheet.replace(old, new), "utf-8")


def sheet_without_headers(page):
    lines = page.worksheet.read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("@@")]


def spanish(page):
    return [cell.source for cell in read_cells(page.spanish)]


def files(page):
    return {path: path.read_bytes() for path in page.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("edited", ["# The risk", "# Riesgo"])
def test_a_worksheet_holds_the_changed_paragraph_beside_its_spanish(page, edited):
    edit(page.spanish, "Un piso", "Una cota")
    before = spanish(page)
    edit(page.english, "# Risk", "# The risk")
    sync(page)
    assert sheet_without_headers(page) == ["# The risk", "# Riesgo"]
    assert apply(page) == ["# The risk"]  # nothing has been translated yet
    assert spanish(page) == before
    fill(page, edited, "# El riesgo")
    assert apply(page) == []
    assert spanish(page) == [text.replace("# Riesgo", "# El riesgo") for text in before]
    assert list(differences(page)) == []
    assert not page.worksheet.exists()


def test_deleting_the_english_keeps_the_spanish(page):
    before = spanish(page)
    edit(page.english, "# Risk", "# The risk")
    sync(page)
    fill(page, "# The risk", "")
    assert apply(page) == []
    assert spanish(page) == before


def test_a_reworded_string_comes_with_its_spanish(page):
    edit(page.english, "a quarter", "just a quarter")
    sync(page)
    sync(page)
    assert sheet_without_headers(page) == ["# just a quarter", "# un cuarto"]
    assert apply(page) == ["# just a quarter"]
    fill(page, "un cuarto", "solo un cuarto")
    assert apply(page) == []
    assert "# solo un cuarto" in spanish(page)[1]


def test_a_new_formula_and_a_split_cell_need_no_translator(page):
    edit(page.english, "\\ge 1/4", "\\ge 1/5")
    prose, code = read_cells(page.english)
    heading, _, prose.source = prose.source.partition("\n\n")
    write_cells(page.english, [new_markdown_cell(heading, id="c"), prose, code])
    before = spanish(page)[0].replace("1/4", "1/5")
    assert sync(page) == []
    assert spanish(page)[:2] == before.split("\n\n", 1)
    assert list(differences(page)) == []


def test_half_a_worksheet_is_applied_and_the_rest_stays_owed(page):
    edit(page.english, "# Risk", "# Risk\n\nFirst.")
    edit(page.english, "never", "not ever")
    sync(page)
    fill(page, "First.", "Primero.")
    assert ["not ever" in text for text in apply(page)] == [True]
    assert spanish(page)[0].startswith("# Riesgo\n\nPrimero.\n\n:::{prf:theorem} Un piso")
    fill(page, "nunca", "jamás")
    assert apply(page) == []
    assert list(differences(page)) == []


def test_a_glossary_in_another_order_gives_one_entry_and_keeps_its_order(tmp_path):
    page = Page("glossary.md", tmp_path)
    terms = [("Law", "ley", "def-law"), ("Risk", "riesgo", "def-risk"), ("Width", "ancho", "def-h")]
    english = [f"{en} (*{es}*)\n: See `{label}`." for en, es, label in terms]
    entries = sorted(f"{es} (*{en}*)\n: Véase `{label}`." for en, es, label in terms)
    for path, texts in [(page.english, english), (page.spanish, entries)]:
        write_cells(path, [new_markdown_cell("\n\n".join(texts))])
    accept(page)
    edit(page.english, "See `def-law`", "See also `def-law`")
    sync(page)
    assert sheet_without_headers(page)[::2] == ["Law (*ley*)", "ley (*Law*)"]
    fill(page, "Véase", "Véase también")
    apply(page)
    entries[1] = entries[1].replace("Véase", "Véase también")
    assert spanish(page) == ["\n\n".join(entries)]


@pytest.mark.parametrize(
    ("edition", "old", "new"),
    [
        ("english", "# The risk", "# Our risk"),
        ("spanish", "# Riesgo", "# Del riesgo"),
        ("spanish", "# one fourth", "# la cuarta parte"),
        ("worksheet", "# The risk", "# Both parts"),
        ("worksheet", "# un cuartito", "("),
    ],
)
def test_an_outdated_or_broken_worksheet_changes_nothing(page, edition, old, new):
    edit(page.english, "# Risk", "# The risk")
    edit(page.english, "a quarter", "one fourth")
    sync(page)
    fill(page, "# Riesgo", "# El riesgo")
    fill(page, "# un cuarto", "# un cuartito")
    if edition == "worksheet":
        fill(page, old, new)
    else:
        edit(getattr(page, edition), old, new)
    before = files(page)
    with pytest.raises((ValueError, SyntaxError)):
        apply(page)
    assert files(page) == before


def test_sync_keeps_work_in_the_worksheet_and_in_the_page(page):
    edit(page.english, "# Risk", "# The risk")
    edit(page.english, "a quarter", "one fourth")
    sync(page)
    fill(page, "# Riesgo", "# El riesgo")
    edit(page.spanish, "one fourth", "la cuarta parte")
    edit(page.english, "never", "not ever")
    sync(page)
    assert "la cuarta parte" in spanish(page)[1]
    assert {"# El riesgo", "L = 0 \\text{ not ever}"} < set(sheet_without_headers(page))


def test_a_string_added_after_the_worksheet_is_still_owed(page):
    edit(page.english, '"ok"', '"fine"')
    sync(page)
    edit(page.english, '"fine"', '"very well"')
    assert apply(page) == ['"very well"']


def test_whatever_is_dropped_has_a_copy(page):
    edit(page.english, "# Risk", "# The risk")
    sync(page)
    fill(page, "# Riesgo", "# Medio hecho")
    accept(page)
    write_cells(page.spanish, [*read_cells(page.spanish), new_markdown_cell("Solo aquí.")])
    sync(page)
    copies = [path.read_text("utf-8") for path in page.worksheet.with_name("replaced").iterdir()]
    for words in ("# Medio hecho", "Solo aquí."):
        assert any(words in copy for copy in copies)


def test_a_run_that_failed_is_tried_again(page, monkeypatch):
    edit(page.english, "1 / 4", "1 / 5")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(notebooks, "record", lambda path: 1 / 0)
        sync(page)
    sync(page)
    assert read_cells(page.spanish)[1].outputs[0].text == "riesgo 0.20 ok\n"
