"""Find the addresses of the repository and of the site, and show the buttons that they allow."""

import os
import re

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.typing import ExtensionMetadata

ADDRESS = re.compile(r"https://(github|gitlab)\.com/[\w.-]+/[\w.-]+")
SITE = re.compile(r"https?://[\w.:-]+/([\w.~%+-]+/)*")


def find_address(configured: str) -> str:
    """BOOK_REPO_URL, else the address in the configuration, else that of a GitHub Actions run."""
    slug = os.environ.get("GITHUB_REPOSITORY")
    address = (
        os.environ.get("BOOK_REPO_URL") or configured or (slug and f"https://github.com/{slug}")
    )
    return (address or "").strip().rstrip("/").removesuffix(".git")


def address_on_pages() -> str:
    """Where GitHub Pages puts the site of the repository in which Actions is running."""
    owner, _, name = os.environ.get("GITHUB_REPOSITORY", "").partition("/")
    host = f"{owner.lower()}.github.io"
    return owner and f"https://{host}/{'' if name.lower() == host else name}"


def find_site(app: Sphinx, config: Config) -> None:
    address = (os.environ.get("BOOK_SITE_URL") or config.site_url or address_on_pages()).strip()
    config.site_url = address and address.removesuffix("/index.html").rstrip("/") + "/"
    if address and (not SITE.fullmatch(config.site_url) or config.site_url.endswith(".html/")):
        raise ConfigError(
            f"{address!r} is not the web address of a folder. Set BOOK_SITE_URL to where the "
            "site is published, such as https://example.org/classification/."
        )


def add_buttons(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    address = find_address(options["repository_url"])
    if not address:
        return
    if not (match := ADDRESS.fullmatch(address)):
        raise ConfigError(
            f"{address!r} is not the web address of a repository on GitHub or GitLab. Set "
            "BOOK_REPO_URL, or repository.url in _config.yml, to https://github.com/OWNER/NAME."
        )
    options.update(repository_url=address, use_repository_button=True)
    options["launch_buttons"]["binderhub_url"] = "https://mybinder.org"
    if match[1] == "github":
        options["launch_buttons"]["colab_url"] = "https://colab.research.google.com"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("site_url", "", "html")
    app.connect("config-inited", add_buttons)
    app.connect("config-inited", find_site)
    return {"parallel_read_safe": True}
