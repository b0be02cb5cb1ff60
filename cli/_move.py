from pathlib import Path
from typing import Any

import click

import pcg
from pcg.cli._shared import counted, json_option, level_option, print_json, seed_option


@click.command()
@click.argument("game")
@level_option
@click.option("--agent", default="best", show_default=True, metavar="A", help="See pcg list.")
@click.option(
    "--position", "typed", multiple=True, metavar="MOVES", help='The moves so far; "" is the start.'
)
@click.option(
    "--positions", "files", multiple=True, metavar="FILE", help="A file with a position a line."
)
@seed_option
@json_option
def move(typed: tuple[str, ...], files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Ask an agent for its move.

    In Connect-4 a position is the columns played, counted from 1. Repeat --position or
    --positions to ask about more.

    \b
    Example:
      pcg move connect4 --agent mcts:ms=200 --position 4453
    """
    if bool(typed) == bool(files):
        raise pcg.InputError('Give either --position, such as 4453 or "", or --positions FILE.')
    choices = pcg.move(positions=[*typed, *map(Path, files)], **options)
    if as_json:
        print_json({"seed": choices[0].seed, "moves": list(map(_json_entry, choices))})
        return
    for choice in choices:
        effort = f"{counted(choice.iterations, 'iteration')} in {choice.seconds:.3f} s"
        click.echo(f"{choice.position or 'The start'}: play {choice.move} ({effort})")
    if len(typed) == 1 and choices[0].candidates:
        click.echo(f"\n{'move':>6} {'visits':>11}  value")
        for candidate in choices[0].candidates:
            value = "" if candidate.value is None else f"{candidate.value:.3f}"
            worth = candidate.proof or "at most " * candidate.is_bound + value
            click.echo(f"{candidate.move!s:>6} {candidate.visits:>11,}  {worth}")
    click.echo(f"\nSeed {choices[0].seed}.")


def _json_entry(choice: "pcg.Choice") -> dict[str, Any]:
    return {
        "position": choice.position,
        "column": choice.move,
        "iterations": choice.iterations,
        "seconds": choice.seconds,
        "candidates": [candidate._asdict() for candidate in choice.candidates],
    }
