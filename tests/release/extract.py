"""Copies the fenced blocks of a release's user docs, verbatim and page by page.

    python tests/release/extract.py CHECKOUT tests/release/COMMIT

README.md beside this file says what else a release's folder needs.
"""

import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
NOT_FOR_USERS = ("docs/development.md", "docs/results/")


def extract(checkout, release):
    for page in [checkout / "README.md", *checkout.glob("docs/**/*.md")]:
        name = page.relative_to(checkout).as_posix()
        blocks = [found[0] for found in BLOCK.finditer(page.read_text("utf-8"))]
        if blocks and not name.startswith(NOT_FOR_USERS):
            copy = release / "examples" / name.removeprefix("docs/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text("\n".join(blocks), "utf-8", newline="\n")


if __name__ == "__main__":
    extract(*map(Path, sys.argv[1:]))
