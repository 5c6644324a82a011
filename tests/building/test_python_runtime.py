"""The build's part in the page's Python, with nothing fetched."""

import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
import python_runtime
import runtime_files
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.building import tiny_book
from tools.notebooks import ROOT


def test_without_npm_the_book_is_built_and_its_exercises_point_to_the_notebook(tmp_path):
    tiny_book.write(tmp_path)
    for name in runtime_files.RECIPE:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    notebook = nbformat.read(tmp_path / tiny_book.CHAPTER, as_version=4)
    notebook.cells += [
        new_markdown_cell(":::{exercise}\n:label: knn-vote\nVote.\n:::"),
        new_code_cell('import lecturelib as ll\nvote = ...\nll.check("knn-vote", vote)'),
    ]
    nbformat.write(notebook, tmp_path / tiny_book.CHAPTER)

    finished = tiny_book.build(tmp_path, PATH=str(tmp_path))
    assert finished.returncode == 0, finished.stdout
    assert finished.stdout.count("No Python in the page: npm is not installed.") == 1
    page = (tmp_path / "_build" / "html" / "book" / "01-tiny.html").read_text(encoding="utf-8")
    assert "download the chapter's notebook" in page
    assert "python-runtime" not in page
    assert "not attempted" not in page


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
def test_a_failed_fetch_names_its_step_and_is_not_cached(tmp_path, monkeypatch):
    (tmp_path / "npm").write_text("#!/bin/sh\necho no network; exit 1")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime_files, "CACHE", tmp_path / "cache")
    with pytest.raises(runtime_files.Unavailable, match="`npm ci` failed"):
        runtime_files.fetched()
    assert [file.read_text() for file in (tmp_path / "cache").iterdir()] == ["no network\n"]


def test_the_packed_code_marks_an_exercise_and_does_not_depend_on_the_date(tmp_path):
    archive = tmp_path / "book.zip"
    python_runtime.pack_sources(archive)
    with zipfile.ZipFile(archive) as packed:
        assert {entry.date_time[0] for entry in packed.infolist()} == {1980}
        packed.extractall(tmp_path)
    program = "import page_exercise as p; print(p.attempt('knn-vote', 'f', 'f = ...')['result'])"
    environment = os.environ | {"PYTHONPATH": ""}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment
    )
    assert printed.strip() == b"not attempted"
