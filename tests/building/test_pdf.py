"""What `make pdf` hands to LaTeX. These tests need no TeX."""

import re

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from tests.building import tiny_book, two_editions

FIGURE = r"""
import lecturelib as ll

@ll.explore({"k": [1, 2], "law": ["a", "b"]}, caption=r"50% of $\eta < k$ & \input{x}")
def line(fig, law, k=2):
    fig.subplots().plot([0, 1], [0, k])
"""
TEXT = """# Stone's theorem

:::{prf:definition} First
:label: def-first
Defined.
:::

:::{prf:lemma} Second
:label: lem-second
Stated.
:::

::::{exercise} Quick check
:label: tiny-check
Asked.

:::{admonition} Answer
:class: dropdown answer
Answered.
:::
::::

Read [the rule](../lecturelib/rules/knn.py). See {prf:ref}`lem-second` and {ref}`tiny-check`.

:::{solution} tiny-check
:label: tiny-check-solution
Solved.
:::
"""


@pytest.fixture(scope="module")
def tex(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    tiny_book.write(root, FIGURE, "in_view = 1")
    notebook = nbformat.read(root / tiny_book.CHAPTER, as_version=4)
    notebook.cells[0] = new_markdown_cell(TEXT)
    notebook.cells[1].metadata.tags = ["hide-input"]
    nbformat.write(notebook, root / tiny_book.CHAPTER)
    two_editions.add_solutions(root, "# Answers")
    finished = tiny_book.build(root, "--builder=latex")
    assert finished.returncode == 0, finished.stdout
    return (root / "_build" / "latex" / "book.tex").read_text(encoding="utf-8")


def test_a_figure_has_its_frame_its_settings_and_its_caption_as_text(tex):
    (figure,) = re.findall(r"\\begin{bookfigure}.*?\\end{bookfigure}", tex, re.DOTALL)
    assert r"\sphinxincludegraphics" in figure
    assert "k: 2; law: a" in figure
    assert r"50\% of \(\eta < k\) \& \textbackslash{}input\{x\}" in figure


def test_only_the_folded_code_is_left_out(tex):
    assert "subplots" not in tex
    assert r"in\PYGZus{}view" in tex


def test_statements_have_the_numbers_of_the_site_and_an_answer_is_no_box(tex):
    for text in ["Definition 1.1 (First)", "Lemma 1.2 (Second)", "Exercise 1.1 (Quick check)"]:
        assert text in tex
    colours = re.findall(r"\\begin{bookbox}{(\w+)}", tex)
    assert colours == ["definition", "statement", "exercise"]
    assert "Answered." in tex
    assert "Solved." in tex
    assert r"Solution to {\hyperref" in tex


def test_the_solutions_are_sections_of_one_chapter_and_in_the_contents(tex):
    headings = re.findall(r"\\(bookcontentsdepth|chapter|section){(.*?)}", tex)
    assert headings[-3:] == [
        ("bookcontentsdepth", "1"),
        ("chapter", "Solutions"),
        ("section", "Answers"),
    ]


def test_every_link_has_its_label(tex):
    labels = set(re.findall(r"\\label{\\detokenize{(.*?)}}", tex))
    links = set(re.findall(r"\\(?:hyperref\[|pageref\*{|ref{)(?:\\detokenize{)?(.*?)[]}]", tex))
    anchors = {link.partition(":")[2] for link in links}
    assert anchors == {"lem-second", "tiny-check", "tiny-check-solution"}
    assert links <= labels
