"""A game file's lines, as a tree by their indentation, and their `key=value` settings."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from pcg._base.errors import InputError
from pcg._games.vgdl.vocabulary import DIRECTIONS, OTHER_DIALECT_KEYS

MAX_LINES, MAX_DEPTH, MAX_WORDS = 5000, 32, 300

_WHOLE = re.compile(r"[+-]?[0-9]{1,10}")
_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")


@dataclass
class Line:
    number: int
    indent: int
    words: list[str]
    children: list["Line"] = field(default_factory=list)

    @property
    def left(self) -> list[str]:
        """The words before `>`."""
        return self.words[: self.words.index(">")] if ">" in self.words else []

    @property
    def right(self) -> list[str]:
        return self.words[self.words.index(">") + 1 :] if ">" in self.words else self.words

    @property
    def word(self) -> str:
        """The name of the class, effect or termination: the last word that is not a setting."""
        return next((word for word in reversed(self.right) if "=" not in word), "")

    @property
    def settings(self) -> dict[str, str]:
        pairs = (word.split("=") for word in self.right if "=" in word)
        return {key: value for key, value, *_ in pairs}


@dataclass
class Notes:
    """A file's warnings, about faults that do not stop play. `logged` counts those GVGAI logs."""

    file: str
    warnings: dict[str, None] = field(default_factory=dict)
    logged: int = 0

    def warn(self, line: int, text: str, *, logged: int = 0) -> None:
        message = f"{self.file}, line {line}: {text}"
        self.logged += logged * (message not in self.warnings)
        self.warnings[message] = None

    def error(self, line: int, text: str) -> InputError:
        return InputError(f"{self.file}, line {line}: {text}")


def unknown(what: str, word: str, known: Collection[str]) -> str:
    spellings = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower()[:100], spellings, 1, cutoff=0.4)
    guess = f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""
    return f"Unknown {what} {word[:60]!r}.{guess}"


def lines_of(text: str) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", text)
    return lines if lines[-1] else lines[:-1]


def parse(text: str, notes: Notes) -> Line:
    """The BasicGame line, as the root of a tree of the rest. Lines above it are ignored."""
    lines = []
    for number, whole in enumerate(lines_of(text), 1):
        content = whole.partition("#")[0]
        if words := content.split():
            lines.append(Line(number, len(content) - len(content.lstrip()), words))
            if len(lines) > MAX_LINES or len(words) > MAX_WORDS:
                raise notes.error(number, f"The limit is {MAX_LINES:,} lines of {MAX_WORDS} words.")
    start = next((i for i, line in enumerate(lines) if line.words[0] == "BasicGame"), None)
    if start is None:
        raise _no_header(lines, notes)
    stack = [lines[start]]
    for line in lines[start + 1 :]:
        if line.indent <= stack[0].indent:
            fault = "This is not indented under BasicGame, so the game ends above it."
            notes.warn(line.number, fault)
            break
        while stack[-1].indent >= line.indent:
            stack.pop()
        siblings = stack[-1].children
        if siblings and siblings[-1].indent != line.indent:
            notes.warn(line.number, "This is not indented like the lines beside it.", logged=1)
        siblings.append(line)
        stack.append(line)
        if len(stack) > MAX_DEPTH:
            raise notes.error(line.number, f"Lines may be nested {MAX_DEPTH} deep at most.")
    return stack[0]


def _no_header(lines: list[Line], notes: Notes) -> InputError:
    if not lines:
        return InputError(f"{notes.file} is empty. A game file starts with BasicGame.")
    number, word = lines[0].number, lines[0].words[0]
    if word == "GameSpace":
        return notes.error(number, "GameSpace, a game with parameters, is not supported.")
    return notes.error(number, f"A game file starts with BasicGame, not {word[:60]!r}.")


def check_keys(line: Line, known: Mapping[str, Any], notes: Notes) -> None:
    for key, text in line.settings.items():
        if key in OTHER_DIALECT_KEYS and _typed(text, 1.0) != 1:
            raise notes.error(line.number, f"{key} needs {OTHER_DIALECT_KEYS[key]}, which we lack.")
        if key not in known:
            notes.warn(line.number, f"{unknown('key', key, known)} It is ignored.", logged=1)
        elif _typed(text, known[key], key) is None:
            kinds = {bool: "True or False", int: "a whole number", float: "a number"}
            wanted = kinds.get(type(known[key]), "UP, DOWN, LEFT or RIGHT")
            notes.warn(line.number, f"{key} must be {wanted}, so {text[:60]!r} is ignored.")


def values_of(settings: Mapping[str, str], defaults: Mapping[str, Any]) -> dict[str, Any]:
    given = {k: _typed(text, defaults[k], k) for k, text in settings.items() if k in defaults}
    return {**defaults, **{key: value for key, value in given.items() if value is not None}}


def _typed(text: str, default: Any, key: str = "") -> Any:
    """The text as a value of the default's type, or None if it is not one."""
    if key.startswith("scoreChange"):  # it may list a score for each player
        text = text.partition(",")[0]
    if isinstance(default, bool):
        return {"true": True, "false": False}.get(text.lower())
    if isinstance(default, int):
        return int(text) if _WHOLE.fullmatch(text) and abs(int(text)) < 2**31 else None
    if isinstance(default, float):
        return float(text) if _DECIMAL.fullmatch(text) else None
    return DIRECTIONS.get(text) if isinstance(default, tuple) else text
