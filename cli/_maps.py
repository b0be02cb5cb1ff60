from pathlib import Path
from typing import Any

import click

import pcg
from pcg.cli._shared import (
    counted,
    jobs_option,
    json_option,
    print_json,
    resume_option,
    seed_option,
)


@click.command()
@click.argument("examples", nargs=-1, required=True)
@click.option("--count", default=10, show_default=True, metavar="N")
@click.option("-o", "--output", metavar="DIR", help="[default: EXAMPLE-maps]")
@click.option("--width", type=int, metavar="N", help="In cells.  [default: the example's]")
@click.option("--height", type=int, metavar="N")
@click.option("--walk", metavar="TILES", help="Those that can be walked on, which are all joined.")
@click.option("--start", metavar="THING", help="Where the way begins.")
@click.option("--exit", metavar="THING", help="Where it ends.")
@click.option("--length", type=int, metavar="N", help="The least steps, by way of the keys.")
@click.option("--lock", "locks", multiple=True, metavar="KEY=DOOR", help="Repeat it, in order.")
@click.option(
    "--item", "items", multiple=True, metavar="NAME=N", help="A count, or a range such as 4-8."
)
@click.option("--pattern", type=int, metavar="N", help="The side of a pattern.  [default: 3]")
@click.option("--symmetry", metavar="none|mirror|turns", help="Of the patterns.  [default: none]")
@click.option("--border", metavar="example|none", help="[default: example]")
@click.option("--template", metavar="FILE", help="A map whose cells stay, but for the free ones.")
@click.option("--tile", type=int, metavar="PIXELS", help="A side of a PNG's tiles.  [default: 1]")
@click.option(
    "--layer", "layers", multiple=True, metavar="NAME", help="One that carries the style."
)
@click.option("--route", is_flag=True, help="Draw the way in the pictures.")
@click.option("--fitness", metavar="FILE.py::NAME", help="Your own score of a map's rows.")
@click.option("--searcher", metavar="S", help="[default: ucg-plus:saltations=0]")
@click.option("--budget", type=int, metavar="FFES", help="For each map.  [default: as it needs]")
@seed_option
@jobs_option
@resume_option
@json_option
def maps(examples: tuple[str, ...], as_json: bool, output: str | None, **options: Any) -> None:
    """Make playable maps in the style and the format of your own.

    An example is a map in text, CSV, PNG, Tiled or LDtk. After Ctrl-C, the same command resumes.

    \b
    Example:
      pcg maps crypt.txt --width 40 --height 30 --walk . --start A --exit E \\
               --length 120 --lock k=D --item c=4-8 --symmetry turns -o crypts
    """
    folder = Path(output or f"{Path(examples[0]).stem}-maps")
    made = pcg.maps(examples, folder, **{k: v for k, v in options.items() if v is not None})
    if as_json:
        print_json(made.summary())
        return
    click.echo(
        f"Wrote {counted(len(made.maps), 'map')} to {folder}, with seed {made.seed}. "
        f"See {folder / 'sheet.png'}."
    )
