"""Turns one start, which is a genome, a piece of content or a result with both, into a genome."""

import json
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError, user_errors
from pcg._search.domain import Domain

_QUOTES = "'\"\u201c\u201d\u2018\u2019"
_BINARY = re.compile(r"(?:0b)?([01_]+)")
_SEPARATORS = re.compile(rf"[\s,;{_QUOTES}]+")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+?\d+", re.IGNORECASE)
_MARKS = {".": 0, "#": 1}


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place of a start before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error.__cause__


def digits_in(text: str) -> str | None:
    """The digits of a written genome, which may have underscores, or None for any other text."""
    match = _BINARY.fullmatch(text.strip().strip(f"{_QUOTES},; \t"))
    return match[1].replace("_", "") if match else None


class StartGenomes:
    """Reads starts for one domain. Each method raises InputError for what it cannot read."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    def of(self, start: Any, place: str) -> bitarray:
        """The genome of a start in any form. Errors and warnings name its `place`."""
        with located(place):
            if isinstance(start, Mapping) and ("genome" in start or "content" in start):
                return self._of_result(start, place)
            if isinstance(genome := getattr(start, "genome", start), bitarray):
                return self.of_genome(genome)
            return self._of_text(genome) if isinstance(genome, str) else self._of_content(start)

    def of_genome(self, genome: Any) -> bitarray:
        """A bitarray or a written genome, checked against the domain."""
        digits = genome.to01() if isinstance(genome, bitarray) else digits_in(str(genome))
        if digits is None and _ROUNDED.fullmatch(str(genome)):
            raise InputError(
                f"A spreadsheet has rounded the genome to {genome:.30}. Use the original file."
            )
        if digits is None:
            raise InputError(f"A genome is a string of 0s and 1s, not {genome!r:.80}.")
        if len(digits) != self.domain.space.bits:
            raise InputError(
                f"The genome has {len(digits):,} bits, but this domain's have "
                f"{self.domain.space.bits:,}. Check it, and the domain's options."
            )
        return bitarray(digits)

    def _of_result(self, result: Mapping[str, Any], place: str) -> bitarray:
        if result.get("content") is None:
            return self.of_genome(result.get("genome"))
        stated = None
        with suppress(InputError):  # the content can stand in for it
            stated = self.of_genome(result.get("genome"))
        if stated and self._content_of(stated) == result["content"]:
            return stated
        genome = self._of_content(result["content"])
        if result.get("genome") and not (
            stated and self._content_of(stated) == self._content_of(genome)
        ):
            logging.getLogger("pcg").warning(
                "%s: the content and the genome disagree, so the content is used.", place
            )
        return genome

    def _content_of(self, genome: bitarray) -> Any:
        """The content as it would be read back from a file."""
        with user_errors("Writing the domain's content as JSON"):
            return json.loads(json.dumps(self.domain.content(genome)))

    def _of_content(self, content: Any) -> bitarray:
        with user_errors("Reading it as the domain's content"):
            plain = content.tolist() if isinstance(content, np.ndarray) else content
            return self.domain.genome_of(plain)

    def _of_text(self, text: str) -> bitarray:
        digits = digits_in(text)
        bits = self.domain.space.bits
        if digits and len(digits) == bits:
            return bitarray(digits)
        try:
            return self._of_content(self._content_in(text))
        except InputError as error:
            if digits:
                return self.of_genome(text)  # it was surely meant as one, so that says why not
            if text and all(map(digits_in, text.splitlines())):
                raise InputError(f"{error} Nor is each line a genome of {bits:,} bits.") from None
            raise

    def _content_in(self, text: str) -> Any:
        """A typed grid in the shape of the domain's content: text, a flat list, or rows."""
        lines = text.strip("\r\n").splitlines()
        match self._sample:
            case str() if not self.domain.space._symbols:
                return "\n".join(lines)
            case _ if text.lstrip()[:1] in ("[", "{") or self.domain.space._symbols:
                with suppress(ValueError, RecursionError):
                    return json.loads(text)
                return text.strip()
            case [str(row), *_] if len(row) > 1:
                return [line if len(line) == len(row) else "".join(_words(line)) for line in lines]
            case [*values] if not any(isinstance(value, list) for value in values):
                is_column = len(lines) == len(values)
                return [cell for row in _grid(lines, is_column=is_column) for cell in row]
            case _:
                return _grid(lines)

    @cached_property
    def _sample(self) -> Any:
        """Some content of the domain, to show its shape."""
        with suppress(InputError):
            return self._content_of(bitarray(self.domain.space.bits))
        return None


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def _grid(lines: list[str], *, is_column: bool = False) -> list[list[Any]]:
    """Rows of values: the words, if any line has several, or else the characters."""
    rows: list[Sequence[str]] = [_words(line) for line in lines]
    if not is_column and all(len(row) < 2 for row in rows):
        rows = ["".join(row) for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The rows must be of one length, but row 1 has {len(rows[0]):,} cells and row "
                f"{number:,} has {len(row):,}."
            )
    return [[_value(cell) for cell in row] for row in rows]


def _value(word: str) -> Any:
    for number in (int, float):
        with suppress(ValueError):
            return number(word)
    return _MARKS.get(word, word)
