import logging
from dataclasses import asdict, replace
from typing import Any

import click

import pcg
from pcg.cli._shared import json_option, print_json


@click.command()
@click.argument("source", metavar="FILE|ID|BOARD")
@click.option("--hint", is_flag=True, help="Tell the next step, and nothing more.")
@click.option("--steps/--no-steps", default=True, help="Tell each step.  [default: steps]")
@click.option("--pieces", metavar="LETTERS", help="Those that a small board takes, as in LPUVY.")
@click.option(
    "--type", multiple=True, metavar="T", help="The type of a typed puzzle, or your own type."
)
@json_option
def solve(source: str, hint: bool, steps: bool, as_json: bool, **options: Any) -> None:
    """Solve a puzzle step by step, and count its solutions.

    A file may hold a Sudoku as people type it, JSON with a type and its clues, or one such on each
    line. For pentominoes, type a line a row: '.' for an open cell, '#' for no cell, and a piece's
    letter on each of its cells. For a later hint, type in what you have placed too, or in JSON
    add "entries": a grid like the solution, with null for what you do not know.

    A Sokoban level or collection in XSB is solved in the fewest pushes, and rated. FILE:3 is the
    third level of a collection.

    \b
    Examples:
      pcg solve P1-6X10-B6VCRR86E
      pcg solve my-puzzle.txt --hint
      pcg solve collection.jsonl --json
      pcg solve 6x10
      pcg solve levels.xsb
    """
    solved = pcg.solve(source, **options)
    if isinstance(solved, list):
        _report_collection(solved, hint, as_json)
        return
    if _is_sokoban(solved):
        _report_sokoban(solved, hint, as_json)
        return
    if hint and not steps:
        logging.getLogger("pcg").warning("--hint tells one step, so --no-steps has no effect.")
    elif not steps:
        solved = replace(solved, steps=[])
    if as_json:
        shown = replace(solved, solution=None, steps=solved.steps[:1]) if hint else solved
        print_json(asdict(shown))
    elif isinstance(solved, pcg.PencilSolved):
        _report_pencil(solved, hint)
    elif hint:
        click.echo(_step_text(solved.steps[0], "") if solved.steps else _why_no_hint(solved))
    else:
        click.echo(_summary(solved))
        if solved.solution:
            click.echo()
            for before, after in zip(solved.grid, solved.solution, strict=True):
                click.echo(f"  {' '.join(before)}    {' '.join(after)}")
        if solved.steps:
            texts = (_step_text(step, f"{n:2}. ") for n, step in enumerate(solved.steps, 1))
            click.echo("\n" + "\n".join(texts))
        if (solved.solutions == 1 or solved.difficulty) and solved.id:
            click.echo(f"\nIts id is {solved.id}.")


def _report_collection(solved: list[Any], hint: bool, as_json: bool) -> None:
    if hint:
        choice = "Name one as FILE:3." if _is_sokoban(solved[0]) else "Give its id."
        raise pcg.InputError(f"--hint is for one puzzle. {choice}")
    if as_json:
        print_json({"puzzles": [asdict(one) for one in solved]})
        return
    for number, one in enumerate(solved, 1):
        if _is_sokoban(one):
            title = f"{one.title}: " * (one.title not in ("", str(number)))
            click.echo(f"{number:3}. {title}{_sokoban_summary(one)}")
            continue
        summary = _pencil_summary(one) if isinstance(one, pcg.PencilSolved) else _summary(one)
        click.echo(f"{number:3}. {getattr(one, 'type', 'pentominoes')}: {summary}")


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


def _report_pencil(solved: "pcg.PencilSolved", hint: bool) -> None:
    from pcg._puzzles.forms.text import grid_text

    if hint:
        has_step = solved.steps and solved.solutions
        no_step = "Nothing is left to reason out. " * bool(solved.solutions) + _pencil_summary(
            solved
        )
        click.echo(_step_text(solved.steps[0], "") if has_step else no_step)
        return
    click.echo(_pencil_summary(solved))
    if solved.solution:
        click.echo(f"\n{grid_text(solved.solution)}")
    if solved.steps:
        texts = (_step_text(step, f"{n:3}. ") for n, step in enumerate(solved.steps, 1))
        click.echo("\n" + "\n".join(texts))
    if solved.solutions == 1:
        click.echo(
            f"\nIts id is {solved.id}." + f"\nPlay it at {solved.address}" * bool(solved.address)
        )


def _pencil_summary(solved: "pcg.PencilSolved") -> str:
    if solved.solutions == 0:
        return f"No solution. {solved.contradiction or ''}".strip()
    if solved.solutions > 1:
        return "More than one solution."
    if solved.rating is None:
        return "One solution, but deduction does not reach it."
    grade = "harder than expert" if solved.difficulty == "ungraded" else solved.difficulty
    return f"One solution, reached by deduction: {grade}, with a rating of {solved.rating:.1f}."


def _step_text(step: "pcg.Step", label: str) -> str:
    return f"\n{' ' * len(label)}- ".join([label + step.text, *step.reasons])


def _summary(solved: "pcg.Solved") -> str:
    if solved.solutions == 0:
        return "No solution."
    rated = f"{solved.difficulty}, with a rating of {solved.rating or 0:.1f}"
    if solved.solutions > 1 and solved.difficulty:
        return f"One solution, or {solved.solutions} counting mirror images: {rated}."
    if solved.solutions > 1:
        return f"{solved.solutions:,} solutions, counting mirror images. Here is one."
    if solved.id is None:
        return "One solution. For its grade and steps, name its pieces with --pieces."
    if solved.level is None:
        return "One solution, but deduction at level 1 does not reach it."
    grade = rated if solved.difficulty else "harder than expert"
    return f"One solution, reached by deduction at level {solved.level}: {grade}."


def _why_no_hint(solved: "pcg.Solved") -> str:
    if solved.solutions == 0:
        return "No solution, so a piece on the board is in the wrong place."
    if solved.solution == solved.grid:
        return "The board is full: the puzzle is solved."
    if solved.id is None:
        return "For a hint, name the puzzle's pieces with --pieces."
    if solved.solutions > 1:
        return f"No piece can be reasoned out, since there are {solved.solutions:,} solutions."
    return "No piece can be reasoned out from here, though there is one solution."
