"""The library's wheel, which the site serves to a notebook that lacks it."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from source_pages import LIBRARY, ROOT

RECIPE = ("pyproject.toml", "README.md", "LICENSE")
PIP_WHEEL = "-m pip wheel --quiet --no-deps --no-index --no-build-isolation"


def name() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return f"{project['name']}-{project['version']}-py3-none-any.whl"


def build(folder: Path) -> None:
    """From a copy: setuptools would pack what an earlier build had left in the checkout."""
    with TemporaryDirectory() as copy:
        shutil.copytree(LIBRARY, Path(copy, LIBRARY.name))
        for file in RECIPE:
            shutil.copy(ROOT / file, copy)
        subprocess.run([sys.executable, *PIP_WHEEL.split(), "-w", folder, copy], check=True)
