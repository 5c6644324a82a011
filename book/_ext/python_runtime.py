"""Put Python and the editor in the site's ``_runtime`` folder, and tell each page where it is.

If they cannot be fetched the build goes on, and the pages have no ``<meta name=python-runtime>``.
"""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import runtime_files
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

FOLDER = "_runtime/"
# Each folder of our code, and its place on the page's import path.
SOURCES = {"lecturelib": "lecturelib", "book/_python": "."}


def pack_sources(archive: Path) -> None:
    """The entries have no dates, so a browser's copy stays valid until the code changes."""
    with ZipFile(archive, "w") as packed:
        for source, place in SOURCES.items():
            folder = runtime_files.ROOT / source
            for file in sorted(folder.rglob("*.py")):
                entry = ZipInfo(Path(place, file.relative_to(folder)).as_posix())
                packed.writestr(entry, file.read_bytes(), ZIP_DEFLATED)


def publish(fetched: Path, folder: Path) -> None:
    shutil.copytree(fetched, folder)
    pack_sources(folder / "book.zip")
    manifest = [
        {
            "name": file.name,
            "bytes": file.stat().st_size,
            "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        }
        for file in sorted(folder.iterdir())
        if file.name in runtime_files.PYODIDE_FILES or file.suffix in (".whl", ".zip")
    ]
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def provide(app: Sphinx) -> str | None:
    """Return the folder's address from this edition's root, or None if there is none."""
    shutil.rmtree(Path(app.outdir, FOLDER), ignore_errors=True)
    try:
        fetched = runtime_files.fetched()
    except runtime_files.Unavailable as cause:
        logging.getLogger(__name__).info(
            f"No Python in the page: {cause}. Code exercises will point to the notebook."
        )
        return None
    if app.config.link_editions and app.config.language != "en":
        return f"../{FOLDER}"  # the English edition's, so that a reader downloads it once
    publish(fetched, Path(app.outdir, FOLDER))
    return FOLDER


def update(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Have every page written again if Python has come, gone or moved."""
    if app.builder.format != "html":
        return set()
    before, address = getattr(env, "python_runtime", None), provide(app)
    vars(env)["python_runtime"] = address
    return set() if address == before else env.found_docs


def announce(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if address := getattr(app.env, "python_runtime", None):
        root = relative_uri(app.builder.get_target_uri(page), "index.html")
        address = root.removesuffix("index.html") + address
        tag = f'<meta name="python-runtime" content="{address}">'
        context["metatags"] = context.get("metatags", "") + tag


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("language_link")
    app.add_css_file("python/editor.css")
    app.connect("env-updated", update)
    app.connect("html-page-context", announce)
    return {"parallel_read_safe": True}
