"""The playground's HTML: its templates, filled with the catalogue and one language's words."""

import json
import re
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from playground import catalogue
from playground.challenges import CHALLENGES
from playground.page import CURVE

from lecturelib._language import LANGUAGES, Text
from lecturelib.figures import style

TEMPLATES = Path(__file__).with_name("templates") / "playground"
PACKAGE = Path(catalogue.__file__).parent
COMMENT = re.compile(r"(?<=# ).+")
PHRASES = yaml.safe_load((TEMPLATES / "words.yml").read_text(encoding="utf-8"))


def code_of(rule: str, language: str) -> str:
    source = (PACKAGE / "rules" / f"{rule}.py").read_text(encoding="utf-8")
    if language == "en":
        return source
    return COMMENT.sub(lambda comment: PHRASES["comments"][comment[0]], source)


def offer(language: str) -> dict[str, Any]:
    """All that the templates and the scripts are told, in one language."""
    everything = {
        "words": {key: pair[LANGUAGES.index(language)] for key, pair in PHRASES["words"].items()},
        "laws": catalogue.LAWS,
        "rules": {
            name: rule._asdict() | {"code": code_of(name, language)}
            for name, rule in catalogue.RULES.items()
        },
        "numbers": {name: number._asdict() for name, number in catalogue.NUMBERS.items()},
        "challenges": {
            name: challenge._asdict() | {"goals": [goal.text for goal in challenge.goals]}
            for name, challenge in CHALLENGES.items()
        },
        "sizes": list(CURVE),
        "colours": {
            "classes": style.COLORS,
            "tints": style.CLASS_TINTS[:2],
            "truth": style.TRUTH,
            "estimate": style.ESTIMATE,
            "excess": style.EXCESS,
            "muted": style.MUTED,
            "pins": [style.BOUND, style.EXCESS, "#8c6d1f"],
        },
    }

    def worded(text: Text) -> str:
        return getattr(text, language)

    return json.loads(json.dumps(everything, default=worded))


def markup(template: str, language: str, **context: Any) -> str:
    loader, given = FileSystemLoader(TEMPLATES), offer(language)
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return jinja.get_template(template).render(**given, **context, offer=given)
