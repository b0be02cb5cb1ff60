"""Writes the command that makes the same book as the Make screen shows."""

import re
import shlex
from typing import Any

from pcg._base.shell import IS_POWERSHELL, pasteable
from pcg.cli._web.make_request import Selection


def file_stem(title: str) -> str:
    """A name for a book's files that is safe on any system."""
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:40].strip("-") or "puzzles"


def command_for(
    selection: Selection, design: dict[str, Any], *, is_powershell: bool = IS_POWERSHELL
) -> dict[str, str]:
    """The command's `text`, which first writes any drawing to a file, and the `shell` it is for."""
    lines = []
    for file, rows in selection.drawings.items():
        if is_powershell:
            lines.append(f"Set-Content {file} {','.join(f'{row!r}' for row in rows)}")
        else:
            lines.append(f"printf '%s\\n' {shlex.join(rows)} > {file}")
    words = [word for spec in selection.types for word in ("--type", spec)]
    words += ["--difficulty", ",".join(selection.grades), "--count", str(selection.size)]
    words += ["--seed", str(selection.seed)]
    for name, value in design.items():
        flag = "--black-and-white" if value is False else f"--{name.replace('_', '-')}"
        words += [flag] if isinstance(value, bool) else [flag, value]
    words += ["-o", f"{file_stem(design.get('title', ''))}.pdf"]
    lines.append(pasteable("pcg", "booklet", *words, is_powershell=is_powershell))
    return {"text": "\n".join(lines), "shell": "PowerShell" if is_powershell else "a terminal"}
