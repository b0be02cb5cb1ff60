"""The choices that decide how a booklet looks, checked and tidied."""

import os
import re
from dataclasses import dataclass, fields
from pathlib import Path

from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.files import FilePath
from pcg._booklets.links import checked_url
from pcg._booklets.printing.kdp import COLOUR_INKS, GREY_INKS, INKS, trim_of
from pcg._booklets.printing.paper import Paper, paper_name, paper_of, picture_size, points
from pcg._booklets.printing.themes import THEMES, Theme
from pcg._booklets.printing.wording import language_of
from pcg._drawing.canvas import PAPER
from pcg._drawing.colours import over, rgba_of
from pcg._puzzles.forms.phrases import printable

PER_PAGE = (1, 2, 4, 6)
FILE_OPTIONS = ("font", "phrases", "cover_art", "cover_picture")
MAX_LINE = 120  # characters

_MAX_BLURB = 3000
# An option -> those that it needs, and those that it cannot go with.
_NEEDS = {
    "cover": "kdp",
    "ink": "kdp",
    "cover_picture": "cover",
    "blurb": "cover",
    "previous_answer": "newsletter",
}
_CLASHES = {
    "worksheet": "kdp saddle_stitch newsletter cover_art cover_colour",
    "newsletter": "kdp saddle_stitch cut_outs cell_size per_page cover_art cover_colour",
}


@dataclass(kw_only=True)
class Design:
    """A booklet's design options, which docs/puzzles.md explains. None lets pcg choose."""

    title: str | None = None
    subtitle: str = ""
    author: str = ""
    theme: str | None = None
    paper: str | None = None
    per_page: int | str | None = None
    cell_size: str | None = None
    colour: bool | None = None
    large_print: bool = False
    answers: str | None = None
    nudges: bool = False
    cut_outs: bool = False
    kdp: bool = False
    saddle_stitch: str | None = None
    font: FilePath | None = None
    language: str = "en"
    phrases: FilePath | None = None
    first_number: int = 1
    hide_grades: bool = False
    ids: bool = False
    piece_colours: str = ""
    cover: bool = False
    ink: str | None = None
    cover_art: FilePath | None = None
    cover_picture: FilePath | None = None
    cover_colour: str = ""
    blurb: str = ""
    worksheet: bool = False
    newsletter: str | None = None
    previous_answer: bool = False
    url: str = ""

    def __post_init__(self) -> None:
        for name in ("colour", *(f.name for f in fields(self) if f.default is False)):
            if getattr(self, name) not in (True, False, None):
                raise InputError(f"{name} must be true or false, not {getattr(self, name)!r}.")
        for name in FILE_OPTIONS:
            setattr(self, name, _file(name, getattr(self, name)))
        self._tidy_words()
        self._tidy_sizes()
        self.language = language_of(self.language)
        self.url = checked_url(self.url or "")
        self.first_number = whole_number("first_number", self.first_number, 1, 900_000)
        self.theme = _optional_choice("theme", self.theme, "auto", *THEMES)
        self.ink = _optional_choice("ink", self.ink, "auto", *INKS)
        edge = re.sub(r"[\s_-]*edge", "", str(self.saddle_stitch).lower())
        self.saddle_stitch = _optional_choice("duplex edge", edge, "none", "short", "long")
        usual = "back" if self.is_bound else "separate"
        places = ("back", "separate", "none")
        self.answers = one_of("place for the answers", self.answers or usual, places)
        self._check_combinations()

    @property
    def is_bound(self) -> bool:
        """Whether it is a book, and not loose sheets or pictures."""
        return not (self.worksheet or self.newsletter)

    @property
    def look(self) -> Theme:
        return THEMES[self.theme or ("clear" if self.large_print else "modern")]

    @property
    def is_grey(self) -> bool:
        if self.ink:
            return self.ink in GREY_INKS
        return self.kdp if self.colour is None else not self.colour

    @property
    def inks(self) -> tuple[str, ...]:
        """Those of KDP that it may be printed in. A cover is made for just one."""
        if self.ink or self.cover:
            return (self.ink or ("white" if self.is_grey else "premium"),)
        return GREY_INKS if self.is_grey else COLOUR_INKS

    @property
    def page(self) -> Paper:
        return (trim_of if self.kdp else paper_of)(str(self.paper))

    def _tidy_words(self) -> None:
        self.title = None if self.title is None else checked_line("title", self.title, 1)
        for name in ("subtitle", "author", "cover_colour"):
            setattr(self, name, checked_line(name, getattr(self, name) or ""))
        self.cover_ground = _colour(self.cover_colour) if self.cover_colour else None
        for name in ("blurb", "piece_colours"):
            checked_line(name, getattr(self, name), most=_MAX_BLURB)

    def _tidy_sizes(self) -> None:
        usual = "letter" if self.kdp else "a4"
        self.paper = usual if self.paper is None else paper_name(self.paper)
        if self.kdp:
            trim_of(self.paper)
        self.per_page = per_page_of(self.per_page)
        self.cell_size = None if str(self.cell_size).lower() in ("none", "auto") else self.cell_size
        self.cell = None if self.cell_size is None else points(self.cell_size)
        is_unset = str(self.newsletter).lower() in ("none", "", "false")
        self.newsletter = None if is_unset else picture_size(str(self.newsletter)).spelling

    def _check_combinations(self) -> None:
        if self.kdp and self.saddle_stitch:
            raise InputError("KDP binds single pages. Leave out --kdp or --saddle-stitch.")
        for name, needed in _NEEDS.items():
            if getattr(self, name) and not getattr(self, needed):
                raise InputError(f"{_flag(name)} needs {_flag(needed)} too.")
        for name, others in _CLASHES.items():
            for other in others.split():
                if getattr(self, name) and getattr(self, other):
                    raise InputError(f"Leave out {_flag(name)} or {_flag(other)}: they clash.")
        if self.ink and self.colour is not None and self.colour == self.is_grey:
            inks = " or ".join(COLOUR_INKS if self.colour else GREY_INKS)
            what = "colour" if self.colour else "black and white"
            raise InputError(f"A book in {what} takes --ink {inks}, not {self.ink}.")
        if self.newsletter and (self.answers == "back" or self.nudges):
            raise InputError("A newsletter has no back pages, for --nudges or --answers back.")


def checked_line(what: str, text: str, fewest: int = 0, most: int = MAX_LINE) -> str:
    if not isinstance(text, str):
        raise InputError(f"The {what} must be text, not {text!r}.")
    if not fewest <= len(text := printable(text)) <= most:
        raise InputError(f"The {what} must have {fewest} to {most} characters, not {len(text):,}.")
    return text


def per_page_of(value: object) -> int | None:
    choice = _optional_choice("number a page", value, "auto", *map(str, PER_PAGE))
    return int(choice) if choice else None


def _colour(name: str) -> str:
    if (rgba := rgba_of(name)) is None:
        raise InputError(f"{name!r} is not a colour. Write one as 'teal' or '#008080'.")
    return over(rgba, PAPER)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _optional_choice(what: str, value: object, unset: str, *choices: str) -> str | None:
    choice = unset if value is None else one_of(what, str(value), (*choices, unset))
    return None if choice == unset else choice


def _file(what: str, path: object) -> Path | None:
    if not isinstance(path, str | os.PathLike | None):
        raise InputError(f"{what} must be a file's name, not {path!r}.")
    return Path(path) if path else None
