"""Reads the examples that extract.py kept of the latest release's docs."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path
from typing import NamedTuple

from extract import BLOCK

LATEST = Path(__file__).parent / "702d64a"
PROSE = tomllib.loads((LATEST / "examples.toml").read_text("utf-8"))


class Block(NamedTuple):
    language: str
    text: str


def _blocks(page):
    """A page's blocks. Python that starts indented is joined to the class that it continues."""
    blocks, last_python = [], None
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python" and text.startswith(" "):
            blocks[last_python] = Block(language, f"{blocks[last_python].text}\n{text}")
        else:
            last_python = len(blocks) if language == "python" else last_python
            blocks.append(Block(language, text))
    return blocks


PAGES = {
    page.relative_to(LATEST / "examples").with_suffix("").as_posix(): _blocks(page)
    for page in sorted(LATEST.glob("examples/**/*.md"))
}


def commands(text):
    """The words of each command in a block of shell."""
    parts = re.split(r"\n|&&", text.replace("\\\n", "").replace(".venv/bin/p", "p"))
    return [words for part in parts if (words := shlex.split(part, comments=True))]


def why_not_run(words):
    reasons = PROSE["not_run"].items()
    return next((why for pattern, why in reasons if re.search(pattern, " ".join(words))), None)


def write_inputs(page):
    """Put the files that a page assumes in the current folder."""
    for name in PROSE["needs"].get(page, []):
        if mark := PROSE["blocks"].get(name):
            blocks = (block for blocks in (PAGES[page], *PAGES.values()) for block in blocks)
            Path(name).write_text(next(b.text for b in blocks if mark in b.text), "utf-8")
        else:
            source = LATEST / "inputs" / name
            (shutil.copytree if source.is_dir() else shutil.copy)(source, name)
