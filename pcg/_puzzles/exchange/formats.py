"""The one table of formats: how each is told from the others, read and written."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._puzzles.exchange import fpuzzles, ipuz, non, puzzlink, tatham
from pcg._puzzles.exchange.entries import Entry, refuse_rest
from pcg.grids import flat

LONGEST_LINE = 20_000


class Format(NamedTuple):
    """A format has a puzzle on each `line` that matches, or in a `text` that does, or in a JSON
    `document`. `read` gives every reading, of which only Tatham's ids may have several."""

    title: str
    suffix: str
    write: Callable[[Entry], str]
    read: Callable[[Any], Entry | list[Entry]] | None = None
    line: str = ""
    text: str = ""
    document: Callable[[Any], bool] = lambda document: False
    is_single: bool = False  # whether a file holds just one puzzle


def _sudoku_rows(entry: Entry) -> list[str]:
    if entry.type != "sudoku" or entry.shape != (9, 9):
        raise InputError(
            f"The format holds only Sudokus of size 9, not a {entry.type} of size {entry.shape[0]}."
        )
    refuse_rest(entry, ["givens"], "The format")
    return ["".join(str(digit or ".") for digit in row) for row in entry.clues["givens"]]


def _sdk(entry: Entry) -> str:
    words = {"A": entry.author, "D": entry.title}
    return "\n".join(
        [*(f"#{key}{text}" for key, text in words.items() if text), *_sudoku_rows(entry)]
    )


def _json(entry: Entry) -> str:
    fields = {
        name: getattr(entry, name) for name in ("type", "title", "author", "clues", "solution")
    }
    return json.dumps({name: value for name, value in fields.items() if value is not None})


# Those with no reader are read as pcg's own JSON is, or as a typed Sudoku.
FORMATS = {
    "puzzlink": Format("a puzz.link address", ".txt", puzzlink.write, puzzlink.read, puzzlink.SIGN),
    "sudokupad": Format(
        "a SudokuPad address", ".txt", fpuzzles.write, fpuzzles.read_address, fpuzzles.SIGN
    ),
    "tatham": Format("an id of Tatham's Puzzles", ".txt", tatham.write, tatham.read, tatham.SIGN),
    "sdm": Format(
        "a line of Sudoku", ".sdm", lambda e: "".join(flat(_sudoku_rows(e))).replace(".", "0")
    ),
    "sdk": Format("a Sudoku", ".sdk", _sdk, is_single=True),
    "non": Format("a .non file", ".non", non.write, non.read, text=non.SIGN, is_single=True),
    "ipuz": Format(
        "an ipuz file", ".ipuz", ipuz.write, ipuz.read, document=ipuz.is_meant, is_single=True
    ),
    "fpuzzles": Format(
        "a file of f-puzzles",
        ".json",
        lambda entry: json.dumps(fpuzzles.document_of(entry)),
        fpuzzles.read,
        document=fpuzzles.is_meant,
        is_single=True,
    ),
    "json": Format("JSON", ".json", _json),
}


def found_in(line: str) -> tuple[Format, str] | None:
    """The address or the id on a line, if it has one. The rest of the line is a remark."""
    for each in (each for each in FORMATS.values() if each.line and re.search("[:/]", line)):
        if found := re.search(each.line, line[: LONGEST_LINE + 1]):
            return each, found[0]
    return None


def readings(each: Format, source: Any, place: str) -> list[Entry]:
    assert each.read
    with _blamed(f"{place} is {each.title}."):
        if each.line and len(source) >= LONGEST_LINE:
            raise InputError(f"It has over {LONGEST_LINE:,} characters, the limit.")
        found = each.read(source)
    return [found] if isinstance(found, Entry) else found


@contextmanager
def _blamed(opening: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{opening} {error}") from None
    except KeyError as error:
        raise InputError(f"{opening} It lacks {error!s:.40}.") from None
    except (TypeError, ValueError, AttributeError, IndexError) as error:  # JSON of another form
        raise InputError(f"{opening} A part of it has the wrong form: {error!s:.100}.") from None
