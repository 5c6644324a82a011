"""The language in which the library speaks to a reader of the book."""

from dataclasses import dataclass

from lecturelib._settings import as_choice

LANGUAGES = ("en", "es")
_current = "en"


def set_language(language: str) -> None:
    """Choose the language of `check`, the figures' controls and progress bars: "en" or "es"."""
    global _current
    _current = as_choice(language, "language", LANGUAGES)


@dataclass(frozen=True)
class Text:
    """A phrase in each language; `str` and `format` give it in the current one."""

    en: str
    es: str

    def __str__(self) -> str:
        return getattr(self, _current)

    def format(self, **fields: object) -> str:
        return str(self).format(**fields)
