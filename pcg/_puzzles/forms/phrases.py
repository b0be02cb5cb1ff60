"""Every printed phrase, by name, and the text files that replace them."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from pcg._base.errors import InputError
from pcg._base.files import read_text

MAX_PHRASE = 1000
_MAX_FILE = 1_000_000
_RETIRED = {"step-chain", "step-nudge-chain"}  # which stored files still hold

_SPACES = re.compile(r"[^\S\xa0]+")  # but not one that must not break
_SLOT = re.compile(r"\{\s*([^{}]*?)\s*\}")
_ENTRY = re.compile(r"""[\s,;"']*([A-Za-z][\w .'-]{0,70}?)["']?\s*([=:\t,;|])(.*)""")
_GRAMMAR = re.compile(r"\{\s*\w+[.|]")
_PLURALS = "-lettered", "-ringed", "-span", "-places-of"
_PARTS = re.compile(r"(\w*)(?:\.([a-z][a-z-]*)|\|([^|]*)\|([^|]*))?")


class Said(str):
    """Words that a language may want in another form, such as a case, or a verb to agree with."""

    form: Callable[[str], str]
    is_plural: bool

    def __new__(cls, text: str, form: Callable[[str], str], *, is_plural: bool) -> Self:
        said = super().__new__(cls, text)
        said.form, said.is_plural = form, is_plural
        return said

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def in_form(value: object, form: str) -> str:
    return value.form(form) if form and isinstance(value, Said) else str(value)


class Phrases:
    """Phrases by name. Call it with a name and the values of the slots to get the text."""

    def __init__(self, english: Mapping[str, str], own: Mapping[str, str] | None = None) -> None:
        """`own` are the phrases of the user's file, if there is one."""
        self.texts, self._own = {**english, **(own or {})}, own
        self.untranslated: set[str] = set()  # those that were used
        self.has_grammar = any(map(_GRAMMAR.search, self.texts.values())) if own else False
        self._semicolon = "\xa0; " if any("\xa0;" in t for t in (own or {}).values()) else "; "

    def is_translated(self, name: str) -> bool:
        return self._own is None or name in self._own

    def __call__(self, name: str, /, **values: object) -> str:
        return self.filled(name, values)

    def filled(self, name: str, values: Mapping[str, object], form: str = "") -> str:
        if not self.is_translated(name):
            self.untranslated.add(name)
        text = (form and self.texts.get(f"{name}.{form}")) or self.texts[name]
        text = _SLOT.sub(lambda slot: _slot_text(slot[1], values), text)
        text = re.sub(r",(?=[,.;:)])", "", text)  # a name may end in a clause, with its comma
        if not self.has_grammar:
            return text
        text = re.sub("\xa0?; ", self._semicolon, text)  # French has a space before it
        return Said(text, partial(self.filled, name, values), is_plural=name.endswith(_PLURALS))


def _slot_text(slot: str, values: Mapping[str, object]) -> str:
    """A slot is {name}, {name.form}, or {name|for one|for several}."""
    if slot in values:
        return str(values[slot])
    name, form, one, several = _parts(slot)
    if one is None:
        return in_form(values[name], form or "")
    value = values[name]
    is_plural = value != 1 if type(value) is int else getattr(value, "is_plural", False)
    return str(several if is_plural else one)


def _parts(slot: str) -> tuple[Any, ...]:
    found = _PARTS.fullmatch(slot)
    return (found[1].lower(), *found.groups()[1:]) if found else (slot, None, None, None)


def slots_in(text: str) -> list[str]:
    return [*dict.fromkeys(_parts(slot)[0] for slot in _SLOT.findall(text))]


def printable(text: str) -> str:
    """The text as one line, with accents joined to their letters where Unicode can."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()


def without_slots(text: str) -> str:
    """The text of a phrase without its slots."""
    return _SLOT.sub("", text)


def phrases_in(text: str) -> dict[str, str]:
    return {name: phrase for _, name, phrase in _entries(text) if name}


def read_phrases(path: Path, english: Mapping[str, str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for number, name, phrase in _entries(read_text(path, limit=_MAX_FILE)):
        if name in _RETIRED:
            continue
        if (base := name.partition(".")[0]) in english:
            problem = _problem(phrase, english[base]) or ("is given twice" if name in found else "")
            if problem:
                raise InputError(f"{path}, line {number}: {name} {problem}.")
            found[name] = phrase
        elif (near := get_close_matches(name, english, 1, cutoff=0.8)) or found:  # else a heading
            advice = f"Did you mean {near[0]!r}?" if near else "`pcg phrases` lists their names."
            raise InputError(f"{path}, line {number}, names no phrase. {advice}")
    if not found:
        raise InputError(f"{path} has no phrases. Start from the file that `pcg phrases` writes.")
    return found


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, name and phrase. Reads `name = phrase` or two spreadsheet columns."""
    for number, line in enumerate(text.splitlines(), 1):
        content = line.strip().lstrip("\"',;\t ")
        if not content or content.startswith(("#", "```")):
            continue
        if re.match(r'\s*"[^"]*=', line) and len(line) < csv.field_size_limit():  # one quoted cell
            line = next(csv.reader([line.strip().rstrip(",;")]))[0]
        entry = _ENTRY.fullmatch(line)
        name, separator, phrase = entry.groups() if entry else ("", "=", "")
        if separator not in "=:" and len(phrase) < csv.field_size_limit():
            first, *rest = next(csv.reader([phrase.strip(" ")], delimiter=separator)) or [""]
            # Later columns are remarks, but a comma and a space are part of a typed sentence.
            phrase = separator.join([first, *takewhile(lambda cell: cell[:1] == " ", rest)])
        yield number, re.sub("[ _]", "-", name.lower()), printable(phrase)


def _problem(phrase: str, english: str) -> str:
    if not 0 < len(phrase) <= MAX_PHRASE:
        return f"must have 1 to {MAX_PHRASE:,} characters"
    allowed = slots_in(english)
    for slot in slots_in(phrase):
        if slot not in allowed:
            known = ", ".join(f"{{{name}}}" for name in allowed) or "none"
            return f"has no slot {{{slot}}}. Leave these as they are: {known}"
    return ""
