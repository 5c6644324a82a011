"""A link to a setting keeps it on the site, and on paper leads to the playground's picture."""

import subprocess
import sys

import pytest

from tools.notebooks import ROOT

CONFIGURATION = f"""
import sys
sys.path[:0] = {[str(ROOT / folder) for folder in (".", "book/_ext", "book/_python")]}
extensions = ["myst_parser", "playground_page"]
"""
INDEX = "# Book\n[Try it](playground.md#v=1&law=rings&h=0.5)\n```{toctree}\nplayground\n```\n"


@pytest.fixture
def build(tmp_path):
    def built(builder, page, result):
        for name, text in [
            ("conf.py", CONFIGURATION),
            ("index.md", INDEX),
            ("playground.md", page),
        ]:
            (tmp_path / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "sphinx", "-qWb", builder, tmp_path, tmp_path / "out"]
        subprocess.run(command, check=True)
        return next((tmp_path / "out").glob(result)).read_text(encoding="utf-8")

    return built


def test_on_the_site(build):
    page = build("html", "# Playground\n", "index.html")
    assert 'href="playground.html#v=1&amp;law=rings&amp;h=0.5"' in page


def test_on_paper(build, tmp_path):
    tex = build("latex", "# Playground\n```{playground}\nA sentence.\n```\n", "*.tex")
    assert r"\hyperref[\detokenize{playground::doc}]" in tex and "v=1" not in tex
    assert r"\sphinxincludegraphics" in tex and "A sentence." in tex and "canvas" not in tex
    assert len(list((tmp_path / "out").glob("*.png"))) == 1
