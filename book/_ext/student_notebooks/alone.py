"""An extension for a build that is wanted only for its notebooks, as tools/study.py makes."""

import os
from pathlib import Path

import python_runtime
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def leave_out_python_in_the_page(app: Sphinx) -> None:
    for listener in list(app.events.listeners["env-updated"]):
        if listener.handler is python_runtime.update:
            app.disconnect(listener.id)


def setup(app: Sphinx) -> ExtensionMetadata:
    os.environ["PYTHONSTARTUP"] = str(Path(__file__).with_name("default_frames.py"))
    app.connect("builder-inited", leave_out_python_in_the_page)
    return {"parallel_read_safe": True}
