"""The puzzles that a recipe's section takes from a file, checked, with the editor's words."""

from dataclasses import replace
from typing import Any

from pcg._base.errors import InputError, one_of
from pcg._base.shell import pasteable
from pcg._booklets.printing.design import checked_line
from pcg._booklets.recipe_file import Table
from pcg._booklets.writer import MAX_COUNT
from pcg._puzzles.forms.records import GRADES, UNGRADED, AnyPuzzle, PencilPuzzle
from pcg._puzzles.reading.sources import Meant, meant_by, opened, placed
from pcg._puzzles.reading.type_registry import TypeRegistry

LISTS = "titles", "authors", "grades"

_NAMED = 5  # faulty puzzles, in one message


def sent_in(table: Table, types: TypeRegistry) -> list[AnyPuzzle]:
    """`types` names first the type of any typed grid."""
    path = table.file(table.get("file"))
    with table.reading("file"):
        if not (source := opened(path)).text:
            raise InputError(f"There is no file {path}, or it is empty.")
        meant = found if isinstance(found := meant_by(source, types), list) else [found]
        if len(meant) > MAX_COUNT:
            raise InputError(f"{path} has over {MAX_COUNT:,} puzzles. Split it into volumes.")
        _check_solutions(meant, pasteable(source.source), source.number)
    own = zip(*(_for_each(table, key, len(meant)) for key in LISTS), strict=True)
    with table.reading("grades" if "grades" in table.values else "file"):
        return [_puzzle(one, *words) for one, words in zip(meant, own, strict=True)]


def _check_solutions(meant: list[Meant], file: str, chosen: int | None) -> None:
    faults = {}
    for number, one in enumerate(meant, chosen or 1):
        with placed(one):
            if (count := one.kind._examine(one.source).solutions) != 1:
                faults[one.number or number] = "several solutions" if count else "no solution"
    if faults:
        listed = ", ".join([f"puzzle {n} has {fault}" for n, fault in faults.items()][:_NAMED])
        more = f", and {len(faults) - _NAMED:,} more are faulty" * (len(faults) > _NAMED)
        raise InputError(f"In {file}, {listed}{more}. See why with: pcg solve {file}:{min(faults)}")


def _for_each(table: Table, key: str, count: int) -> list[str]:
    """One text for all, or one for each."""
    if len(texts := table.texts(key) or [""]) not in (1, count):
        raise table.error(key, f"{key} has {len(texts)} items, and the file has {count} puzzles.")
    with table.reading(key):
        return [checked_line(key[:-1], text) for text in texts] * (count // len(texts))


def _puzzle(meant: Meant, title: str, author: str, grade: Any) -> AnyPuzzle:
    words = {"title": title or meant.title, "author": author or meant.author}
    words = {key: text for key, text in words.items() if text}
    with placed(meant):
        puzzle = meant.kind._examine(meant.source).puzzle(1, words)
        if words and not isinstance(puzzle, PencilPuzzle):
            raise InputError("Only a pencil puzzle can have a title or an author.")
        grade = str(grade or meant.grade or puzzle.difficulty)
        return replace(puzzle, difficulty=one_of("grade", grade, (*GRADES, UNGRADED)))
