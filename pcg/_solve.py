"""`pcg.solve`, which hands a source to the solver of its kind: Sokoban's, or a puzzle type's."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import FilePath, split_number
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._booklets.printing.wording import language_of, phrases_for
from pcg._games.sokoban.xsb import SUFFIXES, chosen_level, is_sokoban, levels_in, read_levels
from pcg._puzzles.reading.solve import solve_puzzles, write_table
from pcg._puzzles.reading.sources import opened
from pcg._puzzles.reading.type_registry import TypeRegistry


@protects_inputs
def solve(
    source: Any,
    *,
    pieces: str | None = None,
    type: Any = None,
    repair: bool = False,
    csv: FilePath | None = None,
    language: str | None = None,
) -> Any:
    """Solve a puzzle id, JSON, a file, a pentomino board's name, or a grid given as its rows.

    It returns a Solved for pentominoes, a SokobanSolved for a level in XSB, and a PencilSolved for
    any other type. For a collection it returns a list of them, in which pencil puzzles have no
    steps. `pieces` names the pieces that fill a small board, as in "LPUVY", and `type` a puzzle
    type of your own, or that of a typed grid. With `repair`, a faulty puzzle gets the least changes
    that mend it. `csv` is a file for a table of the puzzles, and `language` is that of the steps.
    Having no solution, or several, is not an error. A source that cannot be read raises InputError.
    """
    types, code = TypeRegistry(type), language_of(language)
    say = cache(lambda kind: phrases_for([kind], types, code))
    is_named = (
        isinstance(source, str | os.PathLike)
        and split_number(Path(source))[0].suffix.lower() in SUFFIXES
    )
    if is_named and not type:
        levels = read_levels(Path(source))
    elif type or (given := opened(source)).is_exchanged or not is_sokoban(given.text):
        found = solve_puzzles(source if type else given, types, say, pieces, repair)
        if csv is not None:
            write_table(Path(csv), found if isinstance(found, list) else [found])
        return found
    else:
        levels = [chosen_level(*given[1:])] if given.number else levels_in(given.text, given.place)
    for flag, value in {
        "pieces": pieces,
        "repair": repair,
        "csv": csv,
        "language": code != "en",
    }.items():
        if value:
            raise InputError(f"A Sokoban level takes no --{flag}. Leave it out.")
    from pcg._games.sokoban.solver import solved

    results = []
    with progress_bar("Solving") as progress:
        for level in levels:
            results.append(solved(level))
            progress(len(results) / len(levels))
    return results if len(results) > 1 else results[0]
