"""The notebooks that the build writes for students, and the folder that `make study` fills."""

import json
import shutil
import venv

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell
from student_notebooks.markdown import Markdown

from tests.building import student_checks as checks
from tests.building import tiny_book, two_editions
from tools import study
from tools.browsing import serving

PROSE = r"""
::::{exercise} A sum
:label: tiny-double
Write it, by {eq}`eq-two`.

$$
\begin{aligned}
a &= 1 \\  % a remark
b &< 2
\end{aligned}
$$ (eq-two)

:::{admonition} Hint
:class: dropdown hint
See [the rule](RULE) and [the front page](intro.md).
:::
::::
"""
STARTER = 'def double(x): ...\n\n\nif False:\n    ll.check("tiny-double", double)'


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    two_editions.write(root)
    checks.allow_a_wheel(root)
    for folder, up in [("book", "../"), ("book/es", "../../")]:
        chapter = checks.read(root / folder / "01-tiny.ipynb")
        prose = PROSE.replace("RULE", f"{up}lecturelib/rules/knn.py")
        chapter.cells += [new_markdown_cell(prose), new_code_cell(STARTER), new_code_cell("6 * 7")]
        nbformat.write(chapter, root / folder / "01-tiny.ipynb")
        (root / folder / "solutions/01-tiny.md").unlink()
        chapter.cells = [new_markdown_cell(two_editions.SOLUTION)]
        nbformat.write(chapter, root / folder / "solutions/01-tiny.ipynb")
    return root


@pytest.fixture(scope="module")
def published(root):
    """The English site, built for the address at which it is served."""
    site = root / "_build" / "html"
    with serving(site) as address:
        tiny_book.built_chapter(root, BOOK_SITE_URL=address)
        yield site / "notebooks" / "01-tiny.ipynb", site, address


@pytest.fixture(scope="module")
def studied(root):
    """The Spanish chapter in a student's folder, made with no address known."""
    finished = tiny_book.run(root, "-m", "tools.study", "--language=es", "--no-open")
    assert finished.returncode == 0, finished.stdout
    return root / "study" / "es" / "01-tiny.ipynb"


def test_a_notebook_has_the_code_of_its_source_in_its_place(root, published):
    chapter = published[0]
    assert checks.code(chapter) == checks.code(root / tiny_book.CHAPTER)
    *_, figure, exercise, starter, last, references = checks.read(chapter).cells
    assert figure.metadata.jupyter.source_hidden
    assert "Write it" in exercise.source
    assert "def double" not in exercise.source
    assert starter.source == STARTER
    assert last.outputs[0].data["text/plain"] == "42"
    assert "Cover" in references.source


def test_the_prose_has_the_books_numbers_and_the_editions_words(studied):
    page = checks.rendered(studied)
    assert checks.unread_markup(studied) == []
    assert page.select("blockquote strong")[1].text == page.select("a[href$=a-lemma]")[0].text
    assert page.select("a[href$=a-lemma]")[0].text == "Lema 1.2"
    assert "(Cover y Hart, 1967)" in page.text
    assert page.select_one("blockquote .math.block").text.strip() == (
        r"\begin{aligned} a &= 1 \\ b &< 2 \end{aligned} \tag{1.1}"
    )
    assert page.select_one("blockquote details p").text == "See the rule and the front page."
    assert (
        "Solución del Ejercicio 1.1"
        in checks.rendered(studied.parent / "solutions/01-tiny.ipynb").text
    )


def test_a_download_links_to_the_site(published):
    chapter, site, address = published
    links = {link["href"] for link in checks.rendered(chapter).select("a[href]")}
    assert {link for link in links if not link.startswith("#")} == {
        f"{address}book/intro.html",
        f"{address}book/solutions/01-tiny.html#tiny-sum-solution",
        f"{address}source/lecturelib/rules/knn.html",
    }
    assert checks.dead_links(chapter, site, address) == []


def test_a_students_folder_links_to_itself(studied):
    assert checks.rendered(studied).select("a[href^='solutions/01-tiny.ipynb#']")
    assert checks.rendered(studied.with_name("start.ipynb")).select("a[href='01-tiny.ipynb']")
    assert [link for n in studied.parent.rglob("*.ipynb") for link in checks.dead_links(n)] == []


def test_study_draws_the_sites_default_frame_and_no_other(root, published, studied):
    assert len(checks.pictures(studied)) == 1
    assert checks.pictures(studied) == checks.pictures(published[0])
    assert len(list((root / "_build" / "study-es").rglob("*.webp"))) == 1


def first_cell(notebook):
    return next(cell.source for cell in checks.read(notebook).cells if cell.cell_type == "code")


@pytest.fixture
def run_in_empty_python(tmp_path):
    """It borrows this environment's pip, and can reach no index."""
    venv.create(tmp_path / "venv", symlinks=True)
    shutil.copytree(pytest.importorskip("pip").__path__[0], tmp_path / "pip")
    settings = {"PYTHONPATH": str(tmp_path), "PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1"}

    def run(code):
        return tiny_book.run_program(tmp_path, tmp_path / "venv/bin/python", "-c", code, **settings)

    return run


def test_the_first_cell_installs_the_sites_wheel_once(published, run_in_empty_python, tmp_path):
    cell = first_cell(published[0])
    finished = run_in_empty_python(
        cell + "\nimport importlib.util as u; print(u.find_spec('lecturelib'))"
    )
    assert str(tmp_path / "venv") in finished.stdout
    shutil.rmtree(tmp_path / "pip")
    assert run_in_empty_python(cell).returncode == 0


def test_the_first_cell_says_what_it_cannot_do(studied, run_in_empty_python, tmp_path):
    assert "ImportError: Falta lecturelib" in run_in_empty_python(first_cell(studied)).stdout
    (tmp_path / "lecturelib.py").write_text("")
    last_line = run_in_empty_python(first_cell(studied)).stdout.splitlines()[-1]
    assert "lecturelib.py no es la lecturelib del libro" in last_line


def test_without_solutions_there_are_none_and_no_links_to_them(root, tmp_path):
    finished = tiny_book.run(root, "-m", "tools.study", tmp_path, "--no-open", BOOK_SOLUTIONS="no")
    assert finished.returncode == 0, finished.stdout
    notebooks = sorted(tmp_path.rglob("*.ipynb"))
    assert [path.name for path in notebooks] == ["01-tiny.ipynb", "start.ipynb"]
    assert not any("solution" in path.read_text("utf-8").lower() for path in notebooks)


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (r'the <span class="math">\(k\)</span>th', "the $k$&#8288;th"),
        ("$5 or <b>a*b</b> &lt;i&gt;", r"<span>\$</span>5 or **a\*b** &lt;i&gt;"),
        (
            r'<table><tr><th><span class="math">\(|x| \|y\|\)</span></th></tr></table>',
            "| $\\vert{}x\\vert{} \\Vert{}y\\Vert{}$ |\n| --- |",
        ),
    ],
)
def test_what_a_host_would_misread(html, markdown):
    assert Markdown().of(BeautifulSoup(html, "html.parser")) == markdown


def edition(folder, **texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.ipynb").write_text(text)
    return folder


def test_study_replaces_only_what_it_wrote_and_nobody_changed(tmp_path):
    own = edition(tmp_path / "own", foreign="mine")
    names = ["foreign", "changed", "untouched", "deleted"]
    first = edition(tmp_path / "book", **dict.fromkeys(names, "1"))
    assert study.deliver(first, own) == ["foreign.ipynb"]
    edition(own, changed="my work")
    (own / "deleted.ipynb").unlink()
    for _ in range(2):
        second = edition(tmp_path / "book", **dict.fromkeys(names, "2"))
        assert study.deliver(second, own) == ["changed.ipynb", "foreign.ipynb"]
    assert [(own / f"{name}.ipynb").read_text() for name in names] == ["mine", "my work", "2", "2"]


def test_a_record_of_version_1_is_read_and_any_other_refused(tmp_path):
    book, own = edition(tmp_path / "book", a="new"), edition(tmp_path / "own", a="abc")
    digests = {"a.ipynb": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}
    for record in ("{", json.dumps({"version": 2, "notebooks": digests})):
        (own / ".written.json").write_text(record)
        with pytest.raises(SystemExit, match=r"written\.json is damaged"):
            study.deliver(book, own)
        assert (own / "a.ipynb").read_text() == "abc"
    (own / ".written.json").write_text(json.dumps({"version": 1, "notebooks": digests}))
    study.deliver(book, own)
    assert (own / "a.ipynb").read_text() == "new"
