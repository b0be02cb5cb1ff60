"""What all reports share: summary.json, and one HTML page that needs no other file."""

import base64
import json
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pcg._experiments.storage.folder import SUMMARY

REPORT = "report.html"

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, undefined=StrictUndefined
)
_templates.filters["base64"] = lambda data: base64.b64encode(data).decode()


def summary_file(summary: dict[str, Any]) -> dict[str, bytes]:
    return {SUMMARY: json.dumps(summary, indent=2).encode()}


def report_file(
    body: str, *, title: str, conclusion: str, caveats: Sequence[str], method: str, **parts: Any
) -> dict[str, bytes]:
    """report.html, by name: the template `body`, filled with `parts`, inside the shared frame."""
    page = _templates.get_template("frame.html").render(
        parts, body=body, title=title, conclusion=conclusion, caveats=caveats, method=method
    )
    return {REPORT: page.encode(errors="replace")}
