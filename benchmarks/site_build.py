"""A cold build of the English edition, then a rebuild after a prose edit, in a copy of the book."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from benchmarks._site import report
from tools.notebooks import ROOT

COLD_SECONDS = 300
REBUILD_SECONDS = COLD_SECONDS // 10


def build(root: Path) -> tuple[float, float]:
    """The seconds that it takes, and the mean number of cores that it keeps busy."""
    command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "-W", "-q", "."]
    start, used = time.perf_counter(), os.times()
    subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)
    seconds, now = time.perf_counter() - start, os.times()
    busy = now.children_user + now.children_system - used.children_user - used.children_system
    return seconds, busy / seconds


def edit_prose(chapter: Path) -> None:
    notebook = nbformat.read(chapter, as_version=4)
    prose = next(cell for cell in notebook.cells if cell.cell_type == "markdown")
    prose.source += "\n\nOne more sentence."
    nbformat.write(notebook, chapter)


def main() -> bool:
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for name in ("book", "lecturelib", "tools"):
            shutil.copytree(ROOT / name, root / name)
        for name in ("_config.yml", "_toc.yml", "requirements.txt"):
            shutil.copy(ROOT / name, root)
        cold, cores = build(root)
        edit_prose(min(root.glob("book/[0-9]*.ipynb")))
        again, _ = build(root)
    met = [
        report(
            f"Cold build: {cold:.0f} s, with {cores:.1f} cores busy",
            f"{COLD_SECONDS} s",
            cold <= COLD_SECONDS,
        ),
        report(
            f"After a prose edit: {again:.0f} s, {again / cold:.2f} of the cold build",
            f"{REBUILD_SECONDS} s",
            again <= REBUILD_SECONDS,
        ),
    ]
    return all(met)
