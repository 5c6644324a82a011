"""The tiny book in both languages, with one of everything that has a heading."""

import shutil

import nbformat
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.building import tiny_book
from tools.notebooks import METADATA, ROOT

STATEMENTS = ["theorem", "lemma", "proposition", "definition", "corollary", "algorithm", "property"]
FIGURE = """
import lecturelib as ll

ll.set_language("LANGUAGE")
print("in-LANGUAGE")

@ll.explore({"k": [1, 2, 3]}, caption="0 < k < 4")
def line(fig, k=1):
    fig.subplots().plot([0, 1], [0, k])
"""
TEXT = (
    "# TITLE\n\n## 1\n\n"
    + "".join(
        f":::{{prf:{kind}}}\n:label: a-{kind}\n$0.5 < 1$, 5%\n:::\n\n{{prf:ref}}`a-{kind}`\n\n"
        for kind in STATEMENTS
    )
    + ":::{exercise}\n:label: tiny-sum\n$1 + 1$\n:::\n\n"
    + "{ref}`tiny-sum` {cite:p}`pair` {cite:p}`third`\n\n"
    + "Cover & Hart {cite:yearpar}`pair`. QED {cite:p}`pair`\n"
)
SOLUTION = "# 2\n\n:::{solution} tiny-sum\n:label: tiny-sum-solution\n$2$\n:::\n"
REFERENCES = """
@inproceedings{pair, author={Cover, T. and Hart, P.}, title={T}, booktitle={B}, year=1967}
@book{third, author={Rudin, W.}, title={T}, publisher={P}, edition={Third}, year={n.d.}}
"""


def write(root):
    tiny_book.write(root)
    shutil.copy(ROOT / "_config_es.yml", root)
    (root / "book" / "references.bib").write_text(REFERENCES)
    add_solutions(root, SOLUTION, {"file": "book/bibliography"})
    for folder, language, title in [("book", "en", "Small"), ("book/es", "es", "Breve")]:
        _write_pages(root / folder, language, title)


def add_solutions(root, text, *other_appendices):
    contents = yaml.safe_load((root / "_toc.yml").read_text())
    solutions = {"file": "book/solutions/index", "sections": [{"file": "book/solutions/01-tiny"}]}
    contents["parts"].append({"caption": "Appendices", "chapters": [solutions, *other_appendices]})
    (root / "_toc.yml").write_text(yaml.dump(contents))
    for folder in ("book/solutions", "book/es/solutions"):
        (root / folder).mkdir(parents=True)
        shutil.copy(ROOT / folder / "index.md", root / folder)
        (root / folder / "01-tiny.md").write_text(text)


def _write_pages(folder, language, title):
    rule = ("../" if language == "en" else "../../") + "lecturelib/rules/knn.py"
    (folder / "intro.md").write_text(f"# {title}\n\n[k-NN]({rule})\n")
    (folder / "bibliography.md").write_text("# 3\n\n```{bibliography}\n:all:\n```\n")
    cells = [
        new_markdown_cell(TEXT.replace("TITLE", title)),
        new_code_cell(FIGURE.replace("LANGUAGE", language), metadata={"tags": ["hide-input"]}),
    ]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), folder / tiny_book.CHAPTER.name)
