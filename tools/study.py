"""Put the student notebooks in a folder of your own, and open it in JupyterLab.

A notebook is replaced by a newer one only if this command wrote it and it has not changed since.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import yaml

from tools import spanish_settings
from tools.files import read_if_there, write_texts

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = {"en": "study", "es": "study/es"}
RECORD = ".written.json"
# The notebooks are plain Markdown, in which jupyterlab-myst would not fold the hints.
LAB_SETTINGS = Path(__file__).with_name("plain_jupyterlab")


def generate(language: str, jobs: int) -> Path:
    """Build an edition apart from the site, with one frame a figure; return its notebooks."""
    output = ROOT / "_build" / f"study-{language}"
    settings, contents = (spanish_settings.read(str(ROOT / f"_{n}.yml")) for n in ("config", "toc"))
    pages = ROOT
    if language == "es":
        own = spanish_settings.read(str(ROOT / "_config_es.yml"))
        contents = spanish_settings.contents(contents, own.pop("captions"))
        settings, pages = spanish_settings.configuration(settings, own), ROOT / "book" / "es"
    folders = settings["sphinx"]["local_extensions"]  # which would be sought beside the settings
    folders.update({name: str((pages / path).resolve()) for name, path in folders.items()})
    settings["sphinx"]["config"]["extensions"].append("student_notebooks.alone")
    settings["sphinx"]["config"].update(notebooks_alone=True, notebooks_at_once=jobs)
    files = {output / "_config.yml": settings, output / "_toc.yml": contents}
    write_texts({path: yaml.safe_dump(data, sort_keys=False) for path, data in files.items()})

    print("Making the notebooks. The first time, every chapter runs: a few minutes.", flush=True)
    build = subprocess.run(
        [
            *(sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"),
            *("--config", output / "_config.yml", "--toc", output / "_toc.yml"),
            *("--path-output", output, pages),
        ],
        cwd=ROOT,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if build.returncode:
        sys.exit(f"{build.stderr}\nThe build failed, and no notebook of yours was touched.")
    return output / "_build" / "html" / "notebooks"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_record(folder: Path) -> dict[str, str]:
    """The digest of each notebook, as it was when this command wrote it."""
    try:
        record = json.loads(read_if_there(folder / RECORD) or '{"version": 1, "notebooks": {}}')
        if record["version"] == 1:
            return record["notebooks"]
    except (ValueError, KeyError, TypeError):
        pass
    sys.exit(
        f"{folder / RECORD} is damaged, or comes from a later version. Delete it: the notebooks "
        "beside it will then be kept as they are."
    )


def deliver(generated: Path, folder: Path) -> list[str]:
    """Bring the folder up to date, and return the notebooks that had to stay behind."""
    written = read_record(folder)
    new = {
        path.relative_to(generated).as_posix(): path.read_text("utf-8")
        for path in sorted(generated.rglob("*.ipynb"))
    }
    texts, behind = {}, []
    for name, text in new.items():
        path, newest = folder / name, digest(text.encode())
        present = digest(path.read_bytes()) if path.exists() else None
        if present in (None, newest, written.get(name)):
            written[name] = newest
            if present != newest:
                texts[path] = text
        elif written.get(name) != newest:
            behind.append(name)
    texts[folder / RECORD] = json.dumps({"version": 1, "notebooks": written}, indent=1)
    write_texts(texts)
    return behind


def open_in_jupyterlab(folder: Path) -> None:
    paths = filter(None, [str(LAB_SETTINGS), os.environ.get("JUPYTER_CONFIG_PATH")])
    environment = os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(paths)}
    command = [sys.executable, "-m", "jupyterlab", "start.ipynb"]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        while server.returncode is None:
            with suppress(KeyboardInterrupt):  # JupyterLab gets it too, and asks before it stops
                server.wait()
    sys.exit(server.returncode)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.study", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="by default study, or study/es")
    parser.add_argument("--language", choices=FOLDERS, default="en")
    parser.add_argument("--jobs", type=int, default=2, help="how many chapters run at once")
    parser.add_argument("--no-open", action="store_true", help="do not start JupyterLab")
    arguments = parser.parse_args()
    folder = (arguments.folder or ROOT / FOLDERS[arguments.language]).expanduser().resolve()
    if any(folder.is_relative_to(ROOT / name) for name in ("book", "_build")):
        parser.error(f"{folder} belongs to the book or its build; choose a folder of your own")
    if arguments.jobs < 1:
        parser.error(f"--jobs must be at least 1, got {arguments.jobs}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        behind = deliver(generate(arguments.language, arguments.jobs), folder)
    except OSError as error:
        sys.exit(f"Cannot put the notebooks in {folder}: {error}")
    for name in behind:
        print(f"Kept your {name}. For the book's present one, rename yours and run this again.")
    print(f"The notebooks are in {folder}.", flush=True)
    if not arguments.no_open:
        open_in_jupyterlab(folder)


if __name__ == "__main__":
    main()
