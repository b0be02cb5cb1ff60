from dataclasses import asdict
from typing import Any

import click

import pcg
from pcg.cli._shared import counted, episode_options, json_option, level_option, print_json


@click.command()
@click.argument("game")
@level_option
@click.option("--actions", default="", metavar="UDLRSN", help="A letter a tick. S uses; N waits.")
@episode_options
@click.option("--tileset", metavar="PATH", help="Your own pictures of the sprites.")
@json_option
def replay(as_json: bool, **options: Any) -> None:
    """Play a video game by a list of actions.

    GAME is a built-in name or a VGDL file. With no actions, this shows the level.

    \b
    Example:
      pcg replay zelda --level 1 --actions RRDDS --seed 7 --gif zelda.gif
    """
    result = pcg.replay(**options)
    if as_json:
        print_json(asdict(result))
        return
    undecided = "Ended" if result.ended else "Not over"
    ending = {"win": "Won", "lose": "Lost"}.get(result.winner, undecided)
    ticks = counted(len(result.score), "tick")
    click.echo(f"{result.text}\n{ending} after {ticks}, seed {result.seed}.")
