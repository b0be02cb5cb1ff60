"""The choices that decide how a booklet looks, checked and tidied."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from pcg._base.errors import InputError, one_of
from pcg._booklets.printing.kdp import KDP_PAPERS
from pcg._booklets.printing.paper import INCH, MM, PAPERS
from pcg._puzzles.phrases import printable

PER_PAGE = (1, 2, 4, 6)

_MAX_CHARACTERS = 120
_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "pt": 1.0}
_LENGTH = re.compile(r"([0-9]{0,4}[.,]?[0-9]{1,9})\s*(\D+)")


@dataclass(kw_only=True)
class Design:
    """A booklet's design options, which docs/printing.md explains. None lets pcg choose."""

    title: str | None = None
    subtitle: str = ""
    author: str = ""
    paper: str | None = None
    per_page: int | str | None = None
    cell_size: str | None = None
    colour: bool | None = None
    large_print: bool = False
    answers: str = "back"
    nudges: bool = False
    cut_outs: bool = False
    kdp: bool = False
    saddle_stitch: str | None = None
    font: str | os.PathLike[str] | None = None
    phrases: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        for name in ("colour", "large_print", "nudges", "cut_outs", "kdp"):
            if getattr(self, name) not in (True, False, None):
                raise InputError(f"{name} must be true or false, not {getattr(self, name)!r}.")
        self.title = None if self.title is None else _checked_text("title", self.title, 1)
        self.subtitle = _checked_text("subtitle", self.subtitle or "", 0)
        self.author = _checked_text("author", self.author or "", 0)
        self.paper = _paper(self.paper, is_kdp=self.kdp)
        per_page = _optional_choice("number a page", self.per_page, "auto", *map(str, PER_PAGE))
        self.per_page = int(per_page) if per_page else None
        self.cell_size = None if str(self.cell_size).lower() in ("none", "auto") else self.cell_size
        self.cell = None if self.cell_size is None else _points(self.cell_size)
        self.answers = one_of("place for the answers", self.answers, ("back", "separate", "none"))
        edge = re.sub(r"[\s_-]*edge", "", str(self.saddle_stitch).lower())
        self.saddle_stitch = _optional_choice("duplex edge", edge, "none", "short", "long")
        self.font, self.phrases = _file("font", self.font), _file("phrases", self.phrases)
        if self.kdp and self.saddle_stitch:
            raise InputError("KDP binds single pages. Leave out --kdp or --saddle-stitch.")

    @property
    def is_grey(self) -> bool:
        return self.kdp if self.colour is None else not self.colour


def _checked_text(what: str, text: str, fewest: int) -> str:
    if not isinstance(text, str):
        raise InputError(f"The {what} must be text, not {text!r}.")
    if not fewest <= len(text := printable(text)) <= _MAX_CHARACTERS:
        raise InputError(
            f"The {what} must have {fewest} to {_MAX_CHARACTERS} characters, not {len(text):,}."
        )
    return text


def _paper(name: str | None, *, is_kdp: bool) -> str:
    if name is None:
        return KDP_PAPERS[0] if is_kdp else "a4"
    spelling = re.sub(r"\s*[x×]\s*", "x", str(name).lower())
    paper = one_of("paper", "letter" if spelling == "8.5x11" else spelling, PAPERS)
    if is_kdp and paper not in KDP_PAPERS:
        raise InputError(f"--kdp takes --paper {' or '.join(KDP_PAPERS)}, not {paper}.")
    return paper


def _optional_choice(what: str, value: object, unset: str, *choices: str) -> str | None:
    choice = unset if value is None else one_of(what, str(value), (*choices, unset))
    return None if choice == unset else choice


def _points(length: str) -> float:
    match = _LENGTH.fullmatch(str(length).strip().lower())
    if not match or match[2] not in _UNITS or not (size := float(match[1].replace(",", "."))):
        raise InputError(f"The cell size must be a length such as 25mm or 1in, not {length!r}.")
    return size * _UNITS[match[2]]


def _file(what: str, path: object) -> Path | None:
    if not isinstance(path, str | os.PathLike | None):
        raise InputError(f"{what} must be a file's name, not {path!r}.")
    return Path(path) if path else None
