"""Replace words that other extensions leave in English, or translate badly.

``message_wording`` corrects their catalogues of messages. Sphinx's ``locale_dirs`` would reach
its own catalogue alone, and not those of the theme and of sphinx-exercise.
"""

from gettext import NullTranslations

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.locale import translators
from sphinx.util.typing import ExtensionMetadata


class Corrections(NullTranslations):
    def __init__(self, messages: dict[str, str], catalogue: NullTranslations) -> None:
        super().__init__()
        self.messages = messages
        self.add_fallback(catalogue)

    def gettext(self, message: str) -> str:
        return self.messages.get(message) or super().gettext(message)


def correct_catalogues(app: Sphinx, config: Config) -> None:
    for name, messages in config.message_wording.items():
        translators["general", name] = Corrections(messages, translators["general", name])
    app.translator = translators["general", "sphinx"]  # which the templates use


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("message_wording", {}, "env")
    app.connect("config-inited", correct_catalogues)
    return {"parallel_read_safe": True}
