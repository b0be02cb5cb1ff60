"""Every printed phrase, by name, and the text files that replace them."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path

from pcg._base.errors import InputError
from pcg._base.files import read_text

MAX_PHRASE = 1000
_MAX_FILE = 1_000_000
_RETIRED = {"step-chain", "step-nudge-chain"}  # which stored files still hold

_SLOT = re.compile(r"\{\s*([^{}]*?)\s*\}")
_ENTRY = re.compile(r"""[\s,;"']*([A-Za-z][\w -]{0,60}?)["']?\s*([=:\t,;|])(.*)""")


class Phrases:
    """Phrases by name. Call it with a name and the values of the slots to get the text."""

    def __init__(self, english: Mapping[str, str], own: Mapping[str, str] | None = None) -> None:
        """`own` are the phrases of the user's file, if there is one."""
        self.texts, self._own = {**english, **(own or {})}, own
        self.untranslated: set[str] = set()  # those that were used

    def is_translated(self, name: str) -> bool:
        return self._own is None or name in self._own

    def __call__(self, name: str, /, **values: object) -> str:
        return self.filled(name, values)

    def filled(self, name: str, values: Mapping[str, object]) -> str:
        if not self.is_translated(name):
            self.untranslated.add(name)
        return _SLOT.sub(lambda slot: str(values[slot[1].lower()]), self.texts[name])


def printable(text: str) -> str:
    """The text as one line, with accents joined to their letters where Unicode can."""
    return " ".join(unicodedata.normalize("NFC", text).split())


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
        if name in english:
            problem = _problem(phrase, english[name]) or ("is given twice" if name in found else "")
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
    allowed = _SLOT.findall(english)
    for slot in _SLOT.findall(phrase):
        if slot.lower() not in allowed:
            known = ", ".join(f"{{{name}}}" for name in allowed) or "none"
            return f"has no slot {{{slot}}}. Leave these as they are: {known}"
    return ""
