from typing import Any

import click

import pcg
from pcg._base.inputs import protects_inputs
from pcg.cli._shared import jobs_option, json_option, print_json


@click.command()
@click.option("--board", default="6x10", show_default=True, help="A size, a name or a file.")
@click.option("--hints", type=int, default=3, show_default=True, help="Pieces already placed.")
@click.option("--difficulty", default="any", show_default=True, help="any, or a grade to score by.")
@click.option("-o", "--output", metavar="FILE", help="Save it, for pcg compare --census.")
@click.option("--csv", metavar="FILE", help="Save a row for each challenge, best first.")
@jobs_option
@json_option
@protects_inputs
def census(board: str, hints: int, difficulty: str, as_json: bool, **options: Any) -> None:
    """Score every pentomino challenge that has one solution.

    \b
    Example:
      pcg census --hints 3 -o three.census
      pcg compare pentominoes --budget 10240 --census three.census -o results
    """
    from pcg._base.registry import resolve

    domain = resolve("domain", "pentominoes")[0](
        board=board, hints=hints, difficulty=difficulty, encoding="tiling"
    )
    summary = pcg.census(domain, **options).summary()
    if as_json:
        print_json(summary)
        return
    click.echo(
        "{challenges:,} challenges have one solution, counting turns and flips as one, and "
        "{deducible:,} of them are deducible.".format(**summary)
    )
    if summary["challenges"]:
        click.echo(
            "The top 1% ({top_count:,}) have a fitness of {top_threshold:.4f} or more. "
            "The best has {best:.4f}:\n".format(**summary)
        )
        click.echo("\n".join(summary["best_challenge"]))
