import logging
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import click

import pcg
from pcg.cli._shared import json_option, print_json


@click.command()
@click.argument("source")
@click.option("--hint", is_flag=True, help="Tell the next step, and nothing more.")
@click.option("--steps/--no-steps", default=True, help="Tell each step.  [default: steps]")
@click.option("--pieces", metavar="LETTERS", help="Those that a small board takes, as in LPUVY.")
@click.option(
    "--type", multiple=True, metavar="T", help="The type of a typed puzzle, or your own type."
)
@click.option("--repair", is_flag=True, help="Offer the least changes that mend a faulty puzzle.")
@click.option("--csv", metavar="FILE", help="Write the table of a collection.")
@click.option("--language", metavar="CODE", help="en, de, fr or es.  [default: en]")
@json_option
def solve(source: str, hint: bool, steps: bool, as_json: bool, **options: Any) -> None:
    """Solve a puzzle step by step, count its solutions, and check its clues.

    SOURCE may be an id, an address at puzz.link or SudokuPad, or an id of Tatham's Puzzles. A file
    may hold those, a grid as people type it, JSON with a type and its clues, ipuz or .non. For
    pentominoes, type a line a row: '.' for an open cell, '#' for no cell, and a piece's letter on
    each of its cells. For a later hint, type in what you have placed too, or in JSON add "entries":
    a grid like the solution, with null for what you do not know.

    A Sokoban level or collection in XSB is solved in the fewest pushes, and rated. FILE:3 is the
    third level or puzzle of a collection.

    \b
    Examples:
      pcg solve P1-6X10-B6VCRR86E
      pcg solve my-puzzle.txt --hint
      pcg solve collection.jsonl --csv table.csv
      pcg solve sent-in.txt --type masyu --repair
      pcg solve 6x10
      pcg solve levels.xsb
    """
    from pcg._booklets.printing.wording import language_of, phrases_for
    from pcg._puzzles.reading.type_registry import PENTOMINOES, TypeRegistry
    from pcg.cli._solve_report import hint_line, report, table_line

    if hint and options["repair"]:
        raise pcg.InputError("Leave out --hint or --repair: they clash.")
    solved, types = pcg.solve(source, **options), TypeRegistry(options["type"])
    first = solved[0] if isinstance(solved, list) else solved
    kind = types[getattr(first, "type", PENTOMINOES)]
    say = phrases_for([kind], types, language_of(options["language"]))
    if isinstance(solved, list):
        line = _sokoban_line if _is_sokoban(first) else lambda _, one: table_line(one, say)
        _report_collection(solved, line, hint, as_json)
        return
    if _is_sokoban(solved):
        _report_sokoban(solved, hint, as_json)
        return
    if hint and not steps:
        logging.getLogger("pcg").warning("--hint tells one step, so --no-steps has no effect.")
    elif not steps:
        solved = replace(solved, steps=[])
    if as_json:
        hidden = {name: None for name in ("solution", "other_solution") if hasattr(solved, name)}
        print_json(asdict(replace(solved, **hidden, steps=solved.steps[:1]) if hint else solved))
    else:
        click.echo((hint_line if hint else report)(solved, say))


def _report_collection(
    solved: list[Any], line: Callable[[int, Any], str], hint: bool, as_json: bool
) -> None:
    if hint:
        raise pcg.InputError("--hint is for one puzzle. Name one as FILE:3.")
    if as_json:
        print_json({"puzzles": [asdict(one) for one in solved]})
        return
    for number, one in enumerate(solved, 1):
        click.echo(f"{number:3}. {line(number, one)}")


def _sokoban_line(number: int, solved: "pcg.SokobanSolved") -> str:
    return f"{solved.title}: " * (solved.title not in ("", str(number))) + _sokoban_summary(solved)


def _is_sokoban(solved: Any) -> bool:
    return hasattr(solved, "pushes")  # since naming its class would import the compiler


def _report_sokoban(solved: "pcg.SokobanSolved", hint: bool, as_json: bool) -> None:
    if hint and solved.solution:
        walk = len(solved.solution) - len(solved.solution.lstrip("lurd"))
        solved = replace(solved, solution=solved.solution[: walk + 1])
    if as_json:
        print_json(asdict(solved))
    elif not solved.solution:
        click.echo(_sokoban_summary(solved))
    elif hint:
        click.echo(f"Begin with {solved.solution}. A capital is a push.")
    else:
        click.echo("\n".join([_sokoban_summary(solved), "", *solved.grid, "", solved.solution]))


def _sokoban_summary(solved: "pcg.SokobanSolved") -> str:
    if not solved.solvable:
        verdict = "Past the limit, so it may have a solution" if solved.solvable is None else None
        return f"{verdict or 'No solution'}. {solved.reason}"
    return (
        f"Fewest pushes {solved.pushes}, moves {solved.moves}, straight runs {solved.runs}, "
        f"crate switches {solved.switches}: {solved.difficulty}, with a rating of "
        f"{'' if solved.is_simplest else 'at most '}{solved.rating:g}."
    )
