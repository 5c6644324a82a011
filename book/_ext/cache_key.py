"""Key the notebook cache on the library and the pinned environment.

MyST-NB keys it on a notebook's code cells alone, so an edit to the library would leave stale
pages. Here the cache's folder is named after everything listed in ``cache_inputs``. Sphinx sees
the new name as a changed setting, and reads every page again.

Comments and docstrings are left out of the name, unless a notebook can print them.
"""

import ast
import hashlib
import re
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

READS_DOCSTRINGS = re.compile(r"__doc__|getdoc|getsource|\bhelp\(|%p(doc|info|source)")


def source_files(path: Path) -> list[Path]:
    """The file itself, or what a folder holds but for bytecode and editors' hidden files."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith(".")
    )


def behaviour(file: Path) -> bytes:
    """What of a file can change a notebook's output."""
    if file.suffix != ".py":
        return file.read_bytes()
    tree = ast.parse(file.read_bytes(), file)
    # ll.check shows a function in an exercise's case by the first line of its docstring.
    holds_cases = file.parent.name == "exercises"
    for node in ast.walk(tree):
        if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            continue
        if (docstring := ast.get_docstring(node)) is not None:
            is_shown = holds_cases and isinstance(node, ast.FunctionDef)
            node.body[:1] = [ast.Expr(ast.Constant(docstring.partition("\n")[0]))] * is_shown
    return ast.dump(tree).encode()


def fingerprint(root: Path, inputs: list[str], notebooks: list[Path]) -> str:
    verbatim = any(READS_DOCSTRINGS.search(path.read_text("utf-8")) for path in notebooks)
    digest = hashlib.sha256()
    for name in inputs:
        for file in source_files(root / name):
            digest.update(file.relative_to(root).as_posix().encode())
            content = file.read_bytes() if verbatim else behaviour(file)
            digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


def choose_cache(app: Sphinx, config: Config) -> None:
    caches = Path(app.outdir).parent / ".jupyter_cache"
    pages = [Path(app.srcdir, f"{name}.ipynb") for name in config.external_site_map]
    notebooks = [page for page in pages if page.exists()]
    current = caches / fingerprint(Path(app.srcdir), config.cache_inputs, notebooks)
    for stale in set(caches.glob("*/")) - {current}:
        shutil.rmtree(stale)
    config.nb_execution_cache_path = str(current)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("cache_inputs", [], "env")
    app.connect("config-inited", choose_cache, priority=920)  # the contents are parsed at 900
    return {"parallel_read_safe": True}
