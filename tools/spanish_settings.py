"""Write the Spanish edition's _config.yml and _toc.yml into _build/es, from the English ones.

The edition is built from book/es as a book of its own, so that book/es/03-knn.ipynb becomes
es/03-knn.html.
"""

from pathlib import Path
from typing import Any

import yaml

Settings = dict[str, Any]

PAGES = "book/"
TO_THE_ROOT = "../../"


def read(name: str) -> Settings:
    return yaml.safe_load(Path(name).read_text(encoding="utf-8"))


def overlaid(shared: Settings, own: Settings) -> Settings:
    return shared | {
        key: overlaid(shared.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in own.items()
    }


def moved(setting: Any, folder: str) -> Any:
    """The setting, with `folder` in place of book/ at the start of every path in it."""
    if isinstance(setting, dict):
        return {key: moved(value, folder) for key, value in setting.items()}
    if isinstance(setting, list):
        return [moved(value, folder) for value in setting]
    if isinstance(setting, str) and setting.startswith(PAGES):
        return folder + setting.removeprefix(PAGES)
    return setting


def configuration(english: Settings, own: Settings) -> Settings:
    shared = moved(english, TO_THE_ROOT + PAGES)
    shared["sphinx"]["local_extensions"]["tools"] = TO_THE_ROOT
    shared["sphinx"]["config"]["cache_inputs"] = [
        TO_THE_ROOT + name for name in english["sphinx"]["config"]["cache_inputs"]
    ]
    return overlaid(shared, own)


def contents(english: Settings, captions: dict[str, str]) -> Settings:
    spanish = moved(english, "")
    for part in spanish["parts"]:
        if part["caption"] not in captions:
            raise SystemExit(f"Translate {part['caption']!r} under captions in _config_es.yml.")
        part["caption"] = captions[part["caption"]]
    return spanish


def main() -> None:
    own = read("_config_es.yml")
    captions = own.pop("captions")
    folder = Path("_build", "es")
    folder.mkdir(parents=True, exist_ok=True)
    for name, settings in [
        ("_config.yml", configuration(read("_config.yml"), own)),
        ("_toc.yml", contents(read("_toc.yml"), captions)),
    ]:
        (folder / name).write_text(yaml.safe_dump(settings, sort_keys=False), encoding="utf-8")


if __name__ == "__main__":
    main()
