"""Edit the book's notebooks as text, and record what they print.

python -m tools.notebooks edit book/03-knn.ipynb    writes _drafts/book/03-knn.md
python -m tools.notebooks save book/03-knn.ipynb    reads it back; records if the code changed
python -m tools.notebooks record [notebook ...]     runs notebooks and keeps their text outputs
"""

import argparse
import subprocess
import sys
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext
import nbformat
from joblib import Parallel, delayed
from jupytext.combine import combine_inputs_with_outputs
from nbformat import NotebookNode

from tools import kernels
from tools.files import read_if_there, write_texts
from tools.kernels import NotebookError

ROOT = Path(__file__).resolve().parents[1]
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
CONFLICT = "<<<<<<< draft"


def all_notebooks() -> list[Path]:
    paths = (ROOT / "book").rglob("*.ipynb")
    return sorted(path for path in paths if ".ipynb_checkpoints" not in path.parts)


def draft_of(path: Path) -> Path:
    return ROOT / "_drafts" / path.resolve().relative_to(ROOT).with_suffix(".md")


def origin_of(path: Path) -> Path:
    """Holds the notebook's text as it was when the draft last agreed with it."""
    return draft_of(path).with_suffix(".origin")


def code_of(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def as_json(notebook: NotebookNode) -> str:
    return nbformat.writes(_with_our_metadata(notebook)) + "\n"


def as_text(notebook: NotebookNode) -> str:
    return jupytext.writes(_with_our_metadata(notebook), fmt="md:myst")


def edit(path: Path) -> None:
    """Write the draft. One with unsaved work keeps it, and takes in the notebook's changes."""
    draft, current = draft_of(path), as_text(nbformat.read(path, as_version=4))
    mine, origin = read_if_there(draft), read_if_there(origin_of(path))
    text = current
    if mine and mine != current:
        text = _merged(mine, origin, current)
    write_texts({draft: text, origin_of(path): current})
    remark = " keeps its unsaved changes" * (text != current)
    if CONFLICT in text:
        remark += f"; some clash with the notebook's, so choose at each {CONFLICT!r}"
    print(f"{draft.relative_to(ROOT)}{remark}")


def save(path: Path, force: bool = False) -> None:
    """Read the draft back. Cells that it shares with the notebook keep their ids."""
    text, before = draft_of(path).read_text("utf-8-sig"), read_if_there(path)
    if CONFLICT in text:
        raise NotebookError(f"the draft still holds a clash, marked {CONFLICT!r}. Settle it first.")
    old = nbformat.reads(before, as_version=4) if before else nbformat.v4.new_notebook()
    notebook = combine_inputs_with_outputs(jupytext.reads(text, fmt="md:myst"), old, fmt="md:myst")
    harmless = (read_if_there(origin_of(path)), as_text(notebook))
    if before and not force and as_text(old) not in harmless:
        raise NotebookError(
            "the notebook may hold changes that the draft lacks, so nothing was saved. "
            "Run `edit` to merge them into the draft, or `save --force` to discard them."
        )
    if [cell.source for cell in code_of(notebook)] != [cell.source for cell in code_of(old)]:
        execute(notebook, path.parent)
    _refuse_if_changed(path, before)
    write_texts({path: as_json(notebook), origin_of(path): as_text(notebook)})
    print(path)


def record(path: Path) -> None:
    before = path.read_text("utf-8-sig")
    notebook = nbformat.reads(before, as_version=4)
    execute(notebook, path.parent)
    _refuse_if_changed(path, before)
    write_texts({path: as_json(notebook)})
    print(path)


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run the notebook and keep only its text, which nbval compares and git can diff."""
    kernels.run(notebook, folder, "live")
    for cell in code_of(notebook):
        cell.outputs = [o for o in cell.outputs if "data" not in o or "text/plain" in o.data]
        for output in cell.outputs:
            if "data" in output:
                output.data = {"text/plain": output.data["text/plain"]}
                output.metadata = {}


def _with_our_metadata(notebook: NotebookNode) -> NotebookNode:
    return NotebookNode(deepcopy(notebook), metadata=nbformat.from_dict(METADATA))


def _refuse_if_changed(path: Path, before: str) -> None:
    if read_if_there(path) != before:
        raise NotebookError("it changed while it was running, and is left as it is. Try again.")


def _merged(draft: str, origin: str, notebook: str) -> str:
    if origin in (draft, notebook):
        return notebook if origin == draft else draft
    with TemporaryDirectory() as folder:
        versions = {"draft": draft, "origin": origin, "notebook": notebook}
        write_texts({Path(folder, name): text for name, text in versions.items()})
        command = ["git", "merge-file", "--stdout", *versions]
        merge = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if not merge.stdout:  # the status only counts the clashes
        raise NotebookError(f"git could not merge it into the draft: {merge.stderr}")
    return merge.stdout


def _succeeds(command: Callable[[Path], None], path: Path) -> bool:
    try:
        command(path)
    except (NotebookError, OSError, ValueError) as error:
        print(f"{path}: {error}", file=sys.stderr)
        return False
    return True


def main() -> int:
    commands: dict[str, Callable[[Path], None]] = {"edit": edit, "save": save, "record": record}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=commands)
    parser.add_argument("notebooks", nargs="*", type=Path)
    parser.add_argument("--force", action="store_true", help="save even over a newer notebook")
    arguments = parser.parse_args()
    if not arguments.notebooks and arguments.command != "record":
        parser.error(f"name the notebooks to {arguments.command}")
    commands["save"] = partial(save, force=arguments.force)
    attempt = delayed(partial(_succeeds, commands[arguments.command]))
    paths = dict.fromkeys(arguments.notebooks or all_notebooks())
    return int(not all(Parallel(n_jobs=2, prefer="threads")(map(attempt, paths))))


if __name__ == "__main__":
    sys.exit(main())
