from typing import Any

import click

import pcg
from pcg.cli._shared import jobs_option, json_option, print_json, scheduler_option, seed_option


@click.command()
@click.argument("games", nargs=-1)
@click.option("--agents", metavar="A,B,C", help="Bare names.  [default: random,mcts,best]")
@click.option("--agent", multiple=True, metavar="A", help="One with options. May be repeated.")
@click.option("--levels", "--level", metavar="0,1,2", help="[default: all that each game has]")
@click.option("--episodes", default=5, show_default=True, metavar="N", help="On each level.")
@seed_option
@jobs_option
@click.option("-o", "--output", metavar="DIR", help="The folder for the report and CSV.")
@scheduler_option
@json_option
def tournament(
    agents: str | None, agent: tuple[str, ...], levels: str | None, as_json: bool, **options: Any
) -> None:
    """Compare agents over video games.

    GAMES are built-in names, VGDL files or folders; with none, all the built-in ones. With -o,
    episodes are kept as they finish. The same command resumes, and takes more of anything.

    \b
    Example:
      pcg tournament zelda frogs --agents mcts,best --agent mcts:formula=eq9 -o results
    """
    names = [name.strip() for name in (agents or "").split(",") if name.strip()]
    if any("=" in name for name in names):
        raise pcg.InputError("--agents takes bare names. Give one with options as --agent.")
    if agents is not None or agent:
        options["agents"] = [*names, *agent]
    numbers = (levels or "").replace(",", " ").split()
    if not all(number.isdecimal() and len(number) < 7 for number in numbers):
        raise pcg.InputError(f"--levels takes numbers, such as 0,1,2, not {levels!r}.")
    result = pcg.tournament(levels=[*map(int, numbers)] or None, **options)
    if as_json:
        print_json(result.summary())
        return
    click.echo(f"Seed {result.seed}. Means with 95% intervals.\n\n{result}\n")
    if result.report:
        click.echo(f"The report is {result.report}.")
