"""Where each notebook lies, and what a link of the site becomes in one."""

import posixpath
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from source_pages import FOLDER as SOURCE_FOLDER
from sphinx.application import Sphinx

FOLDER = "notebooks"
START = f"{FOLDER}/start.ipynb"
# The proofs cite these, so a folder of notebooks has to hold them.
APPENDICES = ("appendices/notation", "appendices/probability")


@dataclass
class Addresses:
    app: Sphinx

    @property
    def edition(self) -> str:
        """This edition's folder, in the site, on Binder and on the branch that Colab reads."""
        return "" if self.app.config.language == "en" else f"{self.app.config.language}/"

    @property
    def site(self) -> str:
        """This edition's address, or "" if it is not known."""
        return self.app.config.site_url and self.app.config.site_url + self.edition

    @property
    def repository(self) -> str:
        return self.app.config.html_theme_options["repository_url"]

    @property
    def branch(self) -> str:
        return self.app.config.html_theme_options["repository_branch"]

    @property
    def needs_neighbours(self) -> bool:
        """Whether links lead to the notebooks beside this one, and not to the site."""
        return self.app.config.notebooks_alone or not self.site

    def notebook(self, page: str) -> str | None:
        """A page's notebook, from the edition's root, if it has one."""
        name = page.removeprefix("book/")
        has_one = name in APPENDICES or Path(self.app.env.doc2path(page)).suffix == ".ipynb"
        return f"{FOLDER}/{name}.ipynb" if has_one and page in self.app.env.found_docs else None

    def notebooks(self) -> dict[str, str]:
        """The notebook of each page that has one, in the book's order."""
        pages = self.app.env.collect_relations()
        return {page: name for page in pages if (name := self.notebook(page))}

    def link(self, page: str, href: str) -> str | None:
        """What replaces `href` in the notebook of `page`; None if only the words can stay."""
        if urlsplit(href).scheme:
            return href
        address = urljoin(f"{page}.html", href)
        parts = urlsplit(address)
        target = parts.path.removesuffix(".html")
        if (notebook := self.notebook(target)) and (target == page or self.needs_neighbours):
            cell = self.app.env.metadata[target]["cell_of"].get(parts.fragment)
            if target == page:
                return cell and f"#{cell}"
            path = posixpath.relpath(notebook, posixpath.dirname(self.notebook(page) or ""))
            # JupyterLab finds no anchor in a notebook that it has only just opened, but a cell.
            return f"{path}#cell-id={cell}" if cell else path
        if self.site:
            return self.site + address
        if self.repository and target.startswith(f"{SOURCE_FOLDER}/"):
            return f"{self.repository}/blob/{self.branch}{target.removeprefix(SOURCE_FOLDER)}.py"
        return None
