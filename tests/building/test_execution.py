"""The build runs every frame, and its cache never leaves a stale page."""

import nbformat
import pytest
from cache_key import fingerprint

from tests.building import tiny_book

FIGURE = """
import lecturelib as ll

@ll.explore({"k": [1, 2, 0]}, caption="A line.")
def line(fig, k=1):
    fig.subplots().plot([0, 1], [0, 1 / k])
"""
ANSWER = """
import uuid
from lecturelib.answer import ANSWER

print(ANSWER, uuid.uuid4())
"""
API = """# A tiny book

[`answer.py`](../lecturelib/answer.py)

```{eval-rst}
.. autoclass:: lecturelib.answer.Heir
   :inherited-members:
```
"""
MODULE = '''ANSWER = "old"  # a remark

class Ancestor:
    def method(self):
        """First wording.

        More of it.
        """

class Heir(Ancestor):
    """An heir."""
'''


def test_an_exception_in_one_frame_fails_the_build(tmp_path):
    tiny_book.write(tmp_path, FIGURE)
    finished = tiny_book.build(tmp_path)
    assert finished.returncode != 0
    assert "ZeroDivisionError" in finished.stdout
    assert "While drawing the frame (k=0)" in finished.stdout


def test_a_kernel_that_dies_is_named_in_a_few_lines(tmp_path):
    tiny_book.write(tmp_path, "import os", "os._exit(1)")
    finished = tiny_book.build(tmp_path)
    assert finished.returncode != 0
    report = finished.stdout.partition("1 notebooks to execute")[2].strip().splitlines()
    assert len(report) <= 3
    assert "01-tiny.ipynb: the kernel died in code cell 2, which begins 'os._exit(1)'" in report[-1]


def test_only_an_edit_of_code_runs_a_notebook_again_and_every_page_follows(tmp_path):
    def printed():
        return tiny_book.built_chapter(tmp_path).select_one(".cell_output").text.split()

    tiny_book.write(tmp_path, ANSWER)
    module, chapter = tmp_path / "lecturelib" / "answer.py", tmp_path / tiny_book.CHAPTER
    module.write_text(MODULE)
    (tmp_path / "book" / "intro.md").write_text(API)
    notebook = nbformat.read(chapter, as_version=4)
    notebook.metadata.kernelspec.name = "conda-env-elsewhere-py"
    nbformat.write(notebook, chapter)
    first = printed()
    assert first[0] == "old"

    chapter.write_text(chapter.read_text().replace("# Tiny", "# Retitled"))
    module.write_text("# A new line.\n" + MODULE.replace("First wording", "Second wording"))
    assert printed() == first
    assert "Retitled" in tiny_book.page(tmp_path, "book/01-tiny").select_one("article h1").text
    api = tiny_book.page(tmp_path, "book/intro").article
    assert "Second wording" in api.text
    links = [link["href"] for link in api.select("a[href*='source/']")]
    address = "../source/lecturelib/answer.html"
    assert links == [address, f"{address}#line-11", f"{address}#line-5"]
    source = tiny_book.page(tmp_path, "source/lecturelib/answer")
    assert source.select_one("#line-5").text.strip() == "def method(self):"
    assert len(list((tmp_path / "_build" / "html" / "source").rglob("*.html"))) == 1

    module.write_text(MODULE.replace('"old"', '"newer"'))
    assert printed()[0] == "newer"


@pytest.mark.parametrize(
    ("folder", "cell", "words", "runs_again"),
    [
        ("rules", "", "a remark", False),
        ("rules", "", "First wording", False),
        ("rules", "", "old", True),
        ("rules", "help(Heir)", "More of it", True),
        ("exercises", "", "More of it", False),
        ("exercises", "", "First wording", True),
    ],
)
def test_a_docstring_counts_only_where_it_can_be_printed(tmp_path, folder, cell, words, runs_again):
    module, notebook = tmp_path / folder / "answer.py", tmp_path / "chapter.ipynb"
    module.parent.mkdir()
    notebook.write_text(cell)
    keys = set()
    for text in (MODULE, MODULE.replace(words, "other words")):
        module.write_text(text)
        keys.add(fingerprint(tmp_path, [folder], [notebook]))
    assert len(keys) == 1 + runs_again
