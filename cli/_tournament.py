from typing import Any

import click

import pcg
from pcg.cli._compare import bare_names
from pcg.cli._shared import (
    jobs_option,
    json_option,
    print_json,
    resume_option,
    scheduler_option,
    seed_option,
)


@click.command()
@click.argument("games", nargs=-1)
@click.option(
    "--agents", multiple=True, metavar="A,B,C", help="Bare names.  [default: random,mcts,best]"
)
@click.option("--agent", multiple=True, metavar="A", help="One with options. May be repeated.")
@click.option(
    "--levels", "--level", multiple=True, metavar="0,1,2", help="[default: all that each game has]"
)
@click.option("--episodes", default=5, show_default=True, metavar="N", help="On each level.")
@seed_option
@jobs_option
@click.option("-o", "--output", metavar="DIR", help="The folder for the report and CSV.")
@scheduler_option
@resume_option
@json_option
def tournament(
    agents: tuple[str, ...],
    agent: tuple[str, ...],
    levels: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Compare agents over video games.

    GAMES are built-in names, VGDL files or folders; with none, all the built-in ones. With -o,
    episodes are kept as they finish. The same command resumes, and takes more of anything.
    Episodes of your own agents need --resume for that.

    \b
    Example:
      pcg tournament zelda frogs --agents mcts,best --agent mcts:formula=eq9 -o results
    """
    if agents or agent:
        options["agents"] = [*bare_names(agents, "agent"), *agent]
    numbers = " ".join(levels).replace(",", " ").split()
    if not all(number.isdecimal() and len(number) < 7 for number in numbers):
        raise pcg.InputError(f"--levels takes numbers, such as 0,1,2, not {' '.join(levels)!r}.")
    result = pcg.tournament(levels=[*map(int, numbers)] or None, **options)
    if as_json:
        print_json(result.summary())
        return
    click.echo(f"{result}\n")
    if result.report:
        click.echo(f"The report is {result.report}.")
