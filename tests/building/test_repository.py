"""The Binder and Colab buttons open the student notebook, and are there only if they can."""

from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import repository
from sphinx.errors import ConfigError

from tests.building import student_checks, tiny_book

BINDER = "https://mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/notebooks/01-tiny.ipynb"
COLAB = (
    "https://colab.research.google.com/github/owner/name/blob/student-notebooks/"
    "notebooks/01-tiny.ipynb"
)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """One book, built again over itself as its owner would."""
    root = tmp_path_factory.mktemp("book")
    tiny_book.write(root, "1 + 1")
    student_checks.allow_a_wheel(root)
    return root


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"BOOK_REPO_URL": "https://github.com/owner/name.git"}, True),
        ({}, False),
        ({"GITHUB_REPOSITORY": "owner/name"}, True),
    ],
)
def test_buttons_follow_the_address(root, environment, expected):
    page = tiny_book.built_chapter(root, **environment)
    links = [unquote(link["href"]) for link in page.select("a[href^=http]")]
    assert links == ([BINDER, COLAB, "https://github.com/owner/name"] if expected else [])
    notebook = (root / "_build/html/notebooks/01-tiny.ipynb").read_text("utf-8")
    assert ("https://github.com/owner/name/archive/main.zip" in notebook) == expected


def test_an_address_that_binder_cannot_use_stops_the_build(root):
    finished = tiny_book.build(root, BOOK_REPO_URL="git@github.com:owner/name.git")
    assert finished.returncode != 0
    assert "is not the web address of a repository" in finished.stdout


def site_found(monkeypatch, **environment):
    for name in ("BOOK_SITE_URL", "GITHUB_REPOSITORY"):
        monkeypatch.setenv(name, environment.get(name, ""))
    config = SimpleNamespace(site_url="")
    repository.find_site(None, config)
    return config.site_url


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, ""),
        ({"GITHUB_REPOSITORY": "Owner/Name"}, "https://owner.github.io/Name/"),
        ({"GITHUB_REPOSITORY": "Owner/owner.github.io"}, "https://owner.github.io/"),
        ({"BOOK_SITE_URL": " https://a.org/~b/index.html"}, "https://a.org/~b/"),
        ({"BOOK_SITE_URL": "https://a.org", "GITHUB_REPOSITORY": "o/n"}, "https://a.org/"),
    ],
)
def test_the_sites_address(monkeypatch, environment, expected):
    assert site_found(monkeypatch, **environment) == expected


@pytest.mark.parametrize("address", ["a.org/b", "https://a.org/book/intro.html", 'https://a.org/"'])
def test_an_address_that_is_no_folder_on_the_web_is_refused(monkeypatch, address):
    with pytest.raises(ConfigError, match="not the web address of a folder"):
        site_found(monkeypatch, BOOK_SITE_URL=address)
