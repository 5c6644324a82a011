"""Keep the Spanish edition equal to the English one.

sync    carries code over, lists what needs translating, and writes it to a worksheet
apply   reads a translated worksheet in
accept  records that a Spanish page, edited directly, is up to date
"""

import argparse
import sys
from pathlib import Path

from tools.editions.pages import Page, page_names
from tools.editions.parity import differences
from tools.editions.sync import accept, apply, sync
from tools.kernels import NotebookError
from tools.notebooks import ROOT


def main() -> int:
    commands = {"sync": sync, "apply": apply, "accept": accept}
    parser = argparse.ArgumentParser(
        prog="python -m tools.editions",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=commands)
    parser.add_argument("pages", nargs="*", type=Path, help="English pages; sync defaults to all")
    arguments = parser.parse_args()
    if not arguments.pages and arguments.command != "sync":
        parser.error(f"name the pages to {arguments.command}")
    names = {ROOT / "book" / name: name for name in page_names(ROOT / "book")}
    status = 0
    for path in arguments.pages or names:
        if path.resolve() not in names:
            parser.error(f"{path} is not a page of the English edition")
        page = Page(names[path.resolve()])
        try:
            owed = commands[arguments.command](page)
        except (ValueError, SyntaxError, OSError, NotebookError) as error:
            print(f"{page.name}: {error}", file=sys.stderr)
            status = 1
            continue
        for difference in differences(page):
            print(f"{page.name}: {difference}")
            status = 1
        if owed:
            print(f"{page.name}: translate {page.worksheet.relative_to(ROOT)}, then apply it")
    return status


if __name__ == "__main__":
    sys.exit(main())
