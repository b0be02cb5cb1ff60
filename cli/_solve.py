from dataclasses import asdict

import click

import pcg
from pcg.cli._output import json_option, print_json


@click.command()
@click.argument("source", metavar="FILE|ID|BOARD")
@click.option("--steps", is_flag=True, help="Also print each step of the deduction.")
@json_option
def solve(source: str, steps: bool, as_json: bool) -> None:
    """Solve a puzzle, and count its solutions.

    In a file, type a line a row: '.' for an open cell, '#' for no cell, and a piece's letter on
    each of its cells.

    \b
    Examples:
      pcg solve P1-6X10-B6VCRR86E --steps
      pcg solve 6x10
    """
    solved = pcg.solve(source)
    if as_json:
        print_json(asdict(solved))
        return
    click.echo(_verdict(solved))
    if solved.solution:
        click.echo()
        for before, after in zip(solved.grid, solved.solution, strict=True):
            click.echo(f"  {' '.join(before)}    {' '.join(after)}")
    if steps and solved.steps:
        click.echo()
        for number, step in enumerate(solved.steps, 1):
            click.echo(f"{number:3}. {step.text}")


def _verdict(solved: "pcg.Solved") -> str:
    if solved.solutions == 0:
        return "No solution."
    if solved.solutions > 1:
        return f"{solved.solutions:,} solutions, counting mirror images. Here is one."
    if solved.level is None:
        return "One solution, but deduction at level 1 does not reach it."
    return f"One solution, reached by deduction at level {solved.level}: {solved.difficulty}."
