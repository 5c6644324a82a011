"""Turn a page's HTML into the Markdown and LaTeX that JupyterLab, Colab and VS Code all show."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter

Converter: Any = MarkdownConverter  # its stubs lack the methods that are meant to be overridden


def one_line(latex: str) -> str:
    """JupyterLab would take the ">" that opens each line of a box for part of the formula."""
    return " ".join(re.sub(r"(?<!\\)%.*", "", latex).split())


def displayed(formula: Tag) -> str:
    number = formula.select_one(".eqno")
    tag = rf" \tag{{{number.contents[0].text.strip('()')}}}" if number else ""
    latex = one_line("".join(formula.find_all(string=True, recursive=False)))
    latex = latex.removeprefix(r"\[").removesuffix(r"\]").strip()
    # Sphinx puts whatever holds a \\ in a split, of which MathJax and KaTeX disagree.
    if lines := re.fullmatch(r"\\begin\{split\}(.*)\\end\{split\}", latex):
        latex = lines[1].strip()
        if not latex.startswith(r"\begin{aligned}"):
            latex = rf"\begin{{aligned}} {latex} \end{{aligned}}"
    return f"$${latex}{tag}$$"


def inline(formula: Tag, in_table: bool = False) -> str:
    latex = one_line(formula.text[2:-2])
    if in_table:  # where a bar would end the cell
        latex = latex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
    # VS Code sees no formula in "$k$th". The entity is an invisible joiner.
    before, after = (
        "&#8288;" if isinstance(text, str) and re.search(pattern, text) else ""
        for text, pattern in [(formula.previous_sibling, r"\w\Z"), (formula.next_sibling, r"\A\w")]
    )
    return f"{before}${latex}${after}"


class Markdown(Converter):
    """`link` gives the address that replaces a link's, or None to keep its words alone."""

    def __init__(self, link: Callable[[str], str | None] = lambda href: href) -> None:
        super().__init__(heading_style="atx", bullets="-")
        self.link = link
        self.works_cited: set[str] = set()

    def of(self, element: Tag) -> str:
        return self.convert_soup(element).strip()

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = re.sub(r"[\\*_`|~]|\](?=\()", r"\\\g<0>", escape(text, quote=False))
        # JupyterLab drops the backslash before MathJax looks, but MathJax stops at an element.
        return text.replace("$", r"<span>\$</span>")

    def convert_a(self, link: Tag, text: str, parent_tags: set[str]) -> str:
        if "headerlink" in link.get_attribute_list("class"):
            return ""
        if link.find_parent(class_="bibtex-citation"):
            self.works_cited.add(str(link["title"]))
            return text
        if not (address := self.link(str(link["href"]))):
            return text
        address = address.replace("(", "%28").replace(")", "%29")
        return text.replace(text.strip(), f"[{text.strip()}]({address})", 1)

    def convert_span(self, span: Tag, text: str, parent_tags: set[str]) -> str:
        is_formula = "math" in span.get_attribute_list("class")
        return inline(span, "table" in parent_tags) if is_formula else text

    def convert_p(self, paragraph: Tag, text: str, parent_tags: set[str]) -> str:
        if "admonition-title" in paragraph.get_attribute_list("class"):
            if "dropdown" in paragraph.find_parents()[0].get_attribute_list("class"):
                # Markdown is not read here, though formulas are.
                words = (
                    inline(part) if isinstance(part, Tag) and part.css.match(".math") else part.text
                    for part in paragraph.children
                )
                text = f"<summary><b>{escape(''.join(words), quote=False)}</b></summary>"
            else:
                text = f"**{' '.join(text.split())}**"
        # Some hosts break the line at every newline.
        return super().convert_p(paragraph, re.sub(r"(?<!  )\n", " ", text), parent_tags)

    def convert_div(self, div: Tag, text: str, parent_tags: set[str]) -> str:
        classes = set(div.get_attribute_list("class"))
        if "math" in classes:
            text = displayed(div)
        elif {"admonition", "dropdown"} <= classes:
            text = f"<details>\n{text.strip()}\n\n</details>"
        elif "admonition" in classes and classes - {"admonition", "proof", "solution"}:
            text = self.convert_blockquote(div, text, parent_tags)
        return super().convert_div(div, text, parent_tags)

    def convert_dt(self, term: Tag, text: str, parent_tags: set[str]) -> str:
        return super().convert_p(term, f"**{text.strip()}**", parent_tags)

    convert_dd = Converter.convert_div  # plain Markdown has no lists of definitions
