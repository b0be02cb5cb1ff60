from typing import Any

import click

import pcg
from pcg.cli._shared import counted, json_option, own_type_option, print_json


@click.command()
@click.argument("source", metavar="MANIFEST|RUN|ID|FILE")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="DIR|FILE",
    help="A folder gets a picture each; a .png or .svg file gets them all on one sheet.",
)
@click.option("--format", metavar="png|svg", help="For a folder.  [default: png]")
@click.option("--solved", is_flag=True, help="Draw the solutions.")
@click.option("--steps", is_flag=True, help="Draw one puzzle's reasoning, step by step.")
@click.option("--count", type=int, metavar="N", help="[default: every puzzle, or 48 of an elite]")
@click.option("--domain", metavar="FILE.py::NAME", help="Draws a run of your own domain.")
@click.option(
    "--scale",
    type=int,
    metavar="N",
    help="Write a run's sprites for a game, N pixels to a cell, and a sprite sheet with its index.",
)
@own_type_option
@json_option
def render(output: str, as_json: bool, **options: Any) -> None:
    """Draw puzzles, or a run's elite, as PNG or SVG pictures.

    \b
    Examples:
      pcg render booklet.json -o pictures
      pcg render creatures.run -o sheet.png
      pcg render creatures.run --scale 4 -o sprites
      pcg render P1-6X10-B6VCRR86E --solved -o answer.svg
      pcg render P1-6X10-B6VCRR86E --steps -o steps.png
    """
    files = pcg.render(output=output, **options)
    if as_json:
        print_json({"files": files})
    elif len(files) == 1:
        click.echo(f"Wrote {files[0]}.")
    elif files[-1].suffix == ".json":
        *sprites, sheet, index = files
        each = f"{counted(len(sprites), 'sprite')} in {output}, " if sprites else ""
        click.echo(f"Wrote {each}the sprite sheet {sheet} and its index {index}.")
    elif options["scale"]:
        click.echo(f"Wrote {counted(len(files), 'sprite')} in {output}.")
    else:
        click.echo(f"Wrote {counted(len(files), 'picture')} in {output}.")
