"""Write an author's files so that an interruption leaves the old ones whole."""

from collections.abc import Mapping
from pathlib import Path


def read_if_there(path: Path) -> str:
    return path.read_text("utf-8-sig") if path.exists() else ""


def write_texts(texts: Mapping[Path, str]) -> None:
    """No file is replaced until all the new ones are on disk."""
    staged = {path: path.with_name(f".{path.name}.new") for path in texts}
    try:
        for path, copy in staged.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(texts[path], "utf-8", newline="\n")
        for path, copy in staged.items():
            copy.replace(path)
    finally:
        for copy in staged.values():
            copy.unlink(missing_ok=True)
