"""A book of one notebook, with the real configuration and extensions and a copy of the library."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.notebooks import METADATA, ROOT

CHAPTER = Path("book", "01-tiny.ipynb")
SETTINGS = (
    "BOOK_SITE_URL",
    "BOOK_EDITIONS",
    "BOOK_REPO_URL",
    "BOOK_SOLUTIONS",
    "GITHUB_REPOSITORY",
    "PYTEST_ADDOPTS",
    "MAKEFLAGS",
)


def write(root, *sources):
    for folder in ("lecturelib", "book/_ext", "book/_static", "tools"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("requirements.txt", "conftest.py", "book/references.bib"):
        shutil.copy(ROOT / file, root / file)
    configuration = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    configuration["repository"] = {"url": "", "branch": "main"}  # a fork may have set its own
    (root / "_config.yml").write_text(yaml.dump(configuration))
    part = {"caption": "Chapters", "numbered": 2, "chapters": [{"file": "book/01-tiny"}]}
    contents = {"format": "jb-book", "root": "book/intro", "parts": [part]}
    (root / "_toc.yml").write_text(yaml.dump(contents))
    (root / "book" / "intro.md").write_text("# A tiny book\n")
    cells = [new_markdown_cell("# Tiny"), *map(new_code_cell, sources)]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), root / CHAPTER)


def run(root, *arguments, **environment):
    """Run Python in the book's folder, where the copy of the library is the one imported."""
    return run_program(root, sys.executable, *arguments, **environment)


def make(root, *targets, **environment):
    """Run the real Makefile, with the programs of the present environment."""
    programs = f"BIN={Path(sys.executable).parent}"
    options = ["--file", ROOT / "Makefile", "--assume-old=environment", programs]
    finished = run_program(root, "make", *options, *targets, **environment)
    assert finished.returncode == 0, finished.stdout
    return finished.stdout


def run_program(root, *command, **environment):
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    return subprocess.run(
        command,
        cwd=root,
        env=inherited | {"PYTHONPATH": str(root)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def build(root, *options, **environment):
    program = "from jupyter_book.cli.main import main; main()"
    return run(root, "-c", program, "build", "-W", "--keep-going", *options, ".", **environment)


def built_chapter(root, **environment):
    finished = build(root, **environment)
    assert finished.returncode == 0, finished.stdout
    return page(root, CHAPTER.with_suffix(""))


def page(root, name):
    return BeautifulSoup((root / "_build" / "html" / f"{name}.html").read_bytes(), "html.parser")
