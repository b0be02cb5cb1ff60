"""The examples in the docs."""

import re

from places import ROOT


def examples(page, heading, language="python"):
    """The code blocks of the section of a page that has this second-level heading."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"(?s)```{language}\n(.*?)```", section)
