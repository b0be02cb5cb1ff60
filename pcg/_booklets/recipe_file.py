"""A recipe's TOML as tables of checked values, whose errors name the file and the line."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import read_text, unfenced

MAX_BYTES = 200_000

Kinds = Mapping[str, tuple[type, ...]]  # each key, and the types that its value may have

_KIND_NAMES = {
    str: 'text in "quotes"',
    int: "a whole number",
    bool: "true or false, with no quotes",
    list: "a list in [brackets]",
}
_HINTS = {
    "[“”\u2018’]": 'Use plain "quotes", and not curly ones.',
    r"\\": "In a file's name, write / for each \\.",
    r"^\s*[\w-]+\s*:": "Write = after the name, and not a colon.",
    r"""=\s*[^\s"'[]""": 'Put text in "quotes", and write true and false in small letters.',
}


class RecipeError(InputError):
    """An error that already names its place in the recipe."""


class Table:
    """The top of a recipe, or one of its sections or pages. A booklet's is empty, with no file."""

    def __init__(
        self,
        path: Path = Path(),
        text: str = "",
        values: Mapping[str, Any] = {},
        place: tuple[Any, ...] = (),
    ) -> None:
        self.path, self._text, self._place = path, text, place
        self._spellings = {_tidy(key): key for key in values}
        self.values = {_tidy(key): value for key, value in values.items()}
        for key in values:
            if self._spellings[_tidy(key)] != key:
                raise self.error(_tidy(key), f"{_tidy(key)} is given twice.")

    @property
    def has_file(self) -> bool:
        return bool(self.path.name)

    def check(self, kinds: Kinds, elsewhere: Mapping[str, str]) -> None:
        """`elsewhere` says where the keys of other tables belong."""
        for key, value in self.values.items():
            if key not in kinds:
                near = get_close_matches(key, [*kinds, *elsewhere], 1)
                advice = (
                    f"Did you mean {near[0]!r}?" if near else f"Choose from: {', '.join(kinds)}."
                )
                if key in elsewhere:
                    raise self.error(key, f"{key} belongs {elsewhere[key]}.")
                raise self.error(key, f"There is no setting {self._spellings[key]!r:.60}. {advice}")
            if kinds[key] == (int,) and re.fullmatch("[0-9]{1,20}", str(value)):
                self.values[key] = int(value)
            elif type(value) not in kinds[key]:
                wanted = " or ".join(filter(None, map(_KIND_NAMES.get, kinds[key])))
                raise self.error(key, f"{key} must be {wanted}, not {value!r:.60}.")

    def get(self, key: str, default: Any = None) -> Any:
        return self.values.get(key, default)

    def texts(self, key: str) -> list[str]:
        """One text, or a list of them."""
        items = value if isinstance(value := self.get(key, []), list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, f'Each item of {key} must be text in "quotes".')
        return items

    def file(self, name: str) -> Path:
        """A file that the recipe names, which is found from the recipe's own folder."""
        return self.path.parent / os.path.expanduser(name)  # noqa: PTH111  (never raises)

    def tables(self, key: str) -> list["Table"]:
        items = value if isinstance(value := self.get(key, []), list) else [value]
        if not all(isinstance(item, dict) for item in items):
            raise self.error(key, f"Begin each {key} with a line [[{key}]].")
        name = self._spellings.get(key)
        places = [(name, i) if isinstance(value, list) else (name,) for i in range(len(items))]
        return [Table(self.path, self._text, *pair) for pair in zip(items, places, strict=True)]

    @contextmanager
    def reading(self, key: str = "") -> Iterator[None]:
        """Put an error down to this key, or else to the table as a whole."""
        try:
            yield
        except RecipeError:
            raise
        except InputError as error:
            if not self.has_file:
                raise
            raise self.error(key, str(error)) from None

    def error(self, key: str, message: str) -> RecipeError:
        line = self._line_of((*self._place, *filter(None, [self._spellings.get(key)])))
        return RecipeError(f"{self.path}{f', line {line}' * bool(line)}: {as_keys(message)}")

    def _line_of(self, place: tuple[Any, ...]) -> int:
        """The last line that names it, before which the recipe is whole and still lacks it."""
        lines = self._text.split("\n")
        name = next((step for step in reversed(place) if isinstance(step, str)), "")
        for number in range(len(lines) if name else 0, 0, -1):
            if name in lines[number - 1]:
                with suppress(tomllib.TOMLDecodeError):
                    if not _holds(tomllib.loads("\n".join(lines[: number - 1])), place):
                        return number
        return 0


def read_recipe(path: Path) -> Table:
    text = unfenced(read_text(path, limit=MAX_BYTES)).replace("\xa0", " ")  # as pasted from a page
    try:
        return Table(path, text, tomllib.loads(text))
    except RecursionError:
        raise RecipeError(f"{path} has brackets that are nested too deeply.") from None
    except RecipeError:
        raise
    except ValueError as error:
        cause, lines = str(error).rpartition(" (at ")[0] or str(error), text.split("\n")
        number = int(found[1]) if (found := re.search(r"at line (\d+)", str(error))) else len(lines)
        line = lines[number - 1]
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, line)), "")
        hint = "A setting may be given only once." if "overwrite" in cause else hint
        message = f"{path}, line {number}: {cause}, in {line.strip()!r:.80}. {hint}"
        raise RecipeError(message.strip()) from None


def as_keys(message: str) -> str:
    """A message that names a command's flags, with a recipe's keys in their place."""
    return re.sub(r"(?<![\w-])--(?!type|new)([a-z][a-z-]+)", lambda flag: _tidy(flag[1]), message)


def _tidy(key: str) -> str:
    key = re.sub(r"[\s-]+", "_", key.strip().lower()).replace("color", "colour")
    return "section" if key == "sections" else key


def _holds(document: Any, place: tuple[Any, ...]) -> bool:
    try:
        for step in place:
            document = document[step]
    except (LookupError, TypeError):
        return False
    return True
