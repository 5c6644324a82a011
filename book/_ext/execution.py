"""Fill the notebook cache several notebooks at a time, before Sphinx reads them one by one.

jupyter-cache's parallel executor starts a kernel on every core, at up to 1 GB each, and cannot
run a notebook that was saved with another kernel's name.
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn, JupyterCacheAbstract
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from tools import kernels

logger = logging.getLogger(__name__)


def is_cached(path: Path, cache: JupyterCacheAbstract) -> bool:
    try:
        cache.match_cache_file(str(path))
    except KeyError:
        return False
    return True


def execute(path: Path, timeout: int) -> CacheBundleIn:
    notebook, start = nbformat.read(path, as_version=4), time.perf_counter()
    kernels.run(notebook, path.parent, "frames", timeout)
    seconds = time.perf_counter() - start
    return CacheBundleIn(notebook, str(path), data={"execution_seconds": seconds})


def fill_cache(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Run every notebook even if one fails, so that the next build has only that one to run."""
    if app.config.nb_execution_mode != "cache":
        return
    cache = get_cache(app.config.nb_execution_cache_path)
    sources = [Path(env.doc2path(docname)) for docname in docnames]
    pending = [path for path in sources if path.suffix == ".ipynb" and not is_cached(path, cache)]
    # Long notebooks first, so that no core waits for one at the end.
    pending.sort(key=lambda path: path.stat().st_size, reverse=True)
    logger.info("%d notebooks to execute", len(pending))

    failures = []
    pool = ThreadPoolExecutor(app.config.notebooks_at_once)
    try:
        runs = {pool.submit(execute, p, app.config.nb_execution_timeout): p for p in pending}
        for run in as_completed(runs):
            name = os.path.relpath(runs[run])
            try:
                bundle = run.result()
            except kernels.NotebookError as error:
                failures.append(f"{name}: {error}")
            else:
                cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
                logger.info("executed %s in %.0f s", name, bundle.data["execution_seconds"])
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl-C, start no more
    if failures:
        # Jupyter Book would bury any other exception under two tracebacks of its own.
        raise SystemExit("\n".join(failures))


def setup(app: Sphinx) -> ExtensionMetadata:
    os.environ.update(kernels.environment("frames"))  # for a page that MyST-NB runs itself
    app.add_config_value("notebooks_at_once", 2, "")
    app.connect("env-before-read-docs", fill_cache)
    return {"parallel_read_safe": True}
