"""`python -m tools.notebooks` loses nobody's work."""

import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import notebooks

PROSE = "One.\n\nTwo.\n\nThree."


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "ROOT", tmp_path)
    path = tmp_path / "chapter.ipynb"
    cells = [new_markdown_cell(PROSE, id="prose"), new_code_cell("answer = 1", id="code")]
    nbformat.write(new_notebook(cells=cells, metadata=notebooks.METADATA), path)
    return path


@pytest.fixture
def tool(path, monkeypatch):
    """Runs a command on the notebook, and says whether it succeeded."""

    def succeeds(command, *options):
        monkeypatch.setattr(sys, "argv", ["notebooks", command, str(path), *options])
        return not notebooks.main()

    return succeeds


@pytest.fixture
def draft(path, tool):
    assert tool("edit")
    return notebooks.draft_of(path)


def change(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def prose(path):
    return nbformat.read(path, as_version=4).cells[0].source


def test_save_refuses_a_newer_notebook_and_edit_merges_the_two(path, draft, tool, capsys):
    change(path, "One.", "Uno.")
    change(draft, "Three.", "Tres.")  # the draft is now the later file
    assert not tool("save")
    assert "Run `edit`" in capsys.readouterr().err
    assert prose(path) == "Uno.\n\nTwo.\n\nThree."
    assert tool("edit") and tool("save")
    assert prose(path) == "Uno.\n\nTwo.\n\nTres."


def test_a_clash_keeps_both_versions_and_cannot_be_saved(path, draft, tool):
    change(path, "Two.", "Dos.")
    change(draft, "Two.", "Deux.")
    assert tool("edit")
    assert "Dos." in draft.read_text() and "Deux." in draft.read_text()
    assert not tool("save")
    assert prose(path) == "One.\n\nDos.\n\nThree."


def test_edit_keeps_an_unsaved_draft_which_saves_again_and_again(path, draft, tool):
    for old, new in [("One.", "Uno."), ("Two.", "Dos.")]:
        change(draft, old, new)
        assert tool("save")
    change(draft, "Three.", "Tres.")
    assert tool("edit") and tool("save")
    assert prose(path) == "Uno.\n\nDos.\n\nTres."


def test_a_draft_written_from_nothing_does_not_replace_a_notebook(path, tool):
    notebooks.draft_of(path).parent.mkdir()
    notebooks.draft_of(path).write_text("Another chapter.\n")
    assert not tool("save")
    assert prose(path) == PROSE
    assert tool("save", "--force")
    assert prose(path) == "Another chapter."
    path.unlink()
    assert tool("save")
    assert prose(path) == "Another chapter."


@pytest.mark.parametrize("command", ["save", "record"])
def test_a_change_during_the_run_is_kept(path, draft, tool, monkeypatch, command):
    monkeypatch.setattr(notebooks, "execute", lambda *_: change(path, "One.", "Uno."))
    change(draft, "answer = 1", "answer = 2")
    assert not tool(command)
    assert prose(path).startswith("Uno.")


def test_a_failed_run_names_its_cell_and_changes_nothing(path, draft, tool, capsys):
    change(draft, "answer = 1", "1 / 0")
    before = path.read_bytes(), draft.read_bytes()
    assert not tool("save")
    assert f"{path}: code cell 1 failed" in capsys.readouterr().err
    assert (path.read_bytes(), draft.read_bytes()) == before


def test_a_full_disk_leaves_the_notebook_whole(path, draft, tool, monkeypatch):
    def fill_the_disk(file, *_, **__):
        file.write_bytes(b"{")
        raise OSError("No space left on device")

    change(draft, "One.", "Uno.")
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    assert not tool("save")
    assert prose(path) == PROSE
    assert {file.name for file in path.parent.iterdir()} == {path.name, "_drafts"}
